"""Models that are programs: the user's own command, and the coding agents' CLIs without their tools.

Each runs in an empty folder, so that no repository's hooks, instructions or modules are loaded.
"""

import json
import os
import tempfile
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from prgate.core.errors import PrgateError
from prgate.core.user_settings import ModelSettings
from prgate.models.anthropic_api import usage_of
from prgate.models.call import Reply, Usage
from prgate.models.codex_provider import provider_flags
from prgate.models.gemini_home import lend_log_in
from prgate.system.deadline import Deadline
from prgate.system.process import Finished, run_program

# Without the first, Claude Code sends the model each local file that the reviewed text names as `@path`.
_CLAUDE_VARIABLES = {"CLAUDE_CODE_DISABLE_ATTACHMENTS": "1", "CLAUDE_CODE_DISABLE_CLAUDE_MDS": "1"}
_CODEX_FEATURES = ("shell_tool", "apps", "hooks", "plugins", "view_image", "image_generation", "multi_agent", "goals")
_CODEX_SETTINGS = ("web_search=disabled", "agents.enabled=false", "skills.include_instructions=false")
_GEMINI_DENY_ALL = '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n'
_GEMINI_TAIL = (
    "Answer with JSON only. A backslash was put before each at sign above: read and quote the text without it."
)


def command(settings: ModelSettings, prompt: str, schema: Mapping[str, Any], deadline: Deadline) -> Reply:
    run = _run(settings.command, prompt, deadline)
    return Reply(run.stdout, run.failure)


def claude(settings: ModelSettings, prompt: str, schema: Mapping[str, Any], deadline: Deadline) -> Reply:
    # The user's settings can set variables too, and only these settings outrank theirs.
    overrides = json.dumps({"disableAllHooks": True, "env": _CLAUDE_VARIABLES})
    flags = [
        "-p", "--output-format", "json", "--json-schema", json.dumps(schema), "--tools", "", "--strict-mcp-config",
        "--disable-slash-commands", "--no-session-persistence", "--settings", overrides,
    ]  # fmt: skip
    run = _run(_argv(settings, flags), prompt, deadline, lambda scratch: _CLAUDE_VARIABLES)
    result = _object(run.stdout)
    usage = usage_of(result.get("usage"))
    # `success` comes with `is_error` when the API failed.
    if run.failure or result.get("subtype") != "success" or result.get("is_error"):
        said = result.get("result") or result.get("errors") or result.get("subtype")
        return Reply(failure=_why(run, said), usage=usage)
    answer = result.get("structured_output")
    return Reply(str(result.get("result") or "") if answer is None else json.dumps(answer), usage=usage)


def codex(settings: ModelSettings, prompt: str, schema: Mapping[str, Any], deadline: Deadline) -> Reply:
    try:
        provider, secrets = provider_flags()
    except PrgateError as fault:
        return Reply(failure=str(fault))
    flags = [
        "exec", "--json", "--sandbox", "read-only", "--skip-git-repo-check", "--ephemeral", "--color", "never",
        "--ignore-user-config", *provider, "--output-schema", "../schema.json",
        *(word for feature in _CODEX_FEATURES for word in ("--disable", feature)),
        *(word for setting in _CODEX_SETTINGS for word in ("-c", setting)),
    ]  # fmt: skip
    run = _run(
        [*_argv(settings, flags), "-"], prompt, deadline, lambda scratch: secrets, {"schema.json": json.dumps(schema)}
    )
    events = [_object(line) for line in run.stdout.split("\n")]
    last = {str(event.get("type")): event for event in events}
    if run.failure or "turn.failed" in last or "turn.completed" not in last:
        said = _table(last.get("turn.failed", {}), "error").get("message") or last.get("error", {}).get("message")
        return Reply(failure=_why(run, said))
    items = [_table(event, "item") for event in events if event.get("type") == "item.completed"]
    messages = [str(item.get("text") or "") for item in items if item.get("type") == "agent_message"]
    counts = _table(last["turn.completed"], "usage")
    usage = Usage(1, _count(counts, "input_tokens"), _count(counts, "output_tokens"))
    return Reply(messages[-1] if messages else "", usage=usage)


def gemini(settings: ModelSettings, prompt: str, schema: Mapping[str, Any], deadline: Deadline) -> Reply:
    flags = [
        "-p", _GEMINI_TAIL, "--output-format", "json", "--approval-mode", "default", "--skip-trust",
        "--policy", "../deny.toml",
    ]  # fmt: skip
    # Gemini CLI reads a file into the prompt for each unescaped `@path`, and a diff is full of at signs.
    escaped = prompt.replace("@", "\\@")
    run = _run(_argv(settings, flags), escaped, deadline, _gemini_variables, {"deny.toml": _GEMINI_DENY_ALL})
    result = _object(run.stdout) or _last_object(run.stderr)
    if run.failure or result.get("error") or not isinstance(result.get("response"), str):
        return Reply(failure=_why(run, _table(result, "error").get("message")))
    # JSON has no `\@` escape, so one in the reply can only be ours, quoted back.
    return Reply(result["response"].replace("\\\\@", "@").replace("\\@", "@"))


def _gemini_variables(scratch: str) -> Mapping[str, str]:
    """Gemini CLI saves the prompt in its home, and after an error in the temporary folder too."""
    lend_log_in(home := os.path.join(scratch, "home"))
    return {"GEMINI_CLI_HOME": home, **dict.fromkeys(("TMPDIR", "TEMP", "TMP"), scratch)}


def _last_object(text: str) -> dict[str, Any]:
    """The JSON object that starts a line and ends the text, as after a stack trace."""
    return _object("{" + f"\n{text}".replace("[ERROR] ", "\n").rpartition("\n{")[2])


def _argv(settings: ModelSettings, flags: Sequence[str]) -> list[str]:
    """An agent CLI's command line.

    The `command` setting says where it is, when it is not on PATH under its usual name.
    """
    return [*(settings.command or [settings.kind]), *flags, *(["--model", settings.model] if settings.model else [])]


def _run(
    argv: Sequence[str],
    prompt: str,
    deadline: Deadline,
    prepare: Callable[[str], Mapping[str, str]] = lambda scratch: {},
    files: Mapping[str, str] = {},
) -> Finished:
    """Runs a program in an empty folder.

    `prepare` is given a scratch folder that goes when the run ends, and gives variables for the program.
    `files` are written beside the empty folder, and an argument `../NAME` becomes one's full path.
    """
    with tempfile.TemporaryDirectory(prefix="prgate-", ignore_cleanup_errors=True) as scratch:
        paths = {f"../{name}": os.path.join(scratch, name) for name in files}
        for path, text in zip(paths.values(), files.values(), strict=True):
            with open(path, "w", encoding="utf-8") as file:
                file.write(text)
        os.mkdir(empty := os.path.join(scratch, "empty"))
        try:
            variables = prepare(scratch)
        except (PrgateError, OSError) as fault:
            return Finished(None, stopped=str(fault))
        argv = [paths.get(arg, arg) for arg in argv]
        return run_program(argv, deadline, cwd=empty, stdin=prompt, variables=variables)


def _why(run: Finished, said: object) -> str:
    if said and not run.stopped:
        return f"it reported an error: {said}"
    return run.failure or "its output holds no finished answer"


def _object(text: str) -> dict[str, Any]:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def _table(parent: Mapping[str, Any], key: str) -> Mapping[str, Any]:
    value = parent.get(key)
    return value if isinstance(value, dict) else {}


def _count(counts: Mapping[str, Any], key: str) -> int:
    value = counts.get(key)
    return value if isinstance(value, int) else 0
