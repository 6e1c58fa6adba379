"""Which changes a sentence is about, where it is not about all of them."""

from prgate.core.regex import Regex
from prgate.features.triage.guide.model import Requirement
from prgate.features.triage.guide.statements import Statement
from prgate.features.triage.guide.topics import kinds_in, topics_in

_DETERMINER = r"(?:(?:an?|the|all|any|each|every|your) )*"
_NOUN = r"(?:changes?|pr|contributions?|patch(?:es)?)\b"
_MODIFIER = (
    r"(?:(?!(?:an?|the|all|any|each|every|your|of|in|on|to|for|with|that|you|we|and|per|pr|changes?) "
    r"|\d)[\w/-]+ )"
)
# "Schema changes must ...", "for UI changes", "discuss wire protocol changes"
_QUALIFIED = Regex(
    rf"^{_DETERMINER}(?P<subject>{_MODIFIER}{{1,3}}{_NOUN}) (?:must|should|needs?|requires?|ha(?:s|ve) to)\b"
    rf"|\b(?:for|of|making) {_DETERMINER}(?P<object>{_MODIFIER}{{1,2}}{_NOUN})"
    rf"|\bdiscuss {_DETERMINER}(?P<matter>{_MODIFIER}{{1,8}}{_NOUN})"
)
_NARROWS_NOTHING = Regex(
    r"\b(?:external|outside|community|incoming|future|proposed|planned|intended|submitted|submitting|opening|creating"
    r"|sending|reviewing|merging|merged|source|contributor|github|gitlab|single|individual|one|most|good|open|actual"
    r"|own|third-party) "
)
_CONDITION = Regex(
    r"(?:if|when) (?!you (?:open|submit|send|creat|contribut)|(?:open|submitt|send|creat|contribut)ing|we )[^,:]+"
)
_FOR = Regex(r"for [^,:]+")


def class_named(said: str) -> str:
    """Words such as "schema changes", which pick out some changes from the rest; "" if there are none."""
    phrases = (found["subject"] or found["object"] or found["matter"] for found in _QUALIFIED.finditer(said))
    return next((phrase for phrase in phrases if topics_in(_NARROWS_NOTHING.sub("", phrase))), "")


def scoped(requirement: Requirement, statement: Statement) -> Requirement:
    """The requirement, kept to the class that its sentence names, or to an "if" that opens the sentence or its list.

    A class that rules cannot recognise becomes a condition, so it is reported and never held against a PR.
    """
    condition = _CONDITION.match(statement.said) or _CONDITION.match(statement.lead_in)
    words = condition[0] if condition else class_named(statement.demand)
    # "For features, ..." names a class, and "for the changelog's sake, ..." does not.
    opening = _FOR.match(statement.said) or _FOR.match(statement.lead_in)
    topics = kinds_in(words or (opening[0] if opening else ""))
    return requirement._replace(topics=topics, condition="" if topics else words)
