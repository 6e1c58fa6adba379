"""Applies edits to text as it was saved."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import accumulate

from prgate.core.rule import Edit
from prgate.core.text import line_ends, normalise


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """The saved text with the edits made, and nothing else changed.

    Their offsets are in the normalised text. Of two that overlap, the first wins.
    """
    ends = line_ends(text)
    newline = ends[0] if ends else "\n"
    breaks = [at - 1 for at in accumulate(len(line) + 1 for line in normalise(text).split("\n"))]
    wide = [at for at, end in zip(breaks, ends, strict=False) if len(end) == 2]
    bom = text.startswith("\ufeff")
    pieces, done = [], 0
    for span, replacement in sorted(dict.fromkeys(edits), key=lambda edit: edit.span):
        start, end = (offset + bom + bisect_left(wide, offset) for offset in span)
        if start >= done:
            pieces += [text[done:start], replacement.replace("\n", newline)]
            done = end
    return "".join(pieces) + text[done:]
