"""The terminal report, in a compiler's style."""

from prgate.core.report import Coverage, Finding, Report
from prgate.formats.plain import counted, paint, printable, width

_COLOURS = {"block": "red", "warn": "yellow", "fail": "red", "pass": "green", "skipped": "yellow"}


def render(report: Report, *, colour: bool = False) -> str:
    parts = [render_finding(finding, report.source, colour=colour) + "\n" for finding in report.findings]
    asides = [
        *(("suppressed", f"{found.rule} at {place(found, report.source)}: {why}") for found, why in report.suppressed),
        *(("not checked", f"{entry.check}: {entry.reason}") for entry in report.skipped),
        *(("note", note) for note in report.notes),
        *(("next", step) for step in report.next_steps),
    ]
    parts += [f"{paint(label + ':', 'blue', colour)} {printable(text)}" for label, text in asides]
    parts.append(f"{paint(report.verdict + ':', _COLOURS[report.verdict], colour)} {printable(summary(report))}")
    return "\n".join(parts) + "\n"


def render_finding(finding: Finding, source: str = "", *, colour: bool = False) -> str:
    tone = _COLOURS[finding.severity]
    margin = " " * len(str(finding.line))
    heading = paint(f"{finding.severity}[{printable(finding.rule)}]", tone, colour)
    lines = [
        f"{heading}: {paint(printable(finding.message), 'bold', colour)}",
        f"{paint(margin + '-->', 'blue', colour)} {printable(place(finding, source))}",
    ]
    if finding.excerpt:
        excerpt = printable(finding.excerpt)
        start, end = finding.marked
        lines.append(f"{paint(f'{finding.line} |', 'blue', colour)} {excerpt}")
        if start < end:
            carets = paint("^" * max(1, width(excerpt[start:end])), tone, colour)
            lines.append(f"{paint(margin + ' |', 'blue', colour)} {' ' * width(excerpt[:start])}{carets}")
    first, *more = map(printable, finding.fix.split("\n"))
    lines.append(f"{paint(margin + ' = fix:', 'blue', colour)} {first}")
    lines += [f"{margin}        {line}".rstrip() for line in more]
    return "\n".join(lines)


def place(finding: Finding, source: str = "") -> str:
    if finding.place not in ("", "title"):
        return f"the pull request's {finding.place}"
    return f"{finding.path or finding.place or source or 'description'}:{finding.line}:{finding.column}"


def summary(report: Report) -> str:
    """The counts, and what was checked against what."""
    if report.exempt:
        return report.exempt
    blocks = len(report.blocks)
    counts = [counted(n, noun) for n, noun in ((blocks, "block"), (len(report.findings) - blocks, "warning")) if n]
    subject = [
        f"in {report.source}" if report.source else "",
        f"against {report.base}" if report.base else "",
        f"({report.profile} profile)" if report.profile else "",
    ]
    checked = " ".join(filter(None, [", ".join(counts) or "no findings", *subject]))
    return (
        f"{checked}; {coverage_in_words(report.coverage)}"
        if report.coverage and report.coverage.statements
        else checked
    )


def coverage_in_words(coverage: Coverage) -> str:
    counts = {"supported": coverage.supported, "refuted": coverage.refuted, "not checked": coverage.unchecked}
    settled = ", ".join(f"{count} {how}" for how, count in counts.items() if count)
    return f"{counted(coverage.statements, 'statement')}: {settled}"
