"""Words in named classes. The modules beside this one are the data: grammar, and one for each field.

A class is written as entries with commas between them. An entry is a word or a phrase, or the name of another class.
`test(s)` stands for the singular and the plural, and `add+` for every form of the verb. A class may instead be a
function of one token, for shapes such as a version.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import product

from prgate.english.inflection import plural, verb_forms
from prgate.english.tokens import Token, Tokens

Shape = Callable[[Token], object]


class WordClass:
    """`key in word_class` asks about one word. `length_at` finds phrases and shapes too."""

    def __init__(self, entries: Iterable[str], shapes: Iterable[Shape] = ()) -> None:
        self.entries = frozenset(entries)
        self.shapes = tuple(shapes)
        self.phrases: dict[str, list[list[str]]] = {}
        for words in sorted((entry.split() for entry in self.entries if " " in entry), key=len, reverse=True):
            self.phrases.setdefault(words[0], []).append(words)

    def __contains__(self, key: object) -> bool:
        return key in self.entries

    def length_at(self, tokens: Tokens, at: int = 0) -> int:
        """How many tokens the longest member that starts there takes, or 0."""
        if not 0 <= at < len(tokens):
            return 0
        token = tokens[at]
        for words in self.phrases.get(token.key, ()):
            if words == [one.key for one in tokens[at : at + len(words)]]:
                return len(words)
        return int(token.key in self.entries or (bool(self.shapes) and any(shape(token) for shape in self.shapes)))

    def find(self, tokens: Tokens) -> int | None:
        """Where the first member starts."""
        for at, token in enumerate(tokens):
            if (self.shapes or token.key in self.entries or token.key in self.phrases) and self.length_at(tokens, at):
                return at
        return None

    def occurs_in(self, tokens: Tokens) -> bool:
        return self.find(tokens) is not None


class Lexicon:
    """Classes by name, over those of the lexicon that it extends. A class is built when it is first asked for."""

    def __init__(self, classes: Mapping[str, str | Shape], extends: "Lexicon | None" = None) -> None:
        self.classes = classes
        self._extends = extends
        self._built: dict[str, WordClass] = {}

    def __getitem__(self, name: str) -> WordClass:
        if name not in self._built:
            if name not in self.classes:
                if not self._extends:
                    raise KeyError(f"the lexicon has no class {name}")
                return self._extends[name]
            written = self.classes[name]
            self._built[name] = (
                self.union(written.split(", ")) if isinstance(written, str) else WordClass((), [written])
            )
        return self._built[name]

    def union(self, entries: Iterable[str]) -> WordClass:
        words: list[str] = []
        shapes: list[Shape] = []
        for entry in entries:
            if entry.isupper():
                words += self[entry].entries
                shapes += self[entry].shapes
            else:
                words += _spellings(entry) if "+" in entry or "(" in entry else [entry]
        return WordClass(words, shapes)


def _spellings(entry: str) -> Iterator[str]:
    return map(" ".join, product(*map(_forms, entry.split())))


def _forms(word: str) -> Iterable[str]:
    if word.endswith("(s)"):
        return word[:-3], plural(word[:-3])
    return verb_forms(word[:-1]) if word.endswith("+") and word[:-1].isalpha() else [word]
