"""What the rules look at."""

from prgate.core.diff import Diff
from prgate.core.document import Document
from prgate.core.history import History
from prgate.core.record import Record


class PullRequest(Record):
    """A pull request as the rules see it.

    `diff` is None when it is not known; `template` is the one that the description follows. `history` is
    there when a repository holds the change.
    """

    description: Document
    title: str = ""
    diff: Diff | None = None
    template: Document | None = None
    history: History | None = None
