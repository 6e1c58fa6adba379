"""Searches a repository for definitions by name alone, nearest files first, with a bound on what is read."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from heapq import nsmallest
from typing import NamedTuple

from prgate.changes.kinds import kinds_of
from prgate.changes.names import squashed
from prgate.core.regex import Regex
from prgate.features.review.outline import Definition, defined_by, language_of
from prgate.features.review.source import Source

# Amounts bound the search, and no clock does, so that one commit always gives one prompt.
_MOST_FILES = 2_000
_MOST_CHARACTERS = 6_000_000
_MOST_FILES_FETCHED = 20
_MOST_MENTIONS = 50
_OUTLINE_COST = 10  # outlining a file takes about this many times as long as scanning it
_COMPOUND = Regex(r"[^\W_]_+[^\W_]|[a-z0-9][A-Z]")
_NOT_A_NAME = bytes(code if chr(code).isalnum() or code == ord("_") or code > 127 else ord(" ") for code in range(256))


class Wanted(NamedTuple):
    """A name that the file `user` uses. `owner` is the word before its dot, "." if there is none, and "" for no dot.

    `is_ours` says that the repository, and no library, must define it.
    """

    name: str
    user: str
    owner: str = ""
    is_ours: bool = False


def is_compound(name: str) -> bool:
    """Whether a name has several words. Such a name seldom means two things, as `get` does."""
    return bool(_COMPOUND.search(name))


def search(source: Source, wanted: Sequence[Wanted], imported: Collection[str]) -> Iterator[tuple[str, Definition]]:
    """The nearest definition of each name, with its file. `imported` are the files that the users import."""
    left: dict[tuple[str, bytes], Wanted] = {}
    for each in wanted:
        left.setdefault((language_of(each.user), each.name.encode()), each)
    names = {name for _, name in left}
    allowance = _MOST_CHARACTERS
    for path in _nearest_files(source, wanted, imported) if wanted else ():
        text, language = source.text(path) or "", language_of(path)
        allowance -= len(text)
        for name in sorted(names.intersection(text.encode().translate(_NOT_A_NAME).split())):
            use = left.get((language, name))
            if use and _could_hold(path, use, imported) and _seems_to_define(text, use.name, language):
                allowance -= len(text) * _OUTLINE_COST
                if found := [each for each in source.outline(path).named(use.name) if _is_in_reach(each, use)]:
                    yield path, found[0]
                    del left[language, name]
        if allowance < 0 or not left:
            return


def _nearest_files(source: Source, wanted: Sequence[Wanted], imported: Collection[str]) -> list[str]:
    languages = {language_of(each.user) for each in wanted}
    hints = {squashed(word) for each in wanted for word in (each.name, each.owner) if word}
    homes = {_folder(each.user) for each in wanted}
    above = {home[:at] for home in homes for at, sign in enumerate(f"{home}/") if sign == "/"}

    @cache
    def distance(folder: str) -> tuple[bool, int]:
        is_close = folder in homes or squashed(folder.rpartition("/")[2]) in hints
        while folder and folder not in above:
            folder = _folder(folder)
        return not is_close, -len(folder)

    def rank(path: str) -> tuple[bool, bool, tuple[bool, int], str]:
        return path not in imported, _stem(path) not in hints, distance(_folder(path)), path

    candidates = (path for path in source.paths if language_of(path) in languages)
    return nsmallest(_MOST_FILES if source.is_whole else _MOST_FILES_FETCHED, candidates, key=rank)


def _could_hold(path: str, use: Wanted, imported: Collection[str]) -> bool:
    """Whether a definition in this file is likely to be the one meant, and no namesake."""
    is_named = _stem(path) in (squashed(use.name), squashed(use.owner))
    is_in_package = _folder(path).rpartition("/")[2] == use.owner if use.owner else _folder(path) == _folder(use.user)
    if path == use.user or not (use.is_ours or is_compound(use.name) or is_named or is_in_package or path in imported):
        return False
    return "test" not in kinds_of(path) or "test" in kinds_of(use.user)


def _is_in_reach(definition: Definition, use: Wanted) -> bool:
    """An imported name is no method."""
    return not (use.is_ours and definition.owner)


def _seems_to_define(text: str, name: str, language: str) -> bool:
    end = 0
    for _ in range(_MOST_MENTIONS):
        at = text.find(name, end)
        if at < 0:
            break
        end = text.find("\n", at) % (len(text) + 1)
        header = defined_by(text[text.rfind("\n", 0, at) + 1 : end], language)
        if header and header[0] == name:
            return True
    return False


def _folder(path: str) -> str:
    return path.rpartition("/")[0]


def _stem(path: str) -> str:
    return squashed(path.rpartition("/")[2].partition(".")[0])
