"""What a Python or JavaScript file imports, and which file of the repository that is."""

import posixpath
import sys
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import NamedTuple

from prgate.core.regex import Regex
from prgate.features.review.outline import language_of
from prgate.features.review.source import Source

_PYTHON_FROM = Regex(r"(?m)^[ \t]*+from ++([\w.]++) ++import *+(\([^()]*+\)|(?:\\\n|[^\n;])*+)")
_PYTHON_IMPORT = Regex(r"(?m)^[ \t]*+import ++([\w.]++)(?: ++as ++(\w++))?")
_SCRIPT_IMPORT = Regex(
    r"(?m)^[ \t]*+(?:import|const|let|var) ++(?:type )?(?:(?:\* as )?(\w++),? *+)?(?:\{([^{}]*+)\})? *+"
    r"""(?:from *+|= *+require\()["']([^"'\n]++)["'](?!\)[.(])"""
)
_ITEM = Regex(r"\s*+(?:type )?(\w++)(?:(?: ++as ++|: *+)(\w++))?\s*+")
_TYPED_ENDINGS = (".ts", ".tsx", ".d.ts", ".mts", ".d.mts")
_SCRIPT_ENDINGS = ("", ".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts", ".d.ts", ".vue", ".json")
_PYTHON_ENDINGS = (".py", "/__init__.py", ".pyi", "/__init__.pyi", ".pyx")
_SOURCE_ROOTS = ("src", "lib", "python")


class Import(NamedTuple):
    """`name` is what is taken from the module, or "" for the module itself."""

    module: str
    name: str = ""


class Module(NamedTuple):
    """Where a module is. It has no `path` when it is a library's, or `is_absent`: ours by its place, but not there."""

    path: str = ""
    is_absent: bool = False


def imports_of(source: Source, path: str) -> dict[str, Import]:
    """Each import, by the name that it has in the file."""
    language = language_of(path)
    if language == "python":
        return dict(_python_imports("\n".join(source.outline(path).code)))
    return dict(_script_imports("\n".join(source.lines(path) or ()))) if language == "javascript" else {}


def _python_imports(code: str) -> Iterator[tuple[str, Import]]:
    for found in _PYTHON_IMPORT.finditer(code):
        top = found[1].partition(".")[0]
        yield (found[2], Import(found[1])) if found[2] else (top, Import(top))
    for found in _PYTHON_FROM.finditer(code):
        yield from _items(found[1], found[2].strip("()").replace("\\", " "))


def _script_imports(text: str) -> Iterator[tuple[str, Import]]:
    for found in _SCRIPT_IMPORT.finditer(text):
        if found[1]:
            yield found[1], Import(found[3])
        yield from _items(found[3], found[2] or "")


def _items(module: str, listed: str) -> Iterator[tuple[str, Import]]:
    for item in filter(None, map(_ITEM.fullmatch, listed.split(","))):
        yield item[2] or item[1], Import(module, item[1])


class Modules:
    def __init__(self, paths: Collection[str]) -> None:
        self._paths = paths

    def find(self, module: str, user: str) -> Module:
        """The module that the file `user` means by a name."""
        folder = posixpath.dirname(user)
        if language_of(user) == "javascript":
            place = posixpath.join(folder, module.partition("?")[0])
            return self._script(place, user) if module[0] == "." else Module()
        name = module.lstrip(".").replace(".", "/")
        if dots := len(module) - len(module.lstrip(".")):
            return self._python([posixpath.join(folder, *[".."] * (dots - 1), name)], is_ours=True)
        if module.partition(".")[0] in sys.stdlib_module_names:
            return Module()
        return self._python([posixpath.join(root, name) for root in self._roots(folder)], is_ours=False)

    def has_submodule(self, package: str, name: str) -> bool:
        place = posixpath.join(posixpath.dirname(package), name)
        return "__init__." in package and place in self._places

    def _roots(self, folder: str) -> Iterator[str]:
        """The folders that may be on Python's path: those above a file that are no package, and their `src`."""
        while True:
            if posixpath.join(folder, "__init__.py") not in self._paths:
                yield from (folder, *(posixpath.join(folder, root) for root in _SOURCE_ROOTS))
            if not folder:
                return
            folder = posixpath.dirname(folder)

    def _python(self, places: list[str], *, is_ours: bool) -> Module:
        places = [posixpath.normpath(place) for place in places]
        if path := self._first(place + ending for place in places for ending in _PYTHON_ENDINGS):
            return Module(path)
        is_ours = is_ours or any(f"{posixpath.dirname(place)}/__init__.py" in self._paths for place in places)
        return Module(is_absent=is_ours and self._places.isdisjoint(places))

    def _script(self, place: str, user: str) -> Module:
        place = posixpath.normpath(place)
        # TypeScript imports `a.ts` as `a.js`, also where both exist.
        stems = (place, place.removesuffix(".js").removesuffix(".jsx").removesuffix(".mjs"), f"{place}/index")
        typed = (stems[1] + ending for ending in _TYPED_ENDINGS if user.endswith(_TYPED_ENDINGS))
        path = self._first(typed) or self._first(stem + ending for stem in stems for ending in _SCRIPT_ENDINGS)
        return Module(path, not path and place not in self._places)

    def _first(self, candidates: Iterator[str]) -> str:
        return next((path for path in map(posixpath.normpath, candidates) if path in self._paths), "")

    @cached_property
    def _places(self) -> set[str]:
        """Every folder, and every file without its extensions: whatever could be a module of some kind."""
        places = {"."}
        for path in self._paths:
            folder, slash, name = path.rpartition("/")
            places.add(folder + slash + name.partition(".")[0])
            while folder and folder not in places:
                places.add(folder)
                folder = folder.rpartition("/")[0]
        return places
