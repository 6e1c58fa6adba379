"""The JSON Schema of the policy file, from the same declarations that validate it."""

from collections.abc import Mapping
from typing import Any, Literal, get_args, get_origin

from prgate.core.policy import Level, Policy
from prgate.core.rule import Rule
from prgate.core.settings import About
from prgate.core.toml import fields, is_table, resolved
from prgate.requirements.catalog import all_kinds
from prgate.rules.catalog import all_rules
from prgate.rules.explanation import explain
from prgate.rules.policy import RULE_GROUPS, option_type

Schema = dict[str, Any]
_TYPES = {bool: "boolean", int: "integer", float: "number", str: "string"}


def policy_schema() -> Schema:
    schema = table_schema(Policy)
    schema["properties"]["require"]["items"]["properties"]["kind"]["enum"] = [kind.name for kind in all_kinds()]
    rules = {rule.id: _rule_schema(rule) for rule in all_rules()}
    nested = {
        group: _closed({id.partition(".")[2]: entry for id, entry in rules.items() if id.startswith(f"{group}.")})
        for group in RULE_GROUPS
    }
    # Any other id may be one of the team's own patterns, which a schema cannot know.
    schema["properties"]["rules"] |= {
        "properties": rules | nested,
        "additionalProperties": _level_or_table({}),
    }
    return {"$schema": "http://json-schema.org/draft-07/schema#", "title": "prgate policy"} | schema


def table_schema(table: Any) -> Schema:
    defaults = {field.replace("_", "-"): value for field, value in table._field_defaults.items()}
    schema = _closed({key: _described(*declared, defaults.get(key)) for key, declared in fields(table).items()})
    required = [key for key in fields(table) if key not in defaults]
    return schema | ({"required": required} if required else {})


def _rule_schema(rule: Rule[Any]) -> Schema:
    options = {option.key: _described(option_type(option), option.about, option.default) for option in rule.options}
    return {"description": explain(rule).summary} | _level_or_table(options)


def _level_or_table(options: Schema) -> Schema:
    return {"anyOf": [_schema_of(Level), _closed({"severity": _schema_of(Level)} | options)]}


def _closed(properties: Schema) -> Schema:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _described(kind: Any, about: About, default: object) -> Schema:
    is_plain = isinstance(default, bool | int | float | str)
    extras = {"minimum": about.minimum, "maximum": about.maximum, "default": default if is_plain else None}
    return {"description": about.help} | _schema_of(kind) | {k: v for k, v in extras.items() if v is not None}


def _schema_of(kind: Any) -> Schema:
    kind = resolved(kind)
    origin, parts = get_origin(kind), get_args(kind)
    if is_table(kind):
        return table_schema(kind)
    if origin is tuple:
        return {"type": "array", "items": _schema_of(parts[0])}
    if origin is Mapping:
        return {"type": "object", "additionalProperties": _schema_of(parts[1])}
    if origin is Literal:
        return {"enum": list(parts)}
    return {} if kind is object else {"type": _TYPES[kind]}
