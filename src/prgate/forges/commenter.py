"""All that prgate can do to a pull request: keep a comment of its own, and add and remove labels."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from prgate.core.activity import PullComment
from prgate.core.forge import ForgeError


class UncertainWriteError(ForgeError):
    """No answer came, or a server's error did, so the write may have been made."""


class Permission(NamedTuple):
    """What a token needs in order to write, in the forge's words, and how far apart the forge wants writes."""

    name: str
    seconds_apart: float


class Commenter(Protocol):
    """One project on a forge. `number` is a pull request's."""

    def create(self, number: int, text: str) -> PullComment: ...

    def update(self, number: int, comment: int, text: str) -> None: ...

    def delete(self, number: int, comment: int) -> None: ...

    def relabel(self, number: int, added: Sequence[str], removed: Sequence[str]) -> None:
        """Creates a label that the project lacks, and leaves all labels that are not named."""
