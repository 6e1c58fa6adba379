"""The three answers that take judgement, as rules give them: a no only on clear evidence."""

from typing import NamedTuple

from prgate.core.report import Skipped
from prgate.features.triage.candidate import Candidate
from prgate.features.triage.focus import unrelated_changes
from prgate.features.triage.guide.model import Citation, Guide, Provision
from prgate.features.triage.process import follows_process
from prgate.features.triage.result import FollowsProcess, OnTopic, Shortfall, YesNo
from prgate.features.triage.side_demands import unassessed
from prgate.requirements.kinds.refused import OFF_TOPIC_FIX

NO_FOCUS_AREAS = Shortfall("on_topic", "The guide names no focus areas or kinds of contribution.", "")
FIT_FIX = (
    "That is for a maintainer to decide. If the description does not yet say how it fits, a line on that will help."
)
SPLIT_FIX = "Keep one change in this pull request, and move each of the others to its own."
_PLAIN_KINDS = frozenset(("feature", "refactor", "style", "translation", "performance", "docs", "fix"))


class Answers(NamedTuple):
    on_topic: OnTopic
    follows_process: FollowsProcess
    focused: YesNo
    evidence: tuple[Shortfall, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    answered_by: str = "rules"
    warnings: tuple[Shortfall, ...] = ()


def answers_by_rules(candidate: Candidate) -> Answers:
    on_topic, against = _on_topic(candidate, candidate.guide) if candidate.guide else ("unclear", None)
    process = follows_process(candidate)
    if process.refusal:
        on_topic, against = "no", process.refusal
    bundle = unrelated_changes(candidate.title, candidate.description, candidate.facts)
    unfocused = Shortfall("focused", bundle, SPLIT_FIX, line_on(candidate, "one-change")) if bundle else None
    evidence = tuple(entry for entry in (against, *process.evidence, unfocused) if entry)
    skipped = (*process.skipped, *(unassessed(candidate, candidate.guide) if candidate.guide else ()))
    return Answers(on_topic, process.answer, "no" if bundle else "yes", evidence, skipped, warnings=process.warnings)


def line_on(candidate: Candidate, kind: str) -> Citation | None:
    """Where the guide asks something of a change like this one: the firmest such line, if only advice."""
    said = [found for found in candidate.guide.provisions if found.kind == kind] if candidate.guide else []
    fitting = [found for found in said if candidate.is_covered_by(found) is not False]
    best = max(fitting, key=lambda found: (found.firm, bool(candidate.is_covered_by(found))), default=None)
    return best.citation if best else None


def _on_topic(candidate: Candidate, guide: Guide) -> tuple[OnTopic, Shortfall | None]:
    for refusal in guide.asking("refuses"):
        if candidate.is_covered_by(refusal):
            name = next(topic.name for topic in refusal.topics if candidate.change.is_of(topic))
            spelt_out = " ".join("pull requests" if word == "pr" else word for word in name.split())
            fact = f"The guide rules out {spelt_out}."
            return "no", Shortfall("on_topic", fact, OFF_TOPIC_FIX, refusal.citation)
    welcomes = guide.asking("accepts", "accepts-only")
    if not welcomes:
        return "unclear", NO_FOCUS_AREAS
    topics = [topic for welcome in welcomes for topic in welcome.topics]
    if any(candidate.change.touches(topic) for topic in topics):
        return "yes", None
    only = guide.asking("accepts-only")
    if only and _is_plainly_outside(candidate, welcomes):
        fact = f"The guide takes only {_names(only)}, and this is none of them."
        return "no", Shortfall("on_topic", fact, OFF_TOPIC_FIX, only[0].citation)
    # A project that welcomes both fixes and features is taken to welcome refactors, tests and other upkeep too.
    if not only and {"fix", "feature"} <= {topic.kind for topic in topics if not topic.words}:
        return "yes", None
    fact = f"It is not clear that this is among what the guide welcomes: {_names(welcomes)}."
    return "unclear", Shortfall("on_topic", fact, FIT_FIX, welcomes[0].citation)


def _is_plainly_outside(candidate: Candidate, welcomes: list[Provision]) -> bool:
    """Whether the guide lists only kinds of change, and this is of another kind.

    An area rules nothing out, since a PR may call it by other words. A fix is kept where security fixes are welcome.
    """
    topics = [topic for welcome in welcomes for topic in welcome.topics]
    kinds = candidate.change.kinds & _PLAIN_KINDS
    may_be_security = "fix" in kinds and any(topic.kind == "security" for topic in topics)
    return bool(kinds) and not may_be_security and all(topic.kind not in ("any", *kinds) for topic in topics)


def _names(welcomes: list[Provision]) -> str:
    names = list(dict.fromkeys(topic.name for welcome in welcomes for topic in welcome.topics))
    return ", ".join(names[:6]) + (" and more" if len(names) > 6 else "")
