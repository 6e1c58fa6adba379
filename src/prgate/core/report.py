"""The result of a check."""

from typing import Literal, NamedTuple

from prgate.core.record import Record

Severity = Literal["block", "warn"]
Verdict = Literal["pass", "fail", "skipped"]


class Finding(NamedTuple):
    """One fault. `path` is None for the description; `marked` is the faulty part of `excerpt`, as offsets.

    `place` is "title", "commits", "files" or "base" for a finding that is in neither a file nor the description.
    `files` are the changed files that an omission is about.
    """

    rule: str
    severity: Severity
    path: str | None
    line: int
    column: int
    excerpt: str
    message: str
    fix: str
    marked: tuple[int, int] = (0, 0)
    place: str = ""
    files: tuple[str, ...] = ()

    def to_json(self) -> dict[str, object]:
        always = {key: value for key, value in self._asdict().items() if key not in ("marked", "place", "files")}
        return (
            always | ({"place": self.place} if self.place else {}) | ({"files": list(self.files)} if self.files else {})
        )


class Coverage(Record):
    """How many of a description's statements were settled, so that a pass says how much it means."""

    statements: int = 0
    supported: int = 0
    refuted: int = 0

    @property
    def unchecked(self) -> int:
        return self.statements - self.supported - self.refuted

    def to_json(self) -> dict[str, int]:
        return self._asdict() | {"unchecked": self.unchecked}


class Skipped(NamedTuple):
    """Something that was not checked, and so did not pass."""

    check: str
    reason: str


class Suppressed(NamedTuple):
    finding: Finding
    reason: str


class Report(NamedTuple):
    """The findings of one check, and what it skipped.

    `source` and `base` name what was checked. `exempt` says why a draft or exempt PR was not checked at all.
    `next_steps` tell a contributor where to mend the blocks.
    """

    findings: tuple[Finding, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    suppressed: tuple[Suppressed, ...] = ()
    notes: tuple[str, ...] = ()
    chars: int = 0
    source: str = ""
    base: str = ""
    profile: str = ""
    exempt: str = ""
    coverage: Coverage | None = None
    next_steps: tuple[str, ...] = ()

    @property
    def verdict(self) -> Verdict:
        if self.exempt:
            return "skipped"
        return "fail" if self.blocks else "pass"

    @property
    def blocks(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if finding.severity == "block")

    def merged(self, other: "Report") -> "Report":
        """This report, followed by what another check of the same change found. The later coverage stands."""
        return self._replace(
            findings=self.findings + other.findings,
            skipped=self.skipped + other.skipped,
            suppressed=self.suppressed + other.suppressed,
            notes=self.notes + other.notes,
            coverage=other.coverage or self.coverage,
        )

    def noting(self, *notes: str) -> "Report":
        return self._replace(notes=self.notes + notes)

    def to_json(self) -> dict[str, object]:
        skipped = (Skipped("all", self.exempt),) if self.exempt else self.skipped
        return {
            "verdict": self.verdict,
            "chars": self.chars,
            "findings": [finding.to_json() for finding in self.findings],
            "skipped": [entry._asdict() for entry in skipped],
            "suppressed": [entry.finding.to_json() | {"reason": entry.reason} for entry in self.suppressed],
            "notes": list(self.notes),
            "source": self.source or None,
            "base": self.base or None,
            "profile": self.profile or None,
        } | ({"coverage": self.coverage.to_json()} if self.coverage else {})
