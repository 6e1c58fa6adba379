"""Words in named classes. The modules beside this one are the data: grammar, and one for each field.

A class is written as entries with commas between them. An entry is a word or a phrase, or the name of another class.
`test(s)` stands for the singular and the plural, and `add+` for every form of the verb. A class may instead be a
function of one token, for shapes such as a version.
"""

from collections.abc import Callable, Iterable, Mapping
from itertools import product

from prgate.english.inflection import plural, verb_forms
from prgate.english.tokens import Token, Tokens

Shape = Callable[[Token], object]


class WordClass(frozenset[str]):
    """Its words and phrases. `key in word_class` asks about one word; `length_at` finds phrases and shapes too."""

    shapes: tuple[Shape, ...]
    phrases: dict[str, list[list[str]]]
    starts: frozenset[str]
    """The words with which a member can start, if it is no shape."""

    def __new__(cls, entries: Iterable[str], shapes: Iterable[Shape] = ()) -> "WordClass":
        self = super().__new__(cls, entries)
        self.shapes, self.phrases = tuple(shapes), {}
        for words in sorted([entry.split() for entry in self if " " in entry], key=len, reverse=True):
            self.phrases.setdefault(words[0], []).append(words)
        self.starts = self.union(self.phrases) if self.phrases else self
        return self

    def length_at(self, tokens: Tokens, at: int = 0) -> int:
        """How many tokens the longest member that starts there takes, or 0."""
        if not 0 <= at < len(tokens):
            return 0
        token = tokens[at]
        if token.key in self.phrases:
            for words in self.phrases[token.key]:
                if words == [one.key for one in tokens[at : at + len(words)]]:
                    return len(words)
        if token.key in self:
            return 1
        return int(any(shape(token) for shape in self.shapes)) if self.shapes else 0

    def places_in(self, tokens: Tokens) -> list[int]:
        """Where a member starts."""
        starts, shapes = self.starts, self.shapes
        return [at for at, token in enumerate(tokens) if (shapes or token.key in starts) and self.length_at(tokens, at)]

    def find(self, tokens: Tokens) -> int | None:
        """Where the first member starts."""
        for at, token in enumerate(tokens):
            if (token.key in self.starts or self.shapes) and self.length_at(tokens, at):
                return at
        return None

    def occurs_in(self, tokens: Tokens) -> bool:
        return self.find(tokens) is not None


class Lexicon(dict[str, WordClass]):
    """Classes by name, over those of the lexicon that it extends. A class is built when it is first asked for."""

    def __init__(self, classes: Mapping[str, str | Shape], extends: "Lexicon | None" = None) -> None:
        self.classes = classes
        self._extends = extends

    def __missing__(self, name: str) -> WordClass:
        written = self.classes.get(name)
        if written is not None:
            self[name] = self.union(written.split(", ")) if isinstance(written, str) else WordClass((), [written])
        elif self._extends is not None:
            self[name] = self._extends[name]
        else:
            raise KeyError(f"the lexicon has no class {name}")
        return self[name]

    def union(self, entries: Iterable[str]) -> WordClass:
        words: list[str] = []
        shapes: list[Shape] = []
        for entry in entries:
            if entry.isupper():
                words += self[entry]
                shapes += self[entry].shapes
            else:
                words += _spellings(entry) if "+" in entry or "(" in entry else [entry]
        return WordClass(words, shapes)


def _spellings(entry: str) -> Iterable[str]:
    if " " not in entry:
        return _forms(entry)
    return map(" ".join, product(*map(_forms, entry.split())))


def _forms(word: str) -> Iterable[str]:
    if word.endswith("(s)"):
        return word[:-3], plural(word[:-3])
    return verb_forms(word[:-1]) if word.endswith("+") and word[:-1].isalpha() else [word]
