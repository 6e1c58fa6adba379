"""Gemini CLI."""

from prgate.agents.agent import HOOK_SECONDS, MCP_TOOLS, SHARED_SKILLS, Agent, JsonHooks, matcher_entry

_ENTRY = matcher_entry(
    f"^run_shell_command$|^mcp_.*_{MCP_TOOLS}$", "gemini", name="prgate", timeout=HOOK_SECONDS * 1000
)

AGENT = Agent(
    name="gemini",
    title="Gemini CLI",
    known_by=(".gemini/", "GEMINI.md"),
    settings=".gemini/settings.json",
    hooks=JsonHooks({"BeforeTool": _ENTRY}, required={}),
    protected=("**/.gemini/hooks/",),
    skills=SHARED_SKILLS,
    skill_extras=(),
    left_to_do="trust the folder in Gemini CLI; "
    "everyone who uses it here needs prgate on PATH, or it denies every command",
    denial=lambda reason: {"decision": "deny", "reason": reason},
    powershell_on_windows=True,
    tells_folder=True,
    borrows={},
)
