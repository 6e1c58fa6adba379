"""Verifies a citation: that a file's diff shows some text, or that the whole diff lacks it."""

from functools import cached_property

from prgate.changes.numbered import file_heading, shown_path
from prgate.core.diff import Diff, FileChange

_MARKDOWN = str.maketrans("", "", "`*")
_LONGEST_QUOTED = 60


def _squeezed(text: str) -> str:
    return "".join(text.split())


def _quoted(text: str) -> str:
    return f'"{text if len(text) <= _LONGEST_QUOTED else text[: _LONGEST_QUOTED - 1] + "…"}"'


class Citations:
    """Each method gives the reason that a citation does not hold, or "". Blank space never counts."""

    def __init__(self, diff: Diff) -> None:
        self._diff = diff
        self._texts: dict[str, str] = {}

    def path_of(self, cited: str) -> str | None:
        """The changed file that a path names, by its new name or its old one."""
        file = self._files.get(cited)
        return file.path if file else None

    def fault_in_shows(self, path: str, shows: str) -> str:
        file = self._files.get(path)
        if not file:
            return f"the diff has no file {_quoted(path)}"
        if not any(map(str.isalnum, shows)):
            return f'"shows" quotes no word of {path}'
        return "" if _squeezed(shows) in self._text_of(file) else f"no one line of {path} holds {_quoted(shows)}"

    def fault_in_lacks(self, lacks: str, statement: str) -> str:
        wanted = _squeezed(lacks.translate(_MARKDOWN)).casefold()
        if not any(map(str.isalnum, wanted)) or wanted not in _squeezed(statement.translate(_MARKDOWN)).casefold():
            return f"{_quoted(lacks)} is not text of the statement"
        if not self._diff.complete or any(not file.has_patch and not file.binary for file in self._diff.files):
            return f"the diff is incomplete, so it cannot be shown to lack {_quoted(lacks)}"
        return f"the diff does hold {_quoted(lacks)}" if wanted in self._everything else ""

    @cached_property
    def _files(self) -> dict[str, FileChange]:
        old = {file.old_path: file for file in self._diff.files if file.old_path}
        return old | {name: file for file in self._diff.files for name in (file.path, shown_path(file.path))}

    def _text_of(self, file: FileChange) -> str:
        """Its heading counts as a line, since a binary, a rename and a lock file show no other."""
        if file.path not in self._texts:
            self._texts[file.path] = "\n".join(map(_squeezed, (file_heading(file), *_lines(file))))
        return self._texts[file.path]

    @cached_property
    def _everything(self) -> str:
        lines = (line for file in self._diff.files for line in (file.path, file.old_path or "", *_lines(file)))
        return "\n".join(map(_squeezed, lines)).translate(_MARKDOWN).casefold()


def _lines(file: FileChange) -> list[str]:
    return [line for hunk in file.hunks for line in (hunk.heading, *hunk.lines)]
