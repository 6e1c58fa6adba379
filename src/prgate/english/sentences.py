"""A block's sentences: where each begins and ends, and its tokens. Readers of English start here."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from prgate.core.document import GAP, Block
from prgate.core.regex import Regex
from prgate.english.tokens import Token, Tokens, keys_of, tokenize

if TYPE_CHECKING:
    from prgate.english.clauses import Clause
    from prgate.english.force import Force

_STOP = Regex(r"""[.!?]["')]* """)
_CODE_SPAN = Regex(r"`[^`]+`")
_ABBREVIATIONS = ("e.g.", "i.e.", " vs.", " cf.", " approx.", " incl.", " resp.")
_WRAP_WIDTH = 55
_LEAVES_OPEN = frozenset("a an the and or of to in on for from with by as at that is via".split())  # noqa: SIM905
_MOST_BLOCKS_KEPT = 128
_MOST_TOKENS = 120  # a longer run is read in pieces, which bounds the cost of every pattern


class Sentence:
    """Its clauses are read when they are first asked for. `keys` is for ruling a sentence out cheaply."""

    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self.keys = frozenset(keys_of(tokens))

    @cached_property
    def clauses(self) -> "tuple[Clause, ...]":
        from prgate.english.clauses import read_clauses  # a plain check often needs none

        return read_clauses(self.tokens)

    def clause_of(self, token: Token) -> "Clause | None":
        """None for a sign or a word that stands between clauses."""
        return next((clause for clause in self.clauses if token in clause.tokens), None)

    def force_on(self, token: Token) -> "Force | None":
        clause = self.clause_of(token)
        return clause.force_on(token) if clause else None


def read_sentence(text: str) -> Sentence:
    """Plain text as one sentence, such as a title. What stands between backticks is code."""
    spans = [found.span() for found in _CODE_SPAN.finditer(text)]
    prose = _CODE_SPAN.sub(lambda found: f" {GAP * (len(found[0]) - 2)} ", text)
    return Sentence(tokenize(text, prose, code_starts={start + 1 for start, _ in spans})[:_MOST_TOKENS])


def read_block(block: Block, *, code_as_words: bool = False) -> list[Sentence]:
    """A block's sentences. One with anything struck out is left out, since its author took it back.

    With `code_as_words`, "a `Signed-off-by` line" is read as if it had no backticks.
    """
    # Several rules read the same block, and what they ask of its clauses is worked out once.
    return list(_read_block(block._replace(starts=(), ends=()), code_as_words))


@lru_cache(maxsize=_MOST_BLOCKS_KEPT)
def _read_block(block: Block, code_as_words: bool) -> list[Sentence]:
    starts = [mark.start for mark in block.marks]
    code = {mark.start for mark in block.marks if mark.kind == "code"}
    found, struck_until = [], 0
    for start, end in sentences(block):
        marks = block.marks[bisect_left(starts, start) : bisect_left(starts, end)]
        struck_until = max([struck_until, *(mark.end for mark in marks if mark.kind == "struck")])
        if struck_until <= start:
            tokens = tokenize(block.text, None if code_as_words else block.prose, start, end, code)
            found += [Sentence(tokens[at : at + _MOST_TOKENS]) for at in range(0, len(tokens), _MOST_TOKENS)]
    return found


def sentences(block: Block) -> Iterator[tuple[int, int]]:
    """The offsets in `block.text` of each sentence, with its closing punctuation. Stops inside code do not count."""
    prose = block.prose
    stops = {found.end() - 1 for found in _STOP.finditer(prose)}
    stops = {at for at in stops if not prose.endswith(_ABBREVIATIONS, 0, at)}
    if ends := {end for start, end in block.lines()[:-1] if _ends_unpunctuated(prose, start, end)}:
        stops |= ends.difference(*(range(mark.start, mark.end) for mark in block.marks if mark.kind == "link"))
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
