"""Each agent's pre-tool payload, and its way to say no. None has a way to say yes here: that would skip a prompt."""

import json
import os
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

_SHELL_TOOLS = frozenset({"bash", "shell", "powershell", "run_shell_command"})
# On Windows these give their one shell tool to PowerShell.
_POWERSHELL_ON_WINDOWS = ("codex", "cursor", "gemini")


class ToolCall(NamedTuple):
    """`command` is None for a tool that is no shell. `folder_is_sure` is false when the call may run elsewhere."""

    tool: str
    arguments: Mapping[str, Any]
    command: str | None
    powershell: bool
    folder: str
    folder_is_sure: bool


def _nested_denial(reason: str) -> object:
    answer = {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": reason}
    return {"hookSpecificOutput": answer}


# One object never mixes dialects: Codex discards an answer with a key that it does not know.
DENIALS: dict[str, Callable[[str], object]] = {
    "claude": _nested_denial,
    "codex": _nested_denial,
    "cursor": lambda reason: {"permission": "deny", "user_message": reason, "agent_message": reason},
    "gemini": lambda reason: {"decision": "deny", "reason": reason},
    "copilot": lambda reason: {"permissionDecision": "deny", "permissionDecisionReason": reason},
}


def read_payload(data: bytes) -> dict[str, Any]:
    """Raises ValueError. Cursor on Windows sends a byte order mark."""
    is_utf16 = data.startswith((b"\xff\xfe", b"\xfe\xff"))
    payload = json.loads(data.decode("utf-16" if is_utf16 else "utf-8", "replace").removeprefix("\ufeff"))
    if not isinstance(payload, dict):
        raise ValueError("it is no JSON object")
    return payload


def sender(agent: str, payload: Mapping[str, Any]) -> str:
    """Cursor and Copilot also load Claude Code's settings, so its entry can get their payloads."""
    if agent == "claude" and "cursor_version" in payload:
        return "cursor"
    return "copilot" if agent == "claude" and "toolName" in payload else agent


def read_tool_call(agent: str, payload: Mapping[str, Any]) -> ToolCall:
    """Raises ValueError."""
    if "command" in payload and "tool_name" not in payload:
        tool, arguments = "Shell", payload
    else:
        tool = payload.get("tool_name", payload.get("toolName"))
        arguments = payload.get("tool_input", payload.get("toolArgs"))
    if isinstance(arguments, str):
        arguments = json.loads(arguments)
    if not isinstance(tool, str) or not isinstance(arguments, Mapping):
        raise ValueError("it names no tool with its input")
    is_shell = tool.lower() in _SHELL_TOOLS and payload.get("hook_event_name") != "beforeMCPExecution"
    named = _first_text(arguments, "dir_path", "working_directory", "workdir") if is_shell else ""
    roots = payload.get("workspace_roots")
    start = _first_text(payload, "cwd") or (str(roots[0]) if isinstance(roots, list) and roots else "")
    return ToolCall(
        tool,
        arguments,
        _command(arguments.get("command")) if is_shell else None,
        tool.lower() == "powershell" or (os.name == "nt" and agent in _POWERSHELL_ON_WINDOWS),
        os.path.abspath(os.path.join(start, named)).replace(os.sep, "/"),
        # Codex leaves a call's own `workdir` out of the payload.
        agent != "codex" or bool(named),
    )


def _command(given: object) -> str:
    if isinstance(given, list) and all(isinstance(word, str) for word in given):
        from shlex import join

        return join(given)
    if not isinstance(given, str):
        raise ValueError("its command is no text")
    return given


def _first_text(table: Mapping[str, Any], *keys: str) -> str:
    return next((table[key] for key in keys if table.get(key) and isinstance(table[key], str)), "")
