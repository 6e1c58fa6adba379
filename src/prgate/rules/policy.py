"""Makes a Policy of TOML tables. It lives beside the rules because they declare their own ids and options."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from prgate.core.errors import PrgateError, suggest
from prgate.core.policy import Level, Policy
from prgate.core.rule import Rule
from prgate.core.settings import About, Option
from prgate.core.toml import read_table, read_value
from prgate.core.version import VERSION
from prgate.rules.catalog import FAMILIES, family, find_rule
from prgate.rules.team_patterns import team_rules

USER_KEYS = ("models", "forges", "state-dir")
RULE_GROUPS = ("gdl", "require")
# The lists that add up from layer to layer, each with the key by which a later entry replaces an earlier one.
_ADDED_UP = {"require": "id", "patterns": "id", "deliverables": "label"}
_SEVERITY = About("`block`, `warn` or `off`.")


class Layer(NamedTuple):
    """The policy keys of one file, and its name for errors.

    A file that `is_shared` was named by `extends`. That could be any file that the token can read, so no error quotes
    it.
    """

    name: str
    data: Mapping[str, Any]
    is_shared: bool = False


def build_policy(*layers: Layer) -> Policy:
    """A later layer's keys beat an earlier one's, tables are merged, and records add up."""
    policy, merged = Policy(), dict[str, Any]()
    for layer in layers:
        # A policy for a newer release may have keys that this one would only call unknown.
        check_version(layer)
    for layer in layers:
        _refuse_user_keys(layer.name, layer.data)
        merged = _merge({k: v for k, v in merged.items() if k not in _ADDED_UP}, _with_rule_tables(layer.data))
        try:
            policy = _read_layer(merged, policy, layer.name)
        except PrgateError:
            if layer.is_shared:
                raise not_a_policy(layer.name) from None
            raise
    return policy


def not_a_policy(name: str) -> PrgateError:
    return PrgateError(f"{name} is not a valid policy", "to see why, run `prgate rules --config FILE` on that file")


def _read_layer(merged: Mapping[str, Any], under: Policy, name: str) -> Policy:
    policy = read_table(merged, Policy, name)
    _check_records(policy, name)
    _check_patterns(policy, name)
    for field, key in _ADDED_UP.items():
        if earlier := getattr(under, field):
            replaced = {getattr(entry, key) for entry in getattr(policy, field)} - {""}
            kept = tuple(entry for entry in earlier if getattr(entry, key) not in replaced)
            policy = policy._replace(**{field: kept + getattr(policy, field)})
    _check_post_labels(policy, name)
    team = team_rules(policy)
    for id in policy.no_ignore:
        find_rule(id, *team, place=f"{name}: no-ignore: ")
    rules = {
        id: _read_options(find_rule(id, *team, place=f"{name}: "), options, name)
        for id, options in policy.rules.items()
    }
    return policy._replace(rules=rules)


def check_version(layer: Layer) -> None:
    wanted = layer.data.get("required-version")
    if not wanted or not isinstance(wanted, str):
        return
    from packaging.specifiers import InvalidSpecifier, SpecifierSet

    try:
        releases = SpecifierSet(wanted)
    except InvalidSpecifier:
        raise PrgateError(f"{layer.name}: 'required-version' is wrong", 'use a specifier such as ">=0.2"') from None
    if not releases.contains(VERSION, prereleases=True):
        raise PrgateError(f"{layer.name} needs prgate {releases}, and this is {VERSION}", "install such a release")


def _check_records(policy: Policy, name: str) -> None:
    if not policy.require:
        return
    from prgate.requirements.validation import check_record

    ids = set()
    for number, record in enumerate(policy.require, 1):
        check_record(record, f"{name}: require[{number}]")
        if record.id and record.id in ids:
            raise PrgateError(f"{name}: two requirements have the id '{record.id}'", "give each its own")
        ids.add(record.id)


def _check_post_labels(policy: Policy, name: str) -> None:
    """A label that prgate sets must waive nothing, or a pull request could earn its own waiver."""
    unless = (label for record in policy.require if record.unless for label in record.unless.labels)
    waivers = {label.casefold() for label in (*policy.exempt.labels, *unless)}
    for label in filter(None, policy.post.labels):
        if label.casefold() in waivers:
            raise PrgateError(
                f"{name}: the label '{label}' is in [post.labels] and is also a waiver",
                "give it another name there, or take it out of `exempt.labels` and each `unless`",
            )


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
    flat: dict[str, Any] = {}
    for id, value in rules.items():
        is_group = id in RULE_GROUPS and isinstance(value, dict)
        flat |= {f"{id}.{name}": entry for name, entry in value.items()} if is_group else {id: value}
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
    # The requirements are slow to load, and their ids are known by their prefix.
    families = [one for one in FAMILIES if one != "requirements"] if policy.patterns else []
    taken = {rule.id for one in families for rule in family(one)}
    for team in policy.patterns:
        if team.id in taken or (policy.require and team.id.startswith("require.")):
            raise PrgateError(f"{name}: there is already a rule '{team.id}'", "give the pattern another id")
        taken.add(team.id)
        try:
            re.compile(team.pattern)
        except (re.error, OverflowError) as fault:
            raise PrgateError(f"{name}: the pattern of '{team.id}' is wrong: {fault}", "use Python's syntax") from None


def prgate_table(pyproject: dict[str, Any], name: str) -> dict[str, Any] | None:
    tools = pyproject.get("tool")
    table = tools.get("prgate") if isinstance(tools, dict) else None
    if table is not None and not isinstance(table, dict):
        raise PrgateError(f"{name}: 'tool.prgate' is not a table", "write it as [tool.prgate]")
    return table
