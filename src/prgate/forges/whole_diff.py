"""A pull request's diff in one answer, as git wrote it."""

from prgate.core.diff import Diff
from prgate.core.patch import read_diff
from prgate.core.text import decode_mixed
from prgate.forges.client import Client


def read_whole_diff(client: Client, path: str, accept: str = "") -> Diff | None:
    """The diff, or None for a response that is no diff, such as JSON or a login page."""
    body = client.get(path, accept=accept, keep="never").body
    return read_diff(decode_mixed(body)) if not body or body.startswith((b"diff --git ", b"--- ")) else None
