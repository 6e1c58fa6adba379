"""Where AI helped, the author says so."""

from prgate.core.requirement import Requirement
from prgate.descriptions.reader import has_disclosure
from prgate.requirements.case import Case
from prgate.requirements.commits import signs_of_ai
from prgate.requirements.kind import NO_COMMITS, Breach, Held, Unknown, requirement_kind


@requirement_kind(
    "ai-disclosure",
    usage="""where a commit shows that AI helped, the description says so. Add "also-in": ["commit"] or ["label"]
      where the guide asks for the disclosure there, and not in the description.""",
    keys=("also_in",),
    place="",
    needs_commits=True,
    if_missed="off-guidelines",
)
def ai_disclosure(case: Case, record: Requirement) -> Held:
    """A commit shows that AI helped and the description does not say so, which policy requires.

    Nothing is guessed from style: only a trailer or a plain statement in a commit is a sign.
    """
    sign = next(signs_of_ai(case.commits or ()), "")
    if has_disclosure(case.description) or (sign and "commit" in record.also_in):
        return True
    if not sign:
        return NO_COMMITS if case.commits is None else False
    if "label" in record.also_in:
        return Unknown("it asks for a label, which an author often cannot set")
    fact = f"A commit shows that AI helped (`{sign}`), and the description does not say so."
    return Breach(fact, "Add a line to the description that says which AI tool you used, and for what.")
