"""Descriptions that pass over the repository's template."""

from collections.abc import Iterator

from prgate.core.pull_request import PullRequest
from prgate.core.rule import BLOCK, OFF, Hit, Options, rule
from prgate.features.check.rules.description.emptiness import is_empty

_FEWEST_SECTIONS = 2


@rule("template-ignored", standard=OFF, strict=BLOCK)
def template_ignored(pr: PullRequest, options: Options) -> Iterator[Hit]:
    """The template has two or more sections that are not optional, and the description lacks half or more of them.

    A template holds the questions that the maintainers want answered. A description that is passed on the command line
    never shows them to its author. A section is optional if its heading or its hint says so, or says to delete it.

    Template:
        ## Reason

        ## Risk

    Bad:
        Ferry bookings close 20 minutes before departure.

    Good:
        ## Reason

        Passengers were turned away from half-empty boats.

        ## Risk

        Late bookings leave less time to load cars.
    """
    if pr.template is None or len(pr.template.sections) < _FEWEST_SECTIONS or is_empty(pr):
        return
    from prgate.descriptions.template_sections import lacking_sections, required_sections

    required = required_sections(pr.template)
    lacking = lacking_sections(required, pr.description)
    if len(required) >= _FEWEST_SECTIONS and 2 * len(lacking) >= len(required):
        headings = ", ".join(f'"{"#" * section.heading.level} {section.heading.text}"' for section in lacking)
        message = f"the description lacks {len(lacking)} of the template's {len(required)} sections"
        yield Hit(None, message, f"follow the repository's pull request template: add and fill in {headings}")
