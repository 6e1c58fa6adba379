"""Python's unittest. It writes no report, so `run/scripts/unittest_reporter.py` is started in its place."""

import json
import posixpath
from collections.abc import Sequence
from fnmatch import fnmatchcase
from itertools import pairwise

from prgate.core.junit import merged
from prgate.core.proof import Case
from prgate.features.prove.runners.runner import (
    Argv,
    Codebase,
    Launch,
    Runner,
    Selection,
    Transcript,
    as_argument,
    outcome_of_failure,
)


def _is_named_by(words: Sequence[str]) -> bool:
    return ("-m", "unittest") in pairwise(words)


def _usual_command(codebase: Codebase) -> Argv:
    tests = sorted(path for path in codebase.paths if fnmatchcase(posixpath.basename(path), "test*.py"))
    if not any("unittest" in codebase.read(path) for path in tests):
        return ()
    folder = tests[0].partition("/")[0]
    # Discovery from the root enters only packages.
    is_found = "/" not in tests[0] or f"{folder}/__init__.py" in codebase.paths
    return ("python", "-m", "unittest", *(() if is_found else ("discover", "-s", folder)))


def _holds_tests(path: str, text: str) -> bool:
    """Discovery also loads `testutils.py`, which is a helper unless it defines a test."""
    name = posixpath.basename(path)
    defines_test = "def test" in text and (name.startswith("test") or "TestCase" in text)
    return name.endswith(".py") and (name.startswith("test_") or defines_test)


def _launches(selection: Selection) -> list[Launch]:
    at = list(pairwise(selection.command)).index(("-m", "unittest"))
    before, after = selection.command[:at], selection.command[at + 2 :]
    start = (*before, f"{selection.scripts}/unittest_reporter.py", selection.report, *after)
    if "discover" in after and selection.files:
        # Only discovery puts its start folder on the import path, and it selects by a file's name.
        names = dict.fromkeys(map(posixpath.basename, selection.files))
        return [Launch((*start, "--pattern", name), selection.files) for name in names]
    return [Launch((*start, *map(as_argument, selection.files)), selection.files)]


def _read(transcript: Transcript, selection: Selection) -> list[Case]:
    cases = (Case(*entry) for report in transcript.reports for entry in json.loads(report))
    return merged(
        Case(selection.relative(file), name, outcome_of_failure(message) if outcome == "fail" else outcome, message)
        for file, name, outcome, message in cases
    )


UNITTEST = Runner(
    name="unittest",
    language="python",
    is_named_by=_is_named_by,
    usual_command=_usual_command,
    settings=("tox.ini", "setup.cfg", "pyproject.toml"),
    filters=("-k", "-p", "--pattern"),
    holds_tests=_holds_tests,
    takes_paths=True,
    launches=_launches,
    read=_read,
    readable=None,
    split_tests=None,
)
