"""Backslash escapes, and what `echo` and `printf` print."""

import re
from collections.abc import Sequence

from prgate.core.regex import Regex
from prgate.features.hooks.shell.unknown import is_known, unknown

_LETTERS = dict(zip("abeEfnrtv\\", "\a\b\x1b\x1b\f\n\r\t\v\\", strict=True))
_NUMBERS = r"x[0-9a-fA-F]{1,2}|u[0-9a-fA-F]{1,4}|U[0-9a-fA-F]{1,8}"
# The three dialects differ in how an octal number starts, in whether a quote can be escaped, and in `\c`.
_IN_QUOTES = Regex(rf"""\\([abeEfnrtv\\'"?c]|[0-7]{{1,3}}|{_NUMBERS})""")
_IN_FORMAT = Regex(rf"""\\([abeEfnrtv\\'"?]|[0-7]{{1,3}}|{_NUMBERS})""")
_IN_ECHO = Regex(rf"\\([abeEfnrtv\\c]|0[0-7]{{0,3}}|{_NUMBERS})")
_IN_ARGUMENT = Regex(rf"\\([abeEfnrtv\\c]|0?[0-7]{{1,3}}|{_NUMBERS})")
_DIRECTIVE = Regex(r"(%[-+ #0-9.*']*.?)", re.DOTALL)
_PADDED = Regex(r"%-?[1-9][0-9]{0,2}s")
_LONGEST_OUTPUT = 1 << 24


def ansi_c(text: str) -> str:
    """The inside of `$'...'`."""
    return _unescape(text, _IN_QUOTES)


def echo(arguments: Sequence[str], *, escapes: bool) -> str:
    """What `echo` prints. `escapes` is the shell's default: off in bash, on in dash and zsh."""
    end, start = "\n", 0
    for argument in arguments:
        if len(argument) < 2 or argument[0] != "-" or argument[1:].strip("neE"):
            break
        start += 1
        end = "" if "n" in argument else end
        escapes = argument.rfind("e") > argument.rfind("E") if argument.strip("-n") else escapes
    text = " ".join(arguments[start:])
    return (_unescape(text, _IN_ECHO) if escapes else text) + end


def printf(format: str, arguments: Sequence[str]) -> str:
    """What `printf` prints. The format is used again for as long as arguments are left."""
    if not is_known(format):
        return format
    pieces = _DIRECTIVE.split(format)
    texts = [_unescape(piece, _IN_FORMAT) for piece in pieces[::2]]
    wanted = sum(directive != "%%" for directive in pieces[1::2])
    rounds = max(1, -(-len(arguments) // wanted)) if wanted else 1
    if rounds * len(format) > _LONGEST_OUTPUT:
        return unknown("a very long `printf`")
    values = iter(arguments)
    printed = []
    for _ in range(rounds):
        printed.append(texts[0])
        for directive, text in zip(pieces[1::2], texts[1:], strict=True):
            printed += ["%" if directive == "%%" else _formatted(directive, next(values, "")), text]
    return "".join(printed)


def _formatted(directive: str, value: str) -> str:
    if directive == "%s" or not is_known(value):
        return value
    if directive == "%b":
        return _unescape(value, _IN_ARGUMENT)
    if directive in ("%d", "%i") and value.isascii() and value.isdigit() and value[0] != "0" and len(value) < 19:
        return value
    if value.isascii() and _PADDED.fullmatch(directive):
        return directive % value
    return unknown(f"the `printf` format {directive}")


def _unescape(text: str, dialect: Regex) -> str:
    if "\\" not in text:
        return text
    # `\xe2\x80\x94` is one character in three escapes, so bytes are put together after all are decoded.
    return dialect.sub(_character, text).encode(errors="surrogateescape").decode(errors="replace")


def _character(escape: re.Match[str]) -> str:
    code = escape[1]
    if code in _LETTERS or code in "'\"?":
        return _LETTERS.get(code, code)
    number = 0 if code == "c" else int(code[1:], 16) if code[0] in "xuU" else int(code, 8) & 0xFF
    if not number or number > 0x10FFFF or 0xD800 <= number <= 0xDFFF:
        return unknown(f"the escape {escape[0]}")
    return chr(number if code[0] in "uU" or number < 0x80 else 0xDC00 + number)
