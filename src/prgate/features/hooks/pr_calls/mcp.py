"""The pull request tools of GitHub's MCP server."""

from collections.abc import Mapping

from prgate.features.hooks.pr_calls.call import CallAction, PrCall, call_with_fields

# The server's part of a tool's name is the user's choice, so only the end is compared.
_TOOLS: dict[str, CallAction] = {
    "create_pull_request": "create",
    "update_pull_request": "edit",
    "update_pull_request_body": "edit",
    "update_pull_request_draft_state": "edit",
    "merge_pull_request": "ready",
}
_OTHER_SPELLINGS = {
    "base_branch": "base",
    "head_branch": "head",
    "pull_number": "pullNumber",
    "pr_number": "pullNumber",
}


def read_tool_call(name: str, arguments: Mapping[str, object]) -> list[PrCall]:
    tool = next((tool for tool in _TOOLS if name.endswith(tool)), None)
    if tool is None:
        return []
    fields = {_OTHER_SPELLINGS.get(key, key): value for key, value in arguments.items()}
    pull = "" if _TOOLS[tool] == "create" else str(fields.get("pullNumber", "?"))
    call = call_with_fields(tool, _TOOLS[tool], fields, pull)
    repository = f"{fields['owner']}/{fields['repo']}" if {"owner", "repo"} <= fields.keys() else ""
    return [call._replace(repository=str(fields.get("repository_full_name") or repository))] if call else []
