"""Paragraphs, lists and tables that stand more than once in a repository's instruction files."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from prgate.core.document import Block, Document, Span
from prgate.core.regex import Regex

_WORD = Regex(r"\w+")
_TWIN_SHARE = 0.8


class Repeatable(NamedTuple):
    """A paragraph, list or table that may repeat another.

    `words` is what is compared: case, punctuation, emphasis and wrapping make no difference.
    """

    what: str
    span: Span
    words: str


class Place(NamedTuple):
    """Places sort with the original first: what a change did not write, then the file nearest the root."""

    is_added: bool
    depth: int
    path: str
    offset: int


class Copies:
    def __init__(self, files: Iterable[tuple[str, Document, Callable[[Span], bool]]]) -> None:
        """Each file comes with a function that says whether a change wrote a part of it."""
        self._first: dict[str, Place] = {}
        self._contents: dict[str, frozenset[str]] = {}
        self._twins: dict[tuple[str, str], bool] = {}
        for path, document, adds in files:
            self._contents[path] = frozenset(_words([block]) for block in document.prose if block.kind != "heading")
            for text in texts_in(document):
                place = Place(adds(text.span), path.count("/"), path, text.span.start)
                self._first[text.words] = min(place, self._first.get(text.words, place))

    def original_of(self, path: str, text: Repeatable) -> Place | None:
        first = self._first[text.words]
        if (first.path, first.offset) == (path, text.span.start) or self._are_twins(path, first.path):
            return None
        return first

    def _are_twins(self, one: str, other: str) -> bool:
        """Whether one file is the other again for another agent, give or take a few lines that name the agent."""
        if (one, other) not in self._twins:
            ours, theirs = self._contents[one], self._contents[other]
            shared, longer = _size(ours & theirs), max(_size(ours), _size(theirs))
            self._twins[one, other] = _reader_of(one) != _reader_of(other) and shared >= _TWIN_SHARE * longer
        return self._twins[one, other]


def texts_in(document: Document) -> Iterator[Repeatable]:
    """Lists and tables come before what they hold."""
    groups: dict[tuple[str, int], list[Block]] = {}
    for block in document.prose:
        if block.cell:
            groups.setdefault(("table", block.cell.table_start), []).append(block)
        elif block.bullet:
            groups.setdefault(("list", block.bullet.list_start), []).append(block)
    for (what, _), blocks in groups.items():
        if len(blocks) > 1:
            yield Repeatable(what, Span(blocks[0].span.start, blocks[-1].span.end), _words(blocks))
    for block in document.prose:
        if block.kind == "paragraph":
            yield Repeatable("paragraph", block.span, _words([block]))


def _words(blocks: Sequence[Block]) -> str:
    return " ".join(word for block in blocks for word in _WORD.findall(block.text.lower()))


def _size(texts: Iterable[str]) -> int:
    return sum(map(len, texts))


def _reader_of(path: str) -> list[str]:
    """What decides which agent loads a file: the hidden folders that it is in, and its name."""
    *folders, name = path.split("/")
    return [*(folder for folder in folders if folder.startswith(".")), name]
