"""Changes that a reader of the title and description would not expect."""

from collections.abc import Iterator

from prgate.changes.facts import DiffFacts, facts_of, shown_lines
from prgate.core.diff import FileChange
from prgate.core.pull_request import PullRequest
from prgate.core.rule import WARN, Hit, Options, rule
from prgate.features.check.rules.description.emptiness import is_empty

# An edit to code is notable only with one of these in it.
_SIGNS = (
    "test", "assert", "version", "<<<<<<<", "ignore", "disable", "nocheck", "expect-error", "noqa", "nosec", "lint",
    "allow(", "suppress", ".bak", ".bac", ".orig",
)  # fmt: skip


@rule("unmentioned-change", standard=WARN, strict=WARN)
def unmentioned_change(pr: PullRequest, options: Options) -> Iterator[Hit]:
    """A change with lasting effects that neither title nor description owns up to.

    Some edits outlast the PR and are easy to scroll past: tests, assertions or checks that are removed or switched off,
    a new dependency or migration, a deleted or stray file, conflict markers, and changes to the version, a lock file,
    the toolchain, CI, agent instructions, prgate's policy or the licence. So is a file that the description's own list
    of files leaves out. A mention in the author's visible words will do. A denial or a review bot's summary will not.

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
    if _may_list_files(pr) or not all(_is_routine(file, facts) for file in pr.diff.files):
        from prgate.features.check.rules.omissions.search import find_omissions

        yield from find_omissions(pr, facts)


def _may_list_files(pr: PullRequest) -> bool:
    return any("files" in block.text.lower() for block in pr.description.prose if not block.bullet)


def _is_routine(file: FileChange, facts: DiffFacts) -> bool:
    """A quick yes for an ordinary edit to code or docs, so that most checks load no kind of omission."""
    kinds = facts.kinds[file.path]
    is_new_module = file.status == "added" and kinds == {"code"} and "/" in file.path
    is_edit = is_new_module or (file.status in ("modified", "renamed") and kinds in ({"code"}, {"docs"}))
    text = "\n".join((file.path, *shown_lines([file]))).lower() if is_edit else ""
    return is_edit and not any(sign in text for sign in _SIGNS)
