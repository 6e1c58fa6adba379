"""The guide's firm demands that rules cannot hold a pull request to. They are listed, so that none passes unseen."""

from collections.abc import Iterator

from prgate.core.report import Skipped
from prgate.features.triage.candidate import Candidate
from prgate.features.triage.guide.model import Guide

_MOST = 10


def unassessed(case: Candidate, guide: Guide) -> Iterator[Skipped]:
    reasons = {"other": "rules cannot check"}
    if not case.facts.files("changelog"):
        reasons["changelog"] = "no changelog is changed, and rules cannot tell whether this needs an entry under"
    demands = [
        demand
        for demand in guide.asking("changelog", "other")
        if demand.kind in reasons and case.is_covered_by(demand) is not False
    ]
    for demand in demands[:_MOST]:
        path, line, text = demand.citation
        check = "other demands" if demand.kind == "other" else demand.kind
        yield Skipped(check, f"{path} line {line}: {reasons[demand.kind]} “{text.rstrip('.:')}”")
    if demands[_MOST:]:
        yield Skipped("other demands", f"{len(demands) - _MOST:,} more, which `--explain` shows")
