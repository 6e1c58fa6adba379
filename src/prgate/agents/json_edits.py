"""Adds to and removes from JSON text, leaving every other character as its owner wrote it."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from prgate.core.regex import Regex

Path = Sequence[str | int]
_SPACE = Regex(r"[ \t\r\n]*")
_SEPARATOR = Regex(r"[ \t\r\n]*[,:]?[ \t\r\n]*")
_INDENT = Regex(r"[\r\n]([ \t]+)\S")


class _Member(NamedTuple):
    key: str | int
    start: int
    value: int
    end: int


def with_member(text: str, path: Path, key: str | None, value: object) -> str:
    """`value` at the end of the object or, with no key, the array at `path`."""
    opening, members, closing = _container(text, path)
    indent = _INDENT.search(text)
    step = indent[1] if indent else "  "
    line_end = "\r\n" if "\r\n" in text else "\n"
    inner, outer = line_end + step * (len(path) + 1), line_end + step * len(path)
    member = (f"{json.dumps(key)}: " if key else "") + json.dumps(value, indent=step).replace("\n", inner)
    if members:
        return f"{text[: members[-1].end]},{inner}{member}{text[members[-1].end :]}"
    return f"{text[: opening + 1]}{inner}{member}{outer}{text[closing:]}"


def without_member(text: str, path: Path) -> str:
    opening, members, closing = _container(text, path[:-1])
    at = _position(members, path[-1])
    if len(members) == 1:
        return text[: opening + 1] + text[closing:]
    if at:
        return text[: members[at - 1].end] + text[members[at].end :]
    return text[: members[0].start] + text[members[1].start :]


def _container(text: str, path: Path) -> tuple[int, list[_Member], int]:
    opening = _past(_SPACE, text, 0)
    members, closing = _members(text, opening)
    for key in path:
        opening = members[_position(members, key)].value
        members, closing = _members(text, opening)
    return opening, members, closing


def _position(members: Sequence[_Member], key: str | int) -> int:
    """Of a repeated key, the last, which is the one that JSON readers keep."""
    return max(at for at, member in enumerate(members) if member.key == key)


def _members(text: str, opening: int) -> tuple[list[_Member], int]:
    read = json.JSONDecoder().raw_decode
    members: list[_Member] = []
    at = _past(_SPACE, text, opening + 1)
    while text[at] not in "]}":
        key, after = read(text, at) if text[opening] == "{" else (len(members), at)
        value = _past(_SEPARATOR, text, after)
        members.append(_Member(key, at, value, read(text, value)[1]))
        at = _past(_SEPARATOR, text, members[-1].end)
    return members, at


def _past(pattern: Regex, text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at
