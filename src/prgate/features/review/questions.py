"""The questions that one critic must answer for a diff to count as read."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from prgate.changes.numbered import DiffPart, least_room, shown_path, split_diff
from prgate.core.diff import FileChange
from prgate.features.review import charter
from prgate.features.review.citing import verified
from prgate.features.review.context.fitting import fit, size_of
from prgate.features.review.context.gathering import Context
from prgate.features.review.coverage import Coverage
from prgate.features.review.evidence import Lane, Remark, ReviewFinding
from prgate.features.review.findings import can_be_fixed, is_open, standing
from prgate.features.review.replies import CriticReply, Review, placed, read_reply
from prgate.features.review.rounds import Round, settled
from prgate.features.review.source import Source
from prgate.models.question import FENCE_NOTICE, Question, fence, schema_of

_MOST_HISTORY = 20_000
_MOST_NAMES = 3_000
_EDITS_FLOOR = 2_000


class ContextTooSmall(Exception):
    """The instructions alone fill the model's context."""


class CriticBrief(NamedTuple):
    """What a critic is given. `files` is the whole diff, and `left_out` names those whose lines are not shown.

    Citations are verified against `source`, if there is one.
    """

    files: Sequence[FileChange]
    lane: Lane
    diff_id: str
    left_out: Mapping[str, str] = {}
    findings: Sequence[ReviewFinding] = ()
    source: Source | None = None
    round: Round = Round()
    context: Context = Context()

    @property
    def to_read(self) -> list[FileChange]:
        shown = (file for file in self.files if file.binary or file.path not in self.left_out)
        return [file for file in shown if file.path not in self.round.carried]

    def coverage(self, reader: str, merge_base: str, seen_fixed: Sequence[str]) -> Coverage:
        """What an answer to this brief vouches for."""
        return Coverage(
            reader,
            merge_base,
            tuple(file.path for file in self.to_read),
            tuple(sorted(self.round.carried)),
            self.round.carried_from,
            settled(self.findings, self.diff_id, seen_fixed),
        )


def questions_for(brief: CriticBrief, room: int | None = None, *, markdown: bool = False) -> list[Question[Review]]:
    """One question, or one for each part of a diff that does not fit in `room` characters of prompt."""
    shown = [*brief.to_read, *brief.round.departed]
    spare = None if room is None else room - len(_prompt(brief, "", " ", " ", "part 99999 of 99999"))
    if spare is not None and spare < 2 * least_room(shown):
        raise ContextTooSmall(f"its context is {2 * least_room(shown) - spare:,} characters too small for any review")
    earlier = _earlier(brief)
    lines = _within((_recalled(each, brief) for each in earlier), min(_MOST_HISTORY, (spare or 1 << 30) // 3))
    history, recalled = "\n".join(lines), earlier[: len(lines)]
    names = _names(brief, min(_MOST_NAMES, (spare or 1 << 30) // 8))
    parts = split_diff(shown, spare and spare - len(history) - len(names))
    if len(parts) == 1:
        names = names if brief.left_out or brief.round.notes else ""
        prompts = [_with_context(brief, parts[0].text, history, names, room)]
    else:
        prompts = [
            _prompt(brief, part.text, history, names, f"part {n} of {len(parts)}") for n, part in enumerate(parts, 1)
        ]
    changed = {file.path for file in (*brief.files, *brief.round.departed)}
    questions = []
    for part, prompt in zip(parts, prompts, strict=True):
        fixable = {each.id for each in recalled if _can_judge(each, brief, part, changed)}
        questions.append(
            Question(prompt, schema_of(CriticReply), partial(_read, brief, fixable, markdown), brief.diff_id)
        )
    return questions


def located(remarks: Iterable[Remark], brief: CriticBrief) -> tuple[Remark, ...]:
    """The remarks, each placed in the diff and with its citation verified."""
    remarks = placed(remarks, brief.files)
    return verified(remarks, [*brief.files, *brief.round.departed], brief.source) if brief.source else remarks


def _read(brief: CriticBrief, fixable: set[str], markdown: bool, text: str) -> Review:
    review = read_reply(text, markdown=markdown)
    return Review(located(review.remarks, brief), tuple(id for id in review.fixed if id in fixable))


def _can_judge(finding: ReviewFinding, brief: CriticBrief, part: DiffPart, changed: set[str]) -> bool:
    """Whether a part of the diff can show that a finding was fixed.

    It must hold the finding's file, unless that file is not in the diff.
    """
    path = finding.remark.file
    return can_be_fixed(finding, brief.diff_id) and (path in part.paths or path not in changed)


def _with_context(brief: CriticBrief, diff: str, history: str, names: str, room: int | None) -> str:
    """The prompt for a diff that fits whole. Context gets only the room that is left, so it never causes a split."""
    spare = None if room is None else room - len(_prompt(brief, diff, history, names))
    edits = _edits(brief, spare)
    fitted = fit(brief.context, brief.to_read, spare and spare - sum(len(block) + 2 for block in edits))
    (widened,) = split_diff([*fitted.files, *brief.round.departed], None)
    return _prompt(brief, widened.text, history, names, more=[*fitted.blocks, *edits])


def _edits(brief: CriticBrief, spare: int | None) -> list[str]:
    """What changed since the critic's answer, unless that is much of what it reads anyway."""
    edits = [file for file in brief.round.edits if file.status == "modified"]
    block = f"{charter.EDITS}\n\n{fence('edits', split_diff(edits, None)[0].text)}"
    most = max(_EDITS_FLOOR, size_of(brief.to_read) // 2)
    return [block] if edits and len(block) <= (most if spare is None else min(most, spare // 2)) else []


def _prompt(brief: CriticBrief, diff: str, history: str, names: str, which: str = "", more: Sequence[str] = ()) -> str:
    blocks = [charter.CHARTERS[brief.lane], FENCE_NOTICE, charter.STEERING]
    if history:
        blocks += [charter.EARLIER, fence("findings", history)]
    if brief.round.carried:
        blocks.append(charter.LATER_ROUND)
    if names:
        blocks += ["The whole change touches these files:", fence("files", names)]
    if which:
        blocks.append(f"The change is too large to show at once. This is {which}; the rest is reviewed separately.")
    return "\n\n".join([*blocks, *more, charter.DIFF_LEGEND, fence("diff", diff), charter.REPLY]) + "\n"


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
    """The files of the change, first those that a later round has a note on."""
    notes = {**brief.round.notes, **{path: f"{kind} file, not shown" for path, kind in brief.left_out.items()}}
    paths = dict.fromkeys([*brief.round.notes, *(file.path for file in brief.files)])
    names = _within((shown_path(path) + (f" ({notes[path]})" if path in notes else "") for path in paths), room - 20)
    more = len(paths) - len(names)
    return "\n".join([*names, *([f"and {more} more"] if more else [])])


def _within(lines: Iterable[str], room: int) -> list[str]:
    kept = []
    for line in lines:
        room -= len(line) + 1
        if room < 0:
            break
        kept.append(line)
    return kept
