"""The part of GitHub's REST API that Gitea answers in the same way."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Self, TypeVar
from urllib.parse import quote

from prgate.adapters.files import Tree
from prgate.adapters.forges.client import Client, Keep
from prgate.adapters.forges.github_shapes import CommitId, CommitShape, IssueShape, PullShape
from prgate.adapters.forges.tree import ForgeTree
from prgate.core.forge import CiState, Issue, NotFoundError, Project, Pull

Item = TypeVar("Item")


class ReposApi(ABC):
    page_size: str
    """The query that asks for the largest page."""

    def __init__(self, client: Client, path: str) -> None:
        self.client = client
        self.project = Project(client.host, path)
        self.root = f"/repos/{quote(path)}"

    @property
    def requests(self) -> int:
        return self.client.requests

    def sibling(self, path: str) -> Self:
        return type(self)(self.client, path)

    def pull(self, number: int) -> Pull:
        return self.client.json(f"{self.root}/pulls/{number}", PullShape).value()

    def tree(self, ref: str) -> Tree:
        return ForgeTree(self, ref)

    def issue(self, number: int) -> Issue | None:
        try:
            return self.client.json(f"{self.root}/issues/{number}", IssueShape).value()
        except NotFoundError:
            return None

    @abstractmethod
    def list_folder(self, ref: str, folder: str, keep: Keep) -> list[str]: ...

    @abstractmethod
    def read_file(self, ref: str, path: str, keep: Keep) -> bytes | None: ...

    def _items(self, path: str, shape: type[list[Item]], keep: Keep = "while unchanged") -> Iterator[Item]:
        query = f"{'&' if '?' in path else '?'}{self.page_size}"
        for page in self.client.pages(f"{self.root}{path}{query}", shape, keep=keep):
            yield from page

    def _pulls(self, query: str) -> Iterator[Pull]:
        return once_each(shape.value() for shape in self._items(f"/pulls?{query}", list[PullShape]))

    def _messages(self, pull: Pull, query: str = "") -> list[str]:
        commits = self._items(f"/pulls/{pull.number}/commits{query}", list[CommitShape], "never")
        return [commit.commit.message for commit in commits if len(commit.parents or ()) < 2]

    def _tip(self, branch: str, query: str) -> str:
        of_branch = f"&sha={quote(branch, safe='')}" if branch else ""
        commits = self.client.json(f"{self.root}/commits?{query}{of_branch}", list[CommitId])
        if not commits:
            raise NotFoundError(f"{self.project.path} has no commits on {branch or 'its default branch'}")
        return commits[0].sha

    def _is_from(self, pull: Pull, branch: str, source: str) -> bool:
        # This project may be known here by a name that it no longer has, so its own branches are told by `from_fork`.
        own = source.lower() == self.project.path.lower()
        return pull.head_branch == branch and (
            not pull.from_fork if own else pull.head_project.lower() == source.lower()
        )

    def _at(self, kind: str, path: str, ref: str) -> str:
        # GitHub answers a final slash with 404, so the root is `contents` alone.
        return f"{self.root}/{kind}{quote(f'/{path}') if path else ''}?ref={quote(ref, safe='')}"


def once_each(pulls: Iterable[Pull]) -> Iterator[Pull]:
    """A PR that is opened between two requests pushes another onto the next page as well."""
    seen = set()
    for pull in pulls:
        if pull.number not in seen:
            seen.add(pull.number)
            yield pull


def ci_state_of(checks: Iterable[tuple[str, str]], passed: tuple[str, ...], running: tuple[str, ...]) -> CiState:
    """`checks` holds names and states. A state that is not known counts as failed, never as passed."""
    checks = list(checks)
    return CiState(
        passed=tuple(name for name, state in checks if state in passed),
        running=tuple(name for name, state in checks if state in running),
        failed=tuple(name for name, state in checks if state not in passed + running),
    )
