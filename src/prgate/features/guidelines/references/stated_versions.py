"""The versions of tools and libraries that an instruction file says the project uses."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from prgate.core.document import Span
from prgate.core.regex import Regex
from prgate.english.lexicon.instructions import INSTRUCTION_WORDS as WORDS
from prgate.english.sentences import Sentence, read_sentence
from prgate.english.tokens import CODE, Token, Tokens, key_at, tokenize
from prgate.features.guidelines.passages import Passage, any_in, pattern

_NUMBER = Regex(r"\d{1,4}(?:\.\d{1,4}){0,2}")
_AT_VERSION = Regex(r"(?<=\w)@(?=[\^~v]?\d)")
_HAS_NUMBER = Regex(r"\b[vV]?\d")
_LONGEST_TITLE = 100
_STATED = (
    pattern("name:WORD version? :|(|is? AT_LEAST? version? number:RELEASE", "Node.js version: 20"),
    pattern("version number:RELEASE AND_LATER? of name:WORD", "version 20 of Node"),
)
# In "Python 3.9 syntax" and "3 times", the number belongs to the next word.
_ENDS_THERE = pattern("^ SIGN|JOINER|PREPOSITION|FINITE|AND_LATER|NEED|AFTER_A_RELEASE", "or later")
_LEADS_UP = (
    pattern("SIGN|JOINER|RUNS_ON|with a|an|the|both? AT_LEAST? $", "is built with"),
    pattern("^ a|an|the? AT_LEAST? $", "Minimum"),
    pattern("BE a|an|the? $", "This is a"),
)
_IS_A_FLOOR = pattern("AT_LEAST|AND_LATER", "or later")
_OTHER_TIMES = pattern("OTHER_RELEASE|AS_AN_EXAMPLE", "Upgrading")


class StatedVersion(NamedTuple):
    """`name` is in lower case. With `is_floor`, the text allows later versions too."""

    name: str
    number: tuple[int, ...]
    is_floor: bool
    written: str
    span: Span


def read_versions(passages: Sequence[Passage]) -> Iterator[StatedVersion]:
    """Only what is said to hold today, without a condition."""
    for previous, passage in zip([None, *passages], passages, strict=False):
        if passage.block.kind in ("code", "heading") or not _HAS_NUMBER.search(passage.block.text):
            continue
        titles = (passage.lead_in, passage.headings[-1].text[:_LONGEST_TITLE] if passage.headings else "")
        if any(_is_about_other_times(read_sentence(title)) for title in titles):
            continue
        for number, sentence in enumerate(passage.sentences):
            label = _row_label(previous, passage) if number == 0 else []
            yield from _in_sentence(Sentence([*label, *_with_code_as_words(sentence.tokens)]), passage, len(label))


def _row_label(previous: Passage | None, passage: Passage) -> list[Token]:
    """The name in the first cell of a row, for a second cell that opens with a version."""
    cell = passage.block.cell
    is_version = WORDS["RELEASE"].occurs_in(_with_code_as_words(passage.tokens)[:3])
    if previous and cell and cell.row and cell.column == 1 and is_version and len(previous.tokens) == 1:
        return [token._replace(start=-1, end=-1) for token in _with_code_as_words(previous.tokens)]
    return []


def _with_code_as_words(tokens: Tokens) -> list[Token]:
    """A name or a version is often set as code. A longer span, such as a command, stays code."""
    found = []
    for token in tokens:
        text = _AT_VERSION.sub(" ", token.text)
        is_short = token.key == CODE and text.count(" ") <= 1
        inner = tokenize(text) if is_short or (token.key != CODE and text != token.text) else []
        moved = [one._replace(start=token.start + one.start, end=token.start + one.end) for one in inner]
        found += moved or [token]
    return found


def _in_sentence(sentence: Sentence, passage: Passage, label_length: int) -> Iterator[StatedVersion]:
    tokens = sentence.tokens
    for found in (found for one in _STATED for found in one.finditer(tokens)):
        (name,), (number,) = found.part("name"), found.part("number")
        before, after = tokens[: found.start], tokens[found.end :]
        stands_alone = (not after or _ENDS_THERE.match(after)) and (not before or any_in(_LEADS_UP, before))
        if not stands_alone or key_at(after, 0) == "%" or _is_about_other_times(sentence):
            continue
        start = number.start if found.start < label_length else found.tokens[0].start
        written = passage.block.text[start : found.tokens[-1].end]
        is_floor = any(sign in written for sign in "+≥>^") or bool(
            _IS_A_FLOOR.search([*before[-3:], *found.tokens, *after[:3]])
        )
        if digits := _NUMBER.search(number.key):
            span = passage.block.locate(start, found.tokens[-1].end)
            yield StatedVersion(name.key, tuple(map(int, digits[0].split("."))), is_floor, digits[0], span)


def _is_about_other_times(sentence: Sentence) -> bool:
    """Whether it denies, recalls, plans or supposes, or speaks of moving between versions."""
    return bool(_OTHER_TIMES.search(sentence.tokens)) or any(
        clause.is_negated
        or clause.role == "condition"
        or clause.force in ("planned", "supposed", "asked", "forbidden")
        or (clause.tense == "past" and bool(clause.subject) and not clause.is_passive)
        for clause in sentence.clauses
    )
