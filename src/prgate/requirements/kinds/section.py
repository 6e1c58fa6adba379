"""Headings that a description must have, and fill in."""

from prgate.core.document import Block
from prgate.core.regex import Regex
from prgate.core.requirement import Requirement
from prgate.requirements.case import Case
from prgate.requirements.kind import Breach, Held, requirement_kind

_WORD = Regex(r"[^\W_]+")
_ON_AI = Regex(r"(?i)\b(?:(?:gen)?ai|llms?|agents?|tool\w*|assist\w*|disclos\w*|generat\w*|author\w*)\b")
_PUT_OFF = ("", "todo", "tbd", "wip")


@requirement_kind(
    "section",
    usage="""the description has each of "headings", with content under it. Use it only for headings that the guide
      itself gives for the description. Where it sends the author to a template, record none of that template's
      sections: another rule holds the description to the template, whose headings you do not see.""",
    keys=("headings",),
    needs=("headings",),
    place="",
    needs_commits=False,
    if_missed="off-guidelines",
)
def section(case: Case, record: Requirement) -> Held:
    """A section that policy requires is missing from the description, or has nothing of the author's under it.

    A heading counts at any level and in any letter case, with or without emoji and punctuation. A comment, the
    template's own text, a box that is not ticked and a bare TODO are no content. Nor is an AI disclosure, unless the
    heading asks for one.
    """
    sections = case.description.sections
    present = {_key(one.heading.text) for one in sections}
    filled = {
        _key(one.heading.text) for one in sections if any(_is_content(block, one.heading.text) for block in one.blocks)
    }
    missing = [heading for heading in record.headings if _key(heading) not in present]
    empty = [heading for heading in record.headings if _key(heading) in present - filled]
    facts = [f"has no section {_named(missing, 'or')}"] * bool(missing)
    facts += [f"has nothing of its own under {_named(empty, 'or')}"] * bool(empty)
    fixes = [f"add {_named(missing, 'and', '## ')} with your answer underneath"] * bool(missing)
    fixes += [f"write your answer under {_named(empty, 'and')}"] * bool(empty)
    return not facts or Breach(
        f"The description {', and '.join(facts)}.", f"Edit the description: {', and '.join(fixes)}."
    )


def _key(heading: str) -> str:
    return " ".join(_WORD.findall(heading.casefold())) or heading.strip("# ")


def _is_content(block: Block, heading: str) -> bool:
    if block.bullet and block.bullet.ticked is not None:
        return block.bullet.ticked
    is_header = block.kind == "heading" or (block.cell is not None and block.cell.row == 0)
    # A disclosure ends many descriptions, whatever their last section is about.
    is_own = block.origin in ("author", "quote") or (block.origin == "disclosure" and bool(_ON_AI.search(heading)))
    return not is_header and is_own and block.text.strip(" .…-").lower() not in _PUT_OFF


def _named(headings: list[str], joiner: str, marker: str = "") -> str:
    return f" {joiner} ".join(f"`{marker}{heading.lstrip('# ')}`" for heading in headings)
