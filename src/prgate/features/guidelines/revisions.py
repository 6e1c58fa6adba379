"""What a diff did to an instruction file, with the whole file at hand or only its hunks."""

from typing import NamedTuple

from prgate.core.diff import FileChange, Hunk
from prgate.core.regex import Regex
from prgate.core.text import normalise
from prgate.features.guidelines.library import Revision

_FENCE = Regex(r"\s*(```+|~~~+)(.*)")
# Ends any paragraph, list or table, so that two hunks are not read as one.
_BETWEEN_HUNKS = ("", "<!-- -->", "")


class JoinedHunks(NamedTuple):
    """A file's hunks as one text. `numbers` has each line's number in the file.

    The first `certain` lines start at the file's top. Any later one may be inside a code block that opens out of sight.
    """

    text: str
    revision: Revision
    numbers: tuple[int, ...]
    certain: int


def revision_in(file: FileChange) -> Revision:
    added = frozenset(number for hunk in file.hunks for number, line in hunk.numbered() if number and line[0] == "+")
    return Revision(added, tuple(file.removed()), file.status in ("added", "copied"))


def revision_between(before: str | None, after: str) -> Revision:
    """For a file that git has no lines for: one that is untracked, saved as UTF-16, or marked as binary."""
    old, new = (normalise(text).split("\n") for text in (before or "", after))
    kept = set(old) & set(new)
    added = frozenset(number for number, line in enumerate(new, 1) if before is None or line not in kept)
    return Revision(added, tuple(line for line in old if line and line not in kept), before is None)


def joined_hunks(file: FileChange) -> JoinedHunks:
    rows: list[tuple[int, str]] = []
    certain = 0
    for hunk in file.hunks:
        shown = [(number, line.replace("\r", "")) for number, line in hunk.numbered() if number]
        opener, closer = _missing_fences(hunk, [line[1:] for _, line in shown])
        rows += [(hunk.new_start, f" {line}") for line in (*(_BETWEEN_HUNKS if rows else ()), *opener)]
        rows += [*shown, *((hunk.new_start, f" {line}") for line in closer)]
        certain = len(rows) if hunk.new_start <= 1 else certain
    added = frozenset(at for at, (_, line) in enumerate(rows, 1) if line[0] == "+")
    text = "".join(f"{line[1:]}\n" for _, line in rows)
    return JoinedHunks(text, revision_in(file)._replace(added=added), tuple(number for number, _ in rows), certain)


def _missing_fences(hunk: Hunk, lines: list[str]) -> tuple[list[str], list[str]]:
    """The fence that opens a code block above the hunk, and the one that closes another below it."""
    fences = [(at, found) for at, line in enumerate(lines) if (found := _FENCE.match(line))]
    if not fences:
        return [], []
    at, first = fences[0]
    # Authors leave a blank line after a code block, and seldom start one with it.
    closes = hunk.new_start > 1 and not first[2].strip() and not "".join(lines[at + 1 : at + 2]).strip()
    return [first[1]] * closes, [fences[-1][1][1]] * ((len(fences) + closes) % 2)
