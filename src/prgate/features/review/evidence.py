"""What a review is about, and what is known of it."""

from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from prgate.features.review.coverage import Coverage

Lane = Literal["full", "docs-audit"]
RemarkSeverity = Literal["critical", "important", "suggestion"]
Ruling = Literal["disproved", "fixed", "agreed", "deferred"]
GateVerdict = Literal["clean", "bypassed", "blocked", "not-reviewed", "stale", "mismatch"]

_SEVERITIES = ("suggestion", "important", "critical")

SELF = "self"
CODERABBIT = "coderabbit"


class Marker(NamedTuple):
    """The record that a push leaves: this commit is not yet reviewed."""

    branch: str
    commit: str
    base: str
    lane: Lane


class Reviewed(NamedTuple):
    """The change under review. `branch` is "" for a detached commit, and `history` holds the commits the base lacks.

    When the diff is empty or cannot be had, `diff_id` is "" and `why_no_diff` says why.
    """

    branch: str
    commit: str
    base: str = ""
    diff_id: str = ""
    lane: Lane = "full"
    protected: bool = False
    history: tuple[str, ...] = ()
    why_no_diff: str = ""


class Remark(NamedTuple):
    """One thing that a critic reported. `line` is on the new side.

    `unverified` says why its citation does not hold, if it does not. `line_hashes` record the lines around it.
    """

    severity: RemarkSeverity
    file: str
    line: int | None
    issue: str
    in_diff: bool = True
    quote: str = ""
    unverified: str = ""
    line_hashes: str = ""

    @property
    def blocks(self) -> bool:
        return self.severity != "suggestion"

    def outranks(self, other: "Remark") -> bool:
        return _SEVERITIES.index(self.severity) > _SEVERITIES.index(other.severity)


class CriticAnswer(NamedTuple):
    """A critic answered for the whole diff. `model`, `family` and `tier` are of the one that did, maybe a fallback."""

    critic: str
    lane: Lane
    model: str = ""
    family: str = ""
    tier: str = ""


class PartAnswer(NamedTuple):
    """A model read one part of a split diff, which is no answer yet. `question` is the id of that part's prompt."""

    critic: str
    model: str
    family: str
    question: str
    fixed: tuple[str, ...] = ()


class Silence(NamedTuple):
    """A critic gave no answer. `absent` means that this machine does not have it, so it was never asked."""

    critic: str
    reason: str
    absent: bool = False


class Testimony(NamedTuple):
    """What came of asking one critic. `fixed` holds the ids of earlier findings that it saw mended."""

    outcome: CriticAnswer | PartAnswer | Silence
    remarks: tuple[Remark, ...] = ()
    fixed: tuple[str, ...] = ()
    usage: tuple[tuple[str, float], ...] = ()
    coverage: "Coverage | None" = None


class Resolution(NamedTuple):
    """A verdict on a finding. `by` is the critic that gave it, or "" for `review resolve`."""

    ruling: Ruling
    reason: str
    ticket: str = ""
    by: str = ""


class ReviewFinding(NamedTuple):
    """One fault in the ledger. `critic` and `diff_id` are of its first report, and `remark` is how it stands now.

    `resolutions` and `reports` run from oldest to newest. A report is a critic, a diff's id and what was said.
    """

    id: str
    critic: str
    diff_id: str
    remark: Remark
    resolutions: tuple[Resolution, ...] = ()
    reports: tuple[tuple[str, str, Remark], ...] = ()

    @property
    def critics(self) -> list[str]:
        return list(dict.fromkeys([self.critic, *(critic for critic, _, _ in self.reports)]))

    @property
    def latest_diff(self) -> str:
        return self.reports[-1][1] if self.reports else self.diff_id

    def was_seen_in(self, diff_id: str) -> bool:
        return diff_id == self.diff_id or any(diff_id == seen for _, seen, _ in self.reports)


class Evidence(NamedTuple):
    """What the ledger holds about one change, oldest first. `bypass` is the reason, when its commit has one."""

    answers: tuple[CriticAnswer, ...] = ()
    silences: tuple[Silence, ...] = ()
    findings: tuple[ReviewFinding, ...] = ()
    bypass: str = ""
    author_family: str = ""
    blocked_rounds: int = 0
