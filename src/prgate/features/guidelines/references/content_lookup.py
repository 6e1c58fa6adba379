"""Whether a file still has the lines and the names that an instruction file says it has."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from prgate.changes.kinds import CODE_EXTENSIONS, extension_of
from prgate.changes.names import squashed
from prgate.core.regex import Regex
from prgate.core.text import normalise
from prgate.features.guidelines.checkout import Checkout
from prgate.features.guidelines.references.may_be_absent import is_placeholder, is_worded_placeholder
from prgate.features.guidelines.references.path_lookup import files_meant
from prgate.features.guidelines.references.reader import FileReference

_LEEWAY = 2  # lines, for a decorator or a comment above a definition
_MOST_COMPARED = 2_000
_NAME = Regex(r"\w+")
_PASSES_NAMES_ON = Regex(r"(?m)^\s*+(?:export \* from|from \S+ import \*|pub use [\w:]+\*|module\.exports = require)")


class Stale(NamedTuple):
    """`about` is the name or the line that is wrong."""

    about: str
    message: str
    fix: str


class _Source:
    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = normalise(text)
        self.lines = self.text.removesuffix("\n").split("\n")

    @cached_property
    def places(self) -> dict[str, list[int]]:
        """The lines of each name, whatever its case and underscores."""
        found: dict[str, list[int]] = {}
        for number, line in enumerate(self.lines, 1):
            for name in set(_NAME.findall(line)):
                found.setdefault(squashed(name), []).append(number)
        return found

    @cached_property
    def shows_its_names(self) -> bool:
        return extension_of(self.path) in CODE_EXTENSIONS and not _PASSES_NAMES_ON.search(self.text)

    @cached_property
    def _openers(self) -> list[int]:
        """For each line, the one that opens its block, going by indents; 0 for none."""
        openers, open_blocks = [0], [(-1, 0)]
        for number, line in enumerate(self.lines, 1):
            # A line of brackets, a comment or a directive says nothing by its indent.
            if not (line.lstrip()[:1].isalpha() or line.lstrip().startswith("_")):
                openers.append(open_blocks[-1][1])
                continue
            indent = len(line) - len(line.lstrip())
            while open_blocks[-1][0] >= indent:
                open_blocks.pop()
            openers.append(open_blocks[-1][1])
            open_blocks.append((indent, number))
        return openers

    def is_at(self, name: str, first: int, last: int) -> bool:
        """Whether the name stands on or near these lines, or heads a block that they are in."""
        around, line = set(), first
        while line := self._openers[line]:
            around.add(line)
        return any(first - _LEEWAY <= at <= last + _LEEWAY or at in around for at in self.places[squashed(name)])


class ContentLookup:
    """`unread` collects the files that were needed and could not be read."""

    def __init__(self, checkout: Checkout) -> None:
        self._checkout = checkout
        self.unread: set[str] = set()
        self._sources: dict[str, _Source | None] = {}

    def stale(self, reference: FileReference, path: str) -> list[Stale]:
        """For a reference in the file at `path`. If it may mean several files, it must be wrong for them all."""
        if not (reference.lines or reference.symbols):
            return []
        sources = [self._source(meant) for meant in files_meant(reference, path, self._checkout)]
        faults = [list(_stale_in(source, reference)) if source else [] for source in sources]
        return faults[0] if faults and all(faults) else []

    def _source(self, path: str) -> _Source | None:
        if path not in self._sources:
            text = self._checkout.source(path)
            self._sources[path] = None if text is None else _Source(path, text)
            if text is None:
                self.unread.add(path)
        return self._sources[path]


def _stale_in(source: _Source, reference: FileReference) -> Iterator[Stale]:
    written = reference.symbols if source.shows_its_names else ()
    names = [_NAME.findall(symbol.partition("(")[0])[-1] for symbol in written]
    present = [name for name in names if squashed(name) in source.places]
    for name in (name for name in names if name not in present and not _may_be_sound(name, source)):
        yield Stale(name, f"{source.path} has no '{name}'", _fix_for(name, source))
    if not reference.lines:
        return
    first, last = min(reference.lines), max(reference.lines)
    fix = "Name the function or the section, since line numbers move."
    if last > len(source.lines):
        yield Stale("line", f"{source.path} has no line {last}: it ends at line {len(source.lines)}", fix)
    elif present and not any(source.is_at(name, first, last) for name in present):
        now = source.places[squashed(present[0])][0]
        yield Stale("line", f"'{present[0]}' is at line {now} of {source.path}, and not at line {first}", fix)


def _may_be_sound(name: str, source: _Source) -> bool:
    """Whether it is a placeholder, or the start or end of a longer name, as in "`pool_open` / `_close`"."""
    is_cut = name != name.strip("_") and name in source.text
    return is_cut or is_placeholder(name) or is_worded_placeholder(name)


def _fix_for(name: str, source: _Source) -> str:
    from difflib import get_close_matches

    known = sorted(set(_NAME.findall(source.text))) if len(source.places) <= _MOST_COMPARED else []
    near = get_close_matches(name, known, n=1, cutoff=0.75)
    return f"Did you mean {near[0]}?" if near else "Give the name that the code has today."
