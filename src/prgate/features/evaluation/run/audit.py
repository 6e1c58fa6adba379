"""Scores an auditor on labelled pull requests: the small set that ships with prgate, or the user's own."""

import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping
from importlib.resources import files
from typing import NamedTuple, TypeVar

import msgspec

from prgate.changes.citations import Citations
from prgate.core.errors import PrgateError
from prgate.core.patch import read_diff
from prgate.core.policy import Policy
from prgate.core.report import Finding
from prgate.features.check.engine import Submission
from prgate.features.judge.audit.findings import audit_report
from prgate.features.judge.audit.prompt import AuditInput, audit_input, audit_questions
from prgate.features.judge.audit.reply import AuditReply
from prgate.features.judge.audit.verified import verify
from prgate.models.question import Question
from prgate.system.files import display_name, read_lines

Row = TypeVar("Row")


class _Page(msgspec.Struct):
    id: str
    body: str | None
    diff: str
    title: str = ""
    template: str | None = None


class _FalseStatement(msgspec.Struct):
    line: int
    material: bool = True


class _Omission(msgspec.Struct):
    path: str
    material: bool = True


class _Labels(msgspec.Struct):
    """A row with no `false` is left out. A `disputed` page counts as neither true nor false."""

    id: str
    false: list[_FalseStatement] | None = None
    omitted: list[_Omission] = []
    disputed: object = None


class AuditCase(NamedTuple):
    given: AuditInput
    question: Question[AuditReply]
    labels: _Labels


def audit_cases(pages: str | None = None, labels: str | None = None) -> dict[str, AuditCase]:
    """The cases by their prompts' ids, so that neither a name nor the order gives a label away."""
    if pages and labels:
        labelled = {row.id: row for row in _rows(labels, _Labels) if row.false is not None}
        pairs = [(page, labelled[page.id]) for page in _rows(pages, _Page) if page.id in labelled]
        if not pairs:
            raise PrgateError(f"no page in {pages} has labels in {labels}", "give each the same 'id' in both files")
    else:
        rows = tomllib.loads((files("prgate.features.evaluation") / "cases" / "audit.toml").read_text("utf-8"))["case"]
        pairs = [(msgspec.convert(row, _Page), msgspec.convert(row, _Labels)) for row in rows]
    cases = (_case(*pair) for pair in pairs)
    return dict(sorted(((case.question.id, case) for case in cases), key=lambda entry: entry[0]))


def score_audit(cases: Mapping[str, AuditCase], answers: Mapping[str, AuditReply | None]) -> dict[str, object]:
    """A case with no answer finds nothing. A false statement is found by a finding on its line."""
    counts = Counter[tuple[str, str]]()
    details = []
    for name, (given, _, labels) in cases.items():
        reply = answers.get(name)
        audit = verify([reply], given.statements, Citations(given.diff)) if reply else None
        findings = (
            audit_report(audit, given.pr.description, given.pr.title, Policy(), "strict").findings if audit else ()
        )
        for row, found in _outcomes(labels, findings):
            counts.update([(row, "labelled"), *([(row, "found")] if found else [])])
            counts[row, "blocked"] += any(finding.severity == "block" for finding in found)
        counts["citations", "failed"] += len(audit.bad_citations) if audit else 0
        details.append({"id": name, "page": labels.id, "findings": [finding.to_json() for finding in findings]})
    rows = (
        "material false statements",
        "other false statements",
        "material omissions",
        "other omissions",
        "true pages",
        "complete pages",
    )
    return {
        "citations_that_failed": counts["citations", "failed"],
        "by_label": {row: {column: counts[row, column] for column in ("labelled", "found", "blocked")} for row in rows},
        "cases": details,
    }


def _outcomes(labels: _Labels, findings: tuple[Finding, ...]) -> Iterator[tuple[str, list[Finding]]]:
    """Each label's row in the table, with the findings on it. For a true or a complete page, those are wrong."""
    false = [finding for finding in findings if not finding.files]
    for statement in labels.false or ():
        on_line = [finding for finding in false if (0 if finding.place else finding.line) == statement.line]
        yield f"{'material' if statement.material else 'other'} false statements", on_line
    for omission in labels.omitted:
        yield (
            f"{'material' if omission.material else 'other'} omissions",
            [one for one in findings if omission.path in one.files],
        )
    if not (labels.false or labels.disputed):
        yield "true pages", false
    if not labels.omitted:
        yield "complete pages", [finding for finding in findings if finding.files]


def _case(page: _Page, labels: _Labels) -> AuditCase:
    diff = read_diff(page.diff, f"the diff of {page.id}")
    given = audit_input(
        Submission(page.body or "", page.title, diff, [page.template] if page.template else []), Policy()
    )
    return AuditCase(given, audit_questions(given)[0], labels)


def _rows(path: str, shape: type[Row]) -> Iterator[Row]:
    for number, line in enumerate(read_lines(path), 1):
        try:
            if line.strip():
                yield msgspec.json.decode(line, type=shape)
        except (msgspec.DecodeError, UnicodeDecodeError) as fault:
            raise PrgateError(f"{display_name(path)}, line {number}: {fault}", "see `prgate evaluate --help`") from None
