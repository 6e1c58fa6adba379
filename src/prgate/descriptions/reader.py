"""Reads a description, and tells the author's own words from the template's, a tool's and trailers."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby

from prgate.core.document import Block, Document, Origin
from prgate.core.markdown import read_markdown
from prgate.descriptions.disclosure import answers_yes, discloses_ai, is_only_disclosure
from prgate.descriptions.tool_blocks import has_agent_footer, tool_spans
from prgate.english.sentences import sentences

_TRAILER_ENDINGS = ("-by", "-with", "-id", "-on", "-to", "-session")
_PLAIN_WORDS = ("add-on", "follow-on", "hands-on", "how-to", "go-to", "drive-by", "stand-by")
_MOST_WRAPPED_LINES = 12
_SHORTEST_ITEM, _LONGEST_ITEM = 40, 400  # an author could open with a shorter one by chance


def read_description(body: str, templates: Sequence[str] = ()) -> tuple[Document, Document | None]:
    """The description with each block's origin set, and the template that it follows."""
    document = read_markdown(body)
    template = _followed(document, [read_markdown(text, front_matter=True) for text in templates])
    known = _passages(template) if template else set()
    items = {item.blocks[0].text for item in template.items} if template else set()
    tools = tool_spans(document)
    blocks: list[Block] = []
    for block in document.blocks:
        tool = bisect_right(tools, block.span.start, key=lambda span: span.start) - 1
        if tool >= 0 and block.span.start < tools[tool].end:
            blocks.append(block._replace(origin="tool"))
        elif block.text and _key(block.text) in known:
            blocks.append(block._replace(origin="template"))
        elif block.origin == "author" and (end := _template_item_end(block, items)):
            blocks += [block.cut(0, end)._replace(origin="template"), block.cut(end + 1, len(block.text))]
        elif block.origin == "author" and block.kind == "paragraph":
            blocks.extend(_by_origin(block, known))
        else:
            blocks.append(block)
    return Document(document.source, blocks, document.comments, document.tags), template


def _followed(document: Document, templates: list[Document]) -> Document | None:
    """Of several templates, the one with most in common with the text; on a tie, the one with least left over."""
    if len(templates) < 2:
        return templates[0] if templates else None
    written = _passages(document)

    def fit(template: Document) -> tuple[int, int]:
        passages = _passages(template)
        return len(passages & written), -len(passages - written)

    return max(templates, key=fit)


def _key(text: str) -> str:
    """Wrapping and spacing do not make a template's line the author's."""
    return "".join(text.split())


def _passages(document: Document) -> set[str]:
    passages = {_key(block.text) for block in document.blocks}
    passages.update(_key(block.text[start:end]) for block in document.blocks for start, end in block.lines())
    return passages - {"", "\ufffc"}


def _template_item_end(block: Block, items: set[str]) -> int:
    """Where a list item of the template ends and the author's note on it begins, or 0."""
    ends = range(min(len(block.text) - 1, _LONGEST_ITEM), _SHORTEST_ITEM, -1) if block.bullet and items else ()
    return next((end for end in ends if block.text[end] == " " and block.text[:end] in items), 0)


def _by_origin(block: Block, known: set[str]) -> Iterator[Block]:
    lines = block.lines()
    origins = _line_origins(block, lines, known)
    if set(origins) == {"author"}:
        yield block
        return
    for origin, run in groupby(zip(origins, lines, strict=True), key=lambda pair: pair[0]):
        spans = [line for _, line in run]
        yield block.cut(spans[0][0], spans[-1][1])._replace(origin=origin)


def _line_origins(block: Block, lines: list[tuple[int, int]], known: set[str]) -> list[Origin]:
    origins: list[Origin] = []
    while len(origins) < len(lines):
        first = len(origins)
        start, end = lines[first]
        wrapped = lines[first : first + _MOST_WRAPPED_LINES] if known else []
        counts = [n for n, (_, stop) in enumerate(wrapped, 1) if _key(block.text[start:stop]) in known]
        if counts:
            origins += ["template"] * counts[-1]
        elif _is_trailer(block.text[start:end]):
            origins.append("trailer")
        elif _stands_alone(block.text, start, end) and is_only_disclosure(block.text[start:end]):
            origins.append("disclosure")
        else:
            origins.append("author")
    return origins


def _is_trailer(line: str) -> bool:
    key, colon, value = line.lower().partition(": ")
    if key == "fixes":  # git's own form: a commit, and its subject in brackets
        return value.lstrip("0123456789abcdef").startswith(' ("')
    return bool(colon) and " " not in key and key.endswith(_TRAILER_ENDINGS) and key not in _PLAIN_WORDS


def _stands_alone(text: str, start: int, end: int) -> bool:
    """A line in the middle of a wrapped sentence is not a statement of its own."""
    return (start == 0 or not text[start].islower()) and not text[end + 1 : end + 2].islower()


def has_disclosure(description: Document) -> bool:
    """Whether a description visibly says that AI helped. A template's words count only in a ticked box.

    A review bot's summary is not the author's admission. One with no closing marker may have swallowed a line that
    the author added, so what follows the last marker is read.
    """
    if has_agent_footer(description):
        return True
    last_marker = max((comment.span.start for comment in description.comments), default=0)
    previous = ""
    for block in description.blocks:
        ticked = block.bullet.ticked if block.bullet else None
        struck = any(mark.kind == "struck" and mark.start == 0 for mark in block.marks)
        if (
            block.kind == "code"
            or ticked is False
            or struck
            or (block.origin == "tool" and block.span.start < last_marker)
        ):
            continue
        counts = block.origin != "template" or ticked
        for start, end in block.lines() if block.origin in ("trailer", "disclosure") else sentences(block):
            sentence = block.text[start:end]
            if counts and (discloses_ai(sentence) or answers_yes(previous, sentence)):
                return True
            previous = sentence
    return False
