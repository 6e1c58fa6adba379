"""The names whose meaning an edit changes or removes, and the files that use them. In doubt, a name has changed."""

from collections.abc import Collection, Iterator, Sequence

from prgate.changes.kinds import words
from prgate.core.diff import FileChange
from prgate.core.regex import Regex
from prgate.features.review.context.search import is_compound
from prgate.features.review.outline import STATEMENT_WORDS, Outline, language_of
from prgate.features.review.source import Source

_WORD = Regex(r"[^\W\d]\w*+")
_KEY = Regex(r"""\s*+(?:- )?["']?([^\W\d][\w.-]*+)["']?\s*+[:=]""")
_CONSTRUCTORS = words("constructor initialize init new")
_FOLDER_FILES = words("__init__ index mod")  # a file that is imported by its folder's name
_KEYWORDS = STATEMENT_WORDS | words(
    "as const let var func fn export default package public private static type struct true false True False None null"
)


class ChangedNames:
    """`edits` lead from the commit `before` to `after`. The files in `gone` have left the diff."""

    def __init__(self, edits: Sequence[FileChange], before: Source, after: Source, gone: Collection[str]) -> None:
        self._after = after
        self._homes: dict[str, set[str]] = {}  # for each name, the modules in which it changed
        self._modules = {_module_of(path) for path in gone}
        for file in edits:
            if file.status != "modified" or not language_of(file.path):
                self._modules.add(_module_of(file.path))
            for name in set(_names_in(file, before.outline(file.path), after.outline(file.path))) - _KEYWORDS:
                self._homes.setdefault(name, set()).add(_module_of(file.path))

    def used_by(self, file: FileChange) -> list[str]:
        """The changed names that a file mentions anywhere, but for those that it has its own definition of."""
        lines = self._after.lines(file.path) or [line for hunk in file.hunks for line in hunk.lines]
        text = "\n".join(lines)
        mentioned = set(_WORD.findall(text))

        def mentions(name: str) -> bool:
            return name in mentioned or (not name.isidentifier() and name in text)

        def is_its_own(name: str) -> bool:
            defines = any(not each.owner for each in self._after.outline(file.path).named(name))
            return defines and not any(map(mentions, self._homes[name]))

        used = {name for name in mentioned & self._homes.keys() if not is_its_own(name)}
        return sorted(used.union(filter(mentions, self._modules)))


def _names_in(file: FileChange, before: Outline, after: Outline) -> Iterator[str]:
    removed, added = _numbers(file)
    yield from _owners(before, removed)
    yield from _owners(after, added)
    # What a removed line outside any function bound in a way of its own: an import, a field, a member of an enum.
    outside = removed - _in_functions(before)
    lost = {word for number in outside if number <= len(before.code) for word in _WORD.findall(before.code[number - 1])}
    lost.difference_update(_WORD.findall("\n".join(after.code)))
    yield from lost if language_of(file.path) else filter(is_compound, lost)


def _owners(outline: Outline, numbers: set[int]) -> Iterator[str]:
    """What the lines are part of: a function, else a type or a constant, and the key or field that they set."""
    outside = numbers - _in_functions(outline)
    for each in outline.definitions:
        lines = range(each.first - 1, each.last + 1)  # from its decorator on
        if each.is_local or (numbers if each.kind == "function" else outside).isdisjoint(lines):
            continue
        if each.first - 1 in numbers and numbers.isdisjoint(lines[1:]) and "@" not in outline.code[each.first - 2]:
            continue
        is_constructor = each.owner and (each.name in _CONSTRUCTORS or each.name.startswith("__"))
        yield each.owner if is_constructor else each.name
    for number in outside:
        if number <= len(outline.code) and (key := _KEY.match(outline.code[number - 1])):
            yield from _WORD.findall(key[1])


def _in_functions(outline: Outline) -> set[int]:
    functions = (each for each in outline.definitions if each.kind == "function" and not each.is_local)
    return {number for each in functions for number in range(each.first, each.last + 1)}


def _numbers(file: FileChange) -> tuple[set[int], set[int]]:
    """The numbers of the removed lines on the old side, and of the added lines on the new."""
    removed, added = set(), set()
    for hunk in file.hunks:
        old = hunk.old_start
        for new, line in hunk.numbered():
            if line[0] == "-":
                removed.add(old)
            elif line[0] == "+" and new:
                added.add(new)
            old += line[0] in " -"
    return removed, added


def _module_of(path: str) -> str:
    """The word by which other files refer to this one."""
    *folders, name = path.split("/")
    stem = name.partition(".")[0] or name
    return folders[-1] if folders and stem in _FOLDER_FILES else stem
