"""A block's text as words, and the small words that give a sentence its shape."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from prgate.changes.kinds import words
from prgate.core.document import GAP, Block
from prgate.core.regex import Regex
from prgate.english.sentences import sentences

CODE = "<code>"
LINK = "<link>"

DETERMINERS = words("a an the some these those this its their our my both all several another any each")
PREPOSITIONS = words(
    "to for in on from with of at by into as under over across around about via through so that which where when "
    "if because since while without alongside inside within against per like after before until but instead than "
    "whose whether unless during throughout there here too"
)
AUXILIARIES = words("is are was were has have had been be got")
ADVERBS = words(
    "also additionally then now further finally lastly just therefore simply only accordingly thus plus and so "
    "consequently likewise similarly both all first second explicitly completely fully slightly properly"
)
NEGATIONS = words(
    "no not never neither nor without none nothing zero cannot can't didn't doesn't don't won't haven't hasn't isn't "
    "aren't wasn't weren't couldn't"
)
STOPS = words(". , ; : ! ? ( ) [ ] — – - → -> => = |")
JOINERS = words("and & + / plus ,")
CROSSES = words("❌ ✗ ✘ ✖ ❎ 🚫 ☐ ⬜")
REFUSALS = CROSSES | words("no none nope n n/a na false")

_WORD = Regex(r"\0+|n/a\b|(?:--?|\./?|[@#^~]|[<>]=|\*\.?)?\w(?:[\w@./+*'-]*[\w+])?(?:\(\))?|--?>|=>|(\S)")
_SIGNS = STOPS | JOINERS | CROSSES | words('" “ ”')
_LISTED = 3
_CONTRACTIONS = {"i've": "i", "we've": "we", "it's": "it"}


class Word(NamedTuple):
    """`key` is the word in lower case, or `CODE` or `LINK`; `text` is as written. Offsets are in `Block.text`."""

    key: str
    text: str
    start: int
    end: int


Words = Sequence[Word]


def sentences_of(block: Block) -> Iterator[list[Word]]:
    """Each sentence's words. One with anything struck out is left out: its author took it back."""
    starts = [mark.start for mark in block.marks]
    code = {mark.start for mark in block.marks if mark.kind == "code"}
    prose = block.prose.replace("’", "'")
    struck_until = 0
    for start, end in sentences(block):
        marks = block.marks[bisect_left(starts, start) : bisect_left(starts, end)]
        struck_until = max([struck_until, *(mark.end for mark in marks if mark.kind == "struck")])
        if struck_until > start:
            continue
        sentence = []
        for found in _WORD.compiled.finditer(prose, start, end):
            if found[1] and found[1] not in _SIGNS:
                continue  # decoration
            text = block.text[found.start() : found.end()]
            key = found[0].lower()
            if found[0][0] == GAP:
                key = CODE if found.start() in code else LINK
            sentence.append(Word(_CONTRACTIONS.get(key, key), text, *found.span()))
        if sentence:
            yield sentence


def is_version(word: Word) -> bool:
    """`1.2`, `v2`, `^1.2.3` or `name@1.2.3`, but not a plain number."""
    text = word.text.rpartition("@")[2]
    number = text.lstrip("v^~<>=")
    return number[:1].isdigit() and ("." in number or number != text)


def keys_of(phrase: Words) -> list[str]:
    return [word.key for word in phrase]


def key_at(phrase: Words, at: int) -> str:
    """The key of a word, or "" past either end."""
    return phrase[at].key if 0 <= at < len(phrase) else ""


def spelt(phrase: Words) -> str:
    """The keys with a space on both sides of each, so that `in` finds whole phrases."""
    return f" {' '.join(keys_of(phrase))} "


def has_any(text: str, phrases: Sequence[str]) -> bool:
    return any(map(text.__contains__, phrases))


def phrases(table: str) -> tuple[str, ...]:
    """Comma-separated phrases, to be looked for in `spelt` text. One that ends in `*` may go on."""
    return tuple(f" {phrase.strip()} ".replace("* ", "") for phrase in table.split(","))


def split_at(phrase: Words, separators: frozenset[str]) -> list[list[Word]]:
    parts: list[list[Word]] = [[]]
    for word in phrase:
        if word.key in separators:
            parts.append([])
        else:
            parts[-1].append(word)
    return [part for part in parts if part]


def listed(names: Iterable[str]) -> str:
    """For a message: the first few, and how many more."""
    every = list(names)
    shown = ", ".join(every[:_LISTED])
    return f"{shown} and {len(every) - _LISTED:,} more" if len(every) > _LISTED else shown
