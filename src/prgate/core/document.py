"""Parsed Markdown: the text that a reader sees, and where each part stands in the source."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Literal

from prgate.core.record import Record

GAP = "\0"
"""Stands in `Block.prose` for each character that is not prose, so that no phrase matches across it."""

Origin = Literal["author", "quote", "template", "tool", "trailer", "disclosure"]
BlockKind = Literal["paragraph", "heading", "cell", "code"]
MarkKind = Literal["code", "url", "image", "link", "strong", "emphasis", "struck"]


class Span(Record):
    """Character offsets in `Document.source`; `end` is exclusive."""

    start: int
    end: int


class Mark(Record):
    """Inline formatting, by offsets in `Block.text`. Links and images have a target."""

    kind: MarkKind
    start: int
    end: int
    target: str = ""


class Bullet(Record):
    """The marker of a list item. `ticked` is None when the item has no task-list box."""

    start: int
    list_start: int
    depth: int
    ordered: bool
    parent_start: int | None
    ticked: bool | None = None


class Cell(Record):
    """A table cell's place. Row 0 is the header."""

    table_start: int
    row: int
    column: int


class Block(Record):
    """A paragraph, heading, table cell or code block, or the lines of one that share an origin.

    `text` is what is shown, with each run of blank space as one space (code blocks keep theirs), and `breaks` holds
    the offsets of the spaces that end a line. `prose` is as long as `text`, with code, URLs and images as `GAP`.
    """

    kind: BlockKind
    origin: Origin
    span: Span
    text: str
    prose: str
    starts: Sequence[int]
    ends: Sequence[int]
    breaks: tuple[int, ...] = ()
    marks: tuple[Mark, ...] = ()
    bullet: Bullet | None = None
    cell: Cell | None = None
    level: int = 0
    language: str = ""

    def locate(self, start: int, end: int) -> Span:
        """Where `text[start:end]` stands in the source."""
        return Span(self.starts[start], self.ends[end - 1]) if start < end else self.span

    def lines(self) -> list[tuple[int, int]]:
        """The offsets in `text` of each source line."""
        return list(zip((0, *(at + 1 for at in self.breaks)), (*self.breaks, len(self.text)), strict=True))

    def cut(self, start: int, end: int) -> "Block":
        """The part `text[start:end]` as a block of its own."""
        first, last = (bisect_left(self.marks, at, key=lambda mark: mark.start) for at in (start, end))
        breaks = self.breaks[bisect_left(self.breaks, start) : bisect_left(self.breaks, end)]
        return self._replace(
            span=self.locate(start, end),
            text=self.text[start:end],
            prose=self.prose[start:end],
            starts=self.starts[start:end],
            ends=self.ends[start:end],
            breaks=tuple(at - start for at in breaks),
            marks=tuple(m._replace(start=m.start - start, end=min(m.end, end) - start) for m in self.marks[first:last]),
        )


class Item(Record):
    """A list item with its own blocks, not those of lists nested in it. It always has one, if only an empty one."""

    bullet: Bullet
    blocks: tuple[Block, ...]

    @property
    def text(self) -> str:
        return " ".join(block.text for block in self.blocks if block.kind != "code")


class Section(Record):
    """A heading and all that stands under it, sub-headings included."""

    heading: Block
    blocks: tuple[Block, ...]


class Hidden(Record):
    """Source that is not shown: an HTML comment's text, or a tag as written."""

    span: Span
    text: str


class Document:
    """Parsed Markdown. `source` has LF line ends, whatever the text was saved with."""

    def __init__(
        self, source: str, blocks: Sequence[Block] = (), comments: Sequence[Hidden] = (), tags: Sequence[Hidden] = ()
    ) -> None:
        self.source = source
        self.blocks = tuple(blocks)
        self.comments = tuple(comments)
        self.tags = tuple(tags)

    @cached_property
    def prose(self) -> tuple[Block, ...]:
        """The blocks that hold the author's own visible words."""
        return tuple(block for block in self.blocks if block.origin == "author" and block.kind != "code")

    @cached_property
    def prose_length(self) -> int:
        return sum(len(block.prose.replace(GAP, "").strip()) for block in self.prose)

    @cached_property
    def items(self) -> tuple[Item, ...]:
        owned: dict[Bullet, list[Block]] = {}
        for block in self.blocks:
            if block.bullet:
                owned.setdefault(block.bullet, []).append(block)
        return tuple(Item(bullet, tuple(blocks)) for bullet, blocks in owned.items())

    @cached_property
    def lists(self) -> tuple[tuple[Item, ...], ...]:
        siblings: dict[int, list[Item]] = {}
        for item in self.items:
            siblings.setdefault(item.bullet.list_start, []).append(item)
        return tuple(map(tuple, siblings.values()))

    @cached_property
    def boxes(self) -> tuple[Item, ...]:
        """Task-list items, of any origin."""
        return tuple(item for item in self.items if item.bullet.ticked is not None)

    @cached_property
    def sections(self) -> tuple[Section, ...]:
        under: dict[int, list[Block]] = {}
        for block, headings in self.outline():
            for heading in headings:
                under[heading.span.start].append(block)
            if _opens_section(block):
                under[block.span.start] = []
        return tuple(Section(block, tuple(under[block.span.start])) for block in self.blocks if _opens_section(block))

    def outline(self) -> Iterator[tuple[Block, tuple[Block, ...]]]:
        """Each block with the headings that it stands under, outermost first."""
        headings: tuple[Block, ...] = ()
        for block in self.blocks:
            if _opens_section(block):
                headings = tuple(heading for heading in headings if heading.level < block.level)
            yield block, headings
            if _opens_section(block):
                headings = (*headings, block)

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.source.split("\n"))]

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset, both counted from 1."""
        line = bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1] + 1

    def line_span(self, line: int) -> Span:
        return Span(self.line_starts[line - 1], self.line_starts[line] - 1)


def _opens_section(block: Block) -> bool:
    return block.kind == "heading" and block.origin != "quote"
