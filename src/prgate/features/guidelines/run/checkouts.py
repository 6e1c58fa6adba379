"""Lists a repository's files with one call to git, in a commit or on the disk."""

import os
from collections.abc import Iterable
from typing import NamedTuple

from prgate.core.diff import Diff
from prgate.core.patch import read_diff
from prgate.core.text import decode, decode_mixed
from prgate.features.guidelines.checkout import Checkout
from prgate.git import DIFF_COMMAND, Repository
from prgate.system.files import Tree, WorkingTree

_LINK = "120000"
_SUBMODULE = "160000"
_NEVER_SOURCE = (".git", ".hg", "node_modules", ".venv")


class _ListedFile(NamedTuple):
    mode: str
    path: str


def commit_checkout(repository: Repository, commit: str) -> Checkout:
    rows = (row.partition("\t") for row in _rows(repository, "ls-tree", "-r", "-z", commit))
    tree = repository.tree(commit)
    return _checkout([_ListedFile(about[:6], path) for about, _, path in rows], tree)


def working_checkout(repository: Repository) -> Checkout:
    """Tracked files that are still there, and untracked ones that git does not ignore."""
    entries, deleted = [], set()
    for row in _rows(repository, "ls-files", "-z", "-t", "--stage", "--deleted", "--others", "--exclude-standard"):
        if row.startswith("? "):
            entries.append(_on_disk(repository.root, row[2:]))
        elif row.startswith("R "):
            deleted.add(row.partition("\t")[2])
        else:
            entries.append(_ListedFile(row[2:8], row.partition("\t")[2]))
    return _checkout([entry for entry in entries if entry.path not in deleted], _CheckoutFiles(repository.root))


def folder_checkout(root: str) -> Checkout:
    """For a folder that is no repository."""
    entries = []
    for folder, folders, names in os.walk(root):
        inner = os.path.relpath(folder, root).replace(os.sep, "/")
        links = [name for name in folders if os.path.islink(os.path.join(folder, name))]
        entries += [_on_disk(root, f"{inner}/{name}".removeprefix("./")) for name in names + links]
        folders[:] = [name for name in folders if name not in _NEVER_SOURCE]
    return _checkout(entries, _CheckoutFiles(root))


def working_diff(repository: Repository, commit: str) -> Diff:
    """From a commit to the tracked files on the disk. Like `Repository.diff`, it is deaf to the user's settings."""
    command = ["diff-index" if word == "diff-tree" else word for word in DIFF_COMMAND]
    return read_diff(decode_mixed(repository.run(*command, commit, "--") or b""))


class _CheckoutFiles(WorkingTree):
    """Reads a link as git stores it, as its target, so that none leads out of the repository."""

    def read(self, path: str) -> bytes | None:
        full = os.path.join(self.root, path)
        return os.fsencode(os.readlink(full)) if os.path.islink(full) else super().read(path)


def _rows(repository: Repository, *args: str) -> list[str]:
    return os.fsdecode(repository.run(*args) or b"").split("\0")[:-1]


def _on_disk(root: str, path: str) -> _ListedFile:
    if path.endswith("/"):
        return _ListedFile(_SUBMODULE, path.removesuffix("/"))
    return _ListedFile(_LINK if os.path.islink(os.path.join(root, path)) else "", path)


def _checkout(entries: list[_ListedFile], tree: Tree) -> Checkout:
    def read(path: str) -> str | None:
        data = tree.read(path)
        return None if data is None else decode(data, path)

    def having(mode: str) -> Iterable[str]:
        return (entry.path for entry in entries if entry.mode == mode)

    return Checkout((entry.path for entry in entries), read, having(_LINK), having(_SUBMODULE))
