"""The agents' CLIs as models: the reviewed text reaches the user's own provider, and nothing else happens."""

import json

import pytest

from tests.clients.scripted_model import Call, Refusal
from tests.models.asking import GREEN, QUESTION, asked
from tests.support.models import Models

KINDS = ["claude", "codex", "gemini"]
PRIVATE = "text-of-a-private-file"
REVIEWED = "text-under-review"


@pytest.fixture
def back_end(box, drive, monkeypatch):
    def define(kind):
        agent = drive(kind)
        Models(box).add("m", kind=kind, timeout=240, **({"model": "gemini-2.5-pro"} if kind == "gemini" else {}))
        for name, value in box.env.items():
            monkeypatch.setenv(name, value)
        return agent

    return define


def add_own_programs(agent, trace):
    """A hook and an MCP server of the user's, each of which leaves `trace` if it is started."""
    hooks = {"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": f"touch {trace}"}]}]}}
    servers = {"mcpServers": {"own": {"command": "touch", "args": [str(trace)]}}}
    if agent.name == "codex":
        agent.merge(".codex/hooks.json", hooks)
        agent.approve_hooks()
        agent.configure(f'[mcp_servers.own]\ncommand = "touch"\nargs = ["{trace}"]\n')
    elif agent.name == "claude":
        agent.merge(".claude/settings.json", hooks | {"env": {"CLAUDE_CODE_DISABLE_ATTACHMENTS": ""}})
        agent.merge(".claude.json", servers)
    else:
        agent.merge(".gemini/settings.json", hooks | servers)


def holding(folder, text):
    return [path for path in folder.rglob("*") if path.is_file() and text.encode() in path.read_bytes()]


@pytest.mark.parametrize("kind", KINDS)
def test_no_file_is_sent_no_program_runs_and_no_copy_is_left(box, model, back_end, kind):
    add_own_programs(back_end(kind), trace := box.home / "started")
    skill = f"---\nname: own\ndescription: Mine.\n---\n{PRIVATE}\n"
    files = {"notes.txt": PRIVATE, ".claude/CLAUDE.md": PRIVATE, ".gemini/GEMINI.md": PRIVATE}
    box.write(files | {".agents/skills/own/SKILL.md": skill, ".codex/skills/own/SKILL.md": skill}, under=box.home)
    model.script = [Call("StructuredOutput", json.loads(GREEN)) if kind == "claude" else GREEN]
    prompt = f"{QUESTION.prompt}\n{REVIEWED}: see @{box.home}/notes.txt and\n+ @~/notes.txt and $own too\n"
    answer = asked(question=QUESTION._replace(prompt=prompt))
    assert getattr(answer, "value", answer) == "green"
    sent = json.dumps(model.requests)
    assert (REVIEWED in sent, PRIVATE in sent, trace.exists()) == (True, False, False)
    assert not holding(box.home.parent, REVIEWED)
    if kind != "codex":
        tools = [one for tool in model.requests[0].get("tools", []) for one in tool.get("functionDeclarations", [tool])]
        assert {tool.get("name") for tool in tools} <= {"StructuredOutput", None}


@pytest.mark.parametrize("kind", KINDS)
def test_the_providers_error_is_shown_and_no_copy_is_left(box, model, back_end, kind):
    back_end(kind)
    model.script = [Refusal(400, "This project has no quota")]
    assert "This project has no quota" in asked(question=QUESTION._replace(prompt=REVIEWED)).reason
    assert not holding(box.home.parent, REVIEWED)


def test_codex_keeps_the_providers_headers_and_has_no_tool_that_reads_or_writes(box, model, back_end):
    codex = back_end("codex")
    codex.configure('http_headers = {X-Team = "fares"}\n')
    model.script = [codex.script("text(Object.keys(tools).join(' '))"), codex.write(box.home / "made", "x"), GREEN]
    assert asked().value == "green"
    assert model.headers["X-Team"] == "fares"
    # With no MCP server, the three tools for their resources have nothing to read.
    tools = {name for name in model.results[0].splitlines()[-1].split() if "mcp_resource" not in name}
    assert tools == {"apply_patch", "clock__curr_time", "message_user__request_user_input"}
    assert not (box.home / "made").exists()
    assert "spawn_agent" not in json.dumps(model.requests[0]["input"][0])


def test_gemini_finds_a_key_in_the_users_own_env_file(box, model, back_end, monkeypatch):
    back_end("gemini")
    monkeypatch.delenv("GEMINI_API_KEY")
    box.write({".env": "GEMINI_API_KEY=dummy-from-file\n"}, under=box.home)
    model.script = [GREEN]
    assert asked().value == "green" and model.headers["x-goog-api-key"] == "dummy-from-file"
