"""GitHub Copilot."""

from prgate.agents.agent import HOOK_SECONDS, MCP_TOOLS, SHARED_SKILLS, Agent, JsonHooks, hook_command

_ENTRY = {
    "type": "command",
    "matcher": f"bash|powershell|.*{MCP_TOOLS}",
    "bash": hook_command("copilot"),
    "powershell": hook_command("copilot"),
    "timeoutSec": HOOK_SECONDS,
}

AGENT = Agent(
    name="copilot",
    title="GitHub Copilot",
    known_by=(".github/copilot-instructions.md", ".github/instructions/"),
    settings=".github/hooks/prgate.json",
    hooks=JsonHooks({"preToolUse": _ENTRY}, required={"version": 1}),
    protected=(".github/hooks/",),
    skills=SHARED_SKILLS,
    skill_extras=(),
    left_to_do="trust the folder in Copilot CLI, and install prgate in the cloud agent's set-up steps; "
    "Copilot denies every command where prgate is not on PATH",
    denial=lambda reason: {"permissionDecision": "deny", "permissionDecisionReason": reason},
    powershell_on_windows=False,
    tells_folder=True,
    borrows={"claude": "toolName"},
)
