"""Where receipts, markers and the ledger are kept. SQLite is slow to load, so that waits until a file is opened."""

import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING, TypeVar

from prgate.core.errors import PrgateError
from prgate.system.files import is_absent, user_config_path
from prgate.workspace import Workspace

if TYPE_CHECKING:
    from sqlite3 import Connection

    from prgate.store.database import Database

_FILE = "state.sqlite3"
Found = TypeVar("Found")


def open_state(workspace: Workspace) -> "Database":
    """This repository's state file.

    Nothing is read or made until `.reading()` or `.writing()`, which raise StoreError.
    """
    return _database(os.path.join(_folder(workspace), _FILE))


@contextmanager
def recording(workspace: Workspace) -> Iterator["Connection"]:
    """A transaction for a receipt or a run of tests. Where a sandbox protects the state, it is on a spare file.

    That is in the temporary folder, which a sandbox leaves open and no commit can write to. The ledger has no spare,
    since an open finding must not be lost.
    """
    from prgate.store.database import ProtectedError

    with ExitStack() as stack:
        try:
            connection = stack.enter_context(open_state(workspace).writing())
        except ProtectedError:
            with suppress(OSError):
                os.mkdir(_spare_folder(), 0o700)
            if not (spare := _spare(workspace)):
                raise
            connection = stack.enter_context(_database(spare).writing())
        yield connection


def recorded(workspace: Workspace, read: Callable[["Connection"], Found]) -> list[Found]:
    """What `read` finds in each file that `recording` may have written."""
    found = []
    for path in (os.path.join(_folder(workspace), _FILE), _spare(workspace)):
        if path and not is_absent(path):
            with _database(path).reading() as connection:
                found.append(read(connection))
    return found


def _database(path: str) -> "Database":
    from prgate.store.database import Database

    return Database(path)


def _spare(workspace: Workspace) -> str | None:
    """The spare file's path. None unless the spare folder is there, and is the user's alone."""
    try:
        folder = os.lstat(_spare_folder())
    except OSError:
        return None
    is_shared = sys.platform != "win32" and (folder.st_uid != os.getuid() or folder.st_mode & 0o077)
    if is_shared or not stat.S_ISDIR(folder.st_mode):
        return None
    return os.path.join(_spare_folder(), _name_for(_folder(workspace)), _FILE)


def _spare_folder() -> str:
    # `tempfile` is slow to import, and tries a write.
    if sys.platform == "win32":
        return os.path.join(os.environ.get("TEMP", ""), "prgate-state")
    return os.path.join(os.environ.get("TMPDIR") or "/tmp", f"prgate-state-{os.getuid()}")


def _name_for(folder: str) -> str:
    from hashlib import sha256

    return sha256(os.fsencode(os.path.realpath(folder))).hexdigest()[:16]


def _folder(workspace: Workspace) -> str:
    repository = workspace.repository
    if moved := _state_dir(workspace):
        if not repository:
            return moved
        # One folder serves all of the user's repositories, whose branches have the same names.
        return os.path.join(moved, _name_for(repository.common_dir))
    if repository:
        return os.path.join(repository.common_dir, "prgate")
    from platformdirs import user_state_dir

    return user_state_dir("prgate", appauthor=False)


def _state_dir(workspace: Workspace) -> str:
    # The agent hook calls this, so the settings' reader is not imported when there is nothing to read.
    if not workspace.config_path and not os.path.exists(user_config_path()):
        return ""
    folder = os.path.expanduser(workspace.user_settings.state_dir)
    if folder and not os.path.isabs(folder):
        raise PrgateError(f"'state-dir' is the relative path {folder}", "give a full one, or one that starts with ~")
    return folder
