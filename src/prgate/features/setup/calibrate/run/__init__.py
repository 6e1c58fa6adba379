"""Replays the working tree's policy over past pull requests."""

from collections import Counter
from collections.abc import Callable, Sequence, Sized

from prgate.core.errors import PrgateError
from prgate.core.exemption import why_exempt
from prgate.core.forge import RateLimitError
from prgate.core.policy import Level, Policy, Profile
from prgate.features.check.run import ELSEWHERE, check_change
from prgate.features.setup.calibrate.authorship import shows_an_agent
from prgate.features.setup.calibrate.rates import Calibration, Replayed, calibrate
from prgate.features.setup.calibrate.run.history import History, Past
from prgate.requirements.holding import in_force, rule_id
from prgate.rules.catalog import all_rules, family
from prgate.rules.team_patterns import team_rules
from prgate.workspace import HouseRules, Workspace


def replay(
    workspace: Workspace,
    histories: Sequence[History],
    profile: Profile | None,
    advance: Callable[[int, int | None], None],
) -> Calibration:
    """A policy that only advises is replayed as if it were enforced, since that is what a roll-out must know."""
    rules = workspace.working_rules()
    policy, profile = rules.policy._replace(mode="enforce"), profile or rules.policy.profile
    levels = _levels(policy, profile)
    rules = rules._replace(policy=_with_nothing_off(policy, levels))
    size = sum(len(one.entries) for one in histories if isinstance(one.entries, Sized)) or None
    replayed, left_out, unread, done = list[Replayed](), Counter[str](), list[str](), 0
    for history in histories:
        prefix = f"{history.name} " if histories[1:] else ""
        for entry in history.entries:
            advance(done, size)
            done += 1
            if isinstance(entry, PrgateError):
                unread.append(f"{history.name}: {entry}" if prefix else str(entry))
            elif isinstance(entry, str) or why_exempt(entry.pull, policy.exempt):
                left_out[entry if isinstance(entry, str) else "exempt by policy"] += 1
            else:
                try:
                    replayed.append(_replay_one(history, entry._replace(name=prefix + entry.name), rules, profile))
                except PrgateError as fault:
                    is_last = isinstance(fault, RateLimitError)
                    unread.append(f"{prefix}{entry.name}{' and all older ones' if is_last else ''}: {fault}")
                    if is_last:
                        break
    source = f"{len(histories)} repositories" if histories[1:] else histories[0].source
    if not replayed:
        remedy = next(iter(unread), "give another source, or an earlier --since")
        raise PrgateError(f"no pull request could be replayed from {source}", remedy)
    result = calibrate(source, replayed, levels)
    # Few pull requests touch an instruction file, so the silence of those rules says nothing.
    unrelated = {rule.id for rule in family("guidelines")}
    never_fired = tuple(rule for rule in result.never_fired if rule not in unrelated)
    return result._replace(never_fired=never_fired, left_out=dict(left_out), unread=tuple(unread))


def _replay_one(history: History, past: Past, rules: HouseRules, profile: Profile) -> Replayed:
    pull = past.pull
    templates = next(one for one in (past.templates, history.templates, rules.templates) if one is not None)
    change = past.read_change(rules.policy)
    report = check_change(
        history.workspace, pull.body, pull.title, change, rules._replace(templates=templates), profile, ELSEWHERE
    )
    by_agent = shows_an_agent(pull.body, pull.author, pull.head_branch) if past.by_agent is None else past.by_agent
    unchecked = frozenset(entry.check for entry in report.skipped)
    repository = past.repository or history.name
    return Replayed(past.name, report.findings, by_agent, past.label, past.merged, repository, unchecked)


def _levels(policy: Policy, profile: Profile) -> dict[str, Level]:
    """A kind of requirement is a rule only where policy has a record of it, and has the level of the firmest."""
    kinds = {rule.id for rule in family("requirements")}
    levels = {rule.id: rule.level(policy, profile) for rule in (*all_rules(), *team_rules(policy))}
    levels = {id: level for id, level in levels.items() if id not in kinds}
    levels |= dict.fromkeys((rule_id(record.kind) for record in policy.require), "off")
    for record, severity in in_force(policy):
        if levels[rule_id(record.kind)] != "block":
            levels[rule_id(record.kind)] = severity
    return levels


def _with_nothing_off(policy: Policy, levels: dict[str, Level]) -> Policy:
    """The policy with every rule on.

    Rules that are off run as warnings, to show what they would say without changing a verdict.
    """
    off = {id: {**policy.rules.get(id, {}), "severity": "warn"} for id, level in levels.items() if level == "off"}
    return policy._replace(rules={**policy.rules, **off})
