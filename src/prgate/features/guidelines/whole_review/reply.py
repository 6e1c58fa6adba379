"""A reader's answer about whole files, and what is left of it once each citation has been verified."""

from collections.abc import Mapping, Sequence

import msgspec

from prgate.changes.citations import Quotable, is_text_of
from prgate.core.document import Document
from prgate.core.report import Finding, Report, Severity, Skipped
from prgate.core.rule import Hit
from prgate.features.guidelines.blind_review import Defect
from prgate.features.guidelines.rules.criteria import CONSISTENT, TRUE_TO_CODE
from prgate.features.guidelines.whole_review.sources import Sources, is_page
from prgate.rules.findings import finding_at


class Quote(msgspec.Struct, frozen=True):
    path: str
    shows: str


class CitedDefect(Defect, frozen=True):
    """`says` quotes the faulty line. `against` quotes what contradicts it, and `lacks` is a name that no code has."""

    says: str
    against: Quote | None = None
    lacks: str | None = None


class WholeReading(msgspec.Struct, frozen=True):
    defects: tuple[CitedDefect, ...]


class _BadCitation(Exception):
    """The message says why the citation does not hold."""


def verified_report(reading: WholeReading, instructions: Mapping[str, Document], sources: Sources) -> Report:
    """A defect with a citation that does not hold is listed as skipped. `instructions` are all that were shown."""
    findings, skipped = [], []
    for defect in reading.defects:
        try:
            findings.append(_finding(defect, instructions, sources))
        except _BadCitation as fault:
            skipped.append(Skipped("a citation of the blind review", f"{defect.path}:{defect.line}: {fault}"))
    return Report(findings=tuple(findings), skipped=tuple(skipped))


def _finding(defect: CitedDefect, instructions: Mapping[str, Document], sources: Sources) -> Finding:
    document = instructions[defect.path]
    lines = document.source.split("\n")
    line = _place(defect.path, defect.says, lines, defect.line)
    grounds = []
    if defect.against:
        grounds.append(_quoted(defect, defect.against, line, instructions, sources))
    if defect.lacks:
        grounds.append(_lacking(defect.lacks, lines[line - 1], sources))
    needs_grounds = defect.criterion in (TRUE_TO_CODE, CONSISTENT)
    rests_on_a_page = defect.against and defect.criterion == TRUE_TO_CODE and is_page(defect.against.path)
    is_grounded = bool(defect.against and not rests_on_a_page) or not needs_grounds
    # A name that is nowhere may still be a library's, or be put together at run time, so that alone only warns.
    severity: Severity = "block" if defect.blocks and is_grounded else "warn"
    said = "; ".join((defect.severity, *(grounds or ["nothing is cited"] * needs_grounds)))
    hit = Hit(document.line_span(line), f"{defect.issue} ({said})", defect.direction)
    return finding_at(document, hit, defect.criterion, severity, defect.path)


def _place(path: str, shows: str, lines: Sequence[str], near: int = 1) -> int:
    quotable = Quotable(lines)
    if fault := quotable.fault_in_shows(path, shows):
        raise _BadCitation(fault)
    return quotable.line_of(shows, near)


def _quoted(
    defect: CitedDefect, quote: Quote, line: int, instructions: Mapping[str, Document], sources: Sources
) -> str:
    if defect.criterion == TRUE_TO_CODE and quote.path in instructions:
        raise _BadCitation(f"{quote.path} is an instruction file, and so no evidence of what the code does")
    text = instructions[quote.path].source if quote.path in instructions else sources.texts.get(quote.path)
    if text is None:
        raise _BadCitation(f"{quote.path} is not a file that the review can read")
    number = _place(quote.path, quote.shows, text.split("\n"))
    if (quote.path, number) == (defect.path, line) and is_text_of(quote.shows, defect.says):
        raise _BadCitation("the words are cited against themselves")
    return f"{quote.path}:{number} has: {' '.join(quote.shows.split())}"


def _lacking(name: str, line: str, sources: Sources) -> str:
    if not is_text_of(name, line):
        raise _BadCitation(f'"{name}" is not text of the line')
    if holder := next(sources.holding(name.strip("`* ").removesuffix("()")), None):
        raise _BadCitation(f'{holder} does hold "{name}"')
    if not sources.is_complete:
        raise _BadCitation(f'not all the code could be searched for "{name}"')
    return f"no code has {name}"
