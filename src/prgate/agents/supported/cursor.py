"""Cursor."""

from prgate.agents.agent import HOOK_SECONDS, SHARED_SKILLS, Agent, AgentHome, JsonHooks, hook_command

_SHELL_ENTRY = {"command": hook_command("cursor"), "matcher": r"\b(gh|glab|tea|prgate)\b", "timeout": HOOK_SECONDS}
_MCP_ENTRY = {"command": hook_command("cursor"), "timeout": HOOK_SECONDS}

AGENT = Agent(
    name="cursor",
    title="Cursor",
    known_by=(".cursor/", ".cursorrules"),
    settings=".cursor/hooks.json",
    hooks=JsonHooks({"beforeShellExecution": _SHELL_ENTRY, "beforeMCPExecution": _MCP_ENTRY}, required={"version": 1}),
    home=AgentHome("", "~/.cursor", "hooks.json", f"~/{SHARED_SKILLS}"),
    gates_subfolders=True,
    why_skipped=None,
    protected=("**/.cursor/hooks*", "**/.cursor/hooks/"),
    skills=SHARED_SKILLS,
    skill_extras=(),
    left_to_do="trust the workspace in Cursor, which runs project hooks only then",
    denial=lambda reason: {"permission": "deny", "user_message": reason, "agent_message": reason},
    powershell_on_windows=True,
    borrows={"claude": "cursor_version"},
)
