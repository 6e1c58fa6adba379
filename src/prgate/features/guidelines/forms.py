"""Text that gives a shape and no rule: a form to fill in, or a field's entry in a reference."""

from collections.abc import Iterable

from prgate.core.document import Block
from prgate.core.regex import Regex
from prgate.english.sentences import read_sentence
from prgate.features.guidelines.passages import Passage, any_in, pattern

_LONGEST_TITLE = 100
_BARE_FIELD = Regex(r"[a-z]++(?:_|[A-Z])\w*+ ?[(:–—-]")
_BLANK = Regex(r"<[a-z][a-z ]{3,40}>|\[[A-Za-z][\w ]{1,40}\](?![(\[])|\{\{?[a-z][\w ]{0,40}\}|: (?:\.\.\.|…)$")
_TAG = Regex(r" ?<[a-z ]{4,41}>")
_ANNOUNCES = (
    pattern("FORM :|.? $", "Table format:"),
    pattern("FORM for|of|to ... : $", "A template for each record:"),
    pattern("like|as this|so|follows : $", "Lay it out like this:"),
)
_HANDS_OVER = (
    pattern("this|these|following WORD? FORM|headings|sections|columns", "Use these headings in each record."),
    pattern("FORM|headings|table below", "Copy the outline below."),
    pattern("fill in|out", "Fill in the table."),
)
_TITLE = pattern("^ WORD* FORM :? $", "Proposal template")


def in_forms(passages: Iterable[Passage], source: str) -> set[Passage]:
    """Those with a blank to fill in, and all from the announcement of a form to the end of its section."""
    found: set[Passage] = set()
    level: int | None = None
    for passage in passages:
        block = passage.block
        if block.kind == "heading" and level is not None and block.level <= level:
            level = None
        # Markdown reads `<reason>` as a tag, which at the end of a block lies outside its span.
        tag = _TAG.match(source, block.span.end)
        if _BLANK.search(source[block.span.start : tag.end() if tag else block.span.end]):
            found.add(passage)
        if level is not None:
            found.add(passage)
        elif block.kind == "heading" and _TITLE.match(read_sentence(block.text[:_LONGEST_TITLE]).tokens):
            level = block.level
        elif block.kind == "paragraph" and not block.bullet and _announces_a_form(passage):
            level = passage.headings[-1].level if passage.headings else 1
    return found


def _announces_a_form(passage: Passage) -> bool:
    is_label = passage.block.text.endswith(":") and any_in(_ANNOUNCES, passage.tokens)
    return is_label or any(any_in(_HANDS_OVER, sentence.tokens) for sentence in passage.sentences)


def field_entries(passages: Iterable[Passage]) -> set[Passage]:
    """Each entry for a field, with the rest of its row in a table."""
    found, is_in_row = set(), False
    for passage in passages:
        cell = passage.block.cell
        is_in_row = is_in_row if cell and cell.column else is_field_entry(passage.block)
        if is_in_row:
            found.add(passage)
    return found


def is_field_entry(block: Block) -> bool:
    """Whether it opens with one name as code and then a colon, a dash or a bracket, or is a cell with just the name."""
    if block.bullet and _BARE_FIELD.match(block.text):
        return True
    name = next((mark for mark in block.marks if mark.kind == "code" and mark.start == 0), None)
    if not name or " " in block.text[: name.end]:
        return False
    rest = block.text[name.end :].lstrip()
    return rest[:1] in tuple("(:-–—") if rest else block.cell is not None
