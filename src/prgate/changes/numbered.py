"""A diff as critics read it: numbered on the new side, and split to fit their context with nothing cut."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from prgate.core.diff import FileChange

_CONTINUED = "   ... "


class DiffPart(NamedTuple):
    text: str
    paths: frozenset[str]


def split_diff(files: Sequence[FileChange], room: int | None) -> list[DiffPart]:
    """Parts of at most `room` characters. A file is divided only if it fits in no part, and likewise a hunk or line."""
    parts: list[list[tuple[str, str]]] = [[]]
    size = 0
    for file in files:
        for piece in _pieces(file, room):
            if room and size + len(piece) > room:
                parts.append([])
                size = 0
            parts[-1].append((file.path, piece))
            size += len(piece)
    return [DiffPart("".join(text for _, text in part), frozenset(path for path, _ in part)) for part in parts]


def least_room(files: Sequence[FileChange]) -> int:
    """The smallest part that can hold a file's heading and a useful stretch of its lines."""
    return max((len(file_heading(file)) for file in files), default=0) + 200


def shown_path(path: str) -> str:
    return path if path.isprintable() else json.dumps(path)


def _pieces(file: FileChange, room: int | None) -> Iterator[str]:
    heading = file_heading(file)
    hunks = [
        [f"@@ {hunk.heading}\n", *(f"{number or '':>5} {line}\n" for number, line in hunk.numbered())]
        for hunk in file.hunks
    ]
    if room is None:
        yield heading + "".join(line for hunk in hunks for line in hunk)
        return
    space = room - len(heading)
    piece: list[str] = []
    size = 0
    for hunk in hunks:
        whole = "".join(hunk)
        for unit in [whole] if len(whole) <= space else (bit for line in hunk for bit in _wrapped(line, space)):
            if size + len(unit) > space:
                yield heading + "".join(piece)
                piece, size = [], 0
            piece.append(unit)
            size += len(unit)
    yield heading + "".join(piece)


def _wrapped(line: str, space: int) -> Iterator[str]:
    if len(line) <= space:
        yield line
        return
    step = space - len(_CONTINUED) - 1
    for at in range(0, len(line) - 1, step):
        yield (_CONTINUED if at else "") + line[at : at + step].removesuffix("\n") + "\n"


def file_heading(file: FileChange) -> str:
    facts = [f"{file.status} from {shown_path(file.old_path)}" if file.old_path else file.status]
    if file.new_mode and file.new_mode != (file.old_mode or "100644"):
        facts.append(f"mode {file.old_mode or 'none'} to {file.new_mode}")
    if file.binary:
        facts.append("binary, not shown")
    return f"=== {shown_path(file.path)} ({', '.join(facts)})\n"
