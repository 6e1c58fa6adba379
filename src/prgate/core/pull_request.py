"""What the rules look at."""

from typing import NamedTuple

from prgate.core.diff import Diff
from prgate.core.document import Document


class PullRequest(NamedTuple):
    """`diff` is None when it is not known; `template` is the one that the description follows."""

    description: Document
    title: str = ""
    diff: Diff | None = None
    template: Document | None = None
