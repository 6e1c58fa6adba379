"""Makes a Policy of TOML tables. It lives beside the rules because they declare their own ids and options."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from prgate.core.errors import PrgateError, suggest
from prgate.core.policy import Level, Policy
from prgate.core.rule import Rule
from prgate.core.settings import About, Option
from prgate.core.toml import read_table, read_value
from prgate.rules.catalog import all_rules, find_rule
from prgate.rules.team_patterns import team_rules

USER_KEYS = ("models", "forges", "state-dir")
_SEVERITY = About("`block`, `warn` or `off`.")


class Layer(NamedTuple):
    """The policy keys of one file, and its name for errors."""

    name: str
    data: Mapping[str, Any]


def build_policy(*layers: Layer) -> Policy:
    """A later layer's keys beat an earlier one's, and tables are merged."""
    policy, merged = Policy(), dict[str, Any]()
    for name, data in layers:
        _refuse_user_keys(name, data)
        merged = _merge(merged, _with_rule_tables(data))
        policy = read_table(merged, Policy, name)
        _check_patterns(policy, name)
        team = team_rules(policy)
        rules = {
            id: _read_options(find_rule(id, *team, place=f"{name}: "), options, name)
            for id, options in policy.rules.items()
        }
        policy = policy._replace(rules=rules)
    return policy


def option_type(option: Option) -> Any:
    return tuple[str, ...] if isinstance(option.default, tuple) else type(option.default)


def _refuse_user_keys(name: str, data: Mapping[str, Any]) -> None:
    for key in USER_KEYS:
        if key in data:
            raise PrgateError(
                f"{name}: a repository's policy may not define '{key}', or a clone could run a command "
                "or send a key elsewhere",
                "move it to your own prgate/config.toml or pass it with --config",
            )


def _with_rule_tables(data: Mapping[str, Any]) -> Mapping[str, Any]:
    """`em-dash = "off"` is short for a table with only a severity, and TOML nests an unquoted `gdl.name`."""
    rules = data.get("rules")
    if not isinstance(rules, dict):
        return data
    flat = {id: value for id, value in rules.items() if id != "gdl" or not isinstance(value, dict)}
    if "gdl" not in flat:
        flat |= {f"gdl.{id}": value for id, value in rules.get("gdl", {}).items()}
    return {**data, "rules": {id: v if isinstance(v, dict) else {"severity": v} for id, v in flat.items()}}


def _merge(under: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    both = {key for key in over if isinstance(over[key], dict) and isinstance(under.get(key), dict)}
    return {**under, **{key: _merge(under[key], value) if key in both else value for key, value in over.items()}}


def _read_options(rule: Rule[Any], options: Mapping[str, object], name: str) -> dict[str, object]:
    declared: dict[str, tuple[Any, About]] = {"severity": (Level, _SEVERITY)}
    declared |= {option.key: (option_type(option), option.about) for option in rule.options}
    for key in options:
        if key not in declared:
            raise PrgateError(f"{name}: rule '{rule.id}' has no option '{key}'", suggest(key, declared))
    return {key: read_value(value, *declared[key], name, f"rules.{rule.id}.{key}") for key, value in options.items()}


def _check_patterns(policy: Policy, name: str) -> None:
    taken = {rule.id for rule in all_rules()} if policy.patterns else set()
    for team in policy.patterns:
        if team.id in taken:
            raise PrgateError(f"{name}: there is already a rule '{team.id}'", "give the pattern another id")
        taken.add(team.id)
        try:
            re.compile(team.pattern)
        except (re.error, OverflowError) as fault:
            raise PrgateError(f"{name}: the pattern of '{team.id}' is wrong: {fault}", "use Python's syntax") from None
