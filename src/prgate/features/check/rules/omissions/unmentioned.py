"""Changes that a reader of the title and description would not expect."""

from collections.abc import Iterator

from prgate.changes.facts import facts_of
from prgate.changes.kinds import FileKind
from prgate.core.pull_request import PullRequest
from prgate.core.rule import WARN, Hit, Options, rule
from prgate.features.check.rules.description.emptiness import is_empty

_NOTABLE: tuple[FileKind, ...] = ("manifest", "migration", "ci", "instructions", "policy", "licence")


@rule("unmentioned-change", standard=WARN, strict=WARN)
def unmentioned_change(pr: PullRequest, options: Options) -> Iterator[Hit]:
    """A change with lasting effects that neither title nor description owns up to.

    Some edits outlast the PR and are easy to scroll past: tests deleted or switched off, a new dependency or migration,
    and changes to CI, agent instructions, prgate's policy or the licence. Any visible mention will do.

    Diff:
        library/loans.py
        library/migrations/0012_renewals.py

    Bad:
        Loans renew by themselves when nobody is waiting.

    Good:
        Loans renew by themselves when nobody is waiting. A migration adds the renewal count.
    """
    if pr.diff is None or is_empty(pr):
        return
    facts = facts_of(pr.diff, options.policy.paths)
    if not (facts.files(*_NOTABLE) or facts.may_lose_tests):
        return
    from prgate.features.check.rules.omissions.omissions import omissions

    for omission in omissions(pr, facts):
        message = f"the diff {omission.message}, and neither title nor description says so"
        yield Hit(None, message, f'add a line such as "{omission.line}"')
