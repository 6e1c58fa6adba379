"""The agents' CLIs, as stubs that print the published formats."""

import json
import tomllib
from itertools import pairwise

import pytest

from tests.models.asking import GREEN, QUESTION, asked
from tests.support.models import Models

_STUB = """\
#!/bin/sh
printf '%s\\0' "$@" > "$HOME/argv"
cat > "$HOME/stdin"
ls -A > "$HOME/folder"
for word; do [ -f "$word" ] && cat "$word"; done > "$HOME/files"
cat "$HOME/stdout"; cat "$HOME/stderr" >&2
exit {code}
"""
SUCCESS = {"type": "result", "subtype": "success", "is_error": False}
MESSAGE = {"type": "item.completed", "item": {"type": "agent_message", "text": GREEN}}
COMPLETED = {"type": "turn.completed", "usage": {"input_tokens": 90, "output_tokens": 8}}


@pytest.fixture
def stub(box):
    def define(kind, *events, stderr="", code=0, **settings):
        program = box.home / "bin" / f"stub-{kind}"
        stdout = "\n".join(map(json.dumps, events))
        box.write({program: _STUB.format(code=code), "stdout": stdout, "stderr": stderr}, under=box.home)
        program.chmod(0o755)
        Models(box).add("m", kind=kind, command=[str(program)], **settings)
        return lambda name: (box.home / name).read_text()

    return define


def test_claude_runs_without_tools_or_hooks(stub):
    usage = {"input_tokens": 5, "cache_read_input_tokens": 85, "output_tokens": 8}
    seen = stub("claude", SUCCESS | {"result": "", "structured_output": {"colour": "green"}, "usage": usage}, model="x")
    answer = asked()
    assert (answer.value, answer.family, answer.usage) == ("green", "anthropic", (1, 90, 8))
    argv = seen("argv").split("\0")
    after = dict(pairwise(argv))
    assert (after["--tools"], after["--model"], json.loads(after["--json-schema"])) == ("", "x", QUESTION.schema)
    assert json.loads(after["--settings"])["disableAllHooks"] is True and "--strict-mcp-config" in argv
    assert (seen("stdin"), seen("folder")) == (QUESTION.prompt, "")


def test_claude_may_answer_in_plain_text(stub):
    stub("claude", SUCCESS | {"result": f"```json\n{GREEN}\n```"})
    assert asked().value == "green"


def test_codex_gets_its_schema_in_a_file_and_its_last_message_counts(stub):
    first = {"type": "item.completed", "item": {"type": "agent_message", "text": "Looking."}}
    seen = stub("codex", {"type": "error", "message": "Reconnecting"}, first, MESSAGE, COMPLETED)
    answer = asked()
    assert (answer.value, answer.family, answer.usage) == ("green", "openai", (1, 90, 8))
    assert "--sandbox\0read-only" in seen("argv") and "--disable\0shell_tool" in seen("argv")
    assert (json.loads(seen("files")), seen("stdin"), seen("folder")) == (QUESTION.schema, QUESTION.prompt, "")


def test_gemini_has_every_tool_denied_and_includes_no_file(stub):
    seen = stub("gemini", {"response": '{"quote": "\\@notes.txt, \\\\@pytest.fixture"}', "stats": {}})
    answer = asked(question=QUESTION._replace(prompt="+@notes.txt", read=json.loads))
    assert (answer.value, answer.family) == ({"quote": "@notes.txt, @pytest.fixture"}, "google")
    assert 'toolName = "*"\ndecision = "deny"' in seen("files")
    assert (seen("stdin"), seen("folder")) == ("+\\@notes.txt", "")


@pytest.mark.parametrize(
    ("kind", "events", "options", "reason"),
    [
        ("claude", [SUCCESS | {"is_error": True, "result": GREEN}], {}, "reported an error"),
        ("claude", [SUCCESS | {"is_error": True, "result": "Not logged in"}], {"code": 1}, "Not logged in"),
        ("claude", [{"subtype": "error_max_turns", "errors": ["Too many turns"]}], {}, "Too many turns"),
        ("claude", [{"colour": "green"}], {}, "no finished answer"),
        ("codex", [MESSAGE], {}, "no finished answer"),
        ("codex", [MESSAGE, {"type": "turn.failed", "error": {"message": "Quota"}}], {}, "Quota"),
        ("codex", [MESSAGE, COMPLETED], {"code": 1, "stderr": "broke"}, "code 1: broke"),
        ("gemini", [{"response": GREEN, "error": {"message": "Blocked"}}], {}, "Blocked"),
        ("gemini", [], {"code": 1, "stderr": '[ERROR] {"error": {"message": "No key"}}'}, "an error: No key"),
        ("gemini", [], {"code": 145, "stderr": 'at x {\n}\n{\n "error": {\n "message": "No key"}\n}'}, "error: No key"),
        ("gemini", [[]], {}, "no finished answer"),
    ],
)
def test_an_error_in_the_envelope_is_no_answer(stub, kind, events, options, reason):
    stub(kind, *events, **options)
    assert reason in asked().reason


def test_codex_keeps_its_provider_and_no_secret_is_on_the_command_line(box, stub):
    seen = stub("codex", MESSAGE, COMPLETED)
    config = 'notify = ["ring"]\nmodel_provider = "a.b"\n[model_providers."a.b"]\nbase_url = "http://own"\n'
    config += 'experimental_bearer_token = "hush"\nhttp_headers = {X-Key = "hush"}\n'
    box.write({".codex/config.toml": config}, under=box.home)
    assert asked().value == "green"
    given = tomllib.loads("\n".join(word for word in seen("argv").split("\0") if word.startswith("model_")))
    assert given["model_providers"][given["model_provider"]]["base_url"] == "http://own"
    assert "hush" not in seen("argv") and "ring" not in seen("argv")


@pytest.mark.parametrize(("kind", "file"), [("codex", ".codex/config.toml"), ("gemini", ".gemini/settings.json")])
def test_nothing_is_sent_when_the_users_provider_cannot_be_read(box, stub, kind, file):
    stub(kind)
    box.write({file: "{ broken"}, under=box.home)
    assert f"{file} is not valid" in asked().reason and not (box.home / "stdin").exists()
