"""The part of PowerShell that can be followed: literals, here-strings, variables set to them, and `cd`.

A program that is started in any other way raises CannotTell, if it may be one that the hook gates.
"""

import re
from itertools import pairwise

from prgate.core.regex import Regex
from prgate.features.hooks.shell.commands import change_folder
from prgate.features.hooks.shell.programs import FORGE_PROGRAMS, program_name, run_program
from prgate.features.hooks.shell.state import NO_STDIN, Invocation, State, Surroundings, merged
from prgate.features.hooks.shell.unknown import CannotTell, is_all_unknown, is_known, shown, unknown
from prgate.features.hooks.shell.wrappers import SHELLS, powershell_command

# PowerShell takes typographic quotes for plain ones.
_SINGLE, _DOUBLE = "'‘’‚‛", '"“”„'
_BLANKS = Regex(r"(?:[ \t]+|`\r?\n|<#.*?(?:#>|\Z)|#[^\n]*)*", re.DOTALL)
_SEPARATOR = Regex(r"&&|\|\||[;\r\n|&]")
_ASSIGNMENT = Regex(r"(?:\[\w+\])?\$([\w:]+)[ \t]*([-+]?)=(?!=)")
_REDIRECT = Regex(r"[0-9*]?>>?(&[12])?")
_HERE_STRING = Regex(r"""@(['"])[ \t]*\r?\n(?:(.*?)\r?\n)??\1@""", re.DOTALL)
_OPENS_HERE_STRING = Regex(r"""@['"][ \t]*+\r?\n""")
_VERBATIM = Regex(rf"[{_SINGLE}]((?:[^{_SINGLE}]++|[{_SINGLE}]{{2}})*+)[{_SINGLE}]")
_DOUBLED = Regex(rf"[{_SINGLE}]([{_SINGLE}])")
_BARE = Regex(rf"[^\s;|&(){{}}`$>{_SINGLE}{_DOUBLE}]+")
_ORDINARY = Regex(rf"[^`${_DOUBLE}]+")
_VARIABLE = Regex(r"\$(?:\{([^}]*)\}|(\w+(?::\w+)?))")
_ESCAPE = Regex(r"`(?:u\{([0-9a-fA-F]{1,5})\}|(.?))", re.DOTALL)
_ESCAPES = dict(zip("0abefnrtv", ["", *"\a\b\x1b\f\n\r\t\v"], strict=True))
_CHANGE_FOLDER = frozenset({"cd", "chdir", "sl", "set-location", "pushd", "push-location"})
_EVALUATORS = frozenset({"invoke-expression", "iex"})
_STARTERS = SHELLS | {"start-process", "saps", "start", "cmd", "wsl", "set-alias", "sal", "new-alias", "nal"}
_NAMES_FORGE_PROGRAM = Regex(rf"(?i)\b(?:{'|'.join(FORGE_PROGRAMS)})\b")
_METHOD = Regex(r"(?:::|\.)(?!(?i:read|exists))\w++\Z")  # what a call's `(` follows, unless it only reads a file
_SPLAT = unknown("arguments that are given with `@`")
_EXPRESSION = "a PowerShell expression"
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
        self.nested: list[str] = []  # the words read so far inside round brackets, any of which may name a file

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
                value = unknown(_EXPRESSION)
            self.state = self.state.setting(assignment[1].lower(), value)
            return ""
        is_expression = self.text.startswith((*_SINGLE, *_DOUBLE, "$", "@", "("), self.at)
        first_nested = len(self.nested)
        words = self._words()
        if not words or (is_expression and len(words) == 1):
            self.nested += words
            return "".join(words)
        name = program_name(words[0]).lower()
        self._follow_indirect(name, words, stdin)
        in_brackets = self.nested[first_nested:] if "-" in name else []  # `Set-Content (Join-Path . pr.md)`
        paths = [word.replace("\\", "/") for word in (*words[1:], *in_brackets)]
        self.nested += words
        if name in _CHANGE_FOLDER:
            outcome = change_folder([path for path in paths if path[:1] != "-"], self.state, self.surroundings)
        elif name in ("popd", "pop-location"):
            outcome = change_folder(["-"], self.state, self.surroundings)
        else:
            self.started.append(Invocation((name, *words[1:]), self.state._replace(stdin=stdin)))
            outcome = run_program([name, *paths], self.state, self.surroundings, self.at)
        self.state = outcome.settled() or self.state
        return unknown(_EXPRESSION if is_expression else f"the output of `{words[0]}`", self.at)

    def _follow_indirect(self, name: str, words: list[str], stdin: str) -> None:
        """Follows a script that is given as text, and refuses the ways of starting gh that cannot be followed."""
        script = powershell_command([name, *words[1:]])
        if name in _EVALUATORS:
            script = " ".join(word for word in words[1:] if word.lower() not in ("-c", "-command")) or stdin
        if script and is_known(script):
            self._script(script, is_child=name not in _EVALUATORS)
        elif script and (name in _EVALUATORS or _NAMES_FORGE_PROGRAM.search(shown(script))):
            raise CannotTell(f"what `{words[0]}` runs is not spelled out")
        elif name in _STARTERS and any(_NAMES_FORGE_PROGRAM.search(shown(word)) for word in words[1:]):
            raise CannotTell(f"`{words[0]}` starts it, with arguments that cannot be followed")
        elif name in FORGE_PROGRAMS and _has_hidden_arguments(words):
            raise CannotTell(f"the arguments of `{words[0]}` are not spelled out")

    def _script(self, script: str, *, is_child: bool) -> None:
        text, at, before = self.text, self.at, self.state
        self.text, self.at = script, 0
        self.steps += len(script) >> 6
        if is_child:
            self.state = before._replace(variables={"home": before.values("home")})
        self.statements(until="")
        if is_child:
            self.state = self.state._replace(variables=before.variables, folder=before.folder)
        self.text, self.at = text, at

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
        if _OPENS_HERE_STRING.match(self.text, self.at):
            raise CannotTell("a here-string is never closed")
        opening, first_nested = self.text[self.at : self.at + 1], len(self.nested)
        pieces: list[str] = []
        is_call = False
        while not self.text.startswith(("`\n", "`\r"), self.at):
            if self.text.startswith("(", self.at) and pieces and _METHOD.search(pieces[-1][-100:]):
                is_call = True
            if (piece := self._piece()) is None:
                break
            pieces.append(piece)
        if not pieces and self.text[self.at : self.at + 1].isspace():
            self.at += 1  # a blank beyond ASCII
        if is_call:  # such as `[IO.File]::WriteAllText('pr.md', $text)`
            handed = [".NET", *(word.replace("\\", "/") for word in self.nested[first_nested:])]
            self.state = run_program(handed, self.state, self.surroundings, self.at).settled() or self.state
        # PowerShell ends an argument at its closing quote, and reads `$a.b`, `$a[0]` and `'a','b'` as expressions.
        if len(pieces) > 1 and (opening in _SINGLE + _DOUBLE or (opening == "$" and pieces[1][:1] in (".", "[", ","))):
            self.nested += pieces
            return unknown("text that touches a quote or a variable (PowerShell's escape is a backtick)", self.at)
        return "".join(pieces)

    def _piece(self) -> str | None:
        char = self.text[self.at : self.at + 1] or " "
        if found := self._match(_BARE):
            is_splat = found[0][0] == "@" and found[0] != "@me" and self.text[found.start() - 1] in " \t"
            return _SPLAT if is_splat else found[0]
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
        before, opening, first_nested = self.state, self.text[self.at], len(self.nested)
        self.at += 1
        self.statements(until=")" if opening == "(" else "}")
        if opening == "{":
            self.state = merged(before, self.state) or self.state
            del self.nested[first_nested:]
        return unknown(_EXPRESSION, self.at)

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


def _has_hidden_arguments(words: list[str]) -> bool:
    """Whether the subcommand is unknown, or the flags of an edit. Those of `create` give an unknown description."""
    topic, verb = (*words[1:3], "", "")[:2]
    if topic not in ("pr", "mr", "pull", "pulls"):
        return not is_known(topic[:1])
    if not is_known(verb) or "--%" in words:
        return True
    # After the selector, a word that is no flag's value may be a list of flags.
    has_list = any(is_all_unknown(word) and not before.startswith("-") for before, word in pairwise(words[3:]))
    return verb in ("edit", "update") and (has_list or _SPLAT in words)
