"""Claude Code."""

from prgate.agents.agent import (
    HOOK_SECONDS,
    MCP_TOOLS,
    PATH_GUARD,
    Agent,
    AgentHome,
    JsonHooks,
    matcher_entry,
    pre_tool_use_denial,
)

_GUARD = {"type": "command", "command": PATH_GUARD}
_ENTRY = matcher_entry(f"^(Bash|PowerShell)$|^mcp__.*_{MCP_TOOLS}$", "claude", _GUARD, timeout=HOOK_SECONDS)

AGENT = Agent(
    name="claude",
    title="Claude Code",
    known_by=(".claude/", "CLAUDE.md"),
    settings=".claude/settings.json",
    hooks=JsonHooks({"PreToolUse": _ENTRY}, required={}),
    home=AgentHome("CLAUDE_CONFIG_DIR", "~/.claude", "settings.json", "skills"),
    gates_subfolders=False,
    why_skipped=None,
    protected=("**/.claude/settings*.json", "**/.claude/hooks/"),
    skills=".claude/skills",
    skill_extras=(),
    left_to_do="start a new Claude Code session, and see that /hooks lists the hook",
    denial=pre_tool_use_denial,
    powershell_on_windows=False,
    borrows={},
)
