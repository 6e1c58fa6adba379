"""Tells a section that lists past changes from one on how to keep such a list."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, pairwise, takewhile

from prgate.core.document import Block, Section
from prgate.english.lexicon.instructions import INSTRUCTION_WORDS as WORDS
from prgate.english.tokens import Tokens
from prgate.features.guidelines.passages import Passage, any_in, duties, pattern

_LONGEST_TITLE = 100
_TITLES = (
    pattern("^ LOGGED? HISTORY $", "Revision history"),
    pattern("^ LOGGED? HISTORY of|for", "History of this file"),
    pattern("^ LOGGED log $", "Decision log"),
    pattern("^ EARLIER changes|decisions|updates|versions $", "Recent changes"),
    pattern("^ changes to this _ $", "Changes to this file"),
    pattern("^ revisions|amendments $", "Revisions"),
    pattern("^ what has|is? changed !when|for|if", "What changed in this document"),
)
# These may head anything, so they count only over an entry that has a date or a version, and a past tense.
_LOOSE_TITLES = (
    pattern("^ recent|latest? updates $", "Updates"),
    pattern("^ changes $", "Changes"),
    pattern("^ change|release|revision notes $", "Release notes"),
)
# "Stored in the table" and "Updated automatically" have the form of a past tense, and describe the present.
_DID = "!STANDING PAST !MANNER"
_DATED = (
    pattern("^ SIGN? DATE|YEAR|VERSION", "1.2: a new flag"),
    pattern("^ initial|first _ SIGN? $", "First draft."),
)
_DATED_DEED = pattern(f"^ SIGN? DATE|VERSION SIGN* {_DID}", "2024-05-02: removed the freeze")
_DEEDS = (
    pattern(f"^ SIGN? we? {_DID} WORD !is|are|live|go|belong", "Removed the freeze"),
    pattern(f"^ WORD : {_DID} WORD", "export: added a queue"),
)
_TOLD_IN_THE_PAST = (
    pattern("^ now", "Now uses tabs"),
    pattern(f"^ !BE WORD !BE WORD? !BE WORD? {_DID}", "This guide began as a wiki page"),
    pattern("^ ... FORMERLY", "We used to deploy on Fridays"),
)


def is_history(section: Section) -> bool:
    """A section on how to keep a changelog opens with that, and its entries, if it shows any, are examples."""
    title = _title(Passage(section.heading))
    if any_in(_LOOSE_TITLES, title):
        return any(_DATED_DEED.match(Passage(block).tokens) for block in section.blocks[:1] if _opens_entry(block))
    entries = [Passage(block) for block in section.blocks if _opens_entry(block)] if any_in(_TITLES, title) else []
    if not entries or _instructs(entries[0]):
        return False
    past = [_is_past_entry(entry) for entry in entries]
    return past[0] or 2 * sum(past) >= len(past)


def history_labels(passages: Sequence[Passage]) -> Iterator[Block]:
    """Lines such as "**Changelog**" that stand in for a heading. They need a dated or numbered entry."""
    for label, entry in pairwise(passages):
        heads_list = label.block.kind == "paragraph" and not label.block.bullet and entry.block.bullet
        if heads_list and any_in(_TITLES, _title(label)) and any_in(_DATED, entry.tokens):
            yield label.block


def _title(heading: Passage) -> Tokens:
    """Its words, without a number in front, a remark in brackets or a closing sign."""
    tokens = heading.tokens if len(heading.block.text) <= _LONGEST_TITLE else []
    words = takewhile(lambda token: token.key != "(", dropwhile(lambda token: not token.key[0].isalpha(), tokens))
    return [token for token in words if token.key not in (":", ".", "?", "!")]


def _instructs(opening: Passage) -> bool:
    is_order = not opening.block.bullet and any(map(duties, opening.sentences))
    return not _is_log_line(opening) and (is_order or WORDS["LOG_KEEPING"].occurs_in(opening.tokens))


def _is_past_entry(entry: Passage) -> bool:
    return _is_log_line(entry) or (any_in(_TOLD_IN_THE_PAST, entry.tokens) and not any(map(duties, entry.sentences)))


def _is_log_line(entry: Passage) -> bool:
    return any_in((*_DATED, *_DEEDS), entry.tokens)


def _opens_entry(block: Block) -> bool:
    is_row = block.cell is None or (block.cell.row > 0 and block.cell.column == 0)
    return block.origin == "author" and block.kind != "code" and is_row
