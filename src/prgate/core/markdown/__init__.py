"""Reads Markdown, as GitHub renders it, into a Document."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import pyromark

from prgate.core.document import Block, BlockKind, Bullet, Cell, Document, Hidden, MarkKind, Span
from prgate.core.markdown.block_builder import BlockBuilder
from prgate.core.markdown.html_tokens import html_tokens
from prgate.core.regex import Regex
from prgate.core.text import normalise

IMAGE = "\ufffc"
"""What an image is in a block's text."""

_GITHUB = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_GFM
)
_FRONT_MATTER = Regex(r"(?s)---[ \t]*\n(?=[\w#\"'-]).*?\n(?:---|\.\.\.)[ \t]*(?=\n|\Z)")
_INLINE: dict[str, MarkKind] = {"Emphasis": "emphasis", "Strong": "strong", "Strikethrough": "struck", "Link": "link"}
_CODE_TAGS = {"code", "pre", "kbd", "samp", "tt"}
_STRUCK_TAGS = {"s", "del", "strike"}
_MEDIA_TAGS = {"img", "video", "audio"}
_HEADING_TAGS = {f"h{level}" for level in range(1, 7)}
_BLOCK_TAGS = {"p", "div", "details", "summary", "li", "ul", "ol", "dt", "dd", "td", "th", "tr", "table", "hr", "pre"}


def read_markdown(text: str, *, front_matter: bool = False) -> Document:
    """With `front_matter`, a leading YAML block is passed over, as in templates and instruction files."""
    source = normalise(text)
    header = _FRONT_MATTER.match(source) if front_matter and source.startswith("---") else None
    return _MarkdownReader(source).read(header.end() if header else 0)


def _character_offsets(text: str, first: int) -> Sequence[int]:
    """For each UTF-8 byte of the text, and for its end, the character's offset counted from `first`."""
    if text.isascii():
        return range(first, first + len(text) + 1)
    from array import array

    starts_character = (text + " ").encode().translate(bytes(byte & 0xC0 != 0x80 for byte in range(256)))
    return array("i", accumulate(starts_character, initial=first - 1))[1:]


class _MarkdownReader:
    """Folds pyromark's events into blocks."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.blocks: list[Block] = []
        self.comments: list[Hidden] = []
        self.tags: list[Hidden] = []
        self.builder = BlockBuilder(source)
        self.kind: BlockKind = "paragraph"
        self.level = 0
        self.language = ""
        self.cell: Cell | None = None
        self.lists: list[tuple[int, bool]] = []
        self.bullets: list[Bullet] = []
        self.item_is_blank = False
        self.quotes: list[bool] = []
        self.quote_depth = 0
        self.inline: list[tuple[int, Any]] = []
        self.image_depth = 0
        self.html_quotes = 0
        self.html_code: list[str] = []
        self.html_struck: int | None = None

    def read(self, first: int) -> Document:
        text = self.source[first:]
        offsets = _character_offsets(text, first)
        for event, place in pyromark.events_with_range(text, options=_GITHUB):
            name, value = _named(event)
            span = Span(offsets[place["start"]], offsets[place["end"]])
            if name == "Start":
                self.open(*_named(value), span)
            elif name == "End":
                self.close(_named(value)[0], span)
            elif not self.image_depth:
                self.add(name, value, span)
        return Document(self.source, self.blocks, self.comments, self.tags)

    def add(self, name: str, value: Any, span: Span) -> None:
        if name == "Text" and self.kind == "code":
            self.builder.add_verbatim(value, *span)
        elif name in ("Text", "Code"):
            self.builder.add(value, *span, "code" if name == "Code" or self.html_code else None)
        elif name in ("SoftBreak", "HardBreak"):
            self.builder.end_line(*span)
        elif name == "InlineHtml":
            self.add_html(span)
        elif name == "TaskListMarker" and self.item_is_blank:
            self.bullets[-1] = self.bullets[-1]._replace(ticked=value)
        elif name == "Rule":
            self.flush(span)

    def open(self, name: str, value: Any, span: Span) -> None:
        if name == "Image":
            if not self.image_depth:
                self.builder.add(IMAGE, *span, "image", value["dest_url"])
            self.image_depth += 1
        elif name in _INLINE:
            self.inline.append((len(self.builder), value))
        else:
            self.flush(span, keep_blank=self.item_is_blank and name == "List")
            self.open_block(name, value, span)

    def open_block(self, name: str, value: Any, span: Span) -> None:
        if name == "Heading":
            self.kind, self.level = "heading", int(value["level"][1])
        elif name == "CodeBlock":
            info = _named(value)[1] or ""
            self.kind, self.language = "code", "".join(info.lower().split()[:1])
        elif name == "HtmlBlock":
            self.add_html(span)
        elif name == "BlockQuote":
            self.quotes.append(value is None)  # an alert is the author's own
            self.quote_depth += value is None
        elif name == "List":
            self.lists.append((span.start, value is not None))
        elif name == "Item":
            list_start, ordered = self.lists[-1]
            parent = self.bullets[-1].start if self.bullets else None
            self.bullets.append(Bullet(span.start, list_start, len(self.bullets), ordered, parent))
            self.item_is_blank = True
        elif name == "Table":
            self.cell = Cell(span.start, -1, -1)
        elif self.cell and name in ("TableHead", "TableRow"):
            self.cell = self.cell._replace(row=self.cell.row + 1, column=-1)
        elif self.cell and name == "TableCell":
            self.kind, self.cell = "cell", self.cell._replace(column=self.cell.column + 1)

    def close(self, name: str, span: Span) -> None:
        if name == "Image":
            self.image_depth -= 1
        elif name in _INLINE:
            start, link = self.inline.pop()
            is_url = link and link["link_type"] in ("Autolink", "Email")
            self.builder.mark("url" if is_url else _INLINE[name], start, link["dest_url"] if link else "")
        else:
            self.flush(span, keep_blank=self.item_is_blank and name == "Item")
            self.kind, self.level, self.language = "paragraph", 0, ""
            # An inline tag that is never closed must not swallow the rest of the text.
            self.html_code = [tag for tag in self.html_code if tag == "pre"]
            if name == "BlockQuote":
                self.quote_depth -= self.quotes.pop()
            elif name == "List":
                self.lists.pop()
            elif name == "Item":
                self.bullets.pop()
            elif name == "Table":
                self.cell = None

    def add_html(self, span: Span) -> None:
        for kind, start, end, text in html_tokens(self.source, *span):
            if kind == "comment":
                self.comments.append(Hidden(Span(start, end), text))
            elif kind == "tag":
                self.tags.append(Hidden(Span(start, end), self.source[start:end]))
                self.add_tag(text.removeprefix("/"), text.startswith("/"), Span(start, end))
            elif kind == "newline":
                self.builder.end_line(start, end)
            else:
                self.builder.add(text, start, end, "code" if kind == "code" or self.html_code else None)

    def add_tag(self, name: str, closes: bool, span: Span) -> None:
        if name in _BLOCK_TAGS or name in _HEADING_TAGS or name == "blockquote":
            self.flush(span)
        if name in _CODE_TAGS:
            self.html_code = self.html_code[:-1] if closes else [*self.html_code[-8:], name]
        elif name in _STRUCK_TAGS:
            if closes and self.html_struck is not None:
                self.builder.mark("struck", self.html_struck)
            self.html_struck = None if closes else len(self.builder)
        elif name in _HEADING_TAGS:
            self.kind, self.level = ("paragraph", 0) if closes else ("heading", int(name[1]))
        elif name == "blockquote":
            self.html_quotes = max(0, self.html_quotes + (-1 if closes else 1))
        elif name in _MEDIA_TAGS and not closes:
            self.builder.add(IMAGE, *span, "image")
        elif name == "br":
            self.builder.end_line(*span)

    def flush(self, span: Span, *, keep_blank: bool = False) -> None:
        """End the current block. A list item keeps a blank one, so that an empty box is still a box."""
        if not len(self.builder) and not keep_blank:
            return
        bullet = self.bullets[-1] if self.bullets else None
        fallback = Span(bullet.start, bullet.start + 1) if bullet and not len(self.builder) else span
        self.blocks.append(
            self.builder.build(self.kind, fallback)._replace(
                origin="quote" if self.quote_depth or self.html_quotes else "author",
                bullet=bullet,
                cell=self.cell,
                level=self.level,
                language=self.language,
            )
        )
        self.builder = BlockBuilder(self.source)
        self.item_is_blank = False
        self.html_struck = None


def _named(event: Any) -> tuple[str, Any]:
    """pyromark spells an event or tag as a bare name, or as a dict of one name."""
    return (event, None) if isinstance(event, str) else next(iter(event.items()))
