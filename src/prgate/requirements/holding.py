"""Holds a pull request to requirements. `check`, the hooks, CI and triage all come through `hold`."""

from collections.abc import Iterator

from prgate.core.policy import Policy
from prgate.core.report import Severity
from prgate.core.requirement import Requirement
from prgate.core.rule import level_under
from prgate.requirements.case import Case
from prgate.requirements.catalog import kind_named
from prgate.requirements.conditions import applies
from prgate.requirements.kind import Breach, Held, Unknown


def hold(case: Case, record: Requirement) -> Held:
    """A record that may not apply is never breached: it is met, or not known."""
    covered = applies(case, record)
    if covered is False:
        return False
    held = kind_named(record.kind).hold(case, record)
    if not isinstance(held, Breach):
        return held
    if isinstance(covered, Unknown):
        return Unknown(f"it may not apply, since {covered.reason}")
    return Breach(record.message, f"{held.fact} {held.fix}") if record.message else held


def in_force(policy: Policy) -> Iterator[tuple[Requirement, Severity]]:
    """The policy's records that are not switched off, each with the severity of its breach."""
    for record in policy.require:
        if (level := level_under(policy, rule_id(record.kind), record.severity)) != "off":
            yield record, level


def needs_commits(policy: Policy) -> bool:
    return any(kind_named(record.kind).needs_commits for record, _ in in_force(policy))


def rule_id(kind: str) -> str:
    return f"require.{kind}"
