"""Comments and labels on GitHub."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from urllib.parse import quote

from prgate.core.activity import PullComment
from prgate.core.forge import NotFoundError
from prgate.forges.cache import CachedResponse
from prgate.forges.commenter import Permission
from prgate.forges.github_shapes import CommentShape
from prgate.forges.writing_client import WritingClient


class GitHubCommenter:
    permission = Permission("`pull-requests: write`, and `issues: write` to create a label", seconds_apart=1)

    def __init__(self, client: WritingClient, path: str) -> None:
        self._client = client
        self._root = f"/repos/{quote(path)}"

    def create(self, number: int, text: str) -> PullComment:
        answer = self._write("POST", f"/issues/{number}/comments", {"body": text})
        return self._client.decode(answer, CommentShape).value()

    def update(self, number: int, comment: int, text: str) -> None:
        self._write("PATCH", f"/issues/comments/{comment}", {"body": text})

    def delete(self, number: int, comment: int) -> None:
        self._write("DELETE", f"/issues/comments/{comment}")

    def relabel(self, number: int, added: Sequence[str], removed: Sequence[str]) -> None:
        if added:
            self._write("POST", f"/issues/{number}/labels", {"labels": added})
        for name in removed:
            with suppress(NotFoundError):  # someone else was quicker
                self._write("DELETE", f"/issues/{number}/labels/{quote(name, safe='')}")

    def _write(self, method: str, path: str, body: Mapping[str, object] | None = None) -> CachedResponse:
        return self._client.write(method, self._root + path, body, self.permission)
