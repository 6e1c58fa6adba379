"""pytest, through its JUnit report."""

import posixpath

from prgate.core.junit import merged, read_junit
from prgate.core.proof import Case
from prgate.core.regex import Regex
from prgate.features.prove.runners.junit import FilesByModule
from prgate.features.prove.runners.runner import (
    Argv,
    Codebase,
    Launch,
    Runner,
    Selection,
    Transcript,
    as_argument,
    not_loaded,
    outcome_of_failure,
)

_NAMED_IN = ("pyproject.toml", "setup.cfg", "tox.ini", "requirements-dev.txt", "requirements.txt")
_DEFINES_TEST = Regex(r"(?m)^(?:(?:async )?def test|class \w+\(.*TestCase\))")
_BROKEN_CONFTEST = Regex(r"(?:ImportError while loading conftest|ConftestImportFailure|Error importing plugin).*")


def _usual_command(codebase: Codebase) -> Argv:
    is_used = "pytest.ini" in codebase.paths or "pytest.toml" in codebase.paths or codebase.named("conftest.py")
    return ("python", "-m", "pytest") if is_used or any("pytest" in codebase.read(name) for name in _NAMED_IN) else ()


def _holds_tests(path: str, text: str) -> bool:
    name = posixpath.basename(path)
    if not name.endswith(".py") or name in ("conftest.py", "__init__.py"):
        return False
    return name.startswith("test_") or name.endswith("_test.py") or bool(_DEFINES_TEST.search(text))


def _launches(selection: Selection) -> list[Launch]:
    # One file that fails to load would stop all the others, and so would a project's own `-x`.
    flags = (f"--junitxml={selection.report}", "--continue-on-collection-errors", "--maxfail=0")
    return [Launch((*selection.command, *flags, *map(as_argument, selection.files)), selection.files)]


def _read(transcript: Transcript, selection: Selection) -> list[Case]:
    listed = [entry for report in transcript.reports for entry in read_junit(report, "pytest's report")]
    if not listed and transcript.code and (broken := _BROKEN_CONFTEST.search(transcript.output)):
        return not_loaded(selection.files, broken[0])
    modules = FilesByModule(selection)
    cases = []
    for classname, case in listed:
        # A file that fails to load, or is skipped whole, has no class and its module for a name.
        file, classes = modules.split(classname or case.name)
        name = "::".join([*classes, case.name]) if classname else "" if file else case.name
        outcome = outcome_of_failure(case.message) if case.outcome == "fail" else case.outcome
        # An interrupted run ends its report with a case that has no name.
        cases += [Case(file, name, outcome, case.message)] if file or name else []
    return merged(cases)


PYTEST = Runner(
    name="pytest",
    language="python",
    is_named_by=lambda words: not {"pytest", "py.test", "pytest-3"}.isdisjoint(words),
    usual_command=_usual_command,
    settings=("pytest.ini", ".pytest.ini", "pytest.toml", ".pytest.toml", "tox.ini", "setup.cfg", "pyproject.toml"),
    filters=("-k", "-m", "--deselect", "--ignore", "--ignore-glob", "--lf", "--last-failed", "--sw", "--stepwise"),
    holds_tests=_holds_tests,
    takes_paths=True,
    launches=_launches,
    read=_read,
    readable=None,
    split_tests=None,
)
