"""Short patterns over the classes of a lexicon.

A pattern is items with spaces between them:

    word  CLASS  a|B|c    one of these words or classes; `_` is any one token
    item?  item*  item+   optional; up to four times; once to four times
    ..  ...               a gap of up to 5 tokens, or up to 20; the shortest that fits
    ^  $                  the start or the end of the tokens
    !item                 the item does not stand here
    name:item             keep what the item matched, as `match.part("name")`

Each pattern carries an example, which the tests run.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property

from prgate.core.record import Record
from prgate.english.lexicon import Lexicon, WordClass
from prgate.english.tokens import Tokens

_REPEATS = {"?": (0, 1), "*": (0, 4), "+": (1, 4)}
_GAPS = {"_": (1, 1), "_?": (0, 1), "..": (0, 5), "...": (0, 20)}


class Match(Record):
    """`tokens` is all that matched, from `start` up to `end` of those that were searched."""

    tokens: Tokens
    start: int
    end: int
    kept: dict[str, Tokens]

    def part(self, name: str) -> Tokens:
        return self.kept.get(name, ())


class _Item(Record):
    """`words` is None for a gap or an anchor."""

    words: WordClass | None
    least: int = 1
    most: int = 1
    name: str = ""
    mark: str = ""  # "^", "$" or "!"


class Pattern:
    def __init__(self, lexicon: Lexicon, text: str, example: str) -> None:
        self.lexicon = lexicon
        self.text = text
        self.example = example
        self._words = text.split()
        self._read: dict[int, _Item] = {}

    @cached_property
    def _needs(self) -> list[frozenset[str]]:
        needed = (
            item.words
            for item in map(self._item, range(len(self._words)))
            if item.words is not None and item.least and not item.mark
        )
        return [words.starts for words in needed if not words.shapes]

    def may_match(self, keys: frozenset[str]) -> bool:
        """A cheap test on `Sentence.keys`: whether each word that the pattern needs is there."""
        return not any(map(keys.isdisjoint, self._needs))

    def match(self, tokens: Tokens, at: int = 0) -> Match | None:
        """The match that starts exactly there."""
        kept: dict[str, Tokens] = {}
        end = self._end(tokens, at, 0, kept)
        return None if end is None else Match(tokens[at:end], at, end, kept)

    def search(self, tokens: Tokens) -> Match | None:
        for at in self._starts(tokens):
            if found := self.match(tokens, at):
                return found
        return None

    def finditer(self, tokens: Tokens) -> Iterator[Match]:
        end = 0
        for at in self._starts(tokens):
            if at >= end and (found := self.match(tokens, at)):
                end = found.end
                yield found

    def _starts(self, tokens: Tokens) -> Sequence[int]:
        first = self._item(0)
        if first.mark == "^":
            return (0,)
        return (
            first.words.places_in(tokens)
            if first.words is not None and first.least and not first.mark
            else range(len(tokens))
        )

    def _item(self, number: int) -> _Item:
        """An item is read when a match first gets that far, since most patterns fail at their start."""
        if number not in self._read:
            self._read[number] = _read_item(self._words[number], self.lexicon)
        return self._read[number]

    def _end(self, tokens: Tokens, at: int, number: int, kept: dict[str, Tokens]) -> int | None:
        if number == len(self._words):
            return at
        item = self._item(number)
        for after in _stops(item, tokens, at):
            end = self._end(tokens, after, number + 1, kept)
            if end is not None:
                if item.name:
                    kept[item.name] = tokens[at:after]
                return end
        return None


def _stops(item: _Item, tokens: Tokens, at: int) -> list[int] | range:
    """Where an item that starts here may end, in the order to try."""
    if item.words is None:
        if item.mark:
            return [at] if at == (0 if item.mark == "^" else len(tokens)) else []
        return range(at + item.least, min(at + item.most, len(tokens)) + 1)
    if item.mark:
        return [] if item.words.length_at(tokens, at) else [at]
    stops = [at]
    while len(stops) <= item.most and (length := item.words.length_at(tokens, stops[-1])):
        stops.append(stops[-1] + length)
    return stops[item.least :][::-1]


def _read_item(word: str, lexicon: Lexicon) -> _Item:
    if word in ("^", "$"):
        return _Item(None, mark=word)
    name, colon, rest = word.partition(":")
    name, word = (name, rest) if colon and name.isidentifier() and rest else ("", word)
    if word in _GAPS:
        return _Item(None, *_GAPS[word], name)
    mark, word = ("!", word[1:]) if len(word) > 1 and word[0] == "!" else ("", word)
    (least, most), word = (_REPEATS[word[-1]], word[:-1]) if len(word) > 1 and word[-1] in _REPEATS else ((1, 1), word)
    return _Item(
        lexicon[word] if word.isupper() and "|" not in word else lexicon.union(word.split("|")), least, most, name, mark
    )
