"""Shows a runner's output on standard error as it comes, as text and never as control sequences."""

import sys
from collections.abc import Callable

from prgate.core.regex import Regex
from prgate.formats.plain import printable_lines

_COLOUR = Regex(r"\x1b\[[\d;?]*[A-Za-z]")


class Echo:
    """Call it with each piece of output. With `readable`, only whole lines are shown, as it puts them."""

    def __init__(self, readable: Callable[[str], str] | None) -> None:
        self._readable = readable
        self._unfinished = ""
        self._in_line = False

    def __call__(self, text: str) -> None:
        if self._readable:
            *lines, self._unfinished = (self._unfinished + text).split("\n")
            text = "".join(self._readable(f"{line}\n") for line in lines)
        if text:
            self._in_line = not text.endswith("\n")
            sys.stderr.write(printable_lines(without_colour(text).expandtabs(4)))
            sys.stderr.flush()

    def finish(self) -> None:
        if self._unfinished or self._in_line:
            self("\n")


def without_colour(text: str) -> str:
    return _COLOUR.sub("", text)
