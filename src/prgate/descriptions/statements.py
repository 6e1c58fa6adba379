"""What a description states: the title, and each sentence, list item, table row or ticked box of the author's."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from prgate.core.document import Block, Document, Span
from prgate.core.record import Record
from prgate.core.regex import Regex
from prgate.english.sentences import sentences

_CLOSING = Regex(r"[*_`~]{0,9}(?:\]\([^\s)]{0,2000}\))?[*_~]{0,9}")
_FEWEST_HEADING_WORDS = 5  # a shorter heading only names its section
_FEWEST_WORDS = 2


class Statement(Record):
    """`line` is 0 for the title, whose `span` is in the title. `text` is its Markdown, on one line."""

    line: int
    text: str
    span: Span


@lru_cache(maxsize=1)
def statements_of(description: Document, title: str) -> tuple[Statement, ...]:
    found = [Statement(0, title, Span(0, len(title)))] if title.strip() else []
    for span in (_with_markup(span, description.source) for span in _stated(description)):
        text = " ".join(description.source[span.start : span.end].split())
        found.append(Statement(description.position(span.start)[0], text, span))
    return tuple(found)


def _with_markup(span: Span, source: str) -> Span:
    """With the marks that open its first word and close its last, so that it can be replaced whole."""
    start, end = span
    while start and source[start - 1] in "*_`~[":
        start -= 1
    closing = _CLOSING.match(source, end) if source.startswith(tuple("*_`~]"), end) else None
    return Span(start, closing.end() if closing else end)


def _stated(description: Document) -> Iterator[Span]:
    own = (block for block in description.blocks if _is_authors(block))
    for row, blocks in groupby(own, key=lambda block: block.cell[:2] if block.cell else None):
        if not row:
            yield from (stated for block in blocks for stated in _in_block(block))
        elif row[1]:  # the first row holds headings
            cells = list(blocks)
            yield Span(cells[0].span.start, cells[-1].span.end)


def _is_authors(block: Block) -> bool:
    """A tick makes a template's line the author's statement, and an empty box states nothing."""
    ticked = block.bullet.ticked if block.bullet else None
    is_own = block.origin == "author" or (block.origin == "template" and bool(ticked))
    return is_own and ticked is not False and block.kind != "code" and bool(block.text.strip())


def _in_block(block: Block) -> Iterator[Span]:
    fewest = _FEWEST_HEADING_WORDS if block.kind == "heading" else 1 if block.bullet else _FEWEST_WORDS
    for start, end in sentences(block):
        text = block.text[start:end]
        if text.count(" ") + 1 >= fewest or (block.kind != "heading" and not text.isascii()):
            yield block.locate(start, end)
