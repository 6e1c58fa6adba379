"""Descriptions of work that never reached the branch."""

from collections.abc import Iterator

from prgate.core.pull_request import PullRequest
from prgate.core.rule import BLOCK, Hit, Options, rule
from prgate.features.check.rules.description.emptiness import is_empty

_EMPTY_ON_PURPOSE = (
    "empty commit", "empty pr", "empty pull request", "empty diff", "intentionally empty", "deliberately empty",
    "empty on purpose", "no file changes", "no files change", "no files are changed", "changes no files",
)  # fmt: skip


@rule("empty-diff", standard=BLOCK, strict=BLOCK)
def empty_diff(pr: PullRequest, options: Options) -> Iterator[Hit]:
    """The description tells of work, but the branch changes nothing.

    The work was never committed or pushed, or the base already has it. A description which says that the PR is empty
    on purpose is let through.

    Diff:

    Bad:
        Loans renew by themselves when nobody is waiting.

    Good:
        An empty commit, to run the release job again.
    """
    if pr.diff is None or not pr.diff.is_empty or is_empty(pr):
        return
    text = " ".join(block.text for block in pr.description.prose).lower()
    if not any(phrase in text for phrase in _EMPTY_ON_PURPOSE):
        fix = "commit and push the work, and check that the base is the right branch"
        yield Hit(None, "the description tells of work, but the diff is empty", fix)
