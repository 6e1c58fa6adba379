"""How the shell reader's time grows with a command's length."""

from collections.abc import Iterator
from contextlib import suppress

from benchmarks.measuring import Ratio, fastest
from prgate.agents.payloads import ToolCall
from prgate.features.hooks.agent.run import pr_calls
from prgate.features.hooks.shell.unknown import CannotTell

_SHAPES = {
    "a heredoc": lambda n: "gh pr create -F - <<EOF\n" + "a line of \\`text\\`\n" * n + "EOF",
    "a quoted literal": lambda n: 'gh pr create -b "' + 'some \\"text\\" ' * n + '"',
    "a list of commands": lambda n: "git status; " * n + "gh pr create -b text",
    "appends to a file": lambda n: "echo line >> body.md; " * n + "gh pr create -F body.md",
}


def _seconds(command: str) -> float:
    def read() -> None:
        with suppress(CannotTell):
            pr_calls(ToolCall("Bash", {}, command, False, "/nowhere"))

    return fastest(read)


def measure() -> Iterator[Ratio]:
    for name, shape in _SHAPES.items():
        yield Ratio(
            f"reading {name}, ten times as long", _seconds(shape(2_000)) / _seconds(shape(200)), "200 parts", 20
        )
