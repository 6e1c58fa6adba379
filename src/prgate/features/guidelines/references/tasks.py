"""The make targets and package scripts that a command asks for."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from prgate.core.regex import Regex
from prgate.features.guidelines.references.shell_lines import CommandWord

_NAME = Regex(r"[A-Za-z_][\w:-]*")  # with a dot or a slash it may be a file that make knows how to build
_MAKE_FOLDER = ("-C", "--directory")
_MAKE_FILE = ("-f", "--file", "--makefile")
_PACKAGE_FOLDER = ("-C", "--dir", "--prefix", "--cwd")
_PACKAGE = ("-F", "--filter", "--workspace", "workspace")
_EVERY_PACKAGE = ("-r", "--recursive", "--workspaces", "-ws")
# `pnpm NAME` and `yarn NAME` also run built-in commands and installed programs, which these names never are.
_USUAL_SCRIPTS = frozenset(
    ("build", "test", "lint", "dev", "start", "format", "fmt", "typecheck", "type-check", "e2e", "coverage", "watch")
)
# `make sure` and its like, in a block with no language.
_ENGLISH = frozenset(("sure", "a", "an", "the", "it", "your", "changes", "this", "target"))


class Task(NamedTuple):
    """Where a task is looked for. `package` is a workspace's name or folder, or `*` for any."""

    runner: Literal["make", "package"]
    folder: str = ""
    makefile: str = ""
    package: str = ""
    may_be_program: bool = False


def tasks_in(words: Sequence[CommandWord]) -> Iterator[tuple[CommandWord, Task]]:
    program = words[0].text
    if program in ("make", "gmake"):
        yield from _make_targets(words[1:])
    elif program in ("npm", "pnpm", "yarn", "bun"):
        yield from _package_script(program, words[1:])


def _make_targets(words: Sequence[CommandWord]) -> Iterator[tuple[CommandWord, Task]]:
    options, operands = _split(words, (*_MAKE_FOLDER, *_MAKE_FILE, "-I", "-o", "-W"))
    task = Task("make", _first(options, _MAKE_FOLDER), _first(options, _MAKE_FILE))
    if not operands or operands[0].text not in _ENGLISH:
        yield from ((word, task) for word in operands if _NAME.fullmatch(word.text))


def _package_script(program: str, words: Sequence[CommandWord]) -> Iterator[tuple[CommandWord, Task]]:
    selectors = (*_PACKAGE, "-w") if program == "npm" else _PACKAGE
    options, operands = _split(words, (*_PACKAGE_FOLDER, *selectors))
    if not operands or "--if-present" in options:
        return
    first = operands[0].text
    if first in ("run", "run-script"):
        script = operands[1:2]
    elif program in ("pnpm", "yarn"):
        script = operands[:1] if first in _USUAL_SCRIPTS or ":" in first else []
    else:
        script = operands[:1] if program == "npm" and first in ("test", "start") else []
    package = _first(options, selectors) or "*" * any(flag in options for flag in _EVERY_PACKAGE)
    task = Task("package", _first(options, _PACKAGE_FOLDER), "", package, program in ("yarn", "bun"))
    yield from ((word, task) for word in script if _NAME.fullmatch(word.text))


def _split(words: Sequence[CommandWord], valued: Sequence[str]) -> tuple[dict[str, str], list[CommandWord]]:
    """The options with their values, and the other words up to a `--`, a redirection or a remark."""
    options: dict[str, str] = {}
    operands = []
    rest = iter(words)
    for word in rest:
        name, equals, value = word.text.partition("=")
        if word.text in ("--", "-", "—", "–", "→", "->", "//") or word.text.lstrip("12&").startswith(">"):
            break
        if name in valued and not equals:
            options[name] = next(rest, word).text
        elif name[:2] in valued and not equals:
            options[name[:2]] = name[2:]
        elif name.startswith("-"):
            options[name] = value
        else:
            operands.append(word)
    return options, operands


def _first(options: dict[str, str], names: Sequence[str]) -> str:
    return next((options[name] for name in names if name in options), "")
