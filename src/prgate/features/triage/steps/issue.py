"""An issue or a discussion before the pull request, and the changes that need none."""

from collections.abc import Iterator

from prgate.english.lexicon.guides import GUIDES
from prgate.english.patterns import Pattern
from prgate.english.tokens import Tokens, keys_of
from prgate.features.triage.guide.classes import classes_in, kinds_in, words_of
from prgate.features.triage.guide.model import Provision
from prgate.features.triage.guide.remarks import Demand, GuideRemark, has, words
from prgate.features.triage.guide.scope import unseen_condition
from prgate.features.triage.steps.record import step
from prgate.requirements.change_types import ChangeClass

_OPENED = Pattern(GUIDES, "OPEN _? !PREPOSITION _? !PREPOSITION _? it:THREAD !OF_A_THREAD", "Open an issue first")
_RAISED = Pattern(GUIDES, "OPEN .. in|as _? it:THREAD !OF_A_THREAD", "Raise your idea in an issue first")
_TALKED = Pattern(GUIDES, "it:TALK", "Talk to us first")
_APPROVED = Pattern(GUIDES, "FEATURE ... it:AGREEMENT", "Features need approval first")
_BEFOREHAND = Pattern(GUIDES, "!good|your _? BEFOREHAND !issue|issues", "Ask us first")
_TIED = Pattern(
    GUIDES, "TIE PREPOSITION? a|an|prior|some !single .. it:THREAD !OF_A_THREAD|with", "must link to an open issue"
)
_TIED_TO_ITS = Pattern(GUIDES, "always|must|each|every .. it:TIE to? the THREAD !OF_A_THREAD", "Always link the issue")
_OUTRIGHT = (
    Pattern(GUIDES, "be ADVERB? it:AGREED", "Features must be discussed"),
    Pattern(
        GUIDES, "WORK|FEATURE ... WITHOUT|no|not|unless !further .. it:THREAD|TALK !OF_A_THREAD", "PRs without an issue"
    ),
    Pattern(GUIDES, "it:THREAD _? BE|MUST? required|mandatory|exist|exists|precede|come", "An issue is required"),
    Pattern(GUIDES, "it:AGREEMENT .. in|on .. THREAD", "They need our agreement in an issue"),
    Pattern(GUIDES, "there MUST? be|is a|an _? it:THREAD", "There must be an issue"),
    Pattern(GUIDES, "only TAKE .. for|with|if|when ... it:THREAD", "We only take PRs for approved issues"),
)
_UNTIL = Pattern(GUIDES, "it:SEND|LEAD ... until|before ... THREAD|AGREED|AGREEMENT", "Do not start until it is agreed")
_OF_A_REPORT = Pattern(
    GUIDES, "before you? ADVERB? OPEN|REPORT DETERMINER _? THREAD|bug|report|idea !fix", "before you file a bug"
)
_OF_A_REVIEW = Pattern(GUIDES, "before merging|merge", "before merging")
_NEW_THING = Pattern(GUIDES, "new|adding a|an? !THREAD|WORK|FILLER|one|branch|contributor(s) _", "new integrations")
_ALTERING = Pattern(GUIDES, "before you? ALTER !any|code the? !code _ _?", "before you change the file format")
_WHATEVER_SIZE = Pattern(GUIDES, "however|how|even SMALL _?", "however small")
_FIXES_AS_VERB = Pattern(GUIDES, "it|pr|change fixes", "the issue that it fixes")
_LISTS = Pattern(GUIDES, "these|following|for ... : $", "These need an issue:")


def _keys(found: Provision) -> dict[str, object]:
    return {"tickets": "tickets" in found.terms}


@step("issue", kind="issue", rank=10, meaning="An issue or discussion first", keys=_keys)
def issue(name: str, remark: GuideRemark) -> Iterator[Provision]:
    """An issue or a discussion is linked.

    Asks:     Open an issue before you send a pull request.
    Asks:     Every pull request must link to an issue.
    Asks:     New features must be discussed first.
    Does not: Please don't open an issue first, just send the pull request.
    Does not: Search for an existing issue before you open a new one.
    """
    lead_in = remark._replace(sentence=remark.lead_in, opens_item=False)
    if (demand := _demand(remark)) and not _LISTS.search(remark.tokens):
        rule, exempt = _without_exception(remark, demand)
        classes = _covered(rule) or _covered_by_setting(remark)
        if not classes and has("THE_REST", rule):
            classes = (ChangeClass("non-trivial changes", size="non-trivial"),)
        condition = "" if classes or exempt else _condition(remark, demand)
        yield Provision(name, remark.citation, demand.firm, classes, exempt, condition)
    elif remark.opens_item and _LISTS.search(lead_in.tokens) and (classes := classes_in(remark.tokens)):
        demand = _demand(lead_in)
        yield from [Provision(name, remark.citation, demand.firm, classes)] if demand else ()


def needing_no_issue(remark: GuideRemark) -> tuple[ChangeClass, ...]:
    """The changes that a sentence such as "Typo fixes can go straight to a PR" sets free."""
    if not has("SMALL|FIX|TYPO|DOCS", remark.tokens):
        return ()
    if demand := _demand(remark):
        free = _without_exception(remark, demand)[1]
    else:
        threads = (token for token in remark.tokens if token.key in words("THREAD|TALK|one|this"))
        is_waived = any(remark.force_on(token) == "waived" for token in threads)
        is_elided = keys_of(remark.tokens[-3:-1]) == ["do", "not"] and has("THREAD|TALK", remark.before.tokens)
        is_direct = has("STRAIGHT", remark.tokens) and has("pr|exempt|exception|skip|SEND", remark.tokens)
        free = kinds_in(remark.tokens) if is_waived or is_elided or is_direct else ()
    return tuple(one for one in free if one.size == "small" or one.kind in ("fix", "typo", "docs"))


def _demand(remark: GuideRemark) -> Demand | None:
    if not has("THREAD|TALK|AGREED|AGREEMENT", remark.tokens):
        return None
    found = remark.demand(*_OUTRIGHT) or _as_first_step(remark) or _as_link(remark)
    return None if not found or _is_of_something_else(remark, found) else found


def _as_first_step(remark: GuideRemark) -> Demand | None:
    tokens = remark.tokens
    for token in remark.find(_UNTIL):
        if remark.force_on(token) == "forbidden" and (clause := remark.sentence.clause_of(token)):
            return Demand(token, clause, firm=True)
    # "For a new feature, open an issue to discuss it" needs no "first".
    is_to_agree = all(has(names, tokens) for names in ("FEATURE|LARGE", "THREAD", "TALK|agree"))
    is_first = (
        remark.precedes_pr or _BEFOREHAND.search(tokens) or (is_to_agree and not has("request(s)|idea(s)", tokens))
    )
    return remark.demand(_OPENED, _RAISED, _TALKED, _APPROVED) if is_first else None


def _as_link(remark: GuideRemark) -> Demand | None:
    found = remark.demand(_TIED, _TIED_TO_ITS, by_custom=has("each|every|all|LEAD|go+", remark.tokens))
    # "Questions: start a discussion" is an invitation.
    invites = found and found.clause.is_order and found.clause.action in GUIDES["LEAD"]
    return found if has("pr" if invites else "WORK|FEATURE|FIX|NEW|LARGE|body|description|you", remark.tokens) else None


def _is_of_something_else(remark: GuideRemark, demand: Demand) -> bool:
    """A step in searching, in reporting a fault or in review, which is no step before a pull request."""
    clause, tokens = demand.clause, remark.tokens
    if has("SEARCH", clause.tokens[:3]) or has("SECURITY", (*clause.tokens, *clause.condition)):
        return True
    is_report = _OF_A_REPORT.search(tokens) or (has("COME_ACROSS", clause.condition) and not has("WORK|fix", tokens))
    return bool(is_report or (_OF_A_REVIEW.search(tokens) and has("AGREEMENT", clause.tokens)))


def _without_exception(remark: GuideRemark, demand: Demand) -> tuple[Tokens, tuple[ChangeClass, ...]]:
    """The rule, and what it excepts. An exception that follows the rule runs to the end, and any other to a comma."""
    idle = {
        one for shape in (_WHATEVER_SIZE, _FIXES_AS_VERB) for at in shape.finditer(remark.tokens) for one in at.tokens
    }
    idle.update(token for clause in remark.sentence.clauses if clause.role == "reason" for token in clause.tokens)
    tokens = [token for token in remark.tokens if token not in idle]
    start = GUIDES["EXCEPT"].find(tokens)
    if start is None:
        return tokens, ()
    comma = words("COMMA|NEED|MUST").find(tokens[start:]) if tokens[start].start < demand.token.start else None
    end = start + comma if comma else len(tokens)
    return tokens[:start] + tokens[end:], kinds_in(tokens[start:end])


def _covered(tokens: Tokens) -> tuple[ChangeClass, ...]:
    things = _NEW_THING.finditer(tokens)
    new = next((one for one in things if not tokens[one.end :] or has("FILLER|NEED", tokens[one.end :][:1])), None)
    return tuple(one for one in kinds_in(tokens) if one.kind != "tests") or (classes_in(new.tokens) if new else ())


def _covered_by_setting(remark: GuideRemark) -> tuple[ChangeClass, ...]:
    """The changes named by a question or a half sentence just before, else by the list's lead-in or the heading."""
    question = remark.before.tokens if "?" in remark.before.keys or remark.text[0].islower() else ()
    return _covered(question) or _covered(remark.lead_in.tokens) or _covered(remark.heading.tokens)


def _condition(remark: GuideRemark, demand: Demand) -> str:
    """Besides an "if": a purpose that opens the sentence, a clause on the changes, or a part that is being altered."""
    for clause in remark.sentence.clauses:
        narrows = clause.role == "relative" or (
            clause.role == "purpose" and clause.tokens[0].start < demand.token.start
        )
        is_about_rule = demand.token in clause.tokens or has("THREAD|TIE|SEND|fixes|avoid|save", clause.tokens)
        if narrows and not is_about_rule and not has("you|we", clause.subject):
            return words_of(clause.tokens)
    if altering := _ALTERING.search(remark.tokens):
        return words_of(altering.tokens)
    if has("ALTER", remark.heading.tokens[:1]) and remark.heading.tokens[1:]:
        return words_of(remark.heading.tokens)
    points_back = has("POINTS_BACK", remark.tokens[:1]) and not has("to", demand.clause.helpers)
    return words_of(remark.tokens[:3]) if points_back else unseen_condition(remark, demand)
