"""The record that describes a test runner, and what the runners share."""

import posixpath
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Literal, NamedTuple

from prgate.core.proof import Case, Outcome
from prgate.core.regex import Regex

Argv = tuple[str, ...]

_DID_NOT_LOAD = Regex(
    r"^(?:\w+\.)*(?:ImportError|ModuleNotFoundError|NoClassDefFoundError|NoSuchMethodError|LoadError)\b"
    r"|^(?:\w*Error(?: \[\w+\])?: )?(?:Cannot find (?:module|package)|Failed to (?:load url|resolve import))"
)


class Codebase(NamedTuple):
    """A repository's files. `read` gives "" for one that is missing."""

    paths: Collection[str]
    read: Callable[[str], str]

    def named(self, name: str) -> list[str]:
        """The files of this name, in any folder."""
        return sorted(path for path in self.paths if posixpath.basename(path) == name)

    def folder_with(self, name: str, path: str) -> str:
        """The nearest folder above a path that holds a file of this name. It is "" for the root, or for none."""
        folder = posixpath.dirname(path)
        while folder and f"{folder}/{name}" not in self.paths:
            folder = posixpath.dirname(folder)
        return folder


class Selection(NamedTuple):
    """What to run. No `files` means the whole suite.

    The rest are absolute: `root` is the scratch clone, `report` a file for the runner to write, and `scripts` the
    folder of the reporters that prgate brings.
    """

    command: Argv
    files: Sequence[str]
    codebase: Codebase
    root: str
    report: str
    scripts: str

    def relative(self, path: str) -> str:
        """A path from a report, as the repository names it."""
        return path.replace("\\", "/").removeprefix(self.root.replace("\\", "/") + "/")


class Launch(NamedTuple):
    """One start of the runner, in a folder of the repository. `files` are the test files that it is for."""

    argv: Argv
    files: Sequence[str] = ()
    folder: str = ""


class Transcript(NamedTuple):
    """What a launch left. `reports` holds the report files that it wrote."""

    launch: Launch
    code: int
    output: str
    reports: Sequence[bytes]


class Runner(NamedTuple):
    """All that prgate knows of one test runner. No field has a default, so that none can be forgotten."""

    name: str
    language: Literal["python", "javascript", "go", "rust", "any"]
    is_named_by: Callable[[Sequence[str]], bool]  # given the words of a command, each without its folder
    usual_command: Callable[[Codebase], Argv]  # where the repository plainly uses this runner, else empty
    settings: tuple[str, ...]  # names of the files that configure the tests, as globs
    filters: tuple[str, ...]  # the flags that leave tests out
    holds_tests: Callable[[str, str], bool]  # given the path and the text of a file that is kept among the tests
    takes_paths: bool  # whether a person, too, selects tests by naming their files
    launches: Callable[[Selection], list[Launch]]
    read: Callable[[Transcript, Selection], list[Case]]
    readable: Callable[[str], str] | None  # turns a line of output into what a person should see, if that differs
    split_tests: Callable[[str], tuple[str, str]] | None  # a source file's text, as its code and its own tests


def outcome_of_failure(message: str) -> Outcome:
    """An import that fails inside a test proves as little as one at the top of its file."""
    return "error" if _DID_NOT_LOAD.match(message) else "fail"


def not_loaded(files: Iterable[str], message: str) -> list[Case]:
    """For a launch that ended before any test. With no files, it was the whole suite's."""
    return [Case(file, "", "error", message) for file in list(files) or [""]]


def numbered(cases: Iterable[Case]) -> list[Case]:
    """For a runner that lets tests share a name: the second becomes `name #2`."""
    seen: Counter[tuple[str, str]] = Counter()
    found = []
    for case in cases:
        seen[case.file, case.name] += 1
        count = seen[case.file, case.name]
        found.append(case._replace(name=f"{case.name} #{count}") if count > 1 and case.name else case)
    return found


def as_argument(path: str) -> str:
    """A path that cannot be taken for a flag, or for a file of arguments."""
    return f"./{path}" if path.startswith(("-", "@")) else path
