"""Every rule, by family. A family is imported only when it is needed, since importing is most of a run's time."""

from collections.abc import Iterator
from importlib import import_module
from typing import Any

from prgate.core.errors import PrgateError, suggest
from prgate.core.rule import Rule

# The features register here by name, since the policy reader beneath them must know every rule's id and options.
FAMILIES = {
    "description": "prgate.features.check.rules.description",
    "claims": "prgate.features.check.rules.claims",
    "omissions": "prgate.features.check.rules.omissions",
    "checklist": "prgate.features.check.rules.checklist",
    "guidelines": "prgate.features.guidelines.rules",
    "audit": "prgate.features.judge.audit.rules",
    "runs": "prgate.features.check.rules.runs",
    "requirements": "prgate.features.check.rules.requirements",
}


def family(name: str) -> tuple[Rule[Any], ...]:
    rules: tuple[Rule[Any], ...] = import_module(FAMILIES[name]).RULES
    return rules


def all_rules() -> Iterator[Rule[Any]]:
    for name in FAMILIES:
        yield from family(name)


def find_rule(id: str, *also: Rule[Any], place: str = "") -> Rule[Any]:
    """`also` holds a team's own rules, and `place` opens the error."""
    for rules in (also, all_rules()):
        for rule in rules:
            if rule.id == id:
                return rule
    raise PrgateError(f"{place}unknown rule '{id}'", suggest(id, [rule.id for rule in (*also, *all_rules())]))
