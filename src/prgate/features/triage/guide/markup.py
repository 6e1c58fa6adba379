"""A guide's markup: other formats' headings and links, and tables of yes and no."""

from collections.abc import Iterable

from prgate.core.document import Block, Cell
from prgate.core.regex import Regex
from prgate.core.text import normalise
from prgate.english.lexicon.guides import GUIDES
from prgate.english.patterns import Pattern
from prgate.english.sentences import read_sentence

_UNDERLINE = Regex(r"([~^\"'+*#.])\1{3,} *")
_ASCIIDOC_HEADING = Regex(r"={1,6}(?= \S)")
# An AsciiDoc link, an address, an alert's tag, a leading "Note:", a trailer's colon, and quotation marks.
_MARKUP = Regex(r"https?://[^\s\[]+\[([^\]]*)\]|<?https?://\S*[\w/]>?_*|\[!\w+\] ?|^(?i:note:) |(?<=-by):\w?|[\"“”`]")
_YES = ("yes", "required", "always", "✅", "✔", "✓")
_NO = ("no", "never", "not required", "❌", "✗")
_COLUMNS = (
    (Pattern(GUIDES, "^ accepted|welcome|wanted", "Accepted?"), "are accepted", "are not accepted"),
    (Pattern(GUIDES, "^ NEED|open? a|an? THREAD|discuss", "Issue first?"), "need an issue first", "need no issue"),
)


def as_markdown(text: str) -> str:
    """reStructuredText's and AsciiDoc's headings in Markdown's spelling, line for line."""
    lines = normalise(text).split("\n")
    for at, line in enumerate(lines):
        if heading := _ASCIIDOC_HEADING.match(line):
            lines[at] = "#" * heading.end() + line[heading.end() :]
        elif _UNDERLINE.fullmatch(line):
            title = lines[at - 1].strip() if at else ""
            overline = lines[at + 2 : at + 3] == [line] and 0 < len(lines[at + 1].strip()) <= len(line)
            if overline or 0 < len(title) <= len(line.strip()):
                lines[at] = "" if overline else "----"
    return "\n".join(lines)


def without_markup(sentence: str) -> str:
    return _MARKUP.sub(lambda found: found[1] or "", sentence).strip()


def answers_in(blocks: Iterable[Block]) -> dict[Cell, list[str]]:
    """What a table says of the first cell of each row: "Yes" under "Accepted?" is "are accepted".

    An answer with a proviso, such as "Yes, if small", is left out.
    """
    cells = {block.cell: block.text.lower().strip(" .\ufe0f") for block in blocks if block.cell}
    found: dict[Cell, list[str]] = {}
    for cell, answer in cells.items():
        if cell.row and cell.column and answer in _YES + _NO:
            header = read_sentence(cells.get(cell._replace(row=0), "")[:100]).tokens
            said = [yes if answer in _YES else no for column, yes, no in _COLUMNS if column.search(header)]
            found.setdefault(cell._replace(column=0), []).extend(said)
    return found
