"""A home for one run of Gemini CLI, which has no flag to leave out the user's hooks or to save no session."""

import json
import os
import shutil

from prgate.core.jsonc import read_jsonc
from prgate.system.files import read_text

_LOG_IN = (".env", ".gemini/.env", ".gemini/oauth_creds.json", ".gemini/google_accounts.json",
           ".gemini/gemini-credentials.json")  # fmt: skip
_KEPT = ("security", "privacy", "billing", "model", "modelConfigs")


def lend_log_in(home: str) -> None:
    """Gives `home` the user's log-in and choice of model. Raises PrgateError if their settings cannot be read."""
    own = os.environ.get("GEMINI_CLI_HOME") or os.path.expanduser("~")
    path = os.path.join(own, ".gemini", "settings.json")
    settings = read_jsonc(read_text(path), path) if os.path.exists(path) else {}
    os.makedirs(os.path.join(home, ".gemini"))
    with open(os.path.join(home, ".gemini", "settings.json"), "w", encoding="utf-8") as file:
        json.dump({key: settings[key] for key in _KEPT if key in settings}, file)
    for name in _LOG_IN:
        if os.path.isfile(source := os.path.abspath(os.path.join(own, name))):
            try:
                os.symlink(source, os.path.join(home, name))
            except OSError:  # Windows allows links only in developer mode
                shutil.copy(source, os.path.join(home, name))
