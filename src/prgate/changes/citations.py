"""Verifies a citation: that a file or its diff shows some text, or that the whole diff lacks it."""

from collections.abc import Iterable
from functools import cached_property

from prgate.changes.numbered import file_heading, shown_path
from prgate.core.diff import Diff, FileChange

_MARKDOWN = str.maketrans("", "", "`*")
_LONGEST_QUOTED = 60


def _squeezed(text: str) -> str:
    return "".join(text.split())


def _quoted(text: str) -> str:
    return f'"{text if len(text) <= _LONGEST_QUOTED else text[: _LONGEST_QUOTED - 1] + "…"}"'


class Quotable:
    """The lines of one file, in which a quotation is looked for."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = [_squeezed(line) for line in lines]
        self._text = "\n".join(self._lines)

    def fault_in_shows(self, path: str, shows: str) -> str:
        """Why no line shows the text, or "". `path` names the file in that reason."""
        if not any(map(str.isalnum, shows)):
            return f'"shows" quotes no word of {path}'
        return "" if _squeezed(shows) in self._text else f"no one line of {path} holds {_quoted(shows)}"

    def line_of(self, shows: str, near: int = 1) -> int:
        """The number of the line nearest to `near` that holds the text, or 0."""
        wanted = _squeezed(shows)
        holding = (number for number, line in enumerate(self._lines, 1) if wanted in line)
        return min(holding, key=lambda number: abs(number - near), default=0)


def is_text_of(part: str, statement: str) -> bool:
    """Whether some words stand in a statement, whatever their letter case and Markdown."""
    return any(map(str.isalnum, part)) and _plain(part) in _plain(statement)


def _plain(text: str) -> str:
    return _squeezed(text.translate(_MARKDOWN)).casefold()


class Citations:
    """Each method gives the reason that a citation does not hold, or "". Blank space never counts."""

    def __init__(self, diff: Diff) -> None:
        self._diff = diff
        self._texts: dict[str, Quotable] = {}

    def path_of(self, cited: str) -> str | None:
        """The changed file that a path names, by its new name or its old one."""
        file = self._files.get(cited)
        return file.path if file else None

    def fault_in_shows(self, path: str, shows: str) -> str:
        file = self._files.get(path)
        if not file:
            return f"the diff has no file {_quoted(path)}"
        if file.path not in self._texts:
            # Its heading counts as a line, since a binary, a rename and a lock file show no other.
            self._texts[file.path] = Quotable((file_heading(file), *_lines(file)))
        return self._texts[file.path].fault_in_shows(path, shows)

    def fault_in_lacks(self, lacks: str, statement: str) -> str:
        if not is_text_of(lacks, statement):
            return f"{_quoted(lacks)} is not text of the statement"
        if not self._diff.complete or any(not file.has_patch and not file.binary for file in self._diff.files):
            return f"the diff is incomplete, so it cannot be shown to lack {_quoted(lacks)}"
        return f"the diff does hold {_quoted(lacks)}" if _plain(lacks) in self._everything else ""

    @cached_property
    def _files(self) -> dict[str, FileChange]:
        old = {file.old_path: file for file in self._diff.files if file.old_path}
        return old | {name: file for file in self._diff.files for name in (file.path, shown_path(file.path))}

    @cached_property
    def _everything(self) -> str:
        lines = (line for file in self._diff.files for line in (file.path, file.old_path or "", *_lines(file)))
        return "\n".join(map(_squeezed, lines)).translate(_MARKDOWN).casefold()


def _lines(file: FileChange) -> list[str]:
    return [line for hunk in file.hunks for line in (hunk.heading, *hunk.lines)]
