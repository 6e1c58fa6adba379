"""What the adapters of all forges share."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Self, TypeVar
from urllib.parse import quote

from prgate.core.activity import ListedPull
from prgate.core.forge import CiState, Issue, NotFoundError, Project, Pull
from prgate.forges.client import Client, Keep, RefusedError
from prgate.forges.tree import ForgeTree
from prgate.system.files import Tree

Decoded = TypeVar("Decoded")


class ProjectApi(ABC):
    page_size = "per_page=100"
    """The query that asks for the largest page."""

    def __init__(self, client: Client, path: str) -> None:
        self.client = client
        self.project = Project(client.host, path)

    @property
    @abstractmethod
    def root(self) -> str:
        """The project's path in the API."""

    @abstractmethod
    def list_folder(self, ref: str, folder: str, keep: Keep) -> list[str]: ...

    @abstractmethod
    def read_file(self, ref: str, path: str, keep: Keep) -> bytes | None: ...

    @abstractmethod
    def last_commits(self, branch: str) -> list[str]:
        """The ids on a page of one commit."""

    @abstractmethod
    def open_pulls(self) -> Iterator[Pull]: ...

    def queue(self) -> Iterator[ListedPull]:
        return map(ListedPull, self.open_pulls())

    def issues_in_bulk(self, numbers: Sequence[int]) -> Mapping[int, Issue | None]:
        return {}

    @property
    def requests(self) -> int:
        return self.client.requests

    def sibling(self, path: str) -> Self:
        return type(self)(self.client, path)

    def tip(self, branch: str = "") -> str:
        with suppress(NotFoundError, RefusedError):
            if commits := self.last_commits(branch):
                return commits[0]
        # Not every server lists commits. The name serves as well, once it is seen to exist.
        self.tree(branch).entries([""])
        return branch

    def tree(self, ref: str) -> Tree:
        return ForgeTree(self, ref)

    def _if_told(self, path: str, shape: type[Decoded]) -> Decoded | None:
        """The answer, or None where the token may not ask."""
        try:
            return self.client.json(path, shape, keep="never")
        except (NotFoundError, RefusedError):
            return None

    def _pages(self, path: str, shape: type[Decoded], keep: Keep = "while unchanged") -> Iterator[Decoded]:
        return self.client.pages(f"{self.root}{path}{'&' if '?' in path else '?'}{self.page_size}", shape, keep=keep)

    def _items(self, path: str, shape: type[list[Decoded]], keep: Keep = "while unchanged") -> Iterator[Decoded]:
        return (item for page in self._pages(path, shape, keep) for item in page)


def with_query(path: str, /, **values: object) -> str:
    """A path with a query string. Empty values are left out: a missing ref means the default branch."""
    query = "&".join(f"{name}={quote(str(value), safe='')}" for name, value in values.items() if value)
    return f"{path}?{query}" if query else path


def once_each(pulls: Iterable[Pull]) -> Iterator[Pull]:
    """The PRs without repeats. One that is opened between two requests pushes another onto the next page too."""
    seen = set()
    for pull in pulls:
        if pull.number not in seen:
            seen.add(pull.number)
            yield pull


def ci_state_of(checks: Iterable[tuple[str, str]], passed: tuple[str, ...], running: tuple[str, ...]) -> CiState:
    """Sorts a commit's checks by outcome.

    `checks` holds names and states. A state that is not known counts as failed, never as passed.
    """
    checks = list(checks)
    return CiState(
        passed=tuple(name for name, state in checks if state in passed),
        running=tuple(name for name, state in checks if state in running),
        failed=tuple(name for name, state in checks if state not in passed + running),
    )
