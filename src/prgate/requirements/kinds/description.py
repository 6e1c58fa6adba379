"""A description in the author's own words."""

from prgate.core.requirement import Requirement
from prgate.requirements.case import Case
from prgate.requirements.kind import Breach, Held, requirement_kind

UNDESCRIBED = Breach(
    "The description does not say what changes or why.",
    "A sentence or two in your own words will do: what problem this solves, and how.",
)


@requirement_kind(
    "description",
    usage="the description says, in the author's own words, what changes or why.",
    place="",
    needs_commits=False,
    if_missed="off-guidelines",
)
def description(case: Case, record: Requirement) -> Held:
    """The author's own words do not say what changes or why, and policy requires that.

    The template's text, boxes, links and notes on testing do not count.
    """
    return case.is_described or UNDESCRIBED
