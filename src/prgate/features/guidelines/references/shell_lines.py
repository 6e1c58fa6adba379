"""Commands as a manual prints them: with prompts, placeholders and output, so often not valid shell."""

from collections.abc import Iterator
from typing import NamedTuple

from prgate.core.regex import Regex

_TOKEN = Regex(
    r"""(?P<comment>(?<!\S)#[^\n]*)|(?P<wrap>[\\`]\n)|(?P<end>[\n;|()]|&(?!>))|(?P<heredoc><<-? ?['"]?\w+['"]?)"""
    r"""|(?P<word>[\d&]?>>?&?|(?:"[^"\n]{0,500}"|'[^'\n]{0,500}'|\$\([^()\n]{0,200}\)|[^\s;|&()])++)"""
)
_PROMPT = Regex(r"(?m)^[ \t]*[$%❯] ")
_ASSIGNMENT = Regex(r"[A-Za-z_]\w*=")
_WRAPPERS = frozenset(("$", "%", "❯", ">", "sudo", "env", "time", "exec", "nohup", "corepack", "then", "do"))


class CommandWord(NamedTuple):
    """`text` has no quotes. The offsets are in the text that was read."""

    text: str
    start: int
    end: int


def read_commands(text: str) -> Iterator[list[CommandWord]]:
    """Each simple command from its program on. Where some lines have a prompt, the others are output."""
    prompts = {found.end() - 2 for found in _PROMPT.finditer(text)}
    words: list[CommandWord] = []
    is_output, starts_line, heredoc, in_heredoc = False, True, "", False
    for token in _TOKEN.finditer(text + "\n"):
        if starts_line:
            is_output = in_heredoc or (bool(prompts) and token.start() not in prompts)
            if in_heredoc and token[0] == heredoc:
                heredoc = ""
        starts_line = token[0] == "\n"
        if starts_line:
            in_heredoc = bool(heredoc)
        if token.lastgroup == "end" and words:
            yield words
            words = []
        elif is_output:
            continue
        elif token.lastgroup == "heredoc":
            heredoc = token[0].strip("<- '\"")
        elif token.lastgroup == "word" and (words or not (token[0] in _WRAPPERS or _ASSIGNMENT.match(token[0]))):
            words.append(CommandWord(token[0].replace('"', "").replace("'", ""), *token.span()))
