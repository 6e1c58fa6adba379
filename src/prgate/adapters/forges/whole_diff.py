"""A pull request's diff in one answer, as git wrote it."""

from prgate.adapters.forges.client import Client
from prgate.core.diff import Diff
from prgate.core.forge import ForgeError
from prgate.parse.patch import read_diff
from prgate.parse.text import decode_mixed


def read_whole_diff(client: Client, path: str, accept: str = "") -> Diff:
    body = client.get(path, accept=accept, keep="never").body
    # A login page or a line of apology would otherwise be read as a list of changed paths.
    if body and not body.startswith(b"diff --git "):
        raise ForgeError(
            f"{client.host.name} sent something else in place of a diff",
            "check the host's `kind`, and any proxy or login page",
        )
    return read_diff(decode_mixed(body))
