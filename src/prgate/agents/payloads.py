"""Reads the payload that an agent sends to its hook before a tool call."""

import json
import os
from collections.abc import Mapping
from typing import Any

from prgate.agents.agent import Agent
from prgate.agents.catalog import AGENTS
from prgate.core.record import Record

_SHELL_TOOLS = frozenset({"bash", "shell", "powershell", "run_shell_command"})


class ToolCall(Record):
    """`command` is None for a tool that is no shell."""

    tool: str
    arguments: Mapping[str, Any]
    command: str | None
    powershell: bool
    folder: str


def read_payload(data: bytes) -> dict[str, Any]:
    """Raises ValueError for anything but a JSON object. Cursor on Windows sends a byte order mark."""
    is_utf16 = data.startswith((b"\xff\xfe", b"\xfe\xff"))
    payload = json.loads(data.decode("utf-16" if is_utf16 else "utf-8", "replace").removeprefix("\ufeff"))
    if not isinstance(payload, dict):
        raise ValueError("it is no JSON object")
    return payload


def sender(called_as: Agent, payload: Mapping[str, Any]) -> Agent:
    """The agent that sent a payload. Some also run another's hooks, so the name on the command line can mislead."""
    borrowers = (agent for agent in AGENTS.values() if agent.borrows.get(called_as.name) in payload)
    return next(borrowers, called_as)


def read_tool_call(agent: Agent, payload: Mapping[str, Any]) -> ToolCall:
    """The call in any agent's payload. Raises ValueError when it holds none."""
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
        tool.lower() == "powershell" or (os.name == "nt" and agent.powershell_on_windows),
        os.path.abspath(os.path.join(start, named)).replace(os.sep, "/"),
    )


def _command(command: object) -> str:
    if isinstance(command, list) and all(isinstance(word, str) for word in command):
        from shlex import join

        return join(command)
    if not isinstance(command, str):
        raise ValueError("its command is no text")
    return command


def _first_text(table: Mapping[str, Any], *keys: str) -> str:
    return next((table[key] for key in keys if table.get(key) and isinstance(table[key], str)), "")
