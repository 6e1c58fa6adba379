"""What is known at one point in a script, and what the reader finds."""

import posixpath
from collections.abc import Callable, Mapping
from itertools import takewhile
from typing import Any, Protocol

from prgate.core.record import Record
from prgate.features.hooks.shell.unknown import is_known, unknown

NO_STDIN = unknown("standard input, which nothing in this command supplies")
STDIN_NAMES = ("/dev/stdin", "/dev/fd/0")


class Surroundings(Protocol):
    """The machine as it is before the command runs. Paths are absolute and use `/`."""

    def read(self, path: str) -> str | None:
        """A file's text, an unknown if it is unreadable, or None if there is no such file."""

    def is_folder(self, path: str) -> bool: ...

    def matching(self, pattern: str) -> list[str]:
        """The paths that a glob matches."""

    def repository_root(self, folder: str) -> str | None: ...

    def branch(self, folder: str) -> str | None: ...


class State(Record):
    """What is known at one point in a script.

    A variable is an array, as in bash: one value for a plain one, none for one that is known to be unset.

    `files` holds what the script has done to files, with None for a removed one. `moved_by` is the earlier step that
    committed or switched branches. `unsettled` says that files may exist of which nothing is known, and `backslashes`
    that they part folders, as in PowerShell.
    """

    folder: str
    variables: Mapping[str, tuple[str, ...]] = {}
    exported: frozenset[str] = frozenset()
    functions: Mapping[str, Any] = {}
    files: Mapping[str, str | None] = {}
    stdin: str = NO_STDIN
    output: str = ""
    moved_by: str = ""
    unsettled: bool = False
    backslashes: bool = False
    has_pushed: bool = False

    def setting(self, name: str, *values: str) -> "State":
        return self._replace(variables={**self.variables, name: values})

    def values(self, name: str) -> tuple[str, ...]:
        if name == "PWD":
            return (self.folder,)
        return self.variables[name] if name in self.variables else (unknown(f"the variable ${name}"),)

    def printing(self, text: str) -> "State":
        return self._replace(output=self.output + text)

    def path(self, name: str) -> str:
        """A name that starts with a hole, such as `$(mktemp)`, or with a drive, is taken as absolute."""
        name = name.replace("\\", "/") if self.backslashes else name
        absolute = not is_known(name[:1]) or name[1:3] == ":/"
        return posixpath.normpath(name if absolute else posixpath.join(self.folder, name))

    def writing(self, name: str, text: str | None) -> "State":
        return self._replace(files={**self.files, self.path(name): text})

    def existing(self, name: str, surroundings: Surroundings) -> str | None:
        """A file's text at this point, or None when there is no such file."""
        path = self.path(name)
        if path in STDIN_NAMES:
            return self.stdin
        if path == "/dev/null":
            return ""
        if path in self.files:
            return self.files[path]
        return surroundings.read(path) if is_known(path) else unknown_part(path)

    def read(self, name: str, surroundings: Surroundings) -> str:
        text = self.existing(name, surroundings)
        return unknown(f"{self.path(name)}, which does not exist") if text is None else text


class Effect(Record):
    """The state after a step, by how it ended; None where it cannot end that way.

    `mishap` is the failure of an ordinary program. It is followed only where the script provides for it, with `||`
    or `else`, so that `mkdir -p notes && echo text > notes/pr.md` leaves the file known for the next line.
    """

    ok: State | None = None
    failed: State | None = None
    mishap: State | None = None

    def settled(self) -> State | None:
        return merged(self.ok, self.failed) or self.mishap

    def any_failure(self) -> State | None:
        return merged(self.failed, self.mishap)

    def either(self, other: "Effect") -> "Effect":
        return Effect(*map(merged, self, other))

    def each(self, change: Callable[[State], State]) -> "Effect":
        return Effect(*(state and change(state) for state in self))


class Invocation(Record):
    """A program that the command may start, and the state in which it would."""

    words: tuple[str, ...]
    state: State


def unknown_part(text: str) -> str:
    """Unknown text, for the same cause as the first hole in `text`."""
    start = text.index("\0")
    return text[start : text.find("\0", start + 1) + 1 or None]


def merged(one: State | None, other: State | None) -> State | None:
    """What holds whichever of two ways the script went."""
    if one is None or other is None or one is other:
        return one or other

    def doubt(what: str) -> str:
        return unknown(f"{what}, which differs with how an earlier step ends")

    def values_in_doubt(name: str) -> tuple[str, ...]:
        """After `[ -n "$X" ] && args+=(--draft)`, the array still starts as it did."""
        pairs = zip(one.variables.get(name, ()), other.variables.get(name, ()), strict=False)
        start = takewhile(lambda pair: pair[0] == pair[1] and is_known(pair[0]), pairs)
        return (*(value for value, _ in start), doubt(f"${name}"))

    return State(
        one.folder if one.folder == other.folder else doubt("the folder"),
        _common(one.variables, other.variables, values_in_doubt),
        one.exported | other.exported,
        {**one.functions, **other.functions},
        _common(one.files, other.files, doubt),
        one.stdin if one.stdin == other.stdin else doubt("standard input"),
        one.output if one.output == other.output else doubt("printed text"),
        one.moved_by or other.moved_by,
        one.unsettled or other.unsettled,
        one.backslashes,
        one.has_pushed or other.has_pushed,
    )


def _common(one: Mapping[str, Any], other: Mapping[str, Any], doubt: Callable[[str], Any]) -> Mapping[str, Any]:
    if one is other:
        return one
    return {
        key: one[key] if key in one and key in other and one[key] == other[key] else doubt(key)
        for key in {**one, **other}
    }
