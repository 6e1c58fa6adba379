"""Gemini CLI."""

import json

from prgate.agents.agent import (
    HOOK_SECONDS,
    MCP_TOOLS,
    SHARED_SKILLS,
    Agent,
    AgentHome,
    JsonHooks,
    TrustFacts,
    matcher_entry,
)

_ENTRY = matcher_entry(
    f"^run_shell_command$|^mcp_.*_{MCP_TOOLS}$", "gemini", name="prgate", timeout=HOOK_SECONDS * 1000
)


def _why_skipped(facts: TrustFacts) -> str:
    """Of the rules that cover the folder, the nearest decides."""
    security = json.loads(facts.read_home("settings.json") or "{}").get("security", {})
    is_asked = security.get("folderTrust", {}).get("enabled", True)
    if facts.own_hook or not is_asked or facts.environ.get("GEMINI_CLI_TRUST_WORKSPACE") == "true":
        return ""
    rules = json.loads(facts.read_home("trustedFolders.json") or "{}")
    covering = sorted(
        (len(folder), rule != "DO_NOT_TRUST")
        for folder, rule in rules.items()
        if facts.is_under(f"{folder}/.." if rule == "TRUST_PARENT" else folder)
    )
    return "" if covering and covering[-1][1] else "it does not trust this folder"


AGENT = Agent(
    name="gemini",
    title="Gemini CLI",
    known_by=(".gemini/", "GEMINI.md"),
    settings=".gemini/settings.json",
    hooks=JsonHooks({"BeforeTool": _ENTRY}, required={}),
    home=AgentHome("", "~/.gemini", "settings.json", f"~/{SHARED_SKILLS}"),
    gates_subfolders=False,
    why_skipped=_why_skipped,
    protected=("**/.gemini/hooks/",),
    skills=SHARED_SKILLS,
    skill_extras=(),
    left_to_do="trust the folder in Gemini CLI; "
    "everyone who uses it here needs prgate on PATH, or it denies every command",
    denial=lambda reason: {"decision": "deny", "reason": reason},
    powershell_on_windows=True,
    borrows={},
)
