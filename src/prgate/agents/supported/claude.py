"""Claude Code."""

from prgate.agents.agent import HOOK_SECONDS, MCP_TOOLS, Agent, JsonHooks, matcher_entry, pre_tool_use_denial

_ENTRY = matcher_entry(f"^(Bash|PowerShell)$|^mcp__.*_{MCP_TOOLS}$", "claude", timeout=HOOK_SECONDS)

AGENT = Agent(
    name="claude",
    title="Claude Code",
    known_by=(".claude/", "CLAUDE.md"),
    settings=".claude/settings.json",
    hooks=JsonHooks({"PreToolUse": _ENTRY}, required={}),
    protected=("**/.claude/settings*.json", "**/.claude/hooks/"),
    skills=".claude/skills",
    skill_extras=(),
    left_to_do="start a new Claude Code session, and see that /hooks lists the hook",
    denial=pre_tool_use_denial,
    powershell_on_windows=False,
    tells_folder=True,
    borrows={},
)
