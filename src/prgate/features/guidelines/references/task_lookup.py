"""Whether a repository defines a make target or a package script."""

import json
import posixpath
from collections.abc import Iterator, Set
from functools import cached_property
from typing import NamedTuple

from prgate.features.guidelines.checkout import Checkout, folders_above, joined
from prgate.features.guidelines.references.makefile import ANY, fits, read_makefile
from prgate.features.guidelines.references.reader import FileReference
from prgate.features.guidelines.references.tasks import Task

_FILE_NAMES = {"make": ("GNUmakefile", "makefile", "Makefile"), "package": ("package.json",)}
_MAKEFILE_GENERATORS = ("CMakeLists.txt", "configure", "configure.ac", "Makefile.am", "Makefile.in", "Makefile.PL")
_MOST_COMPARED = 200
_PROGRAM_OF = {"typescript": "tsc"}


class Definitions(NamedTuple):
    """What one makefile or package.json defines. `patterns` stand for names that cannot be listed."""

    path: str
    names: frozenset[str] = frozenset()
    patterns: tuple[str, ...] = ()
    programs: frozenset[str] = frozenset()
    package: str = ""

    def may_define(self, name: str, task: Task) -> bool:
        return any(fits(pattern, name) for pattern in self.patterns) or (task.may_be_program and name in self.programs)

    def nearest(self, name: str) -> list[str]:
        from difflib import get_close_matches

        if len(self.names) > _MOST_COMPARED:
            return []
        return get_close_matches(name, [known for known in self.names if not known.startswith(".")], n=3, cutoff=0)


class TaskLookup:
    """`unread` collects the files that were needed and could not be read."""

    def __init__(self, checkout: Checkout) -> None:
        self.checkout = checkout
        self.unread: set[str] = set()
        self._definitions: dict[str, Definitions] = {}

    def sources(self, reference: FileReference, task: Task, path: str, mentioned: Set[str]) -> list[Definitions] | None:
        """The files that could define a task named in the file at `path`, nearest first; None when that is unknown.

        A command that does not say where it runs may run in any folder whose name is among the `mentioned` words.
        """
        every = self._files[task.runner]
        folder = posixpath.join(reference.folder, task.folder)
        if task.package:
            return [found for found in map(self._defined_in, every) if _is_selected(found, task.package)] or None
        if folder or task.makefile:
            names = (task.makefile,) if task.makefile else _FILE_NAMES[task.runner]
            places = (joined(base, posixpath.join(folder, name)) for base in folders_above(path) for name in names)
            return [self._defined_in(place, task) for place in places if place and place in self.checkout.files] or None
        if task.runner == "make" and self._generates_makefiles:
            return None
        above = (posixpath.join(base, name) for base in folders_above(path) for name in _FILE_NAMES[task.runner])
        near = [place for place in above if place in self.checkout.files]
        named = [place for place in every if posixpath.basename(posixpath.dirname(place)) in mentioned]
        return [self._defined_in(place) for place in near + named or every]

    @cached_property
    def _files(self) -> dict[str, list[str]]:
        return {
            runner: sorted(
                path for name in names for path in self.checkout.ending_in(name) if path in self.checkout.files
            )
            for runner, names in _FILE_NAMES.items()
        }

    @cached_property
    def _generates_makefiles(self) -> bool:
        return not self.checkout.has("Makefile") and any(map(self.checkout.has, _MAKEFILE_GENERATORS))

    def _defined_in(self, path: str, task: Task | None = None) -> Definitions:
        if path not in self._definitions:
            is_package = task.runner == "package" if task else path.endswith("package.json")
            self._definitions[path] = self._read_package(path) if is_package else self._read_makefiles(path)
        return self._definitions[path]

    def _read_package(self, path: str) -> Definitions:
        try:
            manifest = json.loads(self.checkout.text(path) or "")
            scripts = frozenset(manifest.get("scripts") or ())
            needed = [name for key in ("dependencies", "devDependencies") for name in manifest.get(key) or ()]
            programs = frozenset(part for name in needed for part in _PROGRAM_OF.get(name, name).strip("@").split("/"))
        except (ValueError, AttributeError, TypeError, RecursionError):
            self.unread.add(path)
            return Definitions(path, patterns=(ANY,))
        if self.checkout.has(posixpath.join(posixpath.dirname(path), "server.js")):
            scripts |= {"start"}  # npm's default
        return Definitions(path, scripts, (), programs, str(manifest.get("name", "")))

    def _read_makefiles(self, path: str) -> Definitions:
        targets: set[str] = set()
        waiting, seen = [path], {path}
        while waiting:
            current = waiting.pop()
            text = self.checkout.text(current)
            if text is None:
                self.unread.add(current)
                targets.add(ANY)
                continue
            makefile = read_makefile(text)
            targets |= makefile.targets
            for name in makefile.includes:
                included = set(self._included(posixpath.dirname(path), name))
                if not included and not name.endswith((".env", ".d")):
                    targets.add(ANY)
                waiting += included - seen
                seen |= included
        patterns = {target for target in targets if ANY in target}
        return Definitions(path, frozenset(targets - patterns), tuple(patterns))

    def _included(self, folder: str, name: str) -> Iterator[str]:
        from fnmatch import filter as matching

        path = joined(folder, name) or ""
        if "*" in path:
            yield from matching(self.checkout.files, path)
        elif path in self.checkout.files:
            yield path


def _is_selected(found: Definitions, selector: str) -> bool:
    folder = posixpath.dirname(found.path)
    names = ("*", found.package, found.package.rpartition("/")[2], folder, posixpath.basename(folder))
    return selector.removeprefix("./") in names
