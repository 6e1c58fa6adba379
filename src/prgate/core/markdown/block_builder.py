"""Collects a block's visible text, remembering where each character came from."""

from array import array

from prgate.core.document import GAP, Block, BlockKind, Mark, MarkKind, Span
from prgate.core.regex import Regex

_WORDS = Regex(r"\S+|\s+")
_URL = Regex(r"(?:https?://|ftp://|file://|ssh://|www\.)[^\s\0<>—]*[^\s\0<>—.,:;!?)'\"]")
_MATH = Regex(r"(?<![^ (])(?:\$\$[^$\0]+\$\$|\$[^$\0 ][^$\0]*(?<! )\$)(?![\w{(])")
_NOT_PROSE = ("code", "url", "image")


class BlockBuilder:
    def __init__(self, source: str) -> None:
        self._source = source
        self._parts: list[str] = []
        self._starts = array("i")
        self._ends = array("i")
        self._breaks: list[int] = []
        self._marks: list[Mark] = []

    def __len__(self) -> int:
        return len(self._starts)

    def add(self, text: str, start: int, end: int, mark: MarkKind | None = None, target: str = "") -> None:
        """Add the text that `source[start:end]` renders as, folding blank space as a browser does."""
        first = len(self)
        found = self._source.find(text, start, end)
        folded = "  " not in text and text.isprintable() and text[:1] != " "
        for piece in [text] if folded else _WORDS.findall(text):
            span = Span(found, found + len(piece)) if found >= 0 else Span(start, end)
            found += len(piece) if found >= 0 else 0
            if not piece.isspace():
                self.add_verbatim(piece, *span)
            elif self._parts and not self._parts[-1].endswith(" "):
                self.add_verbatim(" ", *span)
        if mark:
            self.mark(mark, first, target)

    def add_verbatim(self, text: str, start: int, end: int) -> None:
        if not text:
            return
        exact = len(text) == end - start
        self._parts.append(text)
        self._starts.extend(range(start, end) if exact else [start] * len(text))
        self._ends.extend(range(start + 1, end + 1) if exact else [end] * len(text))

    def end_line(self, start: int, end: int) -> None:
        self.add(" ", start, end)
        if len(self) and self._breaks[-1:] != [len(self) - 1]:
            self._breaks.append(len(self) - 1)

    def mark(self, kind: MarkKind, start: int, target: str = "") -> None:
        """Mark the text from `start` to here."""
        if start < len(self):
            self._marks.append(Mark(kind, start, len(self), target))

    def build(self, kind: BlockKind, fallback: Span) -> Block:
        text = "".join(self._parts)
        if kind == "code":
            return Block(kind, "author", fallback, text, GAP * len(text), self._starts, self._ends)
        text = text.removesuffix(" ")
        size = len(text)
        marks = [mark._replace(end=min(mark.end, size)) for mark in self._marks if mark.start < size]
        prose = _masked(text, marks)
        if "://" in prose or "www." in prose:
            marks += [Mark("url", *url.span(), url[0]) for url in _URL.finditer(prose)]
            prose = _masked(text, marks)
        if prose.count("$") > 1:
            marks += [Mark("code", *formula.span()) for formula in _MATH.finditer(prose)]
            prose = _masked(text, marks)
        return Block(
            kind,
            "author",
            Span(self._starts[0], self._ends[size - 1]) if text else fallback,
            text,
            prose,
            self._starts[:size],
            self._ends[:size],
            tuple(at for at in self._breaks if at < size),
            tuple(sorted(marks, key=lambda mark: mark.start)),
        )


def _masked(text: str, marks: list[Mark]) -> str:
    pieces, done = [], 0
    for start, end in sorted((mark.start, mark.end) for mark in marks if mark.kind in _NOT_PROSE):
        if end > done:
            pieces += [text[done:start], GAP * (end - max(start, done))]
            done = end
    return "".join(pieces) + text[done:]
