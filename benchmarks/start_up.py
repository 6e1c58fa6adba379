"""Whole processes, against a bare interpreter started in turn with them."""

import json
import statistics
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.measuring import Ratio, sandbox, seconds

DESCRIPTION = Path(__file__).with_name("description.md")
_PAIRS = 41


def measure() -> Iterator[Ratio]:
    with sandbox() as box:
        module = "".join(f"LOAN_DAYS_{kind} = 21\n" for kind in range(20))
        box.start_feature(change={f"library/branch_{number}.py": module for number in range(15)})
        box.write({"body.md": DESCRIPTION.read_text()})
        box.run(sys.executable, "-m", "venv", "--without-pip", box.home / "bare", code=0)

        def ratio(name: str, action: Callable[[], object], limit: float | None) -> Ratio:
            action()
            pairs = (
                seconds(action) / seconds(lambda: box.run(box.home / "bare/bin/python", "-c", "pass"))
                for _ in range(_PAIRS)
            )
            return Ratio(name, statistics.median(pairs), "a bare interpreter", limit)

        def hook(command: str) -> Callable[[], object]:
            payload = {"cwd": str(box.repo), "hook_event_name": "PreToolUse", "tool_name": "Bash"}
            stdin = json.dumps(payload | {"tool_input": {"command": command}})
            return lambda: box.prgate("hook", "claude", stdin=stdin, code=0)

        def checks(setting: str) -> Iterator[Ratio]:
            yield ratio(
                f"a 2 kB description{setting}", lambda: box.prgate("check", "body.md", "--no-diff", code=0), 4.5
            )
            yield ratio(f"a full check with git{setting}", lambda: box.prgate("check", "body.md", code=0), 7.5)
            yield ratio(f"the hook when it gates{setting}", hook("gh pr create -t Renewals -F body.md"), 7.5)

        libraries = "import re, typing, argparse, pyromark"
        yield ratio(f"only `{libraries}`", lambda: box.run(sys.executable, "-c", libraries, code=0), None)
        yield ratio("the hook on an unrelated command", hook("ls -la src"), 1.3)
        yield from checks("")
        box.git("switch", "-q", "main")
        box.commit({"prgate.toml": '[rules]\nem-dash = "warn"\n', ".github/pull_request_template.md": "## Summary\n"})
        box.git("push", "-q")
        box.git("switch", "-q", "feature")
        box.git("rebase", "-q", "main")
        yield from checks(", with policy and template")
