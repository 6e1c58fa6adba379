"""Codex."""

from prgate.agents.agent import (
    HOOK_SECONDS,
    MCP_TOOLS,
    SHARED_SKILLS,
    Agent,
    JsonHooks,
    matcher_entry,
    pre_tool_use_denial,
)

_ENTRY = matcher_entry(f"^Bash$|^mcp__.*_{MCP_TOOLS}$", "codex", timeout=HOOK_SECONDS)

AGENT = Agent(
    name="codex",
    title="Codex",
    known_by=(".codex/",),
    settings=".codex/hooks.json",
    hooks=JsonHooks({"PreToolUse": _ENTRY}, required={}),
    protected=("**/.codex/hooks*", "**/.codex/hooks/", "**/.codex/config.toml"),
    skills=SHARED_SKILLS,
    skill_extras=("agents/openai.yaml",),
    left_to_do="trust the project in Codex and approve the hook in /hooks; Codex skips it until then",
    denial=pre_tool_use_denial,
    powershell_on_windows=True,
    tells_folder=False,  # it leaves a call's own `workdir` out of the payload
    borrows={},
)
