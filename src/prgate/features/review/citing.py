"""Verifies what a critic cites against the reviewed commit, and asks once more about what does not hold."""

from collections.abc import Iterable, Sequence

from prgate.changes.citations import Quotable
from prgate.core.diff import FileChange
from prgate.features.review import charter
from prgate.features.review.evidence import Remark
from prgate.features.review.repeats import NEAR, line_hashes
from prgate.features.review.replies import Review
from prgate.features.review.source import Source
from prgate.models.question import fence

_SHORTEST_REMINDER = 120
_LONGEST_REMINDER = 1000


def verified(remarks: Iterable[Remark], files: Sequence[FileChange], source: Source) -> tuple[Remark, ...]:
    """Each remark with a record of its lines, and with the reason if its citation does not hold."""
    by_path = {file.path: file for file in files}

    def verify(remark: Remark) -> Remark:
        file, lines = by_path.get(remark.file), source.lines(remark.file)
        if remark.file not in source.paths:
            if not file:
                fault = "the commit has no such file" if remark.file else ""
                return remark._replace(unverified=fault, line_hashes=line_hashes([], None))
            lines = file.removed()
        if lines is None:  # a binary or a link has no lines to check
            return remark
        return remark._replace(unverified=_fault(remark, lines, file), line_hashes=line_hashes(lines, remark.line))

    return tuple(map(verify, remarks))


def _fault(remark: Remark, lines: Sequence[str], file: FileChange | None) -> str:
    line = remark.line
    if line and line > len(lines):
        return f"the file ends at line {len(lines)}"
    pieces = [piece.strip(" \t`") for piece in remark.quote.split("\n") if any(map(str.isalnum, piece))]
    reach = NEAR + len(pieces) - 1
    nearby = [*(lines[max(0, line - 1 - reach) : line + reach] if line else lines), *_as_shown(file, line, reach)]
    if all(map(Quotable(nearby).line_of, pieces)):
        return ""
    return f"the quote is not at line {line}" if line else "the quote is not in the file"


def _as_shown(file: FileChange | None, line: int | None, reach: int) -> Iterable[str]:
    """The diff's lines near a cited one, as the prompt has them. A critic may quote a removed one, or copy its sign."""
    for hunk in file.hunks if file else ():
        above = hunk.new_start
        for number, text in hunk.numbered():
            above = number or above
            if not line or abs(above - line) <= reach + 1:
                yield f"{number or ''} {text}"


def second_try(prompt: str, first: Review, room: int | None) -> tuple[str, list[Remark]]:
    """The prompt that asks again, and the remarks that it had room to ask about. `room` is the model's context."""
    doubted = sorted((each for each in first.remarks if each.unverified), key=lambda each: not each.blocks)
    spare = _LONGEST_REMINDER * len(doubted) if room is None else room - len(_asking_again(prompt, ""))
    length = max(_SHORTEST_REMINDER, min(_LONGEST_REMINDER, spare // max(1, len(doubted))))
    asked = doubted[: max(0, spare) // length]
    reminders = (
        " ".join(f"{each.file}:{each.line or ''} ({each.unverified}) {each.issue}".split())[: length - 1]
        for each in asked
    )
    return _asking_again(prompt, "\n".join(reminders)), asked


def _asking_again(prompt: str, reminders: str) -> str:
    return f"{prompt}\n{charter.SECOND_TRY}\n{fence('cited', reminders)}\n"


def after_second_try(first: Review, asked: Sequence[Remark], second: Review) -> Review:
    """The second reply can withdraw only the remarks that it was asked about."""
    kept = (each for each in first.remarks if each not in asked)
    return second._replace(remarks=tuple(dict.fromkeys((*kept, *second.remarks))))
