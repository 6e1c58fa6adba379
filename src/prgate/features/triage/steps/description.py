"""A description in the author's own words."""

from collections.abc import Iterator

from prgate.english.lexicon.guides import GUIDES
from prgate.english.patterns import Pattern
from prgate.features.triage.guide.model import Provision
from prgate.features.triage.guide.remarks import Demand, GuideRemark, has
from prgate.features.triage.guide.scope import provision_of
from prgate.features.triage.steps.record import step

_GIVEN = Pattern(GUIDES, "BRING|WITHOUT|with|no in? DETERMINER? !PREPOSITION _? _? it:DESCRIPTION", "Add a summary")
_ALSO_GIVEN = Pattern(GUIDES, "BRING|with a|an .. and a|an? _? it:DESCRIPTION", "It needs a title and a description")
_NEEDED = Pattern(
    GUIDES, "^ DETERMINER? pr? it:description is required|mandatory|complete", "A description is required"
)
_TELLS = Pattern(GUIDES, "DESCRIPTION MUST|NEED|HAVE? to? _? it:cover|EXPLAIN", "The description must explain it")
_EXPLAINED = Pattern(GUIDES, "it:EXPLAIN .. what|why|change|changes|problem|motivation", "Explain why it is needed")
_EMPTY = (
    Pattern(GUIDES, "it:EMPTY pr? DESCRIPTION|body", "an empty description"),
    Pattern(GUIDES, "DESCRIPTION|body .. it:EMPTY", "Never leave the description empty"),
)
_YOUR_CHANGE = Pattern(GUIDES, "your|the change|changes|description", "what your change does")
_ELSEWHERE = Pattern(GUIDES, "in|to DETERMINER _? OTHER_TEXT", "in the issue")


@step("description", kind="description", rank=90, meaning="A description")
def description(name: str, remark: GuideRemark) -> Iterator[Provision]:
    """The author says what changes or why.

    Asks:     Every pull request must have a description.
    Asks:     Explain why the change is needed in the pull request.
    Does not: Bug reports must include a description of the problem.
    """
    tokens = remark.tokens
    if not has("DESCRIPTION|EXPLAIN|body", tokens) or _ELSEWHERE.search(tokens) or has("AI", tokens):
        return
    if not has("pr", tokens) and has("OTHER_TEXT", remark.heading.tokens) and not has("pr", remark.heading.tokens):
        return
    demand = _ban_on_empty(remark) or remark.demand(_NEEDED)
    if not demand and has("pr", (*tokens, *remark.setting)):
        demand = remark.demand(_GIVEN, _ALSO_GIVEN, _TELLS)
    if not demand and (has("pr", (*tokens, *remark.setting)) or _YOUR_CHANGE.search(tokens)):
        demand = remark.demand(_EXPLAINED, _TELLS)
        if demand and demand.token != demand.clause.verb:
            return  # "an issue describing your change"
    if demand and not has("OTHER_TEXT", demand.clause.subject):
        yield provision_of(name, remark, demand)


def _ban_on_empty(remark: GuideRemark) -> Demand | None:
    for token in remark.find(*_EMPTY):
        if remark.force_on(token) == "forbidden" and (clause := remark.sentence.clause_of(token)):
            return Demand(token, clause, firm=True)
    return None
