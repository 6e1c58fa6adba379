"""The part of GitHub's REST API that Gitea answers in the same way."""

from collections.abc import Iterator
from urllib.parse import quote

from prgate.core.activity import PullComment
from prgate.core.forge import Issue, NotFoundError, Pull
from prgate.forges.github_shapes import CommentShape, CommitShape, IssueShape, PullShape, UserShape
from prgate.forges.project_api import ProjectApi, once_each, with_query


class ReposApi(ProjectApi):
    @property
    def root(self) -> str:
        return f"/repos/{quote(self.project.path)}"

    def pull(self, number: int) -> Pull:
        return self.client.json(f"{self.root}/pulls/{number}", PullShape).value(self.project.path)

    def issue(self, number: int) -> Issue | None:
        try:
            return self.client.json(f"{self.root}/issues/{number}", IssueShape).value()
        except NotFoundError:
            return None

    def comments(self, number: int) -> list[PullComment]:
        return [shape.value() for shape in self._items(f"/issues/{number}/comments", list[CommentShape], "never")]

    def account(self) -> str:
        return (self._if_told("/user", UserShape) or UserShape()).login

    def _pulls(self, query: str) -> Iterator[Pull]:
        return once_each(shape.value(self.project.path) for shape in self._items(f"/pulls?{query}", list[PullShape]))

    def _messages(self, pull: Pull, query: str = "") -> list[str]:
        commits = self._items(f"/pulls/{pull.number}/commits{query}", list[CommitShape], "never")
        return [commit.commit.message for commit in commits if len(commit.parents or ()) < 2]

    def _is_open_from(self, pull: Pull, branch: str, source: str) -> bool:
        if pull.state != "open" or pull.head_branch != branch:
            return False
        # This project may be known here by a name that it no longer has, so its own branches are told by `from_fork`.
        if source.lower() == self.project.path.lower():
            return not pull.from_fork
        return pull.head_project.lower() == source.lower()

    def _at(self, kind: str, path: str, ref: str) -> str:
        # GitHub answers a final slash with 404, so the root is `contents` alone.
        return with_query(f"{self.root}/{kind}{quote(f'/{path}') if path else ''}", ref=ref)
