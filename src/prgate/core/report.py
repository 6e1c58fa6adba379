"""The result of a check."""

from typing import Literal, NamedTuple

Severity = Literal["block", "warn"]
Verdict = Literal["pass", "fail", "skipped"]


class Finding(NamedTuple):
    """One fault. `path` is None for the description; `marked` is the faulty part of `excerpt`, as offsets."""

    rule: str
    severity: Severity
    path: str | None
    line: int
    column: int
    excerpt: str
    message: str
    fix: str
    marked: tuple[int, int] = (0, 0)

    def to_json(self) -> dict[str, object]:
        return {key: value for key, value in self._asdict().items() if key != "marked"}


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

    @property
    def verdict(self) -> Verdict:
        if self.exempt:
            return "skipped"
        return "fail" if self.blocks else "pass"

    @property
    def blocks(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if finding.severity == "block")

    def merged(self, other: "Report") -> "Report":
        """This report, followed by what another check of the same change found."""
        return self._replace(
            findings=self.findings + other.findings,
            skipped=self.skipped + other.skipped,
            suppressed=self.suppressed + other.suppressed,
            notes=self.notes + other.notes,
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
        }
