"""The words that every format shares: for each answer, for a pull request's state, and for why it is in its group."""

from prgate.core.regex import Regex
from prgate.features.triage.formats.blocks import steps_for
from prgate.features.triage.formats.groups import group_key
from prgate.features.triage.guide.model import Citation
from prgate.features.triage.result import (
    ALIGNED,
    NEEDS_DISCUSSION,
    NEEDS_FOCUS,
    OFF_GUIDELINES,
    UNKNOWN,
    Queue,
    Triage,
    TriageVerdict,
)
from prgate.features.triage.turn import PullState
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
RELATIONS = {"same-diff": "The same diff as", "same-issue": "Closes the same issue as"}
_CI = {"failed": "CI fails", "running": "CI is running", "passed": "CI passes"}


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
    warnings = (f"Warning: {entry.fact}" for entry in triage.warnings)
    return [*triage.suspect, *(entry.fact for entry in steps_for(triage)), *warnings]


def verdict_in_words(triage: Triage) -> str:
    """The quality `lgtm` goes by the guide alone, and would mislead beside a block or a doubt."""
    doubt = "blocked" if triage.blocks else "suspect" if triage.suspect else ""
    return f"{VERDICT_NAMES[triage.verdict]} ({doubt if doubt and triage.quality == 'lgtm' else triage.quality})"


def state_in_words(state: PullState) -> list[str]:
    """What a maintainer would look up on the forge. Before a merge, what is not known is said too."""
    requested = "requested changes answered" if state.is_answered else "changes requested"
    is_due = state.turn == "merge"
    words = (
        {"approved": "approved", "changes-requested": requested}.get(state.review or ""),
        _CI.get(state.ci) if state.ci else "CI not known" * is_due,
        "conflicts" * state.conflicts if state.conflicts is not None else "conflicts not known" * is_due,
    )
    return [word for word in words if word]


def waited(state: PullState) -> str:
    return f"waiting {counted(state.waiting_days, 'day')}" if state.waiting_days else ""


def related_numbers(triage: Triage) -> list[tuple[str, list[int]]]:
    """The opening words for each kind of relation, with the other PRs' numbers."""
    found = (
        (words, [one.number for one in triage.related or () if one.why == why]) for why, words in RELATIONS.items()
    )
    return [(words, numbers) for words, numbers in found if numbers]


def related_in_words(triage: Triage) -> list[str]:
    return [f"{words} {', '.join(f'#{number}' for number in numbers)}." for words, numbers in related_numbers(triage)]


def tells_changes(queue: Queue) -> bool:
    """On a first run everything is new, which is not worth saying of each."""
    return any(triage.change in ("updated", "unchanged") for triage in queue.triaged)


def remarks(triage: Triage, *, with_change: bool = False) -> list[str]:
    """The few words that stand beside a title."""
    change = triage.change if with_change and triage.change != "unchanged" else None
    return [word for word in (change, *state_in_words(triage.state), waited(triage.state)) if word]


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
