"""A clause's force: whether it states, demands, forbids, allows, advises, asks or plans. It is decided only here."""

from typing import Literal

from prgate.english.lexicon.grammar import GRAMMAR
from prgate.english.tokens import Tokens

Force = Literal[
    "asserted", "denied", "required", "forbidden", "waived", "permitted", "advised", "asked", "planned", "supposed"
]

OPENERS: dict[str, Force] = {
    "MAKE_SURE": "required",
    "WE_ADVISE": "advised",
    "NOTE_THAT": "asserted",
    "FEEL_FREE": "permitted",
    "NO_NEED": "waived",
}
"""The classes of phrase that stand before a clause and give it their force."""

_NEGATED: dict[Force, Force] = {"asserted": "denied", "required": "forbidden", "permitted": "forbidden"}
_OF_THE_ABSENT: dict[Force, Force] = {
    "asserted": "denied", "denied": "asserted", "required": "forbidden", "forbidden": "required", "permitted": "waived"
}  # fmt: skip


def negation_of(force: Force) -> Force:
    return _NEGATED.get(force, force)


def of_the_absent(force: Force) -> Force:
    """The force on what follows "without". Where PRs without a test are forbidden, a test is required."""
    return _OF_THE_ABSENT.get(force, force)


def force_of_verb(group: Tokens, *, negated: bool, is_order: bool, rules_on: bool) -> Force:
    """`group` is the verb with its helpers and adverbs.

    `rules_on` says that a verb such as "accept" or "reject" gives the writer's ruling, and is no report of an event.
    """

    def has(name: str) -> bool:
        return GRAMMAR[name].occurs_in(group)

    have_to = any(token.key in GRAMMAR["HAVE"] and token.key != "had" for token in group) and any(
        token.key == "to" for token in group
    )
    if has("MUST") and not has("TRY"):
        is_advice = has("HEDGE") and not any(token.key == "must" for token in group)
        return "advised" if is_advice else "forbidden" if negated or (rules_on and has("BAN")) else "required"
    if has("HEDGE") or has("TRY") or (rules_on and has("ADVISE")):
        return "advised"
    if rules_on and has("BAN"):
        return "permitted" if negated else "forbidden"
    if has("WOULD"):
        return "supposed"
    if has("OPTIONAL"):
        return "required" if negated else "waived"
    if have_to or (has("NEED") and not is_order):
        return "waived" if negated else "required"
    if rules_on and negated and (has("ACCEPT") or has("TAKE_IN")):
        return "forbidden"
    if has("WILL") or (has("INTEND") and any(token.key == "to" for token in group)):
        return "permitted" if rules_on and has("ACCEPT") else "planned"
    plain: Force = "permitted" if has("MAY") or (rules_on and has("ACCEPT")) else "required" if is_order else "asserted"
    return negation_of(plain) if negated else plain
