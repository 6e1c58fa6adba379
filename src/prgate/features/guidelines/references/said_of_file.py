"""What a sentence says that a file holds: names in the code, and lines."""

from collections.abc import Iterable
from itertools import takewhile

from prgate.core.regex import Regex
from prgate.english.lexicon.instructions import INSTRUCTION_WORDS as WORDS
from prgate.english.sentences import read_sentence
from prgate.english.tokens import Token, Tokens
from prgate.features.guidelines.passages import Passage, pattern
from prgate.features.guidelines.references.may_be_absent import why_absent

_LONGEST_TIE = 10  # tokens between a name and its file
_TIED_BEFORE = (
    pattern("SYMBOL CONSTRUCT? )? COMMA|(? which? BE? DEFINED? in|from|at the? FILE? $", "`parse()` is defined in"),
    pattern("SYMBOL CONSTRUCT? ( see? $", "the `Cart` class ("),
)
_TIED_AFTER = (
    pattern(
        "^ FILE? BREAK|COMMA|(? which? also? DEFINES the|a|an? CONSTRUCT? called|named? name:SYMBOL", "defines `Cart`"
    ),
    pattern("^ :|—|–|-|→|->|(|'s the? CONSTRUCT? name:SYMBOL", ": `parse()`"),
)
# These tie a name to the file only after certain words.
_TIED_AROUND = (
    (pattern("^ in|inside $", "In"), pattern("^ COMMA the|RELY_ON? the? CONSTRUCT? SYMBOL", ", call `parse()`")),
    (pattern("see|read $", "See"), pattern("^ for the? CONSTRUCT? SYMBOL", "for `parse()`")),
)
_NAMES_COLUMN = pattern("^ file|module|path|location|where|source|DEFINED", "Defined in")
_OF_CONSTRUCTS = pattern("^ CONSTRUCT|symbol|name $", "Function")
# With any other verb, as in "Define `x` in", the name may be yet to be written there.
_TAKES_AS_GIVEN = pattern("SIGN|PREPOSITION|BE|RELY_ON DETERMINER? existing|shared? CONSTRUCT? $", "Round with the")
_OPENS = pattern("^ DETERMINER? CONSTRUCT? _ $", "The `Cart`")
_LINES_BEFORE = pattern("line|lines first:LINE_NUMBER to|–|-? last:LINE_NUMBER? of|in the? $", "line 40 of")
_LINES_AFTER = (
    pattern(
        "^ COMMA|(? at|on|from? around|near|about? line|lines first:LINE_NUMBER to|–|-? last:LINE_NUMBER?", "line 4"
    ),
    pattern("^ COMMA|(? at? first:LINE_LABEL", "(L4-L9)"),
)
_NUMBER = Regex(r"\d+")


def symbols_said(before: Tokens, after: Tokens) -> tuple[str, ...]:
    """The names that a sentence places in a file. `before` and `after` are its words on either side of the path."""
    found: list[Token] = []
    if cited := _LINES_BEFORE.search(before[-_LONGEST_TIE:]):
        before = before[: -len(cited.tokens)]
        before = [*before[:-1], before[-1]._replace(key="at")] if before and before[-1].key == "on" else before
    if tie := next(filter(None, (one.search(before[-_LONGEST_TIE:]) for one in _TIED_BEFORE)), None):
        up_to = before[: len(before) - len(tie.tokens) + 1]
        listed = _listed(reversed(up_to))[::-1]
        lead = [token for token in up_to if token.start < listed[0].start]
        is_given = _OPENS.match([*lead, listed[0]]) or _TAKES_AS_GIVEN.search(lead[-_LONGEST_TIE:])
        if is_given and not why_absent(lead, listed[0], before[len(up_to) :]):
            found += listed
    around = (second for first, second in _TIED_AROUND if first.search(before[-_LONGEST_TIE:]))
    if tie := next(filter(None, (one.match(after) for one in (*_TIED_AFTER, *around))), None):
        found += _listed(after[tie.end - 1 :])
    return tuple(token.text for token in found)


def symbols_in_row(previous: Passage | None, passage: Passage) -> tuple[str, ...]:
    """The names in the cell before, where a table lists names and then the file of each."""
    cell = passage.block.cell
    if not (previous and cell and cell.row and cell.column and len(passage.tokens) == 1):
        return ()
    titles = read_sentence(previous.lead_in).tokens, read_sentence(passage.lead_in).tokens
    is_tied = _OF_CONSTRUCTS.match(titles[0]) and _NAMES_COLUMN.match(titles[1])
    return tuple(token.text for token in _listed(previous.tokens)) if is_tied else ()


def lines_said(before: Tokens, after: Tokens) -> tuple[int, ...]:
    """The first and last line in "lines 4 to 9 of" a file, or in "(line 4)" after it."""
    found = _LINES_BEFORE.search(before[-_LONGEST_TIE:]) or next(
        filter(None, (one.match(after) for one in _LINES_AFTER)), None
    )
    written = (*found.part("first"), *found.part("last")) if found else ()
    return tuple(int(number) for token in written for number in _NUMBER.findall(token.key))


def _listed(tokens: Iterable[Token]) -> list[Token]:
    """The run of names that the tokens open with."""
    run = takewhile(lambda token: token.key in WORDS["JOINER"] or WORDS["SYMBOL"].length_at([token]), tokens)
    return [token for token in run if token.key not in WORDS["JOINER"]]
