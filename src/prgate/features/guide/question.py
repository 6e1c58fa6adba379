"""The question that compiles a guide, and how its reply is held to the guide's own words."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Literal, get_args, get_origin

from prgate.core.errors import PrgateError
from prgate.core.policy import Policy
from prgate.core.requirement import Requirement
from prgate.core.toml import fields, is_table, resolved
from prgate.features.guide.prompt import guide_prompt
from prgate.features.triage.guide.model import Page
from prgate.models.question import MalformedReply, Question, json_object
from prgate.requirements.catalog import all_kinds
from prgate.requirements.sources import line_of
from prgate.rules.policy import Layer, build_policy

_SHORTEST_QUOTE = 8  # characters; a shorter one is found in any page
_TYPES = {bool: "boolean", int: "integer", str: "string"}


def question_on(pages: Sequence[Page]) -> Question[tuple[Requirement, ...]]:
    record = _schema(Requirement)
    record["properties"]["kind"]["enum"] = [kind.name for kind in all_kinds()]
    schema = _object({"require": {"type": "array", "items": record}})
    return Question(guide_prompt(pages), schema, partial(_read, pages))


def _read(pages: Sequence[Page], text: str) -> tuple[Requirement, ...]:
    reply = json_object(text)
    if set(reply) - {"id"} != {"require"} or not isinstance(reply["require"], list):
        raise MalformedReply('it must have the one key "require", with a list of records')
    try:
        policy: Policy = build_policy(Layer("the reply", {"require": _without_blanks(reply["require"])}))
    except PrgateError as fault:
        raise MalformedReply(str(fault).removeprefix("the reply: ")) from None
    except RecursionError:
        raise MalformedReply("it is nested too deeply") from None
    texts = {page.path: page.text for page in pages}
    for number, record in enumerate(policy.require, 1):
        source = record.source
        if not source:
            raise MalformedReply(f'require[{number}] has no "source"')
        if source.path not in texts:
            raise MalformedReply(f"require[{number}] names {source.path[:80]!r}, and the pages are {list(texts)}")
        if not line_of(source.quote, texts[source.path]):
            raise MalformedReply(f"the quote of require[{number}] is not in {source.path}: {source.quote[:120]!r}")
        if len(source.quote.strip()) < _SHORTEST_QUOTE and source.quote.isascii():
            raise MalformedReply(f"the quote of require[{number}] is too short to show what is asked")
    return tuple(dict.fromkeys(policy.require))


def _without_blanks(value: Any) -> Any:
    """Providers have a model fill in every key, so an empty value stands for none. No file can hold a surrogate."""
    if isinstance(value, dict):
        return {key: kept for key, entry in value.items() if (kept := _without_blanks(entry))}
    if isinstance(value, list):
        return [_without_blanks(entry) for entry in value if entry != ""]
    return value.encode(errors="replace").decode() if isinstance(value, str) else value


def _schema(declared: Any) -> dict[str, Any]:
    """In the subset that all providers take: closed objects, with every key required."""
    kind = resolved(declared)
    if is_table(kind):
        return _object({key: _schema(inner) for key, (inner, _) in fields(kind).items()})
    if get_origin(kind) is tuple:
        return {"type": "array", "items": _schema(get_args(kind)[0])}
    if get_origin(kind) is Literal:
        return {"type": "string", "enum": [*get_args(kind), *([""] if kind is not declared else [])]}
    return {"type": _TYPES[kind]}


def _object(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "additionalProperties": False, "required": list(properties), "properties": properties}
