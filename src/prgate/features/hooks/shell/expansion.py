"""Turns words into the arguments that a program gets."""

import re
from collections.abc import Callable, Iterable

from prgate.core.regex import Regex
from prgate.features.hooks.shell.state import State, Surroundings, unknown_part
from prgate.features.hooks.shell.syntax import Array, Node, Parameter, ShellWord, Substitution, WordPart, WordText
from prgate.features.hooks.shell.unknown import CannotTell, is_known, unknown

_ASSIGNMENT = Regex(r"([A-Za-z_]\w*)(\[[^]]*\])?(\+?)=", re.ASCII)
_BRACES = Regex(r"\{[^{},.]*+(?:,|\.)[^{}]*+\}")
_LONGEST_NAME = 255  # of a file; `fnmatch` takes quadratic time over a longer run of `[`
_BLANKS = Regex(r"[ \t\n]+")
_WILDCARDS = frozenset("*?[")
_BOUNDARY = None
_LONGEST_TEXT = 1 << 25
_LONGEST_UNQUOTED = 1 << 13

# Text with whether it was quoted, or the end of a field.
_Piece = tuple[str, bool] | None


def is_assignment(word: ShellWord) -> bool:
    first = word[0]
    return (
        isinstance(first, WordText) and not first.quoted and "=" in first.text and bool(_ASSIGNMENT.match(first.text))
    )


class Expansion:
    """Expands words in one state. A substitution may write a file, so read `state` again afterwards."""

    def __init__(
        self, state: State, surroundings: Surroundings, capture: Callable[[Node, State], tuple[str, State]]
    ) -> None:
        self.state = state
        self.substituted = False
        self._surroundings = surroundings
        self._capture = capture

    def text(self, word: ShellWord) -> str:
        """One string, with no splitting: an assignment's value, a heredoc, a redirection's file."""
        return _bounded(" " if piece is None else piece[0] for piece in self._pieces(word, split=False))

    def pattern(self, word: ShellWord) -> str:
        """A word as a pattern for `fnmatch`, in which what was quoted matches only itself."""
        return _pattern(piece for piece in self._pieces(word, split=False) if piece)

    def fields(self, words: Iterable[ShellWord]) -> list[str]:
        fields: list[str] = []
        for word in words:
            field: list[tuple[str, bool]] = []
            for piece in (*self._pieces(word, split=True), _BOUNDARY):
                if piece is None:
                    fields += self._finished(field)
                    field = []
                elif piece[0] or piece[1]:
                    field.append(piece)
        return fields

    def assign(self, word: ShellWord) -> str:
        """Carry out `name=value`, `name+=value` or `name=(values)`, and give the name."""
        first = word[0]
        found = _ASSIGNMENT.match(first.text) if isinstance(first, WordText) else None
        assert found and isinstance(first, WordText)
        name, subscript, adding = found.groups()
        before = self.state.values(name) if adding else ()
        if isinstance(word[-1], Array):
            values = (*before, *self.fields(word[-1].words))
        else:
            value = self.text((WordText(first.text[found.end() :], False), *word[1:]))
            values = (_bounded([*before[:1], value]), *before[1:])
        self.state = self.state.setting(name, *((unknown(f"the array ${name}"),) if subscript else values))
        return str(name)

    def _pieces(self, word: ShellWord, *, split: bool) -> list[_Piece]:
        pieces: list[_Piece] = []
        for at, part in enumerate(word):
            if isinstance(part, WordText):
                pieces += self._literal(part, split=split, first=not at, last=at == len(word) - 1)
                continue
            quoted = isinstance(part, Array) or part.quoted
            for n, value in enumerate(self._values(part)):
                pieces += [_BOUNDARY] * bool(n)
                pieces += [(value, quoted)] if quoted or not split else self._split(value)
        return pieces

    def _literal(self, part: WordText, *, split: bool, first: bool, last: bool) -> list[_Piece]:
        text = part.text
        if part.quoted:
            return [(text, True)]
        if split and "{" in text and any("," in braces or ".." in braces for braces in _BRACES.findall(text)):
            return [(unknown("a brace expansion"), True)]
        if first and (text.startswith("~/") or (text == "~" and last)):
            return [("".join(self.state.values("HOME")), True), (text[1:], False)]
        return [(text, False)]

    def _split(self, value: str) -> list[_Piece]:
        if self.state.variables.get("IFS", ()) not in ((), (" \t\n",)):
            return [(unknown("splitting at $IFS"), True)]
        if len(value) > _LONGEST_UNQUOTED:
            return [(unknown("a long text outside quotes"), True)]
        return [piece for chunk in _BLANKS.split(value) for piece in (_BOUNDARY, (chunk, False))][1:]

    def _finished(self, field: list[tuple[str, bool]]) -> list[str]:
        if not field:
            return []
        text = _bounded(text for text, _ in field)
        if not is_known(text) or all(quoted or _WILDCARDS.isdisjoint(text) for text, quoted in field):
            return [text]
        return self._matches(_pattern(field)) or [text]

    def _matches(self, pattern: str) -> list[str]:
        from fnmatch import fnmatchcase

        state = self.state
        full = state._replace(folder=_literally(state.folder)).path(pattern)
        if not is_known(full) or any(len(name) > _LONGEST_NAME for name in pattern.split("/")):
            return []
        written = (path for path in state.files if path.count("/") == full.count("/") and fnmatchcase(path, full))
        paths = (
            path for path in {*self._surroundings.matching(full), *written} if state.files.get(path, "") is not None
        )
        prefix = "" if pattern.startswith("/") else state.folder.rstrip("/") + "/"
        return sorted(path.removeprefix(prefix) for path in paths)

    def _values(self, part: WordPart) -> tuple[str, ...]:
        if isinstance(part, Parameter):
            return self._parameter(part)
        if not isinstance(part, Substitution):
            return (unknown("an array"),)
        stdin = unknown("what is written to `>(...)`") if part.kind == ">" else self.state.stdin
        output, after = self._capture(part.script, self.state._replace(stdin=stdin))
        self.state = after._replace(stdin=self.state.stdin)
        self.substituted = True
        if part.kind == "$":
            return (output.rstrip("\n"),)
        name = f"/dev/fd/{len(self.state.files) + 63}"
        self.state = self.state.writing(name, output)
        return (name,)

    def _parameter(self, part: Parameter) -> tuple[str, ...]:
        values = self._looked_up(part)
        if part.operator:
            changed = self._operated(part, " ".join(values) if values else None)
            if changed is not None:
                return (changed,)
        if "@" in (part.name, part.subscript) or ("*" in (part.name, part.subscript) and not part.quoted):
            return values
        return (" ".join(values),)

    def _looked_up(self, part: Parameter) -> tuple[str, ...]:
        if part.name in ("@", "*"):
            return self.state.values("@")
        if part.name.isdigit() and part.name != "0":
            values, index = self.state.values("@"), str(int(part.name[:9]) - 1)
        else:
            values, index = self.state.values(part.name), part.subscript or "0"
        if index in ("@", "*"):
            return values
        if not index.isascii() or not index.isdigit() or len(index) > 9:
            return (unknown(f"an element of ${part.name}"),)
        if int(index) >= len(values) and not all(map(is_known, values)):
            return (unknown_part("".join(values)),)  # a hole may stand for any number of words
        return values[int(index) : int(index) + 1]

    def _operated(self, part: Parameter, value: str | None) -> str | None:
        """The result of `${name:-default}` and its kin, or None when it is the value as it stands."""
        operator = part.operator.removeprefix(":")
        missing = value is None or (not value and part.operator[0] == ":")
        if operator == "?" or (operator in "-=" and not missing and is_known(value or "")):
            return None
        if operator == "+" and missing:
            return ""
        argument = self.text(part.argument)
        if not is_known(value or ""):
            return value if operator in "-=" else unknown(f"an edit of ${part.name}", len(argument))
        if operator == "=":
            self.state = self.state.setting(part.name, argument)
        if operator in "-=+":
            # Unquoted, quotes inside the argument decide how it splits, and those are gone by now.
            return argument if part.quoted or not _BLANKS.search(argument) else unknown(f"a default for ${part.name}")
        return _edited(value or "", operator, argument, part)


def _edited(value: str, operator: str, argument: str, part: Parameter) -> str:
    """Only edits by plain text are followed."""
    old, _, new = argument.partition("/") if operator[0] == "/" else (argument, "", "")
    plain = old and is_known(old) and _WILDCARDS.isdisjoint(old) and old[0] not in "#%" and "&" not in new
    slashes_are_bare = all(
        isinstance(piece, WordText) and not (piece.quoted and "/" in piece.text) for piece in part.argument
    )
    if plain and not part.subscript and part.name not in "@*":
        if operator[0] in "#%":
            return value.removeprefix(old) if operator[0] == "#" else value.removesuffix(old)
        if operator[0] == "/" and slashes_are_bare and len(value) * len(new) < _LONGEST_TEXT:
            return value.replace(old, new, -1 if operator == "//" else 1)
    return unknown(f"an edit of ${part.name}")


def _pattern(pieces: Iterable[tuple[str, bool]]) -> str:
    return "".join(_literally(text) if quoted else text for text, quoted in pieces)


def _literally(text: str) -> str:
    return "".join(f"[{char}]" if char in _WILDCARDS else char for char in text)


def _bounded(texts: Iterable[str]) -> str:
    pieces = list(texts)
    if sum(map(len, pieces)) > _LONGEST_TEXT:
        raise CannotTell("its text grows too long to follow")
    return "".join(pieces)
