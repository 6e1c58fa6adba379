"""Gathers all the context that a diff could use. `fitting` then keeps what there is room for."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from prgate.core.diff import FileChange
from prgate.features.review.context.lookup import Lookup
from prgate.features.review.outline import Definition, language_of
from prgate.features.review.source import Source

LONGEST_FUNCTION = 150  # lines; of a longer one, only those around the change are shown
_AROUND = 25
_LONGEST_DEFINITION = 40
_MOST_READ = 1_000_000  # characters of changed files
_DECORATORS = ("@", "#[")


class Stretch(NamedTuple):
    """Some lines of a file, from line `first` on. `omitted` counts those of the definition that follow them."""

    path: str
    first: int
    lines: Sequence[str]
    omitted: int = 0


class Context(NamedTuple):
    description: str = ""
    undefined: Sequence[str] = ()
    functions: Sequence[Stretch] = ()
    definitions: Sequence[Stretch] = ()


def gather(source: Source, files: Sequence[FileChange], description: str) -> Context:
    code = list(_readable_code(source, files))
    lookup = Lookup(source, code)
    changed = {file.path: changed_lines(file) for file in code}
    # One that the change edits is in the diff, and is completed there.
    elsewhere = [
        (path, each)
        for path, each in dict.fromkeys(lookup.definitions)
        if each.kind != "function" or not _within(changed.get(path, []), each)
    ]
    return Context(
        description.strip(),
        list(dict.fromkeys(lookup.undefined)),
        [stretch for file in code for stretch in _functions(source, file.path, changed[file.path])],
        [_opening(source, path, each) for path, each in elsewhere],
    )


def changed_lines(file: FileChange) -> list[int]:
    """The numbers, in order, of the added lines and of those that removed ones used to follow."""
    numbers = set()
    for hunk in file.hunks:
        above = hunk.new_start - 1
        for number, line in hunk.numbered():
            above = number or above
            if line[0] in "+-":
                numbers.add(max(above, 1))
    return sorted(numbers)


def _readable_code(source: Source, files: Sequence[FileChange]) -> Iterator[FileChange]:
    allowance = _MOST_READ
    for file in files:
        if allowance > 0 and file.hunks and language_of(file.path) and (lines := source.lines(file.path)):
            size = sum(map(len, lines))
            if size <= allowance:
                allowance -= size
                yield file


def _functions(source: Source, path: str, changed: list[int]) -> Iterator[Stretch]:
    lines, done = source.lines(path) or [], 0
    for function in source.outline(path).definitions:
        if function.kind != "function" or function.first <= done or not (inside := _within(changed, function)):
            continue
        done = function.last
        if function.last - function.first < LONGEST_FUNCTION:
            first = _with_decorators(lines, function.first)
            yield Stretch(path, first, lines[first - 1 : function.last])
            continue
        yield Stretch(path, function.first, lines[function.first - 1 : function.first])
        shown = function.first
        for number in inside:
            first, last = max(shown + 1, number - _AROUND), min(function.last, number + _AROUND)
            yield Stretch(path, first, lines[first - 1 : last])
            shown = last


def _opening(source: Source, path: str, definition: Definition) -> Stretch:
    lines = source.lines(path) or []
    first = _with_decorators(lines, definition.first)
    last = min(definition.last, first + _LONGEST_DEFINITION - 1)
    return Stretch(path, first, lines[first - 1 : last], definition.last - last)


def _with_decorators(lines: Sequence[str], first: int) -> int:
    while first > 1 and lines[first - 2].lstrip().startswith(_DECORATORS):
        first -= 1
    return first


def _within(numbers: list[int], definition: Definition) -> list[int]:
    return numbers[bisect_left(numbers, definition.first) : bisect_right(numbers, definition.last)]
