"""What came of judging a description."""

from typing import Literal, NamedTuple

from prgate.core.report import Finding, Report
from prgate.features.judge.faults import FAULTS
from prgate.features.judge.verdict import Rewrite

RULE = "voice"
_EXCERPT = 120


class Judgement(NamedTuple):
    """`judge` and `auditor` are who answered, or "" when nobody was asked.

    `report` holds what the rules and the audit found, if they ran.
    After `applied` rewrites, the rules' findings are about the new text.
    """

    report: Report
    judge: str = ""
    rewrites: tuple[Rewrite, ...] = ()
    applied: bool = False
    receipt: bool = False
    auditor: str = ""

    @property
    def verdict(self) -> Literal["pass", "rewrite", "fail"]:
        """Applied rewrites are still a "rewrite", whatever the rules make of the new text."""
        if self.report.blocks and not self.applied:
            return "fail"
        return "rewrite" if self.rewrites else "pass"

    def as_report(self) -> Report:
        """With each rewrite as a blocking finding, after those of the rules."""
        return self.report.merged(Report(tuple(map(_finding, self.rewrites))))

    def to_json(self) -> dict[str, object]:
        return self.report.to_json() | {
            "verdict": self.verdict,
            "judge": self.judge or None,
            "auditor": self.auditor or None,
            "rewrites": [{"line": r.line, "was": r.was, "now": r.now, "fault": r.fault} for r in self.rewrites],
            "applied": self.applied,
            "receipt": self.receipt,
        }


def fault_of(rewrite: Rewrite) -> str:
    if rewrite.fault:
        return FAULTS[rewrite.fault].summary
    return "the judge would word this differently" if rewrite.was else "the judge would add a line"


def _finding(rewrite: Rewrite) -> Finding:
    if not rewrite.was:
        fix = f"add {f'after line {rewrite.line}' if rewrite.line else 'at the top'}: {rewrite.now}"
    else:
        fix = f"replace the line with: {rewrite.now}" if rewrite.now else "delete the line"
    return Finding(RULE, "block", None, max(1, rewrite.line), 1, rewrite.was[:_EXCERPT], fault_of(rewrite), fix)
