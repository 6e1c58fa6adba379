"""`gh api`, `glab api` and `tea api`."""

import json
from collections.abc import Sequence
from typing import Any

from prgate.core.regex import Regex
from prgate.features.hooks.pr_calls.call import CallAction, PrCall, call_with_fields
from prgate.features.hooks.pr_calls.flags import Flags, read_flags, spelled
from prgate.features.hooks.pr_calls.glab import is_draft_title
from prgate.features.hooks.pr_calls.tea import is_work_in_progress
from prgate.features.hooks.shell.state import State, Surroundings, unknown_part
from prgate.features.hooks.shell.unknown import is_known, unknown

_VALUED = spelled("X/method f/raw-field F/field input H/header p/preview q/jq t/template hostname cache output")
_TEA_VALUED = spelled("X/method f/field F/Field H/header o/output l/login r/repo R/remote")
_TEA_FIELDS = {"field": "raw-field", "Field": "field"}
# `issues/N` can edit a PR too, but nothing in the call tells a PR's number from an issue's.
_ENDPOINT = Regex(r"(?:^|/)(?:repos/([^/]+(?:/[^/]+)?)/pulls|projects/([^/]+)/merge_requests)(?:/([^/]+)(/merge)?)?/?$")
_GITLAB_NAMES = {"description": "body", "target_branch": "base", "source_branch": "head", "title": "title"}


def read_api(program: str, arguments: Sequence[str], state: State, surroundings: Surroundings) -> list[PrCall]:
    flags = _tea_flags(arguments) if program == "tea" else read_flags(arguments, _VALUED, spelled("h/help"))
    endpoint = "".join(flags.operands[:1]).partition("?")[0]
    sends = flags.value("raw-field", "field", "input") is not None
    method = (flags.value("method") or ("POST" if sends else "GET")).upper()
    if flags.on("help") or method in ("GET", "HEAD", "DELETE"):
        return []
    if endpoint.rpartition("/")[2] == "graphql":
        from prgate.features.hooks.pr_calls.graphql import read_mutations

        fields = _fields(flags, state, surroundings, program)
        variables = fields.get("variables")
        return read_mutations(str(fields.get("query", "")), fields | (variables if isinstance(variables, dict) else {}))
    found = _ENDPOINT.search(endpoint[-1000:])
    if not found:
        return []
    repository, project, number, merge = found.groups("")
    fields = _fields(flags, state, surroundings, program)
    if project:
        fields = {_GITLAB_NAMES[name]: value for name, value in fields.items() if name in _GITLAB_NAMES}
        fields |= {"draft": True} if is_draft_title(str(fields.get("title"))) else {}
    if program == "tea" and is_work_in_progress(str(fields.get("title"))):
        fields["draft"] = True
    if fields.get("head") in ("{branch}", ":branch"):
        del fields["head"]
    action: CallAction = "ready" if merge else "edit" if number else "create"
    call = call_with_fields(f"{program} api", action, fields, number)
    named = "" if repository[:1] in "{:" else repository
    return [call._replace(repository=named)] if call else []


def _tea_flags(arguments: Sequence[str]) -> Flags:
    """Under the names that gh has for them."""
    flags = read_flags(arguments, _TEA_VALUED, spelled("h/help"), joins_letters=False)
    return flags._replace(given=[(_TEA_FIELDS.get(name, name), value) for name, value in flags.given])


def _fields(flags: Flags, state: State, surroundings: Surroundings, program: str) -> dict[str, Any]:
    def read(name: str) -> str:
        return state.stdin if name == "-" else state.read(name, surroundings)

    if name := flags.value("input"):  # the other fields then go into the query string
        return _json_fields(read(name), "description" if program == "glab" else "body")
    fields: dict[str, Any] = {}
    for flag, field in flags.given:
        if flag in ("field", "raw-field"):
            key, _, value = field.partition("=")
            *outer, last = key.replace("]", "").split("[")
            table = fields
            for step in outer:
                if not isinstance(table.get(step), dict):
                    table[step] = {}
                table = table[step]
            table[last] = read(value[1:]) if flag == "field" and value.startswith("@") else value
    return fields


def _json_fields(text: str, body_key: str) -> dict[str, Any]:
    try:
        fields = json.loads(text, strict=False)
    except (ValueError, RecursionError):
        fields = None
    if isinstance(fields, dict):
        return fields
    return {body_key: unknown("an `--input` that is no JSON object") if is_known(text) else unknown_part(text)}
