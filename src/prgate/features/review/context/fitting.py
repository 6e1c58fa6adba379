"""Fits context into a prompt, the most useful first. It never outweighs the diff, beyond a small floor."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from prgate.changes.numbered import shown_path
from prgate.core.diff import FileChange, Hunk
from prgate.features.review import charter
from prgate.features.review.context.gathering import Context, Stretch
from prgate.models.question import fence

FLOOR = 4_000  # characters of context that even the smallest diff may have
_LINE_COST = len("12345678  \n")
_HUNK_COST = len("@@ \n")
_CUT = " [...]"


class Fitted(NamedTuple):
    """`files` have their hunks widened to whole functions, and `blocks` are paragraphs for the prompt."""

    files: Sequence[FileChange]
    blocks: Sequence[str] = ()


def size_of(files: Sequence[FileChange]) -> int:
    return sum(len(line) + 1 for file in files for hunk in file.hunks for line in hunk.lines)


def fit(context: Context, files: Sequence[FileChange], room: int | None) -> Fitted:
    """`room` is what the prompt has to spare once it holds the whole diff."""
    budget = max(FLOOR, size_of(files))
    packing = _Packing(files, budget if room is None else min(budget, room))
    undefined = _Block(charter.UNDEFINED, "undefined")
    description, definitions = _Block(charter.DESCRIPTION, "description"), _Block(charter.DEFINITIONS, "definitions")

    for sentence in context.undefined:
        packing.add(undefined, sentence, keep=packing.budget * 3 // 4)
    share = packing.budget // 3 - description.overhead
    if context.description and share > len(_CUT):
        text = context.description
        packing.add(description, text if len(text) <= share else text[: share - len(_CUT)] + _CUT)
    # Functions leave half for definitions, and then take what those did not need.
    half = packing.left // 2
    for function in context.functions:
        packing.widen(function, keep=half)
    for definition in context.definitions:
        if packing.unseen(definition) and packing.add(definitions, _rendered(definition)):
            packing.note(definition)
    for function in context.functions:
        packing.widen(function)
    blocks = [block.text() for block in (description, definitions, undefined) if block.entries]
    return Fitted([_widened(file, packing.extra.get(file.path, {})) for file in files], blocks)


class _Block:
    def __init__(self, legend: str, name: str) -> None:
        self._legend, self._name = legend, name
        self.entries: list[str] = []
        self.overhead = len(self.text()) + len("\n\n")

    def text(self) -> str:
        return f"{self._legend}\n\n" + fence(self._name, "\n".join(self.entries))


class _Packing:
    """What has been spent, and which lines the critic already sees. `keep` is what a step must leave unspent."""

    def __init__(self, files: Sequence[FileChange], budget: int) -> None:
        self.budget = self.left = budget
        self.extra: dict[str, dict[int, str]] = {}
        self._seen = {file.path: {number for hunk in file.hunks for number, _ in hunk.numbered()} for file in files}

    def add(self, block: _Block, entry: str, keep: int = 0) -> bool:
        fits = self._spend(len(entry) + 1 + (0 if block.entries else block.overhead), keep)
        if fits:
            block.entries.append(entry)
        return fits

    def widen(self, stretch: Stretch, keep: int = 0) -> None:
        lines = self.unseen(stretch)
        cost = sum(len(line) + _LINE_COST + _HUNK_COST * (number - 1 not in lines) for number, line in lines.items())
        if self._spend(cost, keep):
            self.extra.setdefault(stretch.path, {}).update(lines)
            self.note(stretch)

    def unseen(self, stretch: Stretch) -> dict[int, str]:
        seen = self._seen.get(stretch.path, ())
        return {number: line for number, line in enumerate(stretch.lines, stretch.first) if number not in seen}

    def note(self, stretch: Stretch) -> None:
        self._seen.setdefault(stretch.path, set()).update(range(stretch.first, stretch.first + len(stretch.lines)))

    def _spend(self, cost: int, keep: int) -> bool:
        fits = cost <= self.left - keep
        self.left -= cost * fits
        return fits


def _rendered(stretch: Stretch) -> str:
    lines = (f"{number:>5}  {line}" for number, line in enumerate(stretch.lines, stretch.first))
    more = [f"       [{stretch.omitted} more lines]"] if stretch.omitted else []
    return "\n".join([f"--- {shown_path(stretch.path)}", *lines, *more])


def _widened(file: FileChange, extra: Mapping[int, str]) -> FileChange:
    """The file's change with more unchanged lines. Hunks that meet become one."""
    if not extra:
        return file
    pieces = [*file.hunks, *(Hunk(0, number, "", (f" {line}",)) for number, line in extra.items())]
    runs: list[list[Hunk]] = []
    following = -1
    for piece in sorted(pieces, key=lambda piece: piece.new_start):
        if piece.new_start != following:
            runs.append([])
        runs[-1].append(piece)
        following = piece.new_start + sum(line[0] in " +" for line in piece.lines)
    hunks = (run[0]._replace(lines=tuple(line for piece in run for line in piece.lines)) for run in runs)
    return file._replace(hunks=tuple(hunks))
