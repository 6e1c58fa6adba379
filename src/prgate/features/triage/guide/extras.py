"""What a guide asks for beside its process: tests, a changelog entry and the like. None of it is ever a breach."""

from collections.abc import Iterator

from prgate.core.regex import Regex
from prgate.features.triage.guide.model import Requirement, RequirementKind, Topic
from prgate.features.triage.guide.scope import scoped
from prgate.features.triage.guide.statements import Statement
from prgate.features.triage.guide.topics import kinds_in

_BRINGS = (
    r"\b(?:add|include|write|provide|update|contain|carry|needs?|requires?|(?:comes?|ships?) with"
    r"|(?:must|should|to) have|(?:covered|accompanied) (?:by|with))(?: (?!to |run)[\w-]+){0,3}"
)
_IS_ASKED = (
    r"(?: \w+){0,2} (?:(?:is|are) (?:required|mandatory|expected)|(?:must|should) be (?:added|included|updated))"
)
_TESTS = r"(?:tests|test(?= cases?| coverage| (?:for|that|which|to|with|in|and|or|when|if|\w+ing)\b|[.,:!]|$))\b"
_CHANGELOG = r"(?:change ?log|changes\.\w+|news\.\w+|news (?:entry|fragment|file)|release[- ]notes?|changeset)\b"
_NAMED: tuple[tuple[RequirementKind, Regex], ...] = (
    ("one-change", Regex(r"\bone (?:\w+ )?(?:thing|change|topic|concern|feature|fix) (?:per|well|at a time)"
                         r"|\bunrelated (?:\w+ )?(?:changes|refactor|clean)"
                         r"|\bkeep\b.{0,20}\b(?:pr|changes?)\b.{0,20}\b(?:focused|isolated)")),
    ("dependencies", Regex(r"\b(?:avoid|not add|before adding|no|justif\w+)\b.{0,20}\bdependenc"
                           r"|\bnew dependenc\w+ (?:must|need|should|requir)")),
    ("tests", Regex(rf"{_BRINGS} {_TESTS}|\btests?{_IS_ASKED}|\b(?:must|should) be tested\b"
                    r"|\bwithout (?:\w+ ){0,2}tests?\b.{0,20}\b(?:not|closed|rejected)\b")),
    ("changelog", Regex(rf"(?:{_BRINGS}|\b(?:add|note|record|document|describe|list|mention|needs?|include)(?:ed|d)?\b"
                        rf".{{0,50}} (?:to|in)(?: the)?) [\w/]{{0,20}}{_CHANGELOG}|{_CHANGELOG}(?:\.\w+)?{_IS_ASKED}")),
)  # fmt: skip
_FORBIDS = Regex(r"\b(?:not|never) (?:\w+ )?(?:add|include|write|update|edit)\b|\bautomatically\b")
_SUBJECT = Regex(r"(?P<subject>(?:[\w-]+,? ){1,7}?)(?:must|should|needs?|requires?|ha(?:s|ve) to)\b")
_OF_A_CHANGE = Regex(r"\b(?:pr|changes?|contributions?|patch(?:es)?|commits?|code|features?|fix(?:es)?|contributors)\b")
_ORDER = Regex(
    r"(?:please |always |you must )?(?:run|update|sign|include|attach|add|make sure|ensure|rebase|squash)\b"
    r".*\b(?:before (?:you )?(?:submit|open|send|push)|(?:every|each|any|all) (?:[\w-]+ ){0,2}(?:pr|change))"
    r"|(?:please |you must )sign (?:the|our|a) (?:cla|contributor licen)"
)


def extras(statement: Statement) -> Iterator[Requirement]:
    for kind, pattern in _NAMED:
        if statement.is_waiver or not pattern.search(statement.said):
            continue
        found = Requirement(kind, statement.citation, statement.is_firm)
        if kind not in ("tests", "changelog"):
            yield found
        elif not _FORBIDS.search(statement.said):
            yield _for_its_class(found, statement)


def other_demand(statement: Statement) -> Iterator[Requirement]:
    """A firm demand on a pull request, for a sentence that no reader understood. It can only be reported."""
    subject = _SUBJECT.match(statement.said)
    binds = statement.is_binding and subject and _OF_A_CHANGE.search(subject["subject"])
    if (binds or _ORDER.match(statement.said)) and statement.is_firm and not statement.is_waiver:
        yield _for_its_class(Requirement("other", statement.citation), statement)


def _for_its_class(found: Requirement, statement: Statement) -> Requirement:
    """As `scoped`, and also for "Bug fixes must ..." and "... for new features"."""
    found = scoped(found, statement)
    if found.topics or found.condition:
        return found
    subject = _SUBJECT.match(statement.said)
    topics = _classes(subject["subject"] if subject else "") or _classes(statement.demand.partition(" for ")[2])
    return found._replace(topics=topics)


def _classes(words: str) -> tuple[Topic, ...]:
    """None where the words also take in any change, as "fixes and other changes" does."""
    topics = tuple(topic for topic in kinds_in(words) if topic.kind != "tests")
    return topics if len(topics) > words.count(" and ") + words.count(" or ") else ()
