"""Divides a change's files into those that stay as the head has them, and those that go back to the base."""

import posixpath
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from typing import NamedTuple

from prgate.changes.facts import DiffFacts
from prgate.changes.kinds import CODE_EXTENSIONS, extension_of, kinds_of
from prgate.changes.testing import changes_inline_tests
from prgate.core.diff import FileChange
from prgate.core.policy import Paths
from prgate.features.prove.choice import Suite
from prgate.features.prove.runners import RUNNERS
from prgate.features.prove.runners.runner import Codebase, Runner

_SAMPLE_FOLDERS = frozenset(("fixtures", "__fixtures__", "testdata", "test_data", "test-data", "__snapshots__"))
_SOURCE_FOLDERS = frozenset(("src", "lib", "app", "pkg", "internal"))
_SUBMODULE_MODE = "160000"


class Division(NamedTuple):
    """A change's files, by what becomes of them on the base. Fixtures and test settings stay, and are not listed.

    `grafts` holds the text of each source file that has tests of its own: the base's code with the head's tests.
    `others` are documents and data outside the source, which may be the change or may be a test's input.
    `other_tests` are another runner's. `kept` says what of the change cannot be taken back, or is "".
    """

    tests: tuple[str, ...]
    source: tuple[str, ...]
    grafts: Mapping[str, str]
    others: tuple[str, ...]
    other_tests: tuple[str, ...]
    kept: str


def divide(facts: DiffFacts, suite: Suite, base: Codebase, head: Codebase, paths: Paths) -> Division:
    tests, source, others, other_tests, kept = [], [], [], [], []
    grafts = {}
    runner, scripts = suite.runner, set(map(posixpath.normpath, suite.command))
    for file, path in _paths(facts):
        kinds = kinds_of(path, paths)
        if _SUBMODULE_MODE in (file.old_mode, file.new_mode):
            kept.append(f"the submodule {path} stays as the head has it")
        elif "test" in kinds:
            if is_test_file(path, runner, head):
                tests.append(path)
            elif any(is_test_file(path, other, head) for other in RUNNERS):
                other_tests.append(path)
        elif (
            path in scripts
            or any(fnmatchcase(posixpath.basename(path), glob) for glob in runner.settings)
            or "lock" in kinds
        ):
            continue
        elif "code" not in kinds and not _lies_in_source(path, head):
            others.append(path)
        elif runner.split_tests and (own_tests := runner.split_tests(head.read(path))[1]):
            old_code, old_tests = runner.split_tests(base.read(file.old_path or path))
            tests += [path] if own_tests != old_tests else []
            if path not in base.paths or old_code != runner.split_tests(head.read(path))[0]:
                source.append(path)
                grafts[path] = f"{old_code}\n{own_tests}"
            kept += [f"the doctests in {path} go back with its code"] if _changes_doctests(file) else []
        else:
            source.append(path)
            kept += [f"the tests inside {path} go back with its code"] if changes_inline_tests(file) else []
    if facts.files("lock") or (facts.files("manifest") and facts.dependencies.bumped):
        kept.append("dependencies change, and the same ones are installed for both runs")
    return Division(tuple(tests), tuple(source), grafts, tuple(others), tuple(other_tests), next(iter(kept), ""))


def is_test_file(path: str, runner: Runner, head: Codebase) -> bool:
    """For a file that is kept among the tests: whether the runner has tests to run in it."""
    is_sample = not _SAMPLE_FOLDERS.isdisjoint(path.split("/"))
    is_code = extension_of(path) in CODE_EXTENSIONS
    return is_code and path in head.paths and not is_sample and runner.holds_tests(path, head.read(path))


def _paths(facts: DiffFacts) -> Iterator[tuple[FileChange, str]]:
    for file in facts.diff.files:
        yield file, file.path
        if file.status == "renamed" and file.old_path:
            yield file, file.old_path


def _lies_in_source(path: str, head: Codebase) -> bool:
    """A template or a table inside a package is the product's, and so is generated code anywhere."""
    kinds = kinds_of(path)
    if "generated" in kinds and extension_of(path) in CODE_EXTENSIONS:
        return True
    *folders, name = path.split("/")
    is_inside = not _SOURCE_FOLDERS.isdisjoint(folders) or bool(head.folder_with("__init__.py", path))
    return is_inside and not name.lower().startswith("readme") and kinds.isdisjoint(("changelog", "licence"))


def _changes_doctests(file: FileChange) -> bool:
    comments = [line for line in file.added() if line.lstrip().startswith(("///", "//!"))]
    return any("```" in line or "assert" in line for line in comments)
