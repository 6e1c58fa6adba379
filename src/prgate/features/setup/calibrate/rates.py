"""What a policy would have said about past pull requests, and which severities that suggests.

Who wrote a pull request is shown beside each rule, and plays no part in a proposal: the question is quality.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Literal, NamedTuple

from prgate.core.policy import Level
from prgate.core.report import Finding
from prgate.features.setup.calibrate.periods import Calendar, calendar_of

Label = Literal["good", "bad"]

FEWEST_PULLS = 20
_FEWEST_LABELLED_FIRES = 5
_PRECISE, _USEFUL = 0.9, 0.5
_MOST_BLOCKED, _MOST_WARNED = 0.05, 0.25
_EXAMPLES = 3


class Replayed(NamedTuple):
    """One past pull request, with the findings of every rule, those that policy turns off included.

    `unchecked` names what its report lists as skipped.
    """

    name: str
    findings: tuple[Finding, ...]
    by_agent: bool = False
    label: Label | None = None
    merged: date | None = None
    repository: str = ""
    unchecked: frozenset[str] = frozenset()

    @property
    def blocked_by(self) -> list[str]:
        return list(dict.fromkeys(finding.rule for finding in self.findings if finding.severity == "block"))


class Share(NamedTuple):
    part: int
    whole: int

    @property
    def rate(self) -> float | None:
        return self.part / self.whole if self.whole else None


class SeverityAdvice(NamedTuple):
    level: Level
    reason: str


class RuleRecord(NamedTuple):
    """How one rule did on past PRs.

    `precision` is the share of bad PRs among the labelled ones that it fired on, and `recall` the share of bad PRs that
    it caught. `over_time` has a share for each period of the calendar.
    """

    rule: str
    level: Level
    fired: Share
    agents: Share
    others: Share
    precision: Share
    recall: Share
    examples: tuple[tuple[str, Finding], ...]
    over_time: tuple[Share, ...]
    proposal: SeverityAdvice | None = None


class RepositoryRecord(NamedTuple):
    name: str
    blocked: Share
    commonest_block: str


class Calibration(NamedTuple):
    """The result of a replay.

    `left_out` counts the PRs that were not replayed, by reason. `unread` names those that could not be.
    `unchecked` counts, by rule, the PRs that did not tell what a requirement needs.
    """

    source: str
    blocked: Share
    by_agents: int
    labelled: int
    rules: tuple[RuleRecord, ...]
    never_fired: tuple[str, ...]
    calendar: Calendar
    blocked_over_time: tuple[Share, ...]
    repositories: tuple[RepositoryRecord, ...]
    unchecked: Mapping[str, int]
    left_out: Mapping[str, int] = {}
    unread: tuple[str, ...] = ()


def calibrate(source: str, pulls: Sequence[Replayed], levels: Mapping[str, Level]) -> Calibration:
    calendar = calendar_of([pull.merged for pull in pulls if pull.merged])
    records = [_record(rule, level, pulls, calendar) for rule, level in levels.items()]
    blocked = [pull for pull in pulls if pull.blocked_by]
    unchecked = Counter(rule for pull in pulls for rule in sorted(pull.unchecked) if rule in levels)
    fired = [record._replace(proposal=_propose(record)) for record in records if record.fired.part]
    return Calibration(
        source,
        Share(len(blocked), len(pulls)),
        by_agents=sum(pull.by_agent for pull in pulls),
        labelled=sum(pull.label is not None for pull in pulls),
        rules=tuple(sorted(fired, key=lambda r: (("block", "warn", "off").index(r.level), -r.fired.part))),
        never_fired=tuple(
            record.rule for record in records if not record.fired.part and unchecked[record.rule] < len(pulls)
        ),
        calendar=calendar,
        blocked_over_time=_over_time(blocked, pulls, calendar),
        repositories=_repositories(pulls),
        unchecked=unchecked,
    )


def _over_time(some: Sequence[Replayed], pulls: Sequence[Replayed], calendar: Calendar) -> tuple[Share, ...]:
    parts, wholes = (Counter(calendar.start_of(p.merged) for p in group if p.merged) for group in (some, pulls))
    return tuple(Share(parts[start], wholes[start]) for start in calendar.starts)


def _repositories(pulls: Sequence[Replayed]) -> tuple[RepositoryRecord, ...]:
    blocks: dict[str, list[list[str]]] = {}
    for pull in pulls:
        blocks.setdefault(pull.repository, []).append(pull.blocked_by)
    records = []
    for name, each in blocks.items():
        commonest = Counter(rule for rules in each for rule in rules).most_common(1)
        share = Share(sum(map(bool, each)), len(each))
        records.append(RepositoryRecord(name, share, commonest[0][0] if commonest else ""))
    return tuple(records)


def _record(rule: str, level: Level, pulls: Sequence[Replayed], calendar: Calendar) -> RuleRecord:
    firsts = [(pull, next((found for found in pull.findings if found.rule == rule), None)) for pull in pulls]
    fires = [(pull, found) for pull, found in firsts if found]
    agents = Share(sum(pull.by_agent for pull, _ in fires), sum(pull.by_agent for pull in pulls))
    caught = sum(pull.label == "bad" for pull, _ in fires)
    return RuleRecord(
        rule,
        level,
        fired=Share(len(fires), len(pulls)),
        agents=agents,
        others=Share(len(fires) - agents.part, len(pulls) - agents.whole),
        precision=Share(caught, sum(pull.label is not None for pull, _ in fires)),
        recall=Share(caught, sum(pull.label == "bad" for pull in pulls)),
        examples=tuple((pull.name, found) for pull, found in fires[:_EXAMPLES]),
        over_time=_over_time([pull for pull, _ in fires], pulls, calendar),
    )


def _propose(record: RuleRecord) -> SeverityAdvice | None:
    proposal = _from_labels(record.precision) if record.precision.whole else _from_acceptance(record)
    return proposal if proposal and proposal.level != record.level else None


def _from_labels(precision: Share) -> SeverityAdvice | None:
    if precision.whole < _FEWEST_LABELLED_FIRES:
        return None
    rate = precision.part / precision.whole
    level: Level = "block" if rate >= _PRECISE else "warn" if rate >= _USEFUL else "off"
    return SeverityAdvice(level, f"{precision.part} of the {precision.whole} labelled PRs that it fires on are bad")


def _from_acceptance(record: RuleRecord) -> SeverityAdvice | None:
    """A proposal for a rule when there are no labels.

    All that is known then is that the team merged these PRs, so a rule can only be shown to be too harsh.
    """
    part, whole = record.fired
    if whole < FEWEST_PULLS:
        return None
    if record.level == "block" and part > max(1, _MOST_BLOCKED * whole):
        return SeverityAdvice("warn", f"it would have stopped {part} of {whole} past PRs")
    if record.level == "warn" and part > _MOST_WARNED * whole:
        return SeverityAdvice("off", f"it warns on {part} of {whole} past PRs, so people will stop reading it")
    return None
