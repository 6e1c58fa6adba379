"""The gate: from evidence and policy to a decision. Nothing else says that a change is reviewed."""

from typing import NamedTuple

from prgate.features.review.evidence import Evidence, GateVerdict, Marker, Reviewed
from prgate.features.review.findings import open_blockers
from prgate.features.review.quorum import Panel, shortfalls

EXIT_CODES: dict[GateVerdict, int] = {
    "clean": 0, "bypassed": 0, "stale": 13, "not-reviewed": 14, "blocked": 15, "mismatch": 16,
}  # fmt: skip


class Position(NamedTuple):
    """Where things stand now: the branch's tip, its marker, and what is wrong with its open PR, if anything."""

    tip: str
    marker: Marker | None = None
    mismatch: str = ""


class Decision(NamedTuple):
    verdict: GateVerdict
    reasons: tuple[str, ...] = ()

    @property
    def passes(self) -> bool:
        return self.verdict in ("clean", "bypassed")


def decide(panel: Panel, reviewed: Reviewed, evidence: Evidence, position: Position) -> Decision:
    blockers = [finding.id for finding in open_blockers(evidence.findings, reviewed.diff_id)]
    gaps = tuple(shortfalls(panel, reviewed, evidence))
    if not evidence.bypass:
        if blockers:
            return Decision("blocked", (_still_open(blockers), *gaps))
        if gaps:
            return Decision("not-reviewed", gaps)
    if stale := _staleness(reviewed, position):
        return Decision("stale", (stale,))
    if evidence.bypass and (blockers or gaps or position.mismatch):
        return Decision("bypassed", (f"review of this commit was bypassed: {evidence.bypass}",))
    return Decision("mismatch", (position.mismatch,)) if position.mismatch else Decision("clean")


def _still_open(ids: list[str]) -> str:
    named = ", ".join(ids[:10]) + (f" and {len(ids) - 10} more" if len(ids) > 10 else "")
    return f"blocking finding {named} is open" if len(ids) == 1 else f"blocking findings {named} are open"


def _staleness(reviewed: Reviewed, position: Position) -> str:
    if position.tip != reviewed.commit:
        return f"the branch moved from {reviewed.commit[:10]} during the run; run `prgate review` again"
    if position.marker and position.marker.commit != reviewed.commit:
        return f"the last push was {position.marker.commit[:10]}, not {reviewed.commit[:10]}; push this commit"
    return ""
