"""Adds to a pull request's result what moves while its code stands still: its state, and what an approval settles."""

from prgate.features.triage.result import ALIGNED, NEEDS_DISCUSSION, Triage
from prgate.features.triage.turn import PullState

_TO_DISCUSS = ("on_topic", "follows_process", "deps")


def with_state(triage: Triage, state: PullState) -> Triage:
    """A writer who approves has agreed to the topic, the approach and any new dependency."""
    triage = triage._replace(state=state)
    if state.review != "approved" or triage.verdict != NEEDS_DISCUSSION:
        return triage
    evidence = tuple(entry._replace(fix="") if entry.check in _TO_DISCUSS else entry for entry in triage.evidence)
    is_whole = all(entry.check in _TO_DISCUSS for entry in evidence)
    return triage._replace(verdict=ALIGNED, quality="lgtm" if is_whole else "needs-work", evidence=evidence)
