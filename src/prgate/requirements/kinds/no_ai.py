"""No AI-written changes."""

from prgate.core.requirement import Requirement
from prgate.descriptions.reader import has_disclosure
from prgate.requirements.case import Case
from prgate.requirements.commits import signs_of_ai
from prgate.requirements.kind import NO_COMMITS, Breach, Held, requirement_kind


@requirement_kind(
    "no-ai",
    usage="""neither a commit nor the description shows that AI helped. Use it only for a ban on all such changes. A ban
      on unreviewed, wholly generated or careless ones is not this, since it would refuse an honest disclosure.""",
    place="",
    needs_commits=True,
    if_missed="refused",
    for_agent="This project does not take AI-written changes. Change nothing, and do not hide the use of AI; "
    "tell me to read the guide's rule.",
)
def no_ai(case: Case, record: Requirement) -> Held:
    """A commit or the description shows that AI helped, and policy takes no such change.

    Nothing is guessed from style.
    """
    sign = next(signs_of_ai(case.commits or ()), "")
    if not sign and not has_disclosure(case.description):
        return NO_COMMITS if case.commits is None else False
    return Breach(
        f"A commit shows that AI helped (`{sign}`)." if sign else "The description says that AI helped.",
        "This project does not take AI-written changes. "
        "Describe the problem in an issue, or write the change yourself.",
    )
