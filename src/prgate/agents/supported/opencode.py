"""OpenCode, which has plug-ins in place of hooks."""

from prgate.agents.agent import HOOK_SECONDS, MCP_TOOLS, NOT_ON_PATH, PR_CALL, SHARED_SKILLS, Agent, AgentHome, Plugin

_PLUGIN = f"""\
// Puts each shell command and pull request tool to `prgate hook opencode` before it runs.
import {{ spawnSync }} from "node:child_process";

export const Prgate = async ({{ directory }}) => ({{
  "tool.execute.before": async ({{ tool }}, {{ args }}) => {{
    if (!/^bash$|{MCP_TOOLS}$/.test(tool)) return;
    const input = JSON.stringify({{ tool_name: tool, tool_input: args, cwd: directory }});
    const options = {{ input, encoding: "utf8", timeout: {HOOK_SECONDS * 1000} }};
    const hook = spawnSync("prgate", ["hook", "opencode"], options);
    if (hook.stdout) throw new Error(JSON.parse(hook.stdout).reason);
    if (hook.status === 0 || !/{PR_CALL}/.test(input)) return;
    if (hook.error?.code === "ENOENT") throw new Error("{NOT_ON_PATH}");
    throw new Error(`prgate could not check this call: ${{hook.error?.message ?? hook.stderr}}`);
  }},
}});
"""

AGENT = Agent(
    name="opencode",
    title="OpenCode",
    known_by=(".opencode/", "opencode.json"),
    settings=".opencode/plugins/prgate.js",
    hooks=Plugin(_PLUGIN),
    home=AgentHome("OPENCODE_CONFIG_DIR", "$XDG_CONFIG_HOME/opencode", "plugins/prgate.js", f"~/{SHARED_SKILLS}"),
    gates_subfolders=True,
    why_skipped=None,
    protected=("**/.opencode/plugin*/", "**/opencode.json*"),
    skills=SHARED_SKILLS,
    skill_extras=(),
    left_to_do="start a new OpenCode session",
    denial=lambda reason: {"reason": reason},
    powershell_on_windows=True,
    borrows={},
)
