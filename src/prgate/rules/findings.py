"""Turns what rules saw in a document into a report: places, excerpts, one finding a rule and line, suppression."""

from collections.abc import Collection, Iterable
from typing import Any

from prgate.core.document import Document, Span
from prgate.core.report import Finding, Report, Severity, Suppressed
from prgate.core.rule import Hit, Rule

EXCERPT_LENGTH = 120
_LEAD_IN = 40

Sighting = tuple[Rule[Any], Severity, Hit]


def report_on(
    document: Document,
    sightings: Iterable[Sighting],
    *,
    path: str | None = None,
    suppressible: bool = True,
    title: str = "",
    final: Collection[str] = (),
) -> Report:
    """`suppressible` is False under the strict profile. `final` is the policy's `no-ignore`."""
    first: dict[tuple[str, int | str], tuple[Rule[Any], Hit, Finding]] = {}
    for rule, severity, hit in sightings:
        # Findings about the whole document share line 1, so they are told apart by what they say.
        key = (rule.id, 0 if hit.in_title else document.position(hit.span.start)[0] if hit.span else hit.message)
        if key not in first or (hit.span and hit.span < (first[key][1].span or hit.span)):
            first[key] = (
                rule,
                hit,
                finding_at(Document(title) if hit.in_title else document, hit, rule.id, severity, path),
            )
    found = sorted(first.values(), key=lambda entry: (not entry[2].place, entry[2].line, entry[2].column))
    if "prgate-ignore" not in document.source:
        return Report(tuple(finding for _, _, finding in found))

    from prgate.rules.suppression import Suppressions

    suppressions = Suppressions(document, enabled=suppressible, final=final)
    reasons = [(finding, suppressions.reason_for(rule, hit)) for rule, hit, finding in found]
    return Report(
        findings=tuple(finding for finding, reason in reasons if not reason),
        suppressed=tuple(Suppressed(finding, reason) for finding, reason in reasons if reason),
        notes=tuple(f"{path}, {note}" if path else note for note in suppressions.notes),
    )


def finding_at(document: Document, hit: Hit, rule_id: str, severity: Severity, path: str | None = None) -> Finding:
    """`document` is the title, for a hit in it."""
    place = "title" if hit.in_title else ""
    if hit.span is None:
        return Finding(rule_id, severity, path, 1, 1, "", hit.message, hit.fix, place=place, files=hit.files)
    line, column = document.position(hit.span.start)
    start, end = _window(document.line_span(line), hit.span)
    excerpt = document.source[start:end].rstrip()
    marked = (hit.span.start - start, min(hit.span.end - start, len(excerpt)))
    return Finding(rule_id, severity, path, line, column, excerpt, hit.message, hit.fix, marked, place, hit.files)


def _window(line: Span, fault: Span) -> Span:
    """The part of a long line to show, with the fault's start in it."""
    start = max(line.start, min(fault.start - _LEAD_IN, line.end - EXCERPT_LENGTH))
    return Span(start, min(line.end, start + EXCERPT_LENGTH))
