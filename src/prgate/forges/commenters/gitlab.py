"""Comments and labels on GitLab."""

from collections.abc import Mapping, Sequence
from urllib.parse import quote

from prgate.core.activity import PullComment
from prgate.core.forge import ForgeError
from prgate.forges.cache import CachedResponse
from prgate.forges.commenter import Permission
from prgate.forges.gitlab_notes import NoteShape
from prgate.forges.writing_client import WritingClient

_PERMISSION = Permission("the scope `api`, and a role that may comment and label; a job's token has neither", 1)


class GitLabCommenter:
    def __init__(self, client: WritingClient, path: str) -> None:
        self._client = client
        self._root = f"/projects/{quote(path, safe='')}/merge_requests"

    def create(self, number: int, text: str) -> PullComment:
        return self._client.decode(self._write("POST", f"{number}/notes", {"body": text}), NoteShape).value()

    def update(self, number: int, comment: int, text: str) -> None:
        self._write("PUT", f"{number}/notes/{comment}", {"body": text})

    def delete(self, number: int, comment: int) -> None:
        self._write("DELETE", f"{number}/notes/{comment}")

    def relabel(self, number: int, added: Sequence[str], removed: Sequence[str]) -> None:
        if name := next((name for name in (*added, *removed) if "," in name), None):
            raise ForgeError(f"GitLab would read the label '{name}' as several", "take the comma out of its name")
        changes = {"add_labels": ",".join(added), "remove_labels": ",".join(removed)}
        self._write("PUT", str(number), {key: names for key, names in changes.items() if names})

    def _write(self, method: str, path: str, body: Mapping[str, object] | None = None) -> CachedResponse:
        return self._client.write(method, f"{self._root}/{path}", body, _PERMISSION)
