"""Reads the targets of a makefile without running it."""

from typing import NamedTuple

from prgate.core.regex import Regex

ANY = "%"
"""Stands in a name for text that only make can work out, as it does in a pattern rule."""

_ASSIGNMENT = Regex(r"(?:(?:export|override) +)?([\w.-]++) *+([:?+!]{0,3})=(.*)")
_INCLUDE = Regex(r"[-s]?include\s(.*)")
_INNERMOST = Regex(r"\$[({]([^(){}$]*)[)}]")
_DEEPEST = 8
_LONGEST_VALUE = 2000


class Makefile(NamedTuple):
    targets: frozenset[str]
    includes: tuple[str, ...]


def read_makefile(text: str) -> Makefile:
    variables: dict[str, str] = {}
    targets: set[str] = set()
    includes: list[str] = []
    for raw in text.replace("\r\n", "\n").replace("\\\n", " ").split("\n"):
        line = "" if raw.startswith("\t") else raw.partition("#")[0].strip()
        if "$(eval" in line or line.startswith(".DEFAULT:"):
            targets.add(ANY)
        elif assigned := _ASSIGNMENT.match(line):
            name, operator, value = assigned.groups()
            # Either branch of a conditional may hold, so a second value joins the first.
            whole = f"{variables.get(name, '')} {ANY if operator == '!' else _expand(value, variables)}".strip()
            variables[name] = whole if len(whole) <= _LONGEST_VALUE else ANY
        elif included := _INCLUDE.match(line):
            includes += _expand(included[1], variables).split()
        elif ":" in line:
            names, colon, _ = _expand(line, variables).partition(":")
            targets.update(names.removesuffix("&").split() if colon else ())
    return Makefile(frozenset(targets), tuple(includes))


def fits(pattern: str, name: str) -> bool:
    """Whether a name with `ANY` in it can stand for another."""
    return name.startswith(pattern.partition(ANY)[0]) and name.endswith(pattern.rpartition(ANY)[2])


def _expand(text: str, variables: dict[str, str]) -> str:
    for _ in range(_DEEPEST):
        if "$" not in text:
            break
        crowded = text.count("$") > 50
        text = _INNERMOST.sub(ANY if crowded else lambda used: variables.get(used[1], ANY), text)
    return text
