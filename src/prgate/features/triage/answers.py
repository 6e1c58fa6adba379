"""The three answers that take judgement, as rules give them: a no only on clear evidence."""

from typing import NamedTuple

from prgate.core.regex import Regex
from prgate.core.report import Skipped
from prgate.features.triage.candidate import Candidate
from prgate.features.triage.extras import unassessed
from prgate.features.triage.focus import unrelated_changes
from prgate.features.triage.guide.model import Citation, Guide, Requirement, RequirementKind
from prgate.features.triage.process import Process, follows_process
from prgate.features.triage.result import FollowsProcess, OnTopic, Shortfall, YesNo

NO_FOCUS_AREAS = Shortfall("on_topic", "The guide names no focus areas or kinds of contribution.", "")
FIT_FIX = (
    "That is for a maintainer to decide. If the description does not yet say how it fits, a line on that will help."
)
OFF_TOPIC_FIX = "Only a maintainer can make an exception. Unless you have already, ask in an issue before you go on."
SPLIT_FIX = "Keep one change in this pull request, and move each of the others to its own."
_SHORTHAND = Regex(r"\bpr\b")
_PLAIN_KINDS = frozenset(("feature", "refactor", "style", "translation", "performance", "docs", "fix"))


class Answers(NamedTuple):
    on_topic: OnTopic
    follows_process: FollowsProcess
    focused: YesNo
    evidence: tuple[Shortfall, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    answered_by: str = "rules"


def answers_by_rules(case: Candidate) -> Answers:
    on_topic, against = _on_topic(case, case.guide) if case.guide else ("unclear", None)
    process = follows_process(case, case.guide) if case.guide else Process("n/a")
    bundle = unrelated_changes(case.title, case.description, case.facts)
    unfocused = Shortfall("focused", bundle, SPLIT_FIX, line_on(case, "one-change")) if bundle else None
    evidence = tuple(entry for entry in (against, *process.evidence, unfocused) if entry)
    skipped = (*process.skipped, *(unassessed(case, case.guide) if case.guide else ()))
    return Answers(on_topic, process.answer, "no" if bundle else "yes", evidence, skipped)


def line_on(case: Candidate, kind: RequirementKind) -> Citation | None:
    """Where the guide asks something of a change like this one: the firmest such line, if only advice."""
    said = [found for found in case.guide.requirements if found.kind == kind] if case.guide else []
    fitting = [found for found in said if case.is_covered_by(found) is not False]
    best = max(fitting, key=lambda found: (found.firm, bool(case.is_covered_by(found))), default=None)
    return best.citation if best else None


def _on_topic(case: Candidate, guide: Guide) -> tuple[OnTopic, Shortfall | None]:
    for refusal in guide.asking("refuses"):
        if case.is_covered_by(refusal):
            name = next(topic.name for topic in refusal.topics if case.nature.is_of(topic))
            fact = f"The guide rules out {_SHORTHAND.sub('pull requests', name)}."
            return "no", Shortfall("on_topic", fact, OFF_TOPIC_FIX, refusal.citation)
    welcomes = guide.asking("accepts", "accepts-only")
    if not welcomes:
        return "unclear", NO_FOCUS_AREAS
    topics = [topic for welcome in welcomes for topic in welcome.topics]
    if any(case.nature.touches(topic) for topic in topics):
        return "yes", None
    only = guide.asking("accepts-only")
    if only and _is_plainly_outside(case, welcomes):
        fact = f"The guide takes only {_names(only)}, and this is none of them."
        return "no", Shortfall("on_topic", fact, OFF_TOPIC_FIX, only[0].citation)
    # A project that welcomes both fixes and features has set no bounds that upkeep could fall outside.
    if not only and {"fix", "feature"} <= {topic.kind for topic in topics if not topic.words}:
        return "yes", None
    fact = f"It is not clear that this is among what the guide welcomes: {_names(welcomes)}."
    return "unclear", Shortfall("on_topic", fact, FIT_FIX, welcomes[0].citation)


def _is_plainly_outside(case: Candidate, welcomes: list[Requirement]) -> bool:
    """An area can go by other words in a PR, so only a list of kinds rules one out. Any fix may be a security fix."""
    topics = [topic for welcome in welcomes for topic in welcome.topics]
    kinds = case.nature.kinds & _PLAIN_KINDS
    may_be_security = "fix" in kinds and any(topic.kind == "security" for topic in topics)
    return bool(kinds) and not may_be_security and all(topic.kind not in ("any", *kinds) for topic in topics)


def _names(welcomes: list[Requirement]) -> str:
    names = list(dict.fromkeys(topic.name for welcome in welcomes for topic in welcome.topics))
    return ", ".join(names[:6]) + (" and more" if len(names) > 6 else "")
