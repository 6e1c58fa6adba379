"""Codex."""

from prgate.agents.agent import (
    HOOK_SECONDS,
    MCP_TOOLS,
    PATH_GUARD,
    SHARED_SKILLS,
    Agent,
    AgentHome,
    JsonHooks,
    TrustFacts,
    matcher_entry,
    pre_tool_use_denial,
)

_GUARD = {"type": "command", "command": PATH_GUARD, "commandWindows": "exit 0"}
_ENTRY = matcher_entry(f"^Bash$|^mcp__.*_{MCP_TOOLS}$", "codex", _GUARD, timeout=HOOK_SECONDS)


def _why_skipped(facts: TrustFacts) -> str:
    """An approval names a hash of the hook, which is Codex's own to work out. An edited hook passes here."""
    import tomllib

    config = tomllib.loads(facts.read_home("config.toml"))
    features, projects, roots = config.get("features", {}), config.get("projects", {}), (facts.root, facts.main_root)
    if features.get("hooks", features.get("codex_hooks")) is False:
        return "its config.toml switches hooks off"
    if not facts.own_hook and not any(projects.get(root, {}).get("trust_level") == "trusted" for root in roots):
        return "it does not trust this project"
    files = (f"{facts.own_hook}:",) if facts.own_hook else tuple(f"{root}/.codex/hooks.json:" for root in roots)
    states = [state for key, state in config.get("hooks", {}).get("state", {}).items() if key.startswith(files)]
    is_approved = states and all(state.get("trusted_hash") and state.get("enabled", True) for state in states)
    return "" if is_approved else "the hook is not approved"


AGENT = Agent(
    name="codex",
    title="Codex",
    known_by=(".codex/",),
    settings=".codex/hooks.json",
    hooks=JsonHooks({"PreToolUse": _ENTRY}, required={}),
    home=AgentHome("CODEX_HOME", "~/.codex", "hooks.json", f"~/{SHARED_SKILLS}"),
    gates_subfolders=True,
    why_skipped=_why_skipped,
    protected=("**/.codex/hooks*", "**/.codex/hooks/", "**/.codex/config.toml"),
    skills=SHARED_SKILLS,
    skill_extras=("agents/openai.yaml",),
    left_to_do="trust the project in Codex and approve the hooks in /hooks; Codex skips them until then",
    denial=pre_tool_use_denial,
    powershell_on_windows=True,
    borrows={},
)
