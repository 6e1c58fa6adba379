"""Descriptions of work that never reached the branch."""

from collections.abc import Iterator

from prgate.core.pull_request import PullRequest
from prgate.core.rule import BLOCK, Hit, Options, rule
from prgate.features.check.rules.description.emptiness import is_empty


@rule("empty-diff", standard=BLOCK, strict=BLOCK)
def empty_diff(pr: PullRequest, options: Options) -> Iterator[Hit]:
    """The description tells of work, but the branch changes nothing.

    The work was never committed or pushed, or the base already has it. A description which says that the PR is empty
    on purpose, or that nothing had to change, is let through.

    Diff:

    Bad:
        Loans renew by themselves when nobody is waiting.

    Good:
        An empty commit, to run the release job again.
    """
    if pr.diff is None or not pr.diff.is_empty or is_empty(pr):
        return
    from prgate.features.check.rules.claims.no_change import says_nothing_changes

    if not says_nothing_changes(pr):
        fix = "commit and push the work, and check that the base is the right branch"
        yield Hit(None, "the description tells of work, but the diff is empty", fix)
