"""The disk, git and the environment, as the shell reader sees them. Nothing here writes."""

import os
from itertools import islice

from prgate.core.errors import PrgateError
from prgate.features.hooks.shell.state import State
from prgate.features.hooks.shell.unknown import unknown
from prgate.git import find_repository
from prgate.system.files import Limit, read_text

_FILE_LIMIT = Limit(16, "a file that the hook reads")
_MOST_MATCHES = 1_000


def starting_state(folder: str) -> State:
    """What is known before a command runs: its folder, and the few variables that hook and shell share."""
    known = {name: (os.environ[name],) for name in ("HOME", "USER", "TMPDIR") if name in os.environ}
    return State(folder, {"TMPDIR": (), **known}, frozenset({"TMPDIR", *known}))


class Disk:
    def __init__(self) -> None:
        self._texts: dict[str, str | None] = {}

    def read(self, path: str) -> str | None:
        if path not in self._texts:
            self._texts[path] = _read(path)
        return self._texts[path]

    def is_folder(self, path: str) -> bool:
        return os.path.isdir(path)

    def matching(self, pattern: str) -> list[str]:
        from glob import iglob

        return [path.replace(os.sep, "/") for path in islice(iglob(pattern), _MOST_MATCHES)]

    def repository_root(self, folder: str) -> str | None:
        repository = find_repository(folder)
        return repository.root.replace(os.sep, "/") if repository else None

    def branch(self, folder: str) -> str | None:
        repository = find_repository(folder)
        try:
            return repository.current_branch() if repository else None
        except PrgateError:
            return None


def _read(path: str) -> str | None:
    if not os.path.exists(path):
        return None
    if not os.path.isfile(path):  # reading a pipe would wait for ever, or take what is meant for the command
        return unknown(f"{path}, which is no plain file")
    try:
        return read_text(path, _FILE_LIMIT)
    except PrgateError as fault:
        return unknown(f"a file that cannot be read: {fault.cause}")
