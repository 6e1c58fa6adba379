"""Reads a bash script into a tree."""

import re
from collections.abc import Callable

from prgate.core.regex import Regex
from prgate.features.hooks.shell.syntax import (
    Array,
    CaseStatement,
    Chain,
    Compound,
    For,
    Function,
    If,
    Node,
    Parameter,
    Pipeline,
    Redirect,
    Redirected,
    ShellWord,
    Simple,
    Subshell,
    While,
    WordText,
    plain_text,
)
from prgate.features.hooks.shell.unknown import CannotTell, shown, unknown
from prgate.features.hooks.shell.words import WordReader

_BLANKS = Regex(r"(?:[ \t]+|\\\n)*(?:#[^\n]*)?")
_KEYWORD = Regex(r"([a-z]{2,8}|[{}!]|\[\[|\]\])(?![^ \t\n;&|<>()])")
_REDIRECT = Regex(r"([0-9]{0,9})(<<<|<<-|<<|<&|<>|>>|>&|>\||[<>](?!\())|()(&>>?)")
_TEST_OPERATOR = Regex(r"[&|<>();]+")
_NO_ARGUMENTS = Regex(r"[ \t]*\([ \t]*\)")
_QUOTING = Regex(r"""\\(.)|'([^']*)'|"([^"]*)\"""", re.DOTALL)
_CLOSERS = frozenset({"then", "elif", "else", "fi", "do", "done", "esac", "}"})
_ALL_ARGUMENTS: ShellWord = (Parameter("@", True),)


def read_script(text: str) -> Node:
    """A script's tree. Raises CannotTell on syntax that is wrong or not supported."""
    reader = _ScriptReader(text)
    script = reader.block()
    if reader.at < len(text):
        raise reader.surprise()
    return script


class _ScriptReader(WordReader):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._heredocs: list[tuple[Redirect, str, bool]] = []
        self._in_substitution = False

    def enclosed_script(self) -> Node:
        outer = self._heredocs, self._in_substitution
        self._heredocs, self._in_substitution = [], True
        script = self.block()
        self._expect(")")
        self._heredocs, self._in_substitution = outer[0] + self._heredocs, outer[1]
        return script

    def separate_script(self, text: str) -> Node:
        """The shell reads backticks only when it gets to them, so a fault in there spoils nothing else."""
        try:
            return read_script(text)
        except CannotTell:
            return Simple([(WordText(unknown("the text in backticks"), True),)], [])

    def surprise(self) -> CannotTell:
        rest = shown(self.text[self.at : self.at + 20]).partition("\n")[0]
        line = self.text.count("\n", 0, self.at) + 1
        return CannotTell(f"`{rest}` on line {line} is not understood" if rest else f"line {line} ends too soon")

    def block(self) -> Compound:
        steps: list[Node] = []
        while True:
            self._skip_lines()
            if self.at >= len(self.text) or self.sees(")", ";;", ";&") or self._keyword() in _CLOSERS:
                return Compound(steps)
            step = self._chain()
            steps.append(Subshell(step) if self.take("&") else step)
            if not self.sees(";;", ";&"):
                self.take(";")

    def _chain(self) -> Node:
        steps = [("&&", self._pipeline())]
        while self.sees("&&", "||"):
            operator, self.at = self.text[self.at : self.at + 2], self.at + 2
            self._skip_lines()
            steps.append((operator, self._pipeline()))
        return Chain(steps) if len(steps) > 1 else steps[0][1]

    def _pipeline(self) -> Node:
        negated = False
        while (keyword := self._keyword()) in ("!", "time"):
            self.take(keyword)
            self.match(_BLANKS)
            self.take("-p ")
            negated ^= keyword == "!"
        stages = [self._command()]
        while not self.sees("||") and (self.take("|&") or self.take("|")):
            self._skip_lines()
            stages.append(self._command())
        return Pipeline(stages, negated) if negated or len(stages) > 1 else stages[0]

    def _command(self) -> Node:
        body = self._compound()
        if body is None:
            return self._simple()
        redirects = []
        while redirect := self._redirect():
            redirects.append(redirect)
        return Redirected(body, redirects) if redirects else body

    def _compound(self) -> Node | None:
        keyword = self._keyword()
        if self.sees("((") and (hole := self.arithmetic()):
            return _test([(WordText(hole, True),)])
        if self.take("("):
            return Subshell(self._block_until(")"))
        readers: dict[str, Callable[[], Node]] = {
            "{": lambda: self._block_until("}"),
            "[[": self._conditional,
            "if": self._if,
            "while": lambda: While(self.block(), self._loop_body()),
            "until": lambda: While(Pipeline([self.block()], True), self._loop_body()),
            "for": self._for,
            "select": self._for,
            "case": self._case,
            "function": lambda: self._function(self._next_word()),
        }
        return readers[keyword]() if keyword in readers and self.take(keyword) else None

    def _simple(self) -> Node:
        words: list[ShellWord] = []
        redirects = []
        while True:
            if redirect := self._redirect():
                redirects.append(redirect)
            elif word := self.word():
                if plain_text(word).endswith("=") and self.take("("):
                    word = (*word, Array(tuple(self._array())))
                elif not words and self.sees("(", " (") and _NO_ARGUMENTS.match(self.text, self.at):
                    return self._function(word)
                words.append(word)
            elif self.sees("(") or not (words or redirects):
                raise self.surprise()
            else:
                return Simple(words, redirects)

    def _array(self) -> list[ShellWord]:
        words = []
        self._skip_lines()
        while not self.take(")"):
            words.append(self._next_word())
            self._skip_lines()
        return words

    def _function(self, name: ShellWord) -> Function:
        self.match(_NO_ARGUMENTS)
        self._skip_lines()
        return Function(plain_text(name), self._command())

    def _conditional(self) -> Node:
        words = []
        self._skip_lines()
        while self._keyword() != "]]":
            operator = None if self.sees("<(", ">(") else self.match(_TEST_OPERATOR)
            words.append((WordText(operator[0], True),) if operator else self._next_word())
            self._skip_lines()
        self.take("]]")
        return _test(words)

    def _if(self) -> If:
        condition = self._block_until("then")
        then = self.block()
        if self.take("elif"):
            return If(condition, then, self._if())
        self.take("else")
        return If(condition, then, self._block_until("fi"))

    def _for(self) -> For:
        self.match(_BLANKS)
        name, words = "", [_ALL_ARGUMENTS]
        if self.sees("(("):
            words = [(WordText(self.skip_parentheses("arithmetic"), False),)]
        else:
            name = plain_text(self._next_word())
            self._skip_lines()
            if self._keyword() == "in" and self.take("in"):
                words = []
                while self.match(_BLANKS) and (word := self.word()):
                    words.append(word)
        self.match(_BLANKS)
        self.take(";")
        self._skip_lines()
        return For(name, words, self._command() if self.sees("{") else self._loop_body())

    def _loop_body(self) -> Node:
        self._expect("do")
        return self._block_until("done")

    def _case(self) -> CaseStatement:
        subject, arms = self._next_word(), []
        self._skip_lines()
        self._expect("in")
        self._skip_lines()
        while self._keyword() != "esac":
            self.take("(")
            patterns = [self._next_word()]
            while self.match(_BLANKS) and self.take("|"):
                patterns.append(self._next_word())
            self._expect(")")
            arms.append((patterns, self.block()))
            if self.take(";;&") or self.take(";&"):
                subject = (*subject, WordText(unknown("a `case` that falls through"), True))
            self.take(";;")
            self._skip_lines()
        self.take("esac")
        return CaseStatement(subject, arms)

    def _redirect(self) -> Redirect | None:
        self.match(_BLANKS)
        found = self.match(_REDIRECT)
        if not found:
            return None
        operator = found[2] or found[4]
        self.match(_BLANKS)
        start = self.at
        redirect = Redirect(found[1] or ("0" if operator[0] == "<" else "1"), operator, self._next_word())
        if operator in ("<<", "<<-"):
            written = self.text[start : self.at]
            delimiter = _QUOTING.sub(lambda quoted: quoted[quoted.lastindex or 0], written)
            redirect.target = ()
            self._heredocs.append((redirect, delimiter, delimiter != written))
        return redirect

    def _skip_lines(self) -> None:
        """Blanks, comments and line ends, and the heredocs that each line end brings."""
        while self.match(_BLANKS) and self.take("\n"):
            waiting, self._heredocs = self._heredocs, []
            for redirect, delimiter, quoted in waiting:
                body = self._heredoc(delimiter, quoted=quoted, strip_tabs=redirect.operator == "<<-")
                redirect.target = (WordText(body, True),) if quoted else _expandable(body)

    def _heredoc(self, delimiter: str, *, quoted: bool, strip_tabs: bool) -> str:
        lines = []
        while self.at < len(self.text):
            end = self._line_end(joining=not quoted)
            line, self.at = self.text[self.at : end], min(end + 1, len(self.text))
            line = line.lstrip("\t") if strip_tabs else line
            if line == delimiter:
                break
            if self._in_substitution and line.startswith(delimiter) and line[len(delimiter) :].lstrip().startswith(")"):
                self.at = end - len(line) + len(delimiter)  # bash lets `EOF)` end both
                break
            lines.append(line + "\n")
        return "".join(lines)

    def _line_end(self, *, joining: bool) -> int:
        start = self.at
        while (end := self.text.find("\n", start)) >= 0:
            self.count_step()
            line = self.text[start:end]
            if not joining or not (len(line) - len(line.rstrip("\\"))) % 2:
                return end
            start = end + 1
        return len(self.text)

    def _keyword(self) -> str:
        self.match(_BLANKS)
        found = _KEYWORD.match(self.text, self.at)
        return found[1] if found else ""

    def _next_word(self) -> ShellWord:
        self.match(_BLANKS)
        if word := self.word():
            return word
        raise self.surprise()

    def _block_until(self, closer: str) -> Compound:
        block = self.block()
        self._expect(closer)
        return block

    def _expect(self, text: str) -> None:
        if not self.take(text):
            raise self.surprise()


def _expandable(body: str) -> ShellWord:
    """As with backticks, a fault in a heredoc's body shows only when the heredoc is used."""
    try:
        return _ScriptReader(body).heredoc_body()
    except CannotTell as fault:
        return (WordText(unknown(f"a heredoc in which {fault}"), True),)


def _test(words: list[ShellWord]) -> Simple:
    return Simple([(WordText("[[", True),), *words], [])
