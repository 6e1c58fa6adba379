"""`node --test`, through `run/scripts/node_reporter.mjs`. Node 20's JUnit report does not tell a test's file."""

import json
from collections.abc import Sequence
from urllib.parse import quote

from prgate.changes.kinds import extension_of
from prgate.core.proof import Case
from prgate.features.prove.runners import javascript
from prgate.features.prove.runners.runner import (
    Argv,
    Codebase,
    Launch,
    Runner,
    Selection,
    Transcript,
    as_argument,
    numbered,
    outcome_of_failure,
)


def _is_named_by(words: Sequence[str]) -> bool:
    return "--test" in words and not {"node", "nodejs", "tsx"}.isdisjoint(words)


def _usual_command(codebase: Codebase) -> Argv:
    return ("node", "--test") if _is_named_by(javascript.script_of(codebase, "test").split()) else ()


def _holds_tests(path: str, text: str) -> bool:
    return extension_of(path) in javascript.EXTENSIONS and (".test." in path or "node:test" in text)


def _launches(selection: Selection) -> list[Launch]:
    named = [word.partition("=")[0] for word in selection.command]
    # Once there are two reporters, each needs a destination.
    shown = () if "--test-reporter" in named else ("--test-reporter=spec",)
    undirected = named.count("--test-reporter") + len(shown) - named.count("--test-reporter-destination")
    reporter = "file:///" + quote(selection.scripts.replace("\\", "/").lstrip("/"), safe="/:") + "/node_reporter.mjs"
    own = (f"--test-reporter={reporter}", f"--test-reporter-destination={selection.report}")
    others = (*shown, *["--test-reporter-destination=stdout"] * undirected)
    # Node takes no flag after a path, and the command may end with one.
    at = selection.command.index("--test") + 1 if "--test" in selection.command else len(selection.command)
    argv = (*selection.command[:at], *own, *others, *selection.command[at:], *map(as_argument, selection.files))
    return [Launch(argv, selection.files)]


def _read(transcript: Transcript, selection: Selection) -> list[Case]:
    cases = (Case(*json.loads(line)) for report in transcript.reports for line in report.splitlines())
    return numbered(
        Case(selection.relative(file), name, outcome_of_failure(message) if outcome == "fail" else outcome, message)
        for file, name, outcome, message in cases
    )


NODE = Runner(
    name="node --test",
    language="javascript",
    is_named_by=_is_named_by,
    usual_command=_usual_command,
    settings=javascript.SETTINGS,
    filters=("--test-name-pattern", "--test-skip-pattern", "--test-only", "--test-shard"),
    holds_tests=_holds_tests,
    takes_paths=True,
    launches=_launches,
    read=_read,
    readable=None,
    split_tests=None,
)
