"""Where a pull request stands in a report: its group by the guide, its section by whose turn it is, and their order."""

from typing import NamedTuple

from prgate.features.triage.formats.blocks import steps_for
from prgate.features.triage.result import ALIGNED, NEEDS_DISCUSSION, NEEDS_FOCUS, OFF_GUIDELINES, UNKNOWN, Queue, Triage

ORDER = (
    "Within a group: fewer shortfalls first, then a linked issue, then tests, then the longest wait, then the smallest."
)
_NOT_REACHED = "not read yet: "


class Group(NamedTuple):
    """One section of a report."""

    key: str
    sign: str
    title: str
    advice: str
    members: tuple[Triage, ...] = ()


GROUPS = (
    Group("merge", "✅", "Ready to merge", "Approved as it stands, with no failing check or conflict reported."),
    Group("ready", ALIGNED, "Ready to review", "In line with the guide, with nothing found missing. Read these first."),
    Group("nearly", ALIGNED, "Nearly ready", "In line with the guide. Ask for what is missing or blocked."),
    Group("discuss", NEEDS_DISCUSSION, "Discuss first", "Settle the direction before you read the code."),
    Group("split", NEEDS_FOCUS, "Ask for a split", "Each holds several unrelated changes."),
    Group("off", OFF_GUIDELINES, "Off-guidelines", "Point the author to the guide."),
    Group("suspect", "🔍", "Look twice", "These break no rule, but the diff may be no real contribution."),
    Group("spam", OFF_GUIDELINES, "Likely spam", "Off-guidelines and undescribed, with a title that names no change."),
    Group("no-guide", UNKNOWN, "No guide", "Only the computed answers are known."),
    Group("error", UNKNOWN, "Could not be read", "This is no fault of the author's. The next run tries again."),
    Group("waiting", UNKNOWN, "Not read yet", "The run stopped before these. The next run starts here."),
    Group("author", "⏳", "Author's turn", "Changes were requested, CI fails, or there is a conflict."),
)
_BY_QUALITY = {"lgtm": "ready", "spam": "spam", "no-guidelines": "no-guide", "error": "error"}
_BY_VERDICT = {ALIGNED: "nearly", NEEDS_DISCUSSION: "discuss", NEEDS_FOCUS: "split", OFF_GUIDELINES: "off"}


def group_key(triage: Triage) -> str:
    """The group by the guide, whoever's turn it is."""
    if triage.error.startswith(_NOT_REACHED):
        return "waiting"
    if triage.suspect and triage.verdict == ALIGNED:
        return "suspect"
    if triage.quality == "lgtm" and triage.blocks:
        return "nearly"
    return _BY_QUALITY.get(triage.quality) or _BY_VERDICT[triage.verdict]


def groups_of(queue: Queue) -> list[Group]:
    """The sections that have members, each in `ORDER`. Only on the maintainer's turn does the group decide."""
    waiting = [Triage(heading, UNKNOWN, "error", error=_NOT_REACHED + queue.stopped) for heading in queue.waiting]
    members: dict[str, list[Triage]] = {}
    for triage in sorted((*queue.triaged, *waiting), key=_rank):
        turn = triage.state.turn
        members.setdefault(group_key(triage) if turn == "maintainer" else turn, []).append(triage)
    return [group._replace(members=tuple(members[group.key])) for group in GROUPS if group.key in members]


def _rank(triage: Triage) -> tuple[int, ...]:
    checklist = triage.checklist
    return (
        bool(triage.suspect),
        len(steps_for(triage)),
        not triage.links_issue,
        not (checklist and checklist.tests == "yes"),
        -(triage.state.waiting_days or 0),
        checklist.lines if checklist else 0,
        triage.heading.number or 0,
    )
