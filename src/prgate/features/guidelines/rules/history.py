"""Tells a section that lists past changes from one on how to keep such a list."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from prgate.core.document import Block, Section
from prgate.core.regex import Regex
from prgate.features.guidelines.passages import Passage, states_duty
from prgate.features.guidelines.rules.story_signs import DATE, PAST_VERB

_OF_WHAT = r"(?:change|revision|version|release|decision|amendment|update|edit|document|rule|policy|guideline)s? ?"
_TITLE = Regex(
    rf"(?i)[\W\d]{{0,8}}(?:(?:{_OF_WHAT})?(?:history|change ?log)(?: (?:of|for) .{{1,40}})?|{_OF_WHAT}log"
    r"|(?:recent|past|previous|earlier) (?:changes|decisions|updates|versions)|changes to this \w+"
    r"|revisions|amendments|what(?: has|'s)? changed(?: in this \w+| since .{1,20})?)(?: \(.{1,40}\))?\W{0,3}"
)
# These may head anything, so they count only over an entry that has a date or a version, and a past tense.
_LOOSE_TITLE = Regex(r"(?i)\W{0,8}(?:(?:recent |latest )?updates|changes|(?:change|release|revision) notes)\W{0,3}")
# "Stored in the table" and "Updated automatically" have the form of a past tense, and describe the present.
_PAST = (
    rf"(?!generated|derived|planned|scheduled|expected){PAST_VERB}\b"
    r"(?! (?:for|in|by|under|at|with|on|via|using|when|automatically)\b)"
)
_DATED = Regex(rf"(?i)\W{{0,3}}(?:{DATE}|\d{{4}}\b|v\d|\d+\.\d|(?:initial|first) \w+\W*$)")
_DATED_DEED = Regex(rf"(?i)\W{{0,3}}(?:{DATE}|v?\d+(?:\.\d+){{1,2}})\W{{1,4}}{_PAST}")
_DONE = Regex(rf"(?i)\W{{0,3}}(?:we |[\w-]{{1,60}}: )?{_PAST} (?!\w+ (?:is|are|live|go|belong)\b)\S")
_TOLD_IN_THE_PAST = Regex(
    rf"(?i)now\b|(?:(?!is |are |be )[\w']+ ){{1,3}}{_PAST}|.{{0,80}}\b(?:used to|originally|previously|formerly)\b"
)
_ON_KEEPING_A_LOG = Regex(r"(?i)\b(?:each|every|entry|entries|unreleased|fragments?)\b|(?:like this|example|format):$")


def is_history(section: Section) -> bool:
    """A section on how to keep a changelog opens with that, and its entries, if it shows any, are examples."""
    if _LOOSE_TITLE.fullmatch(section.heading.prose):
        return any(_DATED_DEED.match(block.prose) for block in section.blocks[:1] if _opens_entry(block))
    if not _TITLE.fullmatch(section.heading.prose):
        return False
    entries = [block for block in section.blocks if _opens_entry(block)]
    if not entries or _instructs(entries[0]):
        return False
    past = [_is_past_entry(block) for block in entries]
    return past[0] or 2 * sum(past) >= len(past)


def history_labels(passages: Sequence[Passage]) -> Iterator[Block]:
    """Lines such as "**Changelog**" that stand in for a heading. They need a dated or numbered entry."""
    for label, entry in pairwise(passage.block for passage in passages):
        heads_list = label.kind == "paragraph" and not label.bullet and entry.bullet
        if heads_list and _TITLE.fullmatch(label.prose) and _DATED.match(entry.prose):
            yield label


def _instructs(opening: Block) -> bool:
    if _is_log_line(opening):
        return False
    return bool(_ON_KEEPING_A_LOG.search(opening.prose)) or (not opening.bullet and states_duty(opening.prose))


def _is_past_entry(block: Block) -> bool:
    return _is_log_line(block) or (bool(_TOLD_IN_THE_PAST.match(block.prose)) and not states_duty(block.prose))


def _is_log_line(block: Block) -> bool:
    return bool(_DATED.match(block.prose) or _DONE.match(block.prose))


def _opens_entry(block: Block) -> bool:
    is_row = block.cell is None or (block.cell.row > 0 and block.cell.column == 0)
    return block.origin == "author" and block.kind != "code" and is_row
