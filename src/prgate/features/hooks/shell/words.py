"""Reads shell words: quotes, escapes, parameters and substitutions."""

import re

from prgate.core.regex import Regex
from prgate.features.hooks.shell.syntax import Node, Parameter, ShellWord, Substitution, WordPart, WordText
from prgate.features.hooks.shell.unknown import CannotTell, unknown

# Each is a run of characters with no meaning to the shell in that place.
_BARE = Regex(r"""[^ \t\n;&|<>()'"\\$`]+""")
_QUOTED = Regex(r'[^"\\$`]+')
_HEREDOC = Regex(r"[^\\$`]+")
_BRACED = Regex(r"""[^}'"\\$`]+""")
_NAME = Regex(r"[A-Za-z_]\w*|[0-9@*#?$!-]", re.ASCII)
_BRACED_HEAD = Regex(r"([#!]?)([A-Za-z_]\w*|[0-9]+|[@*#?$!-])(?:\[([^]]*)\])?(:?[-=+?]|##?|%%?|//?|)", re.ASCII)
_ANSI_C = Regex(r"\$'((?:[^'\\]++|\\.)*+)'", re.DOTALL)
_BACKTICKS = Regex(r"`((?:[^`\\]++|\\.)*+)`", re.DOTALL)
_ESCAPED = Regex(r"\\(.)", re.DOTALL)
_PARENTHESES = Regex(r"[()]")
_MOST_STEPS = 300_000


class WordReader:
    """A cursor over a script. Substitutions hold scripts, so the grammar supplies the two methods that read one."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.steps = 0

    def enclosed_script(self) -> Node:
        """From the cursor to past the closing parenthesis."""
        raise NotImplementedError

    def separate_script(self, text: str) -> Node:
        raise NotImplementedError

    def sees(self, *starts: str) -> bool:
        return self.text.startswith(starts, self.at)

    def take(self, start: str) -> bool:
        found = self.text.startswith(start, self.at)
        self.at += len(start) * found
        return found

    def count_step(self) -> None:
        self.steps += 1
        if self.steps > _MOST_STEPS:
            raise CannotTell("it is too long to follow")

    def match(self, pattern: Regex) -> re.Match[str] | None:
        self.count_step()
        found = pattern.match(self.text, self.at)
        self.at = found.end() if found else self.at
        return found

    def word(self) -> ShellWord:
        """Empty when the cursor is on a blank, an operator or the end."""
        parts: list[WordPart] = []
        while True:
            if found := self.match(_BARE):
                parts.append(WordText(found[0], False))
                # bash's `!(keep)`, or zsh's `*.md(N)`.
                if self.sees("(") and not self.sees("()") and (found[0][-1] in "?+@!" or "*" in found[0]):
                    parts.append(WordText(self.skip_parentheses("an extended pattern"), False))
            elif self.sees("<(", ">("):
                kind, self.at = self.text[self.at], self.at + 2
                parts.append(Substitution(self.enclosed_script(), True, kind))
            elif self.sees("'", '"', "\\", "$", "`"):
                parts += self._special()
            else:
                return _joined(parts)

    def heredoc_body(self) -> ShellWord:
        """The whole text, as the body of a heredoc whose delimiter has no quotes."""
        return _joined(self._as_if_quoted(_HEREDOC, "$`\\"))

    def skip_parentheses(self, what: str) -> str:
        """Pass over arithmetic or a pattern, which stands for unknown text."""
        depth = 0
        while found := _PARENTHESES.search(self.text, self.at):
            self.count_step()
            self.at = found.end()
            depth += 1 if found[0] == "(" else -1
            if not depth:
                return unknown(what, self.at)
        raise CannotTell("a parenthesis is never closed")

    def _special(self) -> list[WordPart]:
        if self.take("\\"):
            char, self.at = self.text[self.at : self.at + 1], self.at + 1
            return [] if char == "\n" else [WordText(char or "\\", True)]
        if self.take("'"):
            text_start, self.at = self.at, self.text.find("'", self.at) + 1
            if not self.at:
                raise CannotTell("a single quote is never closed")
            return [WordText(self.text[text_start : self.at - 1], True)]
        if self.sees("$'") and (found := self.match(_ANSI_C)):
            from prgate.features.hooks.shell.escapes import ansi_c

            return [WordText(ansi_c(found[1]), True)]
        if self.take('"') or self.take('$"'):
            parts = self._as_if_quoted(_QUOTED, '$`\\"')
            if not self.take('"'):
                raise CannotTell("a double quote is never closed")
            return parts or [WordText("", True)]
        return [self._expansion(quoted=False)]

    def _as_if_quoted(self, ordinary: Regex, escapable: str) -> list[WordPart]:
        parts: list[WordPart] = []
        while True:
            if found := self.match(ordinary):
                parts.append(WordText(found[0], True))
            elif self.take("\\\n"):
                continue
            elif self.take("\\"):
                char = self.text[self.at : self.at + 1]
                parts.append(WordText(char if char and char in escapable and self.take(char) else "\\", True))
            elif self.sees("$", "`"):
                parts.append(self._expansion(quoted=True, escapable=escapable))
            else:
                return parts

    def _expansion(self, *, quoted: bool, escapable: str = "$`\\") -> WordPart:
        if self.sees("`"):
            if not (found := self.match(_BACKTICKS)):
                raise CannotTell("a backtick is never closed")
            self.steps += 20 + len(found[1])  # a reader of its own takes it, with its own count
            script = _ESCAPED.sub(lambda escape: escape[1] if escape[1] in escapable else escape[0], found[1])
            return Substitution(self.separate_script(script), quoted)
        self.at += 1
        if self.sees("((") and (hole := self.arithmetic()):
            return WordText(hole, quoted)
        if self.take("("):
            return Substitution(self.enclosed_script(), quoted)
        if self.take("{"):
            return self._braced(quoted)
        name = self.match(_NAME)
        return Parameter(name[0], quoted) if name else WordText("$", quoted)

    def arithmetic(self) -> str:
        """At `((`: pass over it, unless it is only a subshell that starts with another, as in `((a) | b)`."""
        start, self.at = self.at, self.at + 1
        hole = self.skip_parentheses("arithmetic")
        if self.take(")"):
            return hole
        self.at = start
        return ""

    def _braced(self, quoted: bool) -> Parameter:
        head = self.match(_BRACED_HEAD)
        prefix, name, subscript, operator = head.groups("") if head else ("?", "", "", "")
        is_pattern = operator[:1] in ("#", "%", "/")
        parts: list[WordPart] = []
        while not self.take("}"):
            if found := self.match(_BRACED):
                parts.append(WordText(found[0], quoted and not is_pattern))
            elif self.at >= len(self.text):
                raise CannotTell("a `${` is never closed")
            elif quoted and not is_pattern and self.sees("'", "\\"):
                # Shells disagree on what these mean inside double quotes.
                self._special()
                parts.append(WordText(unknown("quotes inside `${...}`"), True))
            else:
                parts += [self._expansion(quoted=quoted)] if self.sees("$", "`") and quoted else self._special()
        if prefix or (parts and not operator):
            operator = "other"
        return Parameter(name, quoted, subscript, operator, _joined(parts))


def _joined(parts: list[WordPart]) -> ShellWord:
    """Neighbouring texts as one, so that a keyword is still one after a line continuation."""
    joined: list[WordPart] = []
    run: list[str] = []
    for part, following in zip(parts, [*parts[1:], None], strict=False):
        if not isinstance(part, WordText):
            joined.append(part)
            continue
        run.append(part.text)
        if not isinstance(following, WordText) or following.quoted != part.quoted:
            joined.append(WordText("".join(run), part.quoted))
            run = []
    return tuple(joined)
