"""What a guide asks beside its steps: tests, a changelog entry and the like. It is quoted or listed, never a breach."""

from collections.abc import Iterator
from typing import NamedTuple

from prgate.core.report import Skipped
from prgate.english.lexicon.guides import GUIDES
from prgate.english.patterns import Pattern
from prgate.features.triage.candidate import Candidate
from prgate.features.triage.guide.model import Guide, Provision
from prgate.features.triage.guide.remarks import GuideRemark
from prgate.features.triage.guide.scope import provision_of

_MOST_LISTED = 10


class SideDemand(NamedTuple):
    """`meaning` heads it in `--explain`. It is made by requiring one of `asked_by`, or forbidding one of `barred`."""

    name: str
    meaning: str
    asked_by: tuple[Pattern, ...]
    barred: tuple[Pattern, ...] = ()


SIDE_DEMANDS = (
    SideDemand(
        "one-change",
        "One change at a time (quoted when `focused` is no)",
        (
            Pattern(GUIDES, "it:one|single _? thing|change|topic|concern|feature|fix", "Do one thing in a PR"),
            Pattern(GUIDES, "WORK .. it:focused|isolated", "Keep PRs focused"),
        ),
        (Pattern(GUIDES, "it:unrelated _? WORK|REFACTOR|FIX", "Avoid unrelated changes"),),
    ),
    SideDemand(
        "dependencies",
        "Care with dependencies (quoted when `deps` is yes)",
        (Pattern(GUIDES, "justify+|new|adding _? it:DEPENDENCY", "New dependencies need a reason"),),
        (Pattern(GUIDES, "NEW|avoid .. it:DEPENDENCY", "Do not add dependencies"),),
    ),
    SideDemand(
        "tests",
        "Tests (quoted when `tests` is no)",
        (
            Pattern(GUIDES, "BRING|without !to _? _? _? it:test(s)", "Add a regression test"),
            Pattern(GUIDES, "it:tests BE|MUST be? NEED|BRING", "Tests are required"),
            Pattern(GUIDES, "be it:tested", "It must be tested"),
        ),
    ),
    SideDemand(
        "changelog",
        "A changelog entry (listed as not checked when there is none)",
        (
            Pattern(GUIDES, "RECORD ... it:CHANGELOG", "Add a line to the changelog"),
            Pattern(GUIDES, "it:CHANGELOG _? BE|MUST be? NEED|BRING", "A changelog entry is required"),
        ),
    ),
    SideDemand(
        "other",
        "A demand that rules cannot check (listed as not checked)",
        (
            Pattern(GUIDES, "^ _? _? WORK|COMMIT|FEATURE|FIX|code|contributors it:must", "UI changes must have one"),
            Pattern(GUIDES, "^ please|always? it:CHORE ... before you? push+|SEND", "Run the linter before you submit"),
            Pattern(GUIDES, "it:sign DETERMINER cla|contributor", "Sign the CLA"),
        ),
    ),
)


def side_demands(remark: GuideRemark, *, is_understood: bool) -> Iterator[Provision]:
    """An "other" is kept for a firm demand that nothing else has read."""
    for side in SIDE_DEMANDS:
        demand = remark.demand(*side.asked_by)
        barred = remark.find(*side.barred)
        if demand and (side.name != "other" or (demand.firm and not is_understood)):
            is_understood = True
            yield provision_of(side.name, remark, demand)
        elif any(remark.force_on(token) == "forbidden" for token in barred):
            is_understood = True
            yield Provision(side.name, remark.citation)


def unassessed(candidate: Candidate, guide: Guide) -> Iterator[Skipped]:
    """The firm demands that rules cannot hold a pull request to, so that none passes unseen."""
    reasons = {"other": "rules cannot check"}
    if not candidate.facts.files("changelog"):
        reasons["changelog"] = "no changelog is changed, and rules cannot tell whether this needs an entry under"
    demands = [
        demand
        for demand in guide.asking("changelog", "other")
        if demand.kind in reasons and candidate.is_covered_by(demand) is not False
    ]
    for demand in demands[:_MOST_LISTED]:
        path, line, text = demand.citation
        check = "other demands" if demand.kind == "other" else demand.kind
        yield Skipped(check, f"{path} line {line}: {reasons[demand.kind]} “{text.rstrip('.:')}”")
    if demands[_MOST_LISTED:]:
        yield Skipped("other demands", f"{len(demands) - _MOST_LISTED:,} more, which `--explain` shows")
