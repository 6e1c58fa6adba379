"""AI: disclose it, do not use it, or do not list it as an author."""

from collections.abc import Iterator

from prgate.english.lexicon.guides import GUIDES
from prgate.english.patterns import Pattern
from prgate.english.tokens import Token, key_at
from prgate.features.triage.guide.model import Provision
from prgate.features.triage.guide.remarks import GuideRemark, has
from prgate.features.triage.guide.scope import sets_bounds
from prgate.features.triage.steps.record import step

_DISCLOSED = Pattern(GUIDES, "it:DISCLOSE", "Disclose any AI use")
_MENTIONED = (
    Pattern(GUIDES, "it:MENTION it|this|that|so|them|any|your|WHICH|if|in", "Mention it in the PR"),
    Pattern(GUIDES, "it:MENTION the tool(s)|use|model|pr|AI", "Name the tool"),
    Pattern(GUIDES, "BRING a|an _? it:note|statement", "Add a short note"),
    Pattern(GUIDES, "be _? it:MENTION", "It must be labelled"),
    Pattern(GUIDES, "use+|BRING .. it:assisted-by|generated-by", "Add an Assisted-by trailer"),
)
_UNDISCLOSED = Pattern(GUIDES, "undisclosed|unlabeled|unlabelled", "Undisclosed AI use is banned")
# AI must be what makes the change. "Never send secrets to AI tools" forbids something else.
_MAKES_IT = (
    Pattern(GUIDES, "it:AI _? _? MADE|WORK|code|content|output", "AI-generated code"),
    Pattern(GUIDES, "by|with|use+|submit+|of|from|no|without _? _? it:AI", "written with an LLM"),
    Pattern(GUIDES, "^ _? it:AI tools|use? FINITE", "Generative AI is banned"),
)
_BY_LABEL = Pattern(GUIDES, "unlabeled|unlabelled|label(s) !it|them|the|your", "Add the AI label")
_NO_AI = Pattern(GUIDES, "HAVE .. no-ai|no-llm policy", "We have a no-AI policy")
_BY_HUMANS = Pattern(GUIDES, "MADE by a? it:human(s)", "Code must be written by a human")
_HUMAN_MADE = Pattern(GUIDES, "it:human MADE code|WORK", "We only take human-written code")
_QUALIFIED = Pattern(GUIDES, "without|for !AI|WITHOUT_ADO|discussion|this|any|code|WORK|generative", "without tests")


def _keys(found: Provision) -> dict[str, object]:
    return {"also_in": found.terms}


@step("ai-disclosure", kind="ai-disclosure", rank=60, meaning="Disclosure of AI use", keys=_keys)
def ai_disclosure(name: str, remark: GuideRemark) -> Iterator[Provision]:
    """Where a commit shows that AI helped, the description says so.

    Asks:     You must disclose any use of AI.
    Asks:     If an LLM wrote part of your change, mention it in the description.
    Does not: We appreciate it when you disclose AI use.
    """
    is_named = has("AI", remark.tokens)
    if not is_named and not has("AI", (*remark.setting, *remark.before.tokens)):
        return
    demand = remark.demand(_DISCLOSED, *_MENTIONED)
    hidden = _UNDISCLOSED.search(remark.tokens)
    is_enforced = hidden and is_named and remark.force_on(hidden.tokens[0]) == "forbidden"
    if not (demand or is_enforced) or (demand and has("vulnerability(s)", demand.clause.tokens)):
        return
    # Under a heading about AI, a sentence that names neither AI nor the PR may be about something else.
    if is_named or has("WORK|description|DISCLOSE", remark.tokens):
        yield Provision(name, remark.citation, not demand or demand.firm, terms=_other_places(remark))


def _other_places(remark: GuideRemark) -> tuple[str, ...]:
    """Where a disclosure may stand besides the description: in a "commit" or a "label"."""
    said = ((sentence, token) for sentence in (remark.sentence, remark.after) for token in sentence.tokens)
    forces = [sentence.force_on(token) for sentence, token in said if token.key in GUIDES["TRAILER"]]
    is_offered = not {"denied", "forbidden"} & set(forces) and (bool(forces) or has("TRAILER", remark.tokens))
    needs_both = has("description", remark.tokens) and not has("or", remark.tokens)
    return ("commit",) * (is_offered and not needs_both) + ("label",) * bool(_BY_LABEL.search(remark.tokens))


@step("ai-ban", kind="no-ai", rank=70, meaning="No AI-written changes")
def ai_ban(name: str, remark: GuideRemark) -> Iterator[Provision]:
    """Neither a commit nor the description shows that AI helped.

    Asks:     AI-generated contributions are not accepted.
    Asks:     Do not use LLMs to write code for this project.
    Does not: We do not accept AI-generated code that you have not reviewed.
    Does not: Never send secrets to AI tools.
    """
    tokens = remark.tokens
    if not has("AI|human(s)|no-ai|no-llm", tokens) or has("CO_AUTHOR", tokens):
        return
    banned = next((token for token in remark.find(*_MAKES_IT) if _is_ruled_out(remark, token)), None)
    by_humans, policy = remark.demand(_BY_HUMANS, _HUMAN_MADE), _NO_AI.search(tokens)
    if not banned and policy and remark.force_on(policy.tokens[0]) == "asserted":
        banned = policy.tokens[0]
    token = banned or (by_humans.token if by_humans and by_humans.firm else None)
    if token and not _is_narrowed(remark, token):
        degree = next((f"{one.key} by AI" for one in tokens if one.key in GUIDES["BY_DEGREE"]), "")
        yield Provision(name, remark.citation, condition=degree)


@step("ai-co-author", kind="no-ai-coauthor", rank=80, meaning="No AI tool as co-author")
def ai_co_author(name: str, remark: GuideRemark) -> Iterator[Provision]:
    """No commit lists an AI tool as co-author.

    Asks:     Never list an AI tool as a co-author.
    Does not: Credit AI tools with a Co-authored-by trailer.
    """
    listed = [token for token in remark.tokens if token.key in GUIDES["CO_AUTHOR"]]
    if listed and has("AI", (*remark.tokens, *remark.setting)):
        demands = filter(None, map(remark.demand_on, listed))
        if any(_is_ruled_out(remark, one) for one in listed) or any(one.clause.action == "remove" for one in demands):
            yield Provision(name, remark.citation)


def _is_ruled_out(remark: GuideRemark, token: Token) -> bool:
    """Forbidden, or named in a bare notice such as "No AI-generated code"."""
    clause, force = remark.sentence.clause_of(token), remark.force_on(token)
    is_notice = clause and key_at(remark.tokens, 0) == "no" and not has("FINITE", remark.tokens)
    return force == "forbidden" or bool(is_notice and force == "denied")


def _is_narrowed(remark: GuideRemark, token: Token) -> bool:
    """A ban on careless use, or on something other than the change, is no ban on AI."""
    own = remark.sentence.clause_of(token)
    main = own.host if own and own.host and own.role != "main" else own
    for clause in remark.sentence.clauses:
        if clause != main and (clause.host != main or clause.role in ("main", "reason", "aside")):
            continue
        is_on_code = has("code|WORK", clause.tokens) and has("or|and", clause.tokens)
        # In "AI code you never read", a narrowing clause follows with no "that".
        is_cut_short = clause == own and has("you", clause.tokens[clause.tokens.index(token) :])
        if is_cut_short or has("CARELESS", clause.tokens) or _QUALIFIED.search(clause.tokens):
            return True
        if has("NOT_THE_CHANGE", clause.tokens) and not is_on_code:
            return True
        narrows = clause.role in ("condition", "relative") and clause.link != "whether" and sets_bounds(clause.tokens)
        if narrows and (clause.is_negated or clause.link == "unless" or not has("AI", clause.tokens)):
            return True
    return False
