"""Brings into the clone what git ignores and tests need: a generated `_version.py`, sample data, `node_modules`.

Build output stays behind. It was made from whatever the checkout held, and would stand in for the source under test.
"""

import os
import posixpath
import shutil
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from prgate.changes.kinds import CODE_EXTENSIONS, extension_of, kinds_of, words
from prgate.features.prove.run.scratch import Places, is_inside
from prgate.features.prove.runners.javascript import package_of
from prgate.features.prove.runners.runner import Codebase

_MOST_BYTES = 64 << 20
_MOST_FILES_IN_A_FOLDER = 2000
_NEVER = words("node_modules __pycache__ build dist out target obj coverage htmlcov tmp")
_NATIVE = words("so pyd dylib dll node a wasm")
_COMPILED_FROM = words("c h cc cpp cxx hpp cu pyx pxd rs proto")
_NODE_CACHES = words(".cache .vite .vite-temp .vitest .tmp")


class Carried(NamedTuple):
    """The ignored files to copy, and the ignored files and folders that stay behind."""

    files: Sequence[str]
    left: Sequence[str]

    def stale_build(self, source: Sequence[str]) -> str:
        """Why a carried file may hold another version of the changed source, or ""."""
        built = (path for path in self.files if extension_of(path) in _NATIVE or "generated" in kinds_of(path))
        changed = next((path for path in source if extension_of(path) in _COMPILED_FROM), "")
        product = next(built, "") if changed else ""
        return f"{product} is the checkout's own build, and may not be that of {changed}" if product else ""


def choose_carried(root: str, ignored: Sequence[str], tracked: Collection[str]) -> Carried:
    stems = {posixpath.splitext(path)[0] for path in tracked if extension_of(path) in CODE_EXTENSIONS}
    files, left, room = [], [], _MOST_BYTES
    # Code first, so that a large data set cannot crowd out a generated module.
    for entry in sorted(ignored, key=lambda entry: extension_of(entry) not in CODE_EXTENSIONS):
        found = _files_of(root, entry) if entry not in tracked and _may_be_input(entry, stems) else []
        size = sum(os.lstat(os.path.join(root, path)).st_size for path in found)
        if found and size <= room:
            files += [path for path in found if path not in tracked]
            room -= size
        else:
            left.append(entry.rstrip("/"))
    return Carried(files, left)


def copy_carried(carried: Carried, places: Places) -> None:
    for path in carried.files:
        target = os.path.join(places.clone, path)
        if not os.path.lexists(target) and is_inside(os.path.realpath(target), places.clone):
            os.makedirs(os.path.dirname(target), exist_ok=True)
            shutil.copy(os.path.join(places.checkouts[0], path), target)


def _may_be_input(entry: str, stems: Collection[str]) -> bool:
    """Hidden files are caches, tools' settings and secrets. `fares.js` beside `fares.ts` is compiled from it."""
    names = entry.rstrip("/").split("/")
    if any(name in _NEVER or name.startswith(".") for name in names) or extension_of(entry) in ("pyc", "log"):
        return False
    return posixpath.splitext(entry)[0].removesuffix(".d") not in stems


def _files_of(root: str, entry: str) -> list[str]:
    """A folder with code in it is taken for build output, unless its name says that it is generated or vendored."""
    if not entry.endswith("/"):
        return [entry] if os.path.isfile(os.path.join(root, entry)) else []
    may_hold_code = "generated" in kinds_of(f"{entry}x")
    found: list[str] = []
    for folder, _, names in os.walk(os.path.join(root, entry)):
        has_code = any(extension_of(name) in CODE_EXTENSIONS or name == "pyvenv.cfg" for name in names)
        if (has_code and not may_hold_code) or len(found) > _MOST_FILES_IN_A_FOLDER:
            return []
        paths = (os.path.join(folder, name) for name in names if not name.endswith(".pyc"))
        found += [os.path.relpath(path, root).replace(os.sep, "/") for path in paths if os.path.isfile(path)]
    return found


def lend_node_modules(codebase: Codebase, places: Places) -> None:
    """Gives the clone a `node_modules` of its own wherever the checkout has one, with workspace links turned to it.

    Packages are linked. Where there are workspaces they are copied: Node follows a link before it looks for what a
    package imports, and would find the checkout's workspaces.
    """
    folders = (posixpath.join(posixpath.dirname(path), "node_modules") for path in codebase.named("package.json"))
    pairs = [(os.path.join(places.checkouts[0], name), os.path.join(places.clone, name)) for name in folders]
    pairs = [(os.path.realpath(own), lent) for own, lent in pairs if os.path.isdir(own) and not os.path.lexists(lent)]
    entries = [entry for own, lent in pairs for entry in _packages(own, lent)]
    links = {own: _link_target(own, places) for own, _ in entries if os.path.islink(own)}
    has_workspaces = any(is_inside(to, places.clone) and "node_modules" not in to for to in links.values())
    for own, lent in entries:
        os.makedirs(os.path.dirname(lent), exist_ok=True)
        if own in links or not has_workspaces:
            os.symlink(links.get(own, own), lent, target_is_directory=os.path.isdir(own))
        elif os.path.isdir(own):
            shutil.copytree(own, lent, symlinks=True)
        else:
            shutil.copy(own, lent)


def copied_packages(codebase: Codebase, source: Sequence[str], places: Places) -> dict[str, list[str]]:
    """Each changed package of which a `node_modules` holds a copy in place of a link, with its changed source."""
    folders = [posixpath.dirname(path) for path in codebase.named("package.json")]
    copies: dict[str, list[str]] = {}
    for path in source:
        name = package_of(codebase, posixpath.join(codebase.folder_with("package.json", path), "package.json")).get(
            "name"
        )
        if isinstance(name, str) and name:
            copies.setdefault(name, []).append(path)

    def is_copy(path: str) -> bool:
        real = os.path.realpath(path)
        return os.path.exists(real) and ("node_modules" in real or not is_inside(real, places.clone))

    return {
        name: paths
        for name, paths in copies.items()
        if any(is_copy(os.path.join(places.clone, folder, "node_modules", name)) for folder in folders)
    }


def _packages(own: str, lent: str) -> Iterator[tuple[str, str]]:
    for entry in os.scandir(own):
        if (entry.name.startswith("@") or entry.name == ".bin") and entry.is_dir(follow_symlinks=False):
            yield from _packages(entry.path, os.path.join(lent, entry.name))
        elif entry.name not in _NODE_CACHES:
            yield entry.path, os.path.join(lent, entry.name)


def _link_target(link: str, places: Places) -> str:
    return places.repoint(os.path.normpath(os.path.join(os.path.dirname(link), os.readlink(link))))
