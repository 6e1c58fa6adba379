"""Reasons that give no reason."""

import re
from collections.abc import Iterator

from prgate.changes.kinds import words
from prgate.core.regex import Regex
from prgate.core.rule import WARN, Hit, Options, rule
from prgate.features.guidelines.library import InstructionFile
from prgate.features.guidelines.passages import IMPERATIVE

_REASON = Regex(
    r"\b(?:because|since|as(?= (?:it|this|that)\b)|(?:why|reason|rationale):) "
    rf"([^.;:!?()—]{{1,100}}?)(?=[.;!?()—]|, (?:and|so|then) |, (?={IMPERATIVE} )|$)",
    re.I,
)
_NO_REASON = Regex(r"\bfor (?:obvious|good|various) reasons(?=[.,;)]|$)|\bjust because(?=[.!)]|$)", re.I)
_WORD = Regex(r"[a-z]+|\0+|\d+")
_WEIGHS = words("important matters matter essential critical crucial vital importance valuable")
_RATES = _WEIGHS | words(
    "necessary required needed mandatory best good better right correct proper rule rules policy convention standard "
    "should must said say says way how sense have expected recommended encouraged"
)
_EMPTY = words(
    "it its s this that these those they re is are be a an the our we you i do does doing did so to very really "
    "extremely quite highly just simply considered practice practices "
    "thing things idea here done always ve lot of for makes industry hygiene engineering utmost style form habit"
)


@rule("gdl.rule-not-reason", standard=WARN, strict=WARN)
def rule_not_reason(file: InstructionFile, options: Options) -> Iterator[Hit]:
    """A reason that goes in a circle.

    A reason earns its place by telling the reader when the rule applies. "Because it matters" is true of every rule.

    Bad:
        Pin each dependency, because it is important.
    Good:
        Pin each dependency, because a minor release can change the output.
    """
    fix = "Name what goes wrong without the rule, in one line, or delete the reason."
    for sentence in file.sentences:
        for found in _REASON.finditer(sentence.words):
            if _is_circular(found[1], sentence.around(*found.span())[0]):
                yield Hit(sentence.locate(found), "the reason only says that the rule is a rule", fix)
        for found in _NO_REASON.finditer(sentence.words):
            yield Hit(sentence.locate(found), "this says that there is a reason, and does not give it", fix)


def _is_circular(reason: str, duty: str) -> bool:
    """It rates the rule, and adds no word to it but, at most, a topic that "matters"."""
    said = set(_WORD.findall(reason.lower()))
    stems = {word[:4] for word in _WORD.findall(duty.lower())}
    new = [word for word in said - _RATES - _EMPTY if word[:4] not in stems or not word.isalpha()]
    is_topic = len(new) == 1 and new[0].isalpha() and new[0] not in ("order", "case", "whitespace", "position")
    ends_on_weight = reason.lower().rstrip(" ,").removesuffix(" a lot").rpartition(" ")[2] in _WEIGHS
    return not said.isdisjoint(_RATES) and (not new or (is_topic and ends_on_weight))
