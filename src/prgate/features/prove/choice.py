"""Which command runs the tests, and which runner it starts."""

import posixpath
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from prgate.core.errors import PrgateError
from prgate.core.policy import ProvePolicy
from prgate.features.prove.runners import RUNNERS
from prgate.features.prove.runners.javascript import script_of
from prgate.features.prove.runners.junit import ANY_COMMAND
from prgate.features.prove.runners.runner import Argv, Codebase, Runner

_PACKAGE_MANAGERS = ("npm", "pnpm", "yarn")


class Suite(NamedTuple):
    """A command, the runner that it starts, and the glob of its reports if prgate cannot name them itself."""

    command: Argv
    runner: Runner
    report: str = ""


def choose_suite(given: Sequence[str], policy: ProvePolicy, codebase: Codebase) -> Suite:
    """The command that was given, else the policy's, else the one that the repository plainly uses."""
    command = tuple(given) or policy.command or usual_command(codebase)
    if not command:
        raise PrgateError(
            "cannot tell how this repository's tests are run", "name the runner after `--`, or set `[prove] command`"
        )
    runner = _runner_of(command, codebase)
    if policy.report and (command == policy.command or not runner):
        if (
            posixpath.isabs(policy.report)
            or ".." in policy.report.replace("\\", "/").split("/")
            or ":" in policy.report
        ):
            raise PrgateError(f"`[prove] report` is {policy.report}", "give a path inside the repository")
        return Suite(command, ANY_COMMAND, policy.report)
    if not runner:
        raise PrgateError(
            f"`{' '.join(command)}` is none of {', '.join(known.name for known in RUNNERS)}",
            "give its words apart, with no quotes around them all"
            if len(command) == 1 and " " in command[0]
            else "name one of those, or set `[prove] report` to the JUnit XML that the command writes",
        )
    # npm keeps for itself the flags that stand before a `--`.
    return Suite((*command, "--") if _name(command[0]) == "npm" and "--" not in command else command, runner)


def usual_command(codebase: Codebase) -> Argv:
    """Empty where the repository has no known runner, or has one for each of several languages."""
    commands: dict[str, Argv] = {}
    for runner in RUNNERS:
        if runner.language not in commands and (command := runner.usual_command(codebase)):
            commands[runner.language] = command
    return next(iter(commands.values())) if len(commands) == 1 else ()


def is_another_runner(suite: Suite, policy: ProvePolicy, codebase: Codebase) -> bool:
    """Whether the policy names a runner, and the suite's is not that one."""
    own = policy.command and (_runner_of(policy.command, codebase) or (policy.report and ANY_COMMAND))
    return bool(own) and suite.runner != own


def leaves_tests_out(suite: Suite, test_files: Sequence[str]) -> bool:
    """Whether the command itself selects, by a flag or a path, so that `--all` does not make it the whole suite."""
    words = list(suite.command[1:])
    if suite.runner.language == "python" and "-m" in words[:3] and not _name(suite.command[0]).startswith("pytest"):
        del words[: words.index("-m") + 2]  # Python's own `-m`
    filters = suite.runner.filters
    if any(word.partition("=")[0] in filters or word[:2] in filters or "::" in word for word in words):
        return True
    plain = [word for before, word in pairwise(["", *words]) if not word.startswith("-") and before != "--cov"]
    starts = [posixpath.normpath(word.removesuffix("...")) for word in plain if word]
    starts += [
        word.replace(".", "/") + ending
        for word in starts
        if suite.runner.language == "python"
        for ending in ("", ".py")
    ]
    inside = [file for file in test_files if any(f"{file}/".startswith(f"{start}/") for start in starts)]
    return 0 < len(inside) < len(test_files)


def _runner_of(command: Argv, codebase: Codebase) -> Runner | None:
    """By the command's words, else by those of the package script or the committed script that it starts."""
    words = [_name(word) for word in command]
    script = ""
    if words[0] in _PACKAGE_MANAGERS:
        script = next(filter(None, (script_of(codebase, word) for word in command[1:3])), "")
    elif wrapper := next((path for path in map(posixpath.normpath, command[:2]) if path in codebase.paths), ""):
        script = "\n".join(line for line in codebase.read(wrapper).split("\n") if not line.lstrip().startswith("#"))
    in_script = [_name(word.strip("\"'")) for word in script.split()]
    # unittest is started through a reporter of prgate's, for which a script leaves no place.
    wrapped = (runner for runner in RUNNERS if runner.name != "unittest" and runner.is_named_by(in_script))
    return next((runner for runner in RUNNERS if runner.is_named_by(words)), None) or next(wrapped, None)


def _name(word: str) -> str:
    return word.replace("\\", "/").rpartition("/")[2].removesuffix(".exe").removesuffix(".cmd")
