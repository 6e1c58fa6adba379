"""The part of PowerShell that can be followed: literals, here-strings, variables set to them, and `cd`."""

import re

from prgate.core.regex import Regex
from prgate.features.hooks.shell.commands import change_folder
from prgate.features.hooks.shell.programs import program_name, run_program
from prgate.features.hooks.shell.state import NO_STDIN, Invocation, State, Surroundings, merged
from prgate.features.hooks.shell.unknown import CannotTell, unknown

# PowerShell takes typographic quotes for plain ones.
_SINGLE, _DOUBLE = "'‘’‚‛", '"“”„'
_BLANKS = Regex(r"(?:[ \t]+|`\r?\n|<#.*?(?:#>|\Z)|#[^\n]*)*", re.DOTALL)
_SEPARATOR = Regex(r"&&|\|\||[;\r\n|&]")
_ASSIGNMENT = Regex(r"(?:\[\w+\])?\$([\w:]+)[ \t]*([-+]?)=(?!=)")
_REDIRECT = Regex(r"[0-9*]?>>?(&[12])?")
_HERE_STRING = Regex(r"""@(['"])[ \t]*\r?\n(?:(.*?)\r?\n)??\1@""", re.DOTALL)
_VERBATIM = Regex(rf"[{_SINGLE}]((?:[^{_SINGLE}]++|[{_SINGLE}]{{2}})*+)[{_SINGLE}]")
_DOUBLED = Regex(rf"[{_SINGLE}]([{_SINGLE}])")
_BARE = Regex(rf"[^\s;|&(){{}}`$>{_SINGLE}{_DOUBLE}]+")
_ORDINARY = Regex(rf"[^`${_DOUBLE}]+")
_VARIABLE = Regex(r"\$(?:\{([^}]*)\}|(\w+(?::\w+)?))")
_ESCAPE = Regex(r"`(?:u\{([0-9a-fA-F]{1,5})\}|(.?))", re.DOTALL)
_ESCAPES = dict(zip("0abefnrtv", ["", *"\a\b\x1b\f\n\r\t\v"], strict=True))
_CHANGE_FOLDER = frozenset({"cd", "chdir", "sl", "set-location", "pushd", "push-location"})
_MOST_STEPS = 50_000


def invocations(command: str, start: State, surroundings: Surroundings) -> list[Invocation]:
    """The programs that a command may start. Raises CannotTell when the command cannot be followed at all."""
    start = start.setting("home", *start.values("HOME"))._replace(backslashes=True)
    reader = _PowerShellReader(command.replace("\0", ""), start, surroundings)
    try:
        reader.statements(until="")
    except RecursionError:
        raise CannotTell("it is nested too deeply to follow") from None
    return reader.started


class _PowerShellReader:
    def __init__(self, text: str, state: State, surroundings: Surroundings) -> None:
        self.text, self.at, self.steps = text, 0, 0
        self.state, self.surroundings = state, surroundings
        self.started: list[Invocation] = []

    def statements(self, until: str) -> None:
        piped = NO_STDIN
        while True:
            self._match(_BLANKS)
            if self.text[self.at : self.at + 1] == until:
                self.at += 1
                return
            if self.at >= len(self.text) or self.text[self.at] in ")}":
                raise CannotTell("its brackets do not match")
            if not self._match(_SEPARATOR):
                value = self._statement(piped)
                piped = value + "\n" if self._is_piped() else NO_STDIN

    def _statement(self, stdin: str) -> str:
        """Reads one statement and gives its value, which is known only for a lone string or variable."""
        if assignment := self._match(_ASSIGNMENT):
            while self._match(_BLANKS) and self.text.startswith(("\r", "\n"), self.at):
                self.at += 1
            value = self._statement(NO_STDIN)
            if assignment[2] or self._is_piped():
                value = unknown("a PowerShell expression")
            self.state = self.state.setting(assignment[1].lower(), value)
            return ""
        is_expression = self.text.startswith((*_SINGLE, *_DOUBLE, "$", "@", "("), self.at)
        words = self._words()
        if not words or (is_expression and len(words) == 1):
            return "".join(words)
        name = program_name(words[0]).lower()
        paths = [word.replace("\\", "/") for word in words[1:]]
        if name in _CHANGE_FOLDER:
            outcome = change_folder([path for path in paths if path[:1] != "-"], self.state, self.surroundings)
        elif name in ("popd", "pop-location"):
            outcome = change_folder(["-"], self.state, self.surroundings)
        else:
            self.started.append(Invocation((name, *words[1:]), self.state._replace(stdin=stdin)))
            outcome = run_program([name, *paths], self.state, self.surroundings, self.at)
        self.state = outcome.settled() or self.state
        return unknown("a PowerShell expression" if is_expression else f"the output of `{words[0]}`", self.at)

    def _words(self) -> list[str]:
        words = []
        while self._match(_BLANKS) and self.at < len(self.text) and self.text[self.at] not in ";|&\r\n)}":
            if not (redirect := self._match(_REDIRECT)):
                words.append(self._word())
            elif not redirect[1] and self._match(_BLANKS):
                self.state = self.state.writing(self._word(), unknown("redirected output"))
        return words

    def _word(self) -> str:
        if found := self._match(_HERE_STRING):
            return found[2] or "" if found[1] == "'" else self._here_string(found[2] or "")
        pieces = []
        while not self.text.startswith(("`\n", "`\r"), self.at) and (piece := self._piece()) is not None:
            pieces.append(piece)
        if not pieces and self.text[self.at : self.at + 1].isspace():
            self.at += 1  # a blank beyond ASCII
        return "".join(pieces)

    def _piece(self) -> str | None:
        char = self.text[self.at : self.at + 1] or " "
        if found := self._match(_BARE):
            is_splat = found[0][0] == "@" and found[0] != "@me" and self.text[found.start() - 1] in " \t"
            return unknown("a PowerShell expression") if is_splat else found[0]
        if char in _SINGLE:
            if not (found := self._match(_VERBATIM)):
                raise CannotTell("a single quote is never closed")
            return _DOUBLED.sub(r"\1", found[1])
        if char in _DOUBLE:
            self.at += 1
            return self._expandable(quoted=True)
        if char in "({":
            return self._nested()
        return self._special() if char in "`$" else None

    def _nested(self) -> str:
        """Reads a block. It may or may not run, so what it sets is unknown afterwards."""
        before, opening = self.state, self.text[self.at]
        self.at += 1
        self.statements(until=")" if opening == "(" else "}")
        self.state = (opening == "{" and merged(before, self.state)) or self.state
        return unknown("a PowerShell expression", self.at)

    def _here_string(self, body: str) -> str:
        outer = self.text, self.at
        self.text, self.at = body, 0
        value = self._expandable(quoted=False)
        self.text, self.at = outer
        return value

    def _expandable(self, *, quoted: bool) -> str:
        pieces = []
        while self.at < len(self.text):
            if found := self._match(_ORDINARY):
                pieces.append(found[0])
            elif self.text[self.at] not in _DOUBLE:
                pieces.append(self._special())
            else:
                self.at += 1
                if quoted and not self.text.startswith(tuple(_DOUBLE), self.at):
                    return "".join(pieces)
                self.at += quoted
                pieces.append(self.text[self.at - 1])
        if quoted:
            raise CannotTell("a double quote is never closed")
        return "".join(pieces)

    def _special(self) -> str:
        if escape := self._match(_ESCAPE):
            return chr(int(escape[1], 16) or 0xFFFD) if escape[1] else _ESCAPES.get(escape[2], escape[2])
        if variable := self._match(_VARIABLE):
            value = "".join(self.state.values((variable[1] or variable[2] or "").lower()))
            self.steps += len(value) >> 10
            return value
        self.at += 1
        return self._nested() if self.text.startswith("(", self.at) else "$"

    def _is_piped(self) -> bool:
        return self.text.startswith("|", self.at) and not self.text.startswith("||", self.at)

    def _match(self, pattern: Regex) -> re.Match[str] | None:
        self.steps += 1
        if self.steps > _MOST_STEPS:
            raise CannotTell("it is too long to follow")
        found = pattern.match(self.text, self.at)
        self.at = found.end() if found else self.at
        return found
