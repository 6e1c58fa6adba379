"""What a repository can say about a name or a path that a diff lacks. What cannot be looked up gives no answer."""

from collections.abc import Container, Hashable, Sequence
from typing import Protocol


class History(Hashable, Protocol):
    def absent(self, names: Sequence[str]) -> Container[str]:
        """Those that no file of the head holds, in any letter case."""

    def came_and_went(self, name: str) -> tuple[str, str] | None:
        """The commit of the branch that added the name or the file, and a later one that took it away."""
