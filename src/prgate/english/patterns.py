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

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from prgate.english.lexicon import Lexicon, WordClass
from prgate.english.tokens import Tokens

_REPEATS = {"?": (0, 1), "*": (0, 4), "+": (1, 4)}
_GAPS = {"_": (1, 1), "_?": (0, 1), "..": (0, 5), "...": (0, 20)}


class Match(NamedTuple):
    """`tokens` is all that matched, from `start` up to `end` of those that were searched."""

    tokens: Tokens
    start: int
    end: int
    kept: dict[str, Tokens]

    def part(self, name: str) -> Tokens:
        return self.kept.get(name, ())


class _Item(NamedTuple):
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

    @cached_property
    def _items(self) -> list[_Item]:
        return [_read_item(word, self.lexicon) for word in self.text.split()]

    @cached_property
    def _needs(self) -> list[frozenset[str]]:
        needed = (item.words for item in self._items if item.words and item.least and not item.mark)
        return [words.entries.union(words.phrases) for words in needed if not words.shapes]

    def may_match(self, keys: frozenset[str]) -> bool:
        """A cheap test on `Sentence.keys`: whether each word that the pattern needs is there."""
        return not any(map(keys.isdisjoint, self._needs))

    def match(self, tokens: Tokens, at: int = 0) -> Match | None:
        """The match that starts exactly there."""
        kept: dict[str, Tokens] = {}
        end = self._end(tokens, at, 0, kept)
        return None if end is None else Match(tokens[at:end], at, end, kept)

    def search(self, tokens: Tokens) -> Match | None:
        return next(self.finditer(tokens), None)

    def finditer(self, tokens: Tokens) -> Iterator[Match]:
        first, at = self._items[0], 0
        opener = first.words if first.least and not first.mark else None
        while at < (1 if first.mark == "^" else len(tokens)):
            found = self.match(tokens, at) if opener is None or opener.length_at(tokens, at) else None
            if found:
                yield found
            at = max(at + 1, found.end if found else 0)

    def _end(self, tokens: Tokens, at: int, number: int, kept: dict[str, Tokens]) -> int | None:
        if number == len(self._items):
            return at
        item = self._items[number]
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
