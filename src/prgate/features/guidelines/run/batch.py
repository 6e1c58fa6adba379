"""One instruction file given as text: a row of `--jsonl`, or a call of the Python API."""

import posixpath
from collections.abc import Iterable, Mapping

from prgate.core.errors import PrgateError
from prgate.core.policy import Profile
from prgate.core.report import Report
from prgate.features.guidelines.checkout import Checkout
from prgate.features.guidelines.engine import check_files
from prgate.features.guidelines.library import Library
from prgate.system.files import TEXT_LIMIT
from prgate.workspace import Workspace
from prgate.workspace.batch import Row

_DEFAULT_PATH = "AGENTS.md"


def guidelines(
    text: str | None,
    *,
    path: str = _DEFAULT_PATH,
    tree: Iterable[str] | None = None,
    files: Mapping[str, str] | None = None,
    config: str | None = None,
) -> Report:
    """Check an agent instruction file.

    `tree` is every file path in the repository; without it, references are skipped. `files` gives, by path, the
    text of makefiles, package.json, .gitignore and further instruction files. `config` is policy as TOML text.
    """
    listing = tree if tree is None or isinstance(tree, str) else list(tree)
    data = {"text": text, "path": path, "tree": listing, "files": dict(files or {}), "config": config}
    return guidelines_row(Row(data, Workspace()))


def guidelines_row(row: Row, profile: Profile | None = None) -> Report:
    if "text" not in row.data:
        raise PrgateError("the row has no 'text'", "give the instruction file's text under that key")
    policy, tree = row.rules().policy, row.texts("tree")
    path = _tidy(row.text("path") or _DEFAULT_PATH)
    others = Row(row.get("files", dict) or {}, row.workspace)
    texts = {_tidy(name): others.text(name, TEXT_LIMIT) for name in others.data} | {path: row.text("text", TEXT_LIMIT)}
    checkout = Checkout([*map(_tidy, tree or ()), *texts], texts.get)
    library = Library(checkout, checkout.instruction_files(policy.guidelines, [path]), is_listed=tree is not None)
    return check_files(library, [path], policy, profile or policy.profile, alone=True)


def _tidy(path: str) -> str:
    return posixpath.normpath(path.replace("\\", "/"))
