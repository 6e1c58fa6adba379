"""Puts prgate's hook into the text of an agent's settings, and takes it out again."""

import json
from collections.abc import Iterator
from typing import Any

from prgate.agents.agent import PATH_GUARD, Agent, JsonHooks, hook_command
from prgate.agents.json_edits import Path, with_member, without_member
from prgate.core.errors import PrgateError
from prgate.core.regex import Regex

_COMMAND_KEYS = ("command", "bash", "powershell")
_CALL_ALONE = Regex(r"\s*((?:'[^']*'|[\w@%+:,./~\\-])*prgate) hook \w+\s*")


def json_hooks(agent: Agent) -> JsonHooks:
    if not isinstance(agent.hooks, JsonHooks):
        raise TypeError(f"{agent.title} keeps no hook in JSON")
    return agent.hooks


def read_settings(text: str, agent: Agent) -> dict[str, Any]:
    """An agent's settings, refused unless their hooks have the shape that the agent documents."""
    try:
        settings = json.loads(text) if text.strip() else {}
    except (ValueError, RecursionError) as fault:
        raise PrgateError(
            f"{agent.settings} is not valid JSON ({fault})", "mend it, or take its comments out, and try again"
        ) from None
    hooks = settings.get("hooks", {}) if isinstance(settings, dict) else None
    if not isinstance(hooks, dict) or not all(
        isinstance(hooks.get(event, []), list) for event in json_hooks(agent).entries
    ):
        raise PrgateError(
            f"{agent.settings} does not hold hooks as {agent.title} does",
            "make it an object whose `hooks` maps each event to a list",
        )
    return dict(settings)


def hooked_events(text: str, agent: Agent) -> set[str]:
    return {str(path[1]) for path, handler in _handlers(read_settings(text, agent), agent) if not _is_guard(handler)}


def with_hook(text: str, agent: Agent) -> str:
    """An event that calls prgate already is left alone: its owner may have changed the path or the timeout."""
    missing = [event for event in json_hooks(agent).entries if event not in hooked_events(text, agent)]
    if not missing:
        return text
    text = text if text.strip() else "{}\n"
    for key, value in {**json_hooks(agent).required, "hooks": {}}.items():
        if key not in json.loads(text):
            text = with_member(text, [], key, value)
    for event in missing:
        if event not in json.loads(text)["hooks"]:
            text = with_member(text, ["hooks"], event, [])
        text = with_member(text, ["hooks", event], None, json_hooks(agent).entries[event])
    return text


def without_hook(text: str, agent: Agent, *, keep_file: bool = False) -> str | None:
    """The text without prgate's hook, or None when it held nothing else. A command that does more is its owner's."""
    if not any(_handlers(read_settings(text, agent), agent)):
        return text
    while path := next((path for path, handler in _handlers(json.loads(text), agent) if _is_own(handler)), None):
        text = without_member(text, _widest_emptied(json.loads(text), path))
    return None if json.loads(text) in ({}, json_hooks(agent).required) and not keep_file else text


def _is_own(handler: dict[str, Any]) -> bool:
    return _is_guard(handler) or all(
        _CALL_ALONE.fullmatch(str(handler[key])) for key in _COMMAND_KEYS if key in handler
    )


def _handlers(settings: dict[str, Any], agent: Agent) -> Iterator[tuple[Path, dict[str, Any]]]:
    for event in json_hooks(agent).entries:
        for at, entry in enumerate(settings.get("hooks", {}).get(event, [])):
            if _calls_prgate(entry, agent):
                yield ["hooks", event, at], entry
            elif isinstance(entry, dict) and isinstance(entry.get("hooks"), list):
                for n, handler in enumerate(entry["hooks"]):
                    if _calls_prgate(handler, agent) or _is_guard(handler):
                        yield ["hooks", event, at, "hooks", n], handler


def _is_guard(handler: object) -> bool:
    return isinstance(handler, dict) and handler.get("command") == PATH_GUARD


def _calls_prgate(handler: object, agent: Agent) -> bool:
    return isinstance(handler, dict) and any(hook_command(agent.name) in str(handler.get(key)) for key in _COMMAND_KEYS)


def _widest_emptied(settings: dict[str, Any], path: Path) -> Path:
    """What to remove with a handler: its matcher, event and `hooks` key too, where they hold nothing else."""
    while len(path) > 1:
        parent: Any = settings
        for key in path[:-1]:
            parent = parent[key]
        is_matcher = len(path) == 4
        if len(parent) > 1 and not is_matcher:
            break
        path = path[:-1]
    return path
