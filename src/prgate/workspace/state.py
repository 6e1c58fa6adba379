"""Where receipts, markers and the ledger are kept."""

import os

from prgate.core.errors import PrgateError
from prgate.store.database import Database
from prgate.system.files import user_config_path
from prgate.workspace import Workspace

_FILE = "state.sqlite3"


def open_state(workspace: Workspace) -> Database:
    """This repository's state file.

    Nothing is read or made until `.reading()` or `.writing()`, which raise StoreError.
    """
    return Database(os.path.join(_folder(workspace), _FILE))


def _folder(workspace: Workspace) -> str:
    repository = workspace.repository
    if moved := _state_dir(workspace):
        if not repository:
            return moved
        from hashlib import sha256

        # One folder serves all of the user's repositories, whose branches have the same names.
        return os.path.join(moved, sha256(os.fsencode(os.path.realpath(repository.common_dir))).hexdigest()[:16])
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
