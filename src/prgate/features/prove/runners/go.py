"""`go test`, through its JSON events. They name a package and no file, so files are read for their tests' names."""

import json
import posixpath
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any

from prgate.core.proof import Case
from prgate.core.regex import Regex
from prgate.features.prove.runners.runner import Codebase, Launch, Runner, Selection, Transcript, not_loaded

_TEST = Regex(r"(?m)^func ((?:Test|Example|Fuzz)\w*)\(")
_SUITE_METHOD = Regex(r"(?m)^func \([^)]*\) (Test\w*)\(")
_MODULE = Regex(r'(?m)^module\s+"?([^\s"]+)')


def _launches(selection: Selection) -> list[Launch]:
    # Go's cache has replayed a pass after a script that the test runs had changed.
    start, codebase = (*selection.command, "-json", "-count=1"), selection.codebase
    if not selection.files:
        modules = (posixpath.dirname(path) for path in codebase.named("go.mod") if "testdata/" not in path)
        return [Launch((*start, "./..."), folder=module) for module in modules]
    launches = []
    for package in dict.fromkeys(map(posixpath.dirname, selection.files)):
        files = [file for file in selection.files if posixpath.dirname(file) == package]
        texts = [codebase.read(file) for file in files]
        names = "|".join(name for text in texts for name in _TEST.findall(text))
        # A suite's methods run under a function that may stand in any file.
        only = () if any(map(_SUITE_METHOD.search, texts)) else ("-run", f"^({names})$")
        module = codebase.folder_with("go.mod", files[0])
        launches.append(Launch((*start, *only, f"./{package.removeprefix(module).lstrip('/')}"), files, module))
    return launches


def _event(line: str) -> Mapping[str, Any]:
    try:
        event = json.loads(line) if line.startswith("{") else {}
    except ValueError:
        return {}
    return event if "Action" in event else {}


def _read(transcript: Transcript, selection: Selection) -> list[Case]:
    ended: dict[str, list[Mapping[str, Any]]] = {}
    for event in map(_event, transcript.output.split("\n")):
        if event.get("Action") in ("pass", "fail", "skip"):
            ended.setdefault(event.get("Package", ""), []).append(event)
    test_files: dict[str, list[str]] = {}
    for path in sorted(path for path in selection.codebase.paths if path.endswith("_test.go")):
        test_files.setdefault(posixpath.dirname(path), []).append(path)
    launch, cases = transcript.launch, []
    for package, events in ended.items():
        files = test_files.get(_folder_of(package, launch.folder, selection.codebase), [])
        homes = _homes(files, selection.codebase)
        tests = [event for event in events if event.get("Test")]
        for event in tests:
            top, _, below = event["Test"].partition("/")
            file = homes.get(f"/{below.partition('/')[0]}") or homes.get(top, package)
            cases.append(Case(file, event["Test"], event["Action"]))
        if events[-1]["Action"] == "fail" and not any(event["Action"] == "fail" for event in tests):
            why = "does not compile" if events[-1].get("FailedBuild") else "fails outside any test"
            cases += not_loaded(launch.files or files, f"{package} {why}")
    return cases


def _folder_of(package: str, module_folder: str, codebase: Codebase) -> str:
    module = _MODULE.search(codebase.read(posixpath.join(module_folder, "go.mod")))
    return f"{module_folder}{package.removeprefix(module[1] if module else '')}".strip("/")


def _homes(files: Iterable[str], codebase: Codebase) -> dict[str, str]:
    """The file of each test function, and of each suite's method under `/Name`."""
    texts = {file: codebase.read(file) for file in files}
    functions = {name: file for file, text in texts.items() for name in _TEST.findall(text)}
    return functions | {f"/{name}": file for file, text in texts.items() for name in _SUITE_METHOD.findall(text)}


def _readable(line: str) -> str:
    event = _event(line)
    said: str = event.get("Output", "") if event else line
    return "" if said.startswith("=== ") else said


GO = Runner(
    name="go test",
    language="go",
    is_named_by=lambda words: ("go", "test") in pairwise(words),
    usual_command=lambda codebase: ("go", "test") if "go.mod" in codebase.paths else (),
    settings=("go.mod", "go.sum", "go.work", "go.work.sum"),
    filters=("-run", "-skip", "-short"),
    holds_tests=lambda path, text: path.endswith("_test.go") and bool(_TEST.search(text) or _SUITE_METHOD.search(text)),
    takes_paths=False,
    launches=_launches,
    read=_read,
    readable=_readable,
    split_tests=None,
)
