"""The command itself, with each agent's published payload."""

import json
import sys

import pytest

from prgate.agents.catalog import AGENTS
from prgate.features.hooks.agent.run import denial_for
from tests.hooks.asking import BAD, OPEN, payload
from tests.support.sandbox import BIN, GOOD

SHELL = {
    "claude": payload,
    "codex": lambda command, cwd: payload(command, cwd, turn_id="t"),
    "cursor": lambda command, cwd: {
        "hook_event_name": "beforeShellExecution",
        "cursor_version": "2",
        "command": command,
        "cwd": str(cwd),
    },
    "gemini": lambda command, cwd: {
        "hook_event_name": "BeforeTool",
        "tool_name": "run_shell_command",
        "tool_input": {"command": command, "dir_path": cwd.name},
        "cwd": str(cwd.parent),
    },
    "copilot": lambda command, cwd: {"toolName": "bash", "toolArgs": json.dumps({"command": command}), "cwd": str(cwd)},
    "opencode": lambda command, cwd: {
        "tool_name": "bash",
        "tool_input": {"command": command, "workdir": cwd.name},
        "cwd": str(cwd.parent),
    },
}
MCP = {
    "claude": lambda fields: {"tool_name": "mcp__hub__create_pull_request", "tool_input": fields},
    "codex": lambda fields: {"tool_name": "mcp__codex_apps__github__create_pull_request", "tool_input": fields},
    "cursor": lambda fields: {
        "hook_event_name": "beforeMCPExecution",
        "tool_name": "create_pull_request",
        "tool_input": json.dumps(fields),
        "command": "docker run the-server",
    },
    "gemini": lambda fields: {"tool_name": "mcp_hub_update_pull_request_body", "tool_input": fields},
    "copilot": lambda fields: {"toolName": "github-mcp-server-update_pull_request", "toolArgs": fields},
    "opencode": lambda fields: {"tool_name": "github_create_pull_request", "tool_input": fields},
}


def expected_answer(agent, reason):
    decision = {"permissionDecision": "deny", "permissionDecisionReason": reason}
    return {
        "cursor": {"permission": "deny", "user_message": reason, "agent_message": reason},
        "gemini": {"decision": "deny", "reason": reason},
        "copilot": decision,
        "opencode": {"reason": reason},
    }.get(agent, {"hookSpecificOutput": {"hookEventName": "PreToolUse", **decision}})


def test_every_table_names_the_same_agents():
    assert list(AGENTS) == list(SHELL)


@pytest.mark.parametrize("agent", SHELL)
def test_each_agent_is_denied_in_its_own_json_and_never_approved(box, agent):
    box.start_feature()
    box.write({"body.md": BAD, "good.md": GOOD})
    sent = "\ufeff" + json.dumps(SHELL[agent](OPEN, box.repo))
    out = box.prgate("hook", agent, stdin=sent, cwd=box.home, code=0).stdout
    reason = denial_for(AGENTS[agent], sent.encode()).reason
    assert out.isascii() and json.loads(out) == expected_answer(agent, reason)
    assert "[em-dash] line 1" in reason and "fix:" in reason
    sent = json.dumps(SHELL[agent]("gh pr create -t T -F good.md", box.repo))
    done = box.prgate("hook", agent, stdin=sent, cwd=box.home, code=0)
    assert done.stdout + done.stderr == ""


@pytest.mark.parametrize("agent", MCP)
def test_mcp_tools(agent):
    assert "em-dash" in denial_for(AGENTS[agent], json.dumps(MCP[agent]({"body": BAD})).encode()).reason
    assert denial_for(AGENTS[agent], json.dumps(MCP[agent]({"body": GOOD})).encode()) is None


@pytest.mark.parametrize(
    "tool", ["mcp__hub__create_pull_request_review", "mcp__hub__update_pull_request_branch", "Write"]
)
def test_other_tools_are_left_alone(tool):
    assert (
        denial_for(
            AGENTS["claude"], json.dumps({"tool_name": tool, "tool_input": {"body": BAD, "command": OPEN}}).encode()
        )
        is None
    )


@pytest.mark.parametrize("agent", ["cursor", "copilot"])
def test_an_agent_that_loads_claude_s_settings_gets_its_own_dialect(box, agent):
    assert denial_for(AGENTS["claude"], json.dumps(SHELL[agent](OPEN, box.repo)).encode()).agent.name == agent


@pytest.mark.parametrize(
    ("sent", "denied"),
    [
        (b"", False),
        (b"[]", False),
        (rb'{"command": "gh -R o/r pr \\\n  create', True),
        (b"gh pr list --search create", False),
        (b'{"tool_input": {"command": "gh pr list', False),
        (b'{"tool_input": {"command": "cd a\\ngh pr create -b', True),
        (b'{"tool_name": "Bash", "tool_input": {"command": {"run": "glab mr create"}}}', True),
        (b"[" * 100_000 + b"gh pr edit", True),
        (b"\xff gh api repos/o/r/pulls", True),
        (json.dumps(payload("gh pr create -b " + "x" * (16 << 20), "/")).encode(), True),
        (json.dumps(payload("gh pr list # " + "x" * (16 << 20), "/")).encode(), False),
        (json.dumps(payload("gh pr list 'never closed", "/")).encode(), False),
        (json.dumps(payload("gh pr create -b 'never closed", "/")).encode("utf-16"), True),
    ],
    ids=range(13),
)
def test_what_cannot_be_read_is_denied_only_if_it_mentions_a_pr_command(sent, denied):
    found = denial_for(AGENTS["claude"], sent)
    assert bool(found and "--body-file" in found.reason) == denied


def test_an_unrelated_command_imports_nothing(box):
    sent = json.dumps(payload("ls highlights && git push", "/home/hugh/project"))
    done = box.run(sys.executable, "-X", "importtime", BIN / "prgate", "hook", "claude", stdin=sent, code=0)
    imported = [line.rpartition("|")[2].strip() for line in done.stderr.splitlines()]
    assert imported[imported.index("prgate") :] == ["prgate", "prgate.__main__"]


def test_config_applies_and_a_description_stays_text(box):
    box.write(
        {
            "team.toml": '[rules]\nai-disclosure-missing = "off"\n',
            "body.md": "Rates \x1b[2J change — at night, for every customer.\n",
        }
    )
    out = box.prgate(
        "hook", "gemini", "--config", "team.toml", stdin=json.dumps(payload(OPEN, box.repo)), code=0
    ).stdout
    assert "em-dash" in out and "ai-disclosure" not in out and "\x1b" not in json.loads(out)["reason"]
