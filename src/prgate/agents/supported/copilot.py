"""GitHub Copilot."""

import json

from prgate.agents.agent import (
    HOOK_SECONDS,
    MCP_TOOLS,
    SHARED_SKILLS,
    Agent,
    AgentHome,
    JsonHooks,
    TrustFacts,
    hook_command,
)

_ENTRY = {
    "type": "command",
    "matcher": f"bash|powershell|.*{MCP_TOOLS}",
    "bash": hook_command("copilot"),
    "powershell": hook_command("copilot"),
    "timeoutSec": HOOK_SECONDS,
}


def _why_skipped(facts: TrustFacts) -> str:
    lines = (line for line in facts.read_home("config.json").split("\n") if not line.lstrip().startswith("//"))
    folders = json.loads("".join(lines) or "{}").get("trustedFolders", ())
    is_trusted = any(facts.is_under(folder) or folder == facts.main_root for folder in folders)
    return "" if is_trusted or facts.own_hook else "it does not trust this folder"


AGENT = Agent(
    name="copilot",
    title="GitHub Copilot",
    known_by=(".github/copilot-instructions.md", ".github/instructions/"),
    settings=".github/hooks/prgate.json",
    hooks=JsonHooks({"preToolUse": _ENTRY}, required={"version": 1}),
    home=AgentHome("COPILOT_HOME", "~/.copilot", "hooks/prgate.json", f"~/{SHARED_SKILLS}"),
    gates_subfolders=True,
    why_skipped=_why_skipped,
    protected=(".github/hooks/",),
    skills=SHARED_SKILLS,
    skill_extras=(),
    left_to_do="trust the folder in Copilot CLI, and install prgate in the cloud agent's set-up steps; "
    "Copilot denies every command where prgate is not on PATH",
    denial=lambda reason: {"permissionDecision": "deny", "permissionDecisionReason": reason},
    powershell_on_windows=False,
    borrows={"claude": "toolName"},
)
