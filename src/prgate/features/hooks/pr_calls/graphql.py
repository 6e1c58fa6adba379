"""The pull request mutations in a GraphQL document."""

import json
import re
from collections.abc import Iterator, Mapping
from textwrap import dedent

from prgate.core.regex import Regex
from prgate.features.hooks.pr_calls.call import CallAction, PrCall, call_with_fields
from prgate.features.hooks.shell.unknown import is_known, unknown

_TOKEN = Regex(
    r'#[^\n]*|"""(?:\\"""|[^"]|"(?!""))*+(?:"""|\Z)|"(?:[^"\\]++|\\.)*+"?|\$?[\w\0]+|[(){}\[\]]',
    re.DOTALL,
)
_MUTATIONS: dict[str, CallAction] = {
    "createPullRequest": "create",
    "updatePullRequest": "edit",
    "markPullRequestReadyForReview": "ready",
    "mergePullRequest": "ready",
    "enablePullRequestAutoMerge": "ready",
}
_REST_NAMES = {"baseRefName": "base", "headRefName": "head"}
_WORDS = {"true": True, "false": False, "null": None}


def read_mutations(document: str, variables: Mapping[str, object]) -> list[PrCall]:
    tokens = (found[0] for found in _TOKEN.finditer(document) if found[0][0] != "#")
    calls = []
    previous, depth = "", 0
    for token in tokens:
        depth += (token == "{") - (token == "}")
        # At depth 0 the same word is only the name that the author gave the operation.
        if token == "(" and depth and previous in _MUTATIONS:
            given = _members(tokens, variables).get("input")
            fields = given if isinstance(given, dict) else {"body": unknown("the mutation's `input`")}
            fields = {_REST_NAMES.get(name, name): value for name, value in fields.items()}
            pull = str(fields.get("pullRequestId", "")) or ("" if previous == "createPullRequest" else "?")
            calls.append(call_with_fields("gh api graphql", _MUTATIONS[previous], fields, pull))
        previous = token
    return [call for call in calls if call]


def _members(tokens: Iterator[str], variables: Mapping[str, object]) -> dict[str, object]:
    """Names and values up to the closing bracket. Colons and commas are no tokens."""
    members = {}
    for name in tokens:
        if name in (")", "}"):
            break
        members[name] = _value(next(tokens, "null"), tokens, variables)
    return members


def _value(token: str, tokens: Iterator[str], variables: Mapping[str, object]) -> object:
    if token == "{":
        return _members(tokens, variables)
    if token == "[":
        return [_value(entry, tokens, variables) for entry in iter(lambda: next(tokens, "]"), "]")]
    if token.startswith('"""'):
        first, _, rest = token[3:-3].replace('\\"""', '"""').partition("\n")
        return f"{first}\n{dedent(rest)}".strip("\n").rstrip()
    if token.startswith('"'):
        try:
            return json.loads(token, strict=False)
        except ValueError:
            return unknown("a GraphQL string that cannot be read")
    if token.startswith("$"):
        return variables.get(token[1:])
    return _WORDS.get(token) if is_known(token) else token
