"""The questions that one critic must answer for a diff to count as read."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from prgate.changes.numbered import DiffPart, least_room, shown_path, split_diff
from prgate.core.diff import FileChange
from prgate.features.review import charter
from prgate.features.review.evidence import Lane, ReviewFinding
from prgate.features.review.findings import can_be_fixed, is_open, standing
from prgate.features.review.replies import CriticReply, Review, placed, read_reply
from prgate.models.question import FENCE_NOTICE, Question, fence, schema_of

_MOST_HISTORY = 20_000
_MOST_NAMES = 3_000


class ContextTooSmall(Exception):
    """The instructions alone fill the model's context."""


class CriticBrief(NamedTuple):
    """What critics are given. `files` is the whole diff, and `left_out` names those whose lines are not shown."""

    files: Sequence[FileChange]
    lane: Lane
    diff_id: str
    left_out: Mapping[str, str] = {}
    findings: Sequence[ReviewFinding] = ()


def questions_for(brief: CriticBrief, room: int | None = None, *, markdown: bool = False) -> list[Question[Review]]:
    """One question, or one for each part of a diff that does not fit in `room` characters of prompt."""
    shown = [file for file in brief.files if brief.left_out.get(file.path, "binary") == "binary"]
    spare = None if room is None else room - len(_prompt(brief.lane, "", " ", " ", "part 99999 of 99999"))
    if spare is not None and spare < 2 * least_room(shown):
        raise ContextTooSmall(f"its context is {2 * least_room(shown) - spare:,} characters too small for any review")
    earlier = _earlier(brief)
    lines = _within((_recalled(each, brief) for each in earlier), min(_MOST_HISTORY, (spare or 1 << 30) // 3))
    history, recalled = "\n".join(lines), earlier[: len(lines)]
    names = _names(brief, min(_MOST_NAMES, (spare or 1 << 30) // 8))
    parts = split_diff(shown, spare and spare - len(history) - len(names))
    changed = {file.path for file in brief.files}
    questions = []
    for number, part in enumerate(parts, 1):
        which = f"part {number} of {len(parts)}" if len(parts) > 1 else ""
        prompt = _prompt(brief.lane, part.text, history, names if which or brief.left_out else "", which)
        fixable = {each.id for each in recalled if _can_judge(each, brief, part, changed)}
        read = partial(_read, brief.files, fixable, markdown)
        questions.append(Question(prompt, schema_of(CriticReply), read, brief.diff_id))
    return questions


def _read(files: Sequence[FileChange], fixable: set[str], markdown: bool, text: str) -> Review:
    review = read_reply(text, markdown=markdown)
    return Review(placed(review.remarks, files), tuple(id for id in review.fixed if id in fixable))


def _can_judge(finding: ReviewFinding, brief: CriticBrief, part: DiffPart, changed: set[str]) -> bool:
    """Whether a part of the diff can show that a finding was fixed.

    It must hold the finding's file, unless that file has left the diff.
    """
    path = finding.remark.file
    return can_be_fixed(finding, brief.diff_id) and (path in part.paths or path not in changed)


def _prompt(lane: Lane, diff: str, history: str, names: str, which: str) -> str:
    blocks = [charter.CHARTERS[lane], FENCE_NOTICE, charter.STEERING]
    if history:
        blocks += [charter.EARLIER, fence("findings", history)]
    if names:
        blocks += ["The whole change touches these files:", fence("files", names)]
    if which:
        blocks.append(f"The change is too large to show at once. This is {which}; the rest is reviewed separately.")
    return "\n\n".join([*blocks, charter.DIFF_LEGEND, fence("diff", diff), charter.REPLY]) + "\n"


def _earlier(brief: CriticBrief) -> list[ReviewFinding]:
    """The earlier findings that critics are shown.

    Open blockers first, then the newest. Undecided findings on this very diff stay out: critics work blind.
    """
    earlier = [each for each in reversed(brief.findings) if each.diff_id != brief.diff_id or each.resolutions]
    return sorted(earlier, key=lambda each: (not each.remark.blocks, not is_open(each, brief.diff_id)))


def _recalled(finding: ReviewFinding, brief: CriticBrief) -> str:
    remark, verdict = finding.remark, standing(finding, brief.diff_id)
    state = "open" if is_open(finding, brief.diff_id) else "closed"
    if verdict:
        state += f", {verdict.ruling} {verdict.ticket}".rstrip() + f": {verdict.reason[:300]}"
    place = f"{remark.file}:{remark.line}" if remark.line else remark.file
    return " ".join(f"{finding.id} ({remark.severity}) {place[:200]}: {remark.issue[:600]} [{state}]".split())


def _names(brief: CriticBrief, room: int) -> str:
    notes = {path: f" ({kind} file, not shown)" for path, kind in brief.left_out.items()}
    names = _within((shown_path(file.path) + notes.get(file.path, "") for file in brief.files), room - 20)
    more = len(brief.files) - len(names)
    return "\n".join([*names, *([f"and {more} more"] if more else [])])


def _within(lines: Iterable[str], room: int) -> list[str]:
    kept = []
    for line in lines:
        room -= len(line) + 1
        if room < 0:
            break
        kept.append(line)
    return kept
