"""The report as Markdown, for a comment or a job summary."""

from prgate.core.report import Finding, Report
from prgate.formats.plain import markdown_code, markdown_text
from prgate.formats.text import summary


def render(report: Report) -> str:
    parts = [f"## prgate: {report.verdict}", markdown_text(summary(report))]
    if report.findings:
        parts.append("\n".join(map(_item, report.findings)))
    if report.next_steps:
        parts += ["### What to do", *map(markdown_text, report.next_steps)]
    asides = [
        *(f"Suppressed: {found.rule} at {_place(found)}: {reason}" for found, reason in report.suppressed),
        *(f"Not checked: {entry.check}: {entry.reason}" for entry in report.skipped),
        *(f"Note: {note}" for note in report.notes),
    ]
    return "\n\n".join([*parts, *map(markdown_text, asides)]) + "\n"


def _item(finding: Finding) -> str:
    where = markdown_text(_place(finding))
    lines = [f"- **{finding.severity}** {markdown_code(finding.rule)}, {where}: {markdown_text(finding.message)}"]
    if finding.excerpt.strip():
        lines.append(f"  - Found: {markdown_code(finding.excerpt)}")
    first, *more = finding.fix.split("\n")
    lines.append(
        " ".join([f"  - Fix: {markdown_text(first)}", *(markdown_code(line) for line in more if line.strip())])
    )
    return "\n".join(lines)


def _place(finding: Finding) -> str:
    return finding.place or f"{finding.path or 'description'} line {finding.line}"
