"""Where a block's sentences begin and end."""

from collections.abc import Iterator

from prgate.core.document import Block
from prgate.core.regex import Regex

_STOP = Regex(r"""[.!?]["')]* """)
_ABBREVIATIONS = ("e.g.", "i.e.", " vs.", " cf.", " approx.", " incl.", " resp.")
_WRAP_WIDTH = 55
_LEAVES_OPEN = frozenset(
    (
        "a",
        "an",
        "the",
        "and",
        "or",
        "of",
        "to",
        "in",
        "on",
        "for",
        "from",
        "with",
        "by",
        "as",
        "at",
        "that",
        "is",
        "via",
    )
)


def sentences(block: Block) -> Iterator[tuple[int, int]]:
    """The offsets in `block.text` of each sentence, with its closing punctuation. Stops inside code do not count."""
    prose = block.prose
    stops = {found.end() - 1 for found in _STOP.finditer(prose)}
    stops = {at for at in stops if not prose.endswith(_ABBREVIATIONS, 0, at)}
    stops.update(end for start, end in block.lines()[:-1] if _ends_unpunctuated(prose, start, end))
    start = 0
    for end in (*sorted(stops), len(prose)):
        if start < end:
            yield start, end
        start = end + 1


def _ends_unpunctuated(prose: str, start: int, end: int) -> bool:
    """A short line followed by a capital was ended on purpose, not wrapped."""
    line = prose[start:end]
    return (
        len(line) < _WRAP_WIDTH
        and prose[end + 1 : end + 2].isupper()
        and not line.endswith(",")
        and line.rpartition(" ")[2].lower() not in _LEAVES_OPEN
    )
