"""Paragraphs, lists and tables that stand more than once in what one agent loads."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from prgate.core.document import Block, Document, Span
from prgate.core.regex import Regex
from prgate.features.guidelines.forms import is_field_entry
from prgate.features.guidelines.loading import Loadings, owner_of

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
    """The original sorts first: what a change did not write, what is always loaded, what is near the root."""

    is_added: bool
    is_on_demand: bool
    depth: int
    path: str
    offset: int


class Copies:
    def __init__(self, files: Iterable[tuple[str, Document, Callable[[Span], bool]]], loadings: Loadings) -> None:
        """Each file comes with a function that says whether a change wrote a part of it."""
        self._loadings = loadings
        self._first: dict[str, dict[str, Place]] = {}
        self._company: dict[str, set[str]] = {}
        self._contents: dict[str, frozenset[str]] = {}
        self._twins: dict[tuple[str, str], bool] = {}
        for path, document, adds in files:
            self._contents[path] = frozenset(_words([block]) for block in document.prose if block.kind != "heading")
            own = self._first[path] = {}
            for text in texts_in(document):
                place = Place(adds(text.span), not loadings.is_standing(path), path.count("/"), path, text.span.start)
                own[text.words] = min(place, own.get(text.words, place))
            for other in loadings.beside(path):
                self._company.setdefault(path, set()).add(other)
                self._company.setdefault(other, set()).add(path)

    def original_of(self, path: str, text: Repeatable) -> Place | None:
        holders = (other for other in (path, *self._company.get(path, ())) if text.words in self._first[other])
        others = (other for other in holders if self._loadings.imports(path, other) or not self._are_twins(path, other))
        first = min(self._first[other][text.words] for other in others)
        return None if (first.path, first.offset) == (path, text.span.start) else first

    def _are_twins(self, one: str, other: str) -> bool:
        """Whether one file is the other again for another agent, give or take a few lines that name the agent."""
        if (one, other) not in self._twins:
            ours, theirs = self._contents[one], self._contents[other]
            shared, longer = _size(ours & theirs), max(_size(ours), _size(theirs))
            self._twins[one, other] = owner_of(one) != owner_of(other) and shared >= _TWIN_SHARE * longer
        return self._twins[one, other]


def texts_in(document: Document) -> Iterator[Repeatable]:
    """Lists and tables come before what they hold. A reference lists a field under each type that has it."""
    groups: dict[tuple[str, int], list[Block]] = {}
    for block in document.prose:
        if block.cell:
            groups.setdefault(("table", block.cell.table_start), []).append(block)
        elif block.bullet:
            groups.setdefault(("list", block.bullet.list_start), []).append(block)
    for (what, _), blocks in groups.items():
        heads = [block for block in blocks if not block.cell or (block.cell.row and not block.cell.column)]
        if len(blocks) > 1 and not all(map(is_field_entry, heads)):
            yield Repeatable(what, Span(blocks[0].span.start, blocks[-1].span.end), _words(blocks))
    for block in document.prose:
        if block.kind == "paragraph" and not is_field_entry(block):
            yield Repeatable("paragraph", block.span, _words([block]))


def _words(blocks: Sequence[Block]) -> str:
    return " ".join(word for block in blocks for word in _WORD.findall(block.text.lower()))


def _size(texts: Iterable[str]) -> int:
    return sum(map(len, texts))
