"""Tables of yes and no, such as "Bug fixes | Yes" under "Accepted?", as the sentences that they stand for."""

from collections.abc import Iterable

from prgate.core.document import Block, Cell
from prgate.core.regex import Regex

_YES = ("yes", "required", "always", "✅", "✔", "✓")
_NO = ("no", "never", "not required", "❌", "✗")
_QUESTIONS = (
    (Regex(r"(?:accepted|welcome|wanted|in scope)\??"), "are accepted", "are not accepted"),
    (
        Regex(r"(?:(?:needs?|requires?|open) (?:an? )?)?(?:issue|discuss(?:ion)?)(?: first| required| needed)?\??"),
        "need an issue first",
        "need no issue",
    ),
)


def answers_in(blocks: Iterable[Block]) -> dict[Cell, list[str]]:
    """What is said of the first cell of each row. An answer with a proviso, such as "Yes, if small", is left out."""
    cells = {block.cell: block.text.lower().strip(" .\ufe0f") for block in blocks if block.cell}
    found: dict[Cell, list[str]] = {}
    for cell, answer in cells.items():
        if cell.row and cell.column and answer in _YES + _NO:
            header = cells.get(cell._replace(row=0), "")
            said = [yes if answer in _YES else no for question, yes, no in _QUESTIONS if question.fullmatch(header)]
            found.setdefault(cell._replace(column=0), []).extend(said)
    return found
