"""What the JavaScript runners share: package.json, how test files are named, and Jest's JSON report."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from prgate.changes.kinds import extension_of
from prgate.core.proof import Case, Outcome
from prgate.features.prove.runners.runner import Codebase, Selection, Transcript, numbered, outcome_of_failure

EXTENSIONS = ("js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts")
SETTINGS = ("package.json", "tsconfig*.json", "babel.config.*", ".babelrc*", "setupTests.*", "test-setup.*")
_OUTCOMES: Mapping[str, Outcome] = {"passed": "pass", "failed": "fail"}


def package_of(codebase: Codebase, path: str = "package.json") -> Mapping[str, Any]:
    try:
        package = json.loads(codebase.read(path))
    except (ValueError, RecursionError):
        return {}
    return package if isinstance(package, dict) else {}


def script_of(codebase: Codebase, name: str) -> str:
    scripts = package_of(codebase).get("scripts")
    return str(scripts.get(name, "")) if isinstance(scripts, dict) else ""


def uses(codebase: Codebase, runner: str) -> bool:
    groups = (package_of(codebase).get(key) for key in ("devDependencies", "dependencies"))
    return runner in script_of(codebase, "test").split() or any(isinstance(g, dict) and runner in g for g in groups)


def holds_tests(path: str, text: str) -> bool:
    is_named = ".test." in path or ".spec." in path or "/__tests__/" in f"/{path}"
    return extension_of(path) in EXTENSIONS and (is_named or "\ndescribe(" in text or "\ntest(" in text)


def read_jest_report(transcript: Transcript, selection: Selection) -> list[Case]:
    """Its own `success` is not read: it is true when no test file was found."""
    files = (file for report in transcript.reports for file in json.loads(report)["testResults"])
    return numbered(case for file in files for case in _cases_in(file, selection.relative(file["name"])))


def _cases_in(file: Mapping[str, Any], path: str) -> Iterator[Case]:
    tests = file["assertionResults"]
    for test in tests:
        message = "".join(test.get("failureMessages") or ()).partition("\n")[0]
        outcome = _OUTCOMES.get(test["status"], "skip")
        name = " > ".join(filter(None, [*test["ancestorTitles"], test["title"]]))
        yield Case(path, name, outcome_of_failure(message) if outcome == "fail" else outcome, message)
    # A file fails by itself when it does not load, is empty, or has a failing `beforeAll`.
    if file["status"] == "failed" and not any(test["status"] == "failed" for test in tests):
        said = (line.strip() for line in file.get("message", "").split("\n") if "failed to run" not in line)
        yield Case(path, "", "error", next(filter(None, said), ""))
