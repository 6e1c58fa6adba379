"""Which changes a demand is about, where it is not about all of them."""

from collections.abc import Iterator

from prgate.english.lexicon.guides import GUIDES
from prgate.english.patterns import Pattern
from prgate.english.tokens import Tokens, key_at
from prgate.english.verbs import form_of
from prgate.features.triage.guide.classes import kinds_in, words_of
from prgate.features.triage.guide.model import Provision
from prgate.features.triage.guide.remarks import Demand, GuideRemark, has
from prgate.requirements.change_types import ChangeClass

_QUALIFIED = Pattern(GUIDES, "!NARROWS_NOTHING _ WORK !PART", "schema changes")
_CHANGES_TO = Pattern(GUIDES, "change|changes to|affecting|touching DETERMINER? !NARROWS_NOTHING _", "changes to X")
_NAMED_EARLIER = Pattern(GUIDES, "these|those|such a|an? WORK", "Discuss these changes")
_FOR = Pattern(GUIDES, "for !example what:.. PREPOSITION|SIGN|FINITE|WHICH", "For new features, add a test.")


def provision_of(kind: str, remark: GuideRemark, demand: Demand) -> Provision:
    """What is demanded, kept to the kinds of change that its subject, its condition or a "for" names.

    A class that rules cannot recognise becomes a condition, so it is reported and never held against a PR.
    """
    main = demand.clause.host if demand.clause.host and demand.clause.role != "main" else demand.clause
    places = [*_conditions(remark, demand), main.subject, *(one.part("what") for one in _FOR.finditer(remark.tokens))]
    classes = next(filter(None, map(_kinds, places)), ())
    condition = "" if classes else unseen_condition(remark, demand)
    return Provision(kind, remark.citation, demand.firm, classes, condition=condition)


def _conditions(remark: GuideRemark, demand: Demand) -> Iterator[Tokens]:
    """Each "if" or "when" on a demand or on its list. One that holds the demand itself sets no bounds."""
    for sentence in (remark.sentence, remark.lead_in):
        for clause in sentence.clauses:
            if clause.role == "condition" and demand.token not in clause.tokens:
                yield clause.tokens
    if key_at(remark.lead_in.tokens, 0) == "for":
        yield remark.lead_in.tokens


def unseen_condition(remark: GuideRemark, demand: Demand) -> str:
    """The words that keep a demand to some changes, where rules cannot tell which; "" if there are none."""
    for condition in _conditions(remark, demand):
        if sets_bounds(condition):
            return f"if {words_of(condition)}"
    named = (found.tokens for found in _QUALIFIED.finditer(remark.tokens) if _is_modifier(found.tokens[0].key))
    if earlier := _NAMED_EARLIER.search(remark.tokens):
        return words_of(earlier.tokens)
    changes_to = _CHANGES_TO.search(remark.tokens)
    return words_of(next(named, changes_to.tokens if changes_to else ()))


def sets_bounds(condition: Tokens) -> bool:
    """False for a condition that every contribution meets, such as "when you send a pull request"."""
    return has("there", condition) or any(token.key not in GUIDES["NARROWS_NOTHING"] for token in condition)


def _is_modifier(key: str) -> bool:
    """As "schema" is in "schema changes", and "keep" is not in "keep changes small"."""
    return key[0].isalpha() and not form_of(key) and key not in GUIDES["SIGN_OFF"] and key not in GUIDES["IF"]


def _kinds(words: Tokens) -> tuple[ChangeClass, ...]:
    """None where the words also take in any change, as "fixes and other changes" does."""
    return () if has("THE_REST", words) else tuple(one for one in kinds_in(words) if one.kind != "tests")
