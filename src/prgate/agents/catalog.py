"""Where each agent keeps its project hooks and skills, and the entries that call prgate."""

from collections.abc import Mapping
from typing import NamedTuple

Entry = Mapping[str, object]

_SECONDS = 30
# Anchored by each user: `create_pull_request_review` and `update_pull_request_branch` write no description.
_MCP_TOOLS = "(create|update|merge)_pull_request(_body|_draft_state)?"
_SHARED_SKILLS = ".agents/skills"


class Agent(NamedTuple):
    """`hooks` holds one entry for each event, and `required` the keys that the file needs beside `hooks`."""

    title: str
    settings: str
    hooks: Mapping[str, Entry]
    skills: str
    left_to_do: str
    required: Mapping[str, object] = {}


def hook_command(name: str) -> str:
    """A bare command, since the file is shared by a team and some agents run it in PowerShell."""
    return f"prgate hook {name}"


def _matching(matcher: str, agent: str, **handler: object) -> Entry:
    return {"matcher": matcher, "hooks": [{"type": "command", "command": hook_command(agent), **handler}]}


AGENTS = {
    "claude": Agent(
        "Claude Code",
        ".claude/settings.json",
        {"PreToolUse": _matching(f"^(Bash|PowerShell)$|^mcp__.*_{_MCP_TOOLS}$", "claude", timeout=_SECONDS)},
        ".claude/skills",
        "start a new Claude Code session, and see that /hooks lists the hook",
    ),
    "codex": Agent(
        "Codex",
        ".codex/hooks.json",
        {"PreToolUse": _matching(f"^Bash$|^mcp__.*_{_MCP_TOOLS}$", "codex", timeout=_SECONDS)},
        _SHARED_SKILLS,
        "trust the project in Codex and approve the hook in /hooks; Codex skips it until then",
    ),
    "cursor": Agent(
        "Cursor",
        ".cursor/hooks.json",
        {
            "beforeShellExecution": {
                "command": hook_command("cursor"),
                "matcher": r"\b(gh|glab|prgate)\b",
                "timeout": _SECONDS,
            },
            "beforeMCPExecution": {"command": hook_command("cursor"), "timeout": _SECONDS},
        },
        _SHARED_SKILLS,
        "trust the workspace in Cursor, which runs project hooks only then",
        {"version": 1},
    ),
    "gemini": Agent(
        "Gemini CLI",
        ".gemini/settings.json",
        {
            "BeforeTool": _matching(
                f"^run_shell_command$|^mcp_.*_{_MCP_TOOLS}$", "gemini", name="prgate", timeout=_SECONDS * 1000
            )
        },
        _SHARED_SKILLS,
        "trust the folder in Gemini CLI; everyone who uses it here needs prgate on PATH, or it denies every command",
    ),
    "copilot": Agent(
        "GitHub Copilot",
        ".github/hooks/prgate.json",
        {
            "preToolUse": {
                "type": "command",
                "matcher": f"bash|powershell|.*{_MCP_TOOLS}",
                "bash": hook_command("copilot"),
                "powershell": hook_command("copilot"),
                "timeoutSec": _SECONDS,
            }
        },
        _SHARED_SKILLS,
        "trust the folder in Copilot CLI, and install prgate in the cloud agent's set-up steps; "
        "Copilot denies every command where prgate is not on PATH",
        {"version": 1},
    ),
}
