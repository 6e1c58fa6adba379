"""What the rules look at."""

from typing import TYPE_CHECKING

from prgate.core.diff import Diff
from prgate.core.document import Document
from prgate.core.history import History
from prgate.core.record import Record

if TYPE_CHECKING:
    from prgate.core.proof import KnownRuns


class Particulars(Record):
    """What only requirements ask about. None, or "" for the base branch, is for what this door cannot know.

    `commits` holds whole messages. `merge_base` and the PR's `url` are for advice on how to rewrite them.
    """

    commits: tuple[str, ...] | None = None
    labels: tuple[str, ...] | None = None
    base: str = ""
    number: int | None = None
    merge_base: str = ""
    url: str = ""


class PullRequest(Record):
    """A pull request as the rules see it.

    `diff` is None when it is not known; `template` is the one that the description follows. `history` is
    there when a repository holds the change. `runs` is None unless the description claims a run of tests, and some
    were looked for.
    """

    description: Document
    title: str = ""
    diff: Diff | None = None
    template: Document | None = None
    history: History | None = None
    runs: "KnownRuns | None" = None
