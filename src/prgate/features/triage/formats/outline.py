"""What every format shares: the groups by what to do next, their order, and the words for each answer."""

from typing import NamedTuple

from prgate.core.regex import Regex
from prgate.core.report import Finding
from prgate.features.triage.guide.model import Citation
from prgate.features.triage.result import (
    ALIGNED,
    NEEDS_DISCUSSION,
    NEEDS_FOCUS,
    OFF_GUIDELINES,
    UNKNOWN,
    Queue,
    Shortfall,
    Triage,
    TriageVerdict,
)
from prgate.formats.plain import counted, markdown_code, markdown_text

VERDICT_NAMES: dict[TriageVerdict, str] = {
    ALIGNED: "aligned",
    NEEDS_DISCUSSION: "needs discussion",
    NEEDS_FOCUS: "needs focus",
    OFF_GUIDELINES: "off-guidelines",
    UNKNOWN: "no verdict",
}
ANSWER_NAMES = {
    "on_topic": "On topic",
    "follows_process": "Process",
    "focused": "Focused",
    "deps": "New deps",
    "tests": "Tests",
    "has_description": "Described",
}
_LEFT_OUT = {
    "maintainers": "by maintainers",
    "drafts": "in draft",
    "bots": "by bots",
    "labelled": "with a skipped label",
}
_CODE = Regex(r"(?<!`)`([^`\s][^`]{0,300})`(?!`)")
_MOST_BLOCKS = 10
_NOT_REACHED = "not read yet: "


class Group(NamedTuple):
    key: str
    title: str
    advice: str
    members: tuple[Triage, ...] = ()


_GROUPS = (
    Group("ready", "Ready to review", "In line with the guide, with nothing found missing. Read these first."),
    Group("nearly", "Nearly ready", "In line with the guide. Ask for what is missing or blocked."),
    Group("discuss", "Discuss first", "Settle the direction before you read the code."),
    Group("split", "Ask for a split", "Each holds several unrelated changes."),
    Group("off", "Off-guidelines", "Point the author to the guide."),
    Group("spam", "Likely spam", "Off-guidelines and undescribed, with a title that names no change."),
    Group("no-guide", "No guide", "Only the computed answers are known."),
    Group("error", "Could not be read", "This is no fault of the author's. The next run tries again."),
    Group("waiting", "Not read yet", "The run stopped before these. The next run starts here."),
)
_BY_QUALITY = {"lgtm": "ready", "spam": "spam", "no-guidelines": "no-guide", "error": "error"}
_BY_VERDICT = {ALIGNED: "nearly", NEEDS_DISCUSSION: "discuss", NEEDS_FOCUS: "split", OFF_GUIDELINES: "off"}


def group_key(triage: Triage) -> str:
    if triage.error.startswith(_NOT_REACHED):
        return "waiting"
    if triage.quality == "lgtm" and triage.blocks:
        return "nearly"
    return _BY_QUALITY.get(triage.quality) or _BY_VERDICT[triage.verdict]


def groups_of(queue: Queue) -> list[Group]:
    """The groups that have members, each sorted by shortfalls and then by size."""
    waiting = [Triage(heading, UNKNOWN, "error", error=_NOT_REACHED + queue.stopped) for heading in queue.waiting]
    members: dict[str, list[Triage]] = {}
    for triage in sorted((*queue.triaged, *waiting), key=_effort):
        members.setdefault(group_key(triage), []).append(triage)
    return [group._replace(members=tuple(members[group.key])) for group in _GROUPS if group.key in members]


def summary(queue: Queue) -> str:
    read = sum(not triage.error for triage in queue.triaged)
    left_out = ", ".join(f"{count:,} {_LEFT_OUT[reason]}" for reason, count in queue.left_out.items())
    return f"{counted(read, 'pull request')} triaged." + (f" Skipped: {left_out}." if left_out else "")


def partial_notice(queue: Queue) -> str:
    if not queue.stopped:
        return ""
    waiting = counted(len(queue.waiting), "pull request")
    return f"Partial report: {queue.stopped}. {waiting} not read yet; the next run resumes."


def reasons(triage: Triage) -> list[str]:
    """Why a PR is in its group. That the guide names no focus areas is said once, at the top."""
    if triage.error:
        return [] if group_key(triage) == "waiting" else [triage.error]
    return [entry.fact for entry in steps_for(triage)] + [f"Warning: {entry.fact}" for entry in triage.warnings]


def steps_for(triage: Triage) -> list[Shortfall]:
    """All that the author can do something about."""
    return [*triage.shortfalls, *blocks_in_words(triage)]


def blocks_in_words(triage: Triage) -> list[Shortfall]:
    """What `prgate check` blocks, in the form of the other evidence."""
    shown, more = list(map(_in_words, triage.blocks[:_MOST_BLOCKS])), len(triage.blocks) - _MOST_BLOCKS
    if more > 0:
        shown.append(Shortfall("blocks", f"`prgate check` has {more:,} more to report.", "Run it to see them all."))
    return shown


def not_checked(triage: Triage) -> str:
    """The names alone, for a queue's row."""
    return ", ".join(dict.fromkeys(entry.check for entry in triage.skipped))


def name_of(triage: Triage) -> str:
    return "this branch" if triage.heading.number is None else f"#{triage.heading.number}"


def link_of(triage: Triage) -> str:
    """The PR's page, if the forge gave a plain web address."""
    url = triage.heading.url
    plain = url.isascii() and url.isprintable() and set(url).isdisjoint(" <>()\"'`|\\")
    return url if plain and url.startswith(("https://", "http://")) else ""


def place_of(citation: Citation) -> str:
    return f"{citation.path}:{citation.line}"


def spans(sentence: str) -> list[tuple[str, bool]]:
    """A sentence's parts, each with whether it is code. No two code parts touch, or their fences would join."""
    parts = _CODE.split(sentence)
    return [(part, bool(at % 2)) for at, part in enumerate(parts)]


def as_markdown(sentence: str) -> str:
    """Code stays code, and all else stays text."""
    return "".join(markdown_code(part) if is_code else markdown_text(part) for part, is_code in spans(sentence))


def _in_words(finding: Finding) -> Shortfall:
    place = (
        " in the title" if finding.place else f" at line {finding.line} of the description" if finding.excerpt else ""
    )
    fact = f"`prgate check` blocks it{place}: {finding.message.rstrip('.')} (`{finding.rule}`)."
    fix = finding.fix.rstrip(".") or "put that right"
    return Shortfall("blocks", fact, f"{fix[0].upper()}{fix[1:]}.")


def _effort(triage: Triage) -> tuple[int, int, int]:
    return len(steps_for(triage)), triage.checklist.lines if triage.checklist else 0, triage.heading.number or 0
