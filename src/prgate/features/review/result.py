"""A decision with all that it rests on, and who gave what."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from prgate.features.review.evidence import CODERABBIT, SELF, CriticAnswer, Evidence, Marker, Reviewed
from prgate.features.review.gate import Decision
from prgate.features.review.quorum import Panel, counted_answers, responders

_PATIENCE = 3  # blocked rounds on a branch, after which another is unlikely to help

CriticStatus = Literal["answered", "unavailable", "absent", "excluded", "not-asked", "not-counted"]


class Attendance(NamedTuple):
    name: str
    status: CriticStatus
    reason: str = ""
    model: str = ""
    family: str = ""
    carried: Sequence[str] = ()


class Result(NamedTuple):
    """A decision with its evidence.

    `marker` is the one that is left after the decision. `left_out` maps a path to its kind, and `carried` a
    critic to the files that an earlier answer of its covers.
    """

    panel: Panel
    reviewed: Reviewed
    decision: Decision
    evidence: Evidence = Evidence()
    marker: Marker | None = None
    left_out: Mapping[str, str] = {}
    carried: Mapping[str, Sequence[str]] = {}

    @property
    def pending(self) -> bool:
        return self.marker is not None or self.decision.verdict in ("blocked", "not-reviewed", "stale")

    @property
    def responded(self) -> int:
        return len(responders(self.panel, self.reviewed, self.evidence))

    @property
    def needs_a_person(self) -> bool:
        return self.decision.verdict == "blocked" and self.evidence.blocked_rounds >= _PATIENCE


def attendance(result: Result) -> list[Attendance]:
    """The listed critics, then `self` if it answered or nobody else is listed."""
    listed = result.panel.listed
    stood_in = not listed or any(answer.critic == SELF for answer in result.evidence.answers)
    counted = counted_answers(result.panel, result.reviewed, result.evidence)
    return [_attendance(name, result, counted) for name in [*listed, *([SELF] if stood_in else [])]]


def coderabbit_attendance(result: Result) -> Attendance | None:
    answers = list(result.evidence.answers)
    return _attendance(CODERABBIT, result, answers) if result.panel.policy.coderabbit else None


def _attendance(name: str, result: Result, counted: list[CriticAnswer]) -> Attendance:
    panel = result.panel
    if answer := next((each for each in reversed(counted) if each.critic == name), None):
        return Attendance(name, "answered", "", answer.model, answer.family, result.carried.get(name, ()))
    if name == SELF and not panel.self_counts:
        return Attendance(name, "not-counted", "it stands in only when every listed critic is absent")
    if name in panel.listed and name not in panel.models:
        return Attendance(name, "absent", "this machine does not define it")
    if name in panel.listed and name not in panel.seated:
        return Attendance(name, "excluded", "its tier is not in `tiers`")
    if silence := next((each for each in reversed(result.evidence.silences) if each.critic == name), None):
        return Attendance(name, "absent" if silence.absent else "unavailable", silence.reason)
    return Attendance(name, "not-asked")
