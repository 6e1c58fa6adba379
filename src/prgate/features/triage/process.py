"""Whether a pull request followed each step of its guide, as far as rules can tell."""

from typing import NamedTuple

from prgate.core.report import Skipped
from prgate.features.triage.candidate import Candidate
from prgate.features.triage.guide.model import Guide
from prgate.features.triage.result import FollowsProcess, Shortfall
from prgate.features.triage.steps.catalog import STEPS
from prgate.features.triage.steps.record import Breach, StepResult, Unknown


class Process(NamedTuple):
    answer: FollowsProcess
    evidence: tuple[Shortfall, ...] = ()
    skipped: tuple[Skipped, ...] = ()


def needs_commits(guide: Guide) -> bool:
    return bool(guide.asking(*(step.name for step in STEPS.values() if step.needs_commits)))


def follows_process(candidate: Candidate, guide: Guide) -> Process:
    """A guide that repeats a step gives one piece of evidence, for its first mention."""
    followed, breaches, unknown = False, dict[str, Shortfall](), dict[str, Skipped]()
    outcomes: dict[tuple[object, ...], StepResult] = {}
    for asked in guide.asking(*STEPS):
        covered = candidate.is_covered_by(asked)
        if covered is False:
            continue
        demand = (asked.kind, asked.form, asked.limit, asked.terms)
        outcome = outcomes[demand] = (
            outcomes[demand] if demand in outcomes else STEPS[asked.kind].hold(candidate, asked)
        )
        if covered is None and isinstance(outcome, Breach):
            outcome = Unknown("rules cannot tell whether it covers this change")
        if isinstance(outcome, Breach):
            breaches.setdefault(asked.kind, Shortfall("follows_process", *outcome, asked.citation, asked.kind))
        elif isinstance(outcome, Unknown):
            place = f"{asked.citation.path} line {asked.citation.line}"
            unknown.setdefault(asked.kind, Skipped(asked.kind, f"{place}: {outcome.reason}"))
        else:
            followed |= outcome
    skipped = tuple(entry for kind, entry in unknown.items() if kind not in breaches)
    return Process("no" if breaches else "yes" if followed else "n/a", tuple(breaches.values()), skipped)
