"""`--apply`: the auditor's replacements and added lines, as edits of the description."""

from collections.abc import Iterator

from prgate.core.document import Document, Span
from prgate.core.regex import Regex
from prgate.core.rule import Edit
from prgate.core.text import normalise
from prgate.features.judge.audit.verified import Audit

_ONLY_MARKER = Regex(r"[ \t>|]*(?:(?:[-*+]|\d{1,9}[.)]|#{1,6})[ \t]+)?(?P<box>\[[xX]\][ \t]+)?")


def mending_edits(audit: Audit, description: Document) -> list[Edit]:
    """The title is not in the file, so its replacement is left to the author."""
    edits = []
    for statement, conclusion, answer, _ in audit.statements:
        if conclusion in ("refuted", "disputed") and answer.now is not None and statement.line:
            now = normalise(answer.now).strip()
            edits.append(Edit(statement.span, now) if now else _deletion(description.source, statement.span))
    return [*edits, *_additions(audit, description)]


def _deletion(source: str, span: Span) -> Edit:
    """A statement that is alone on its line takes the line with it. A ticked box is unticked instead."""
    line_start = source.rfind("\n", 0, span.start) + 1
    line_end = source.find("\n", span.end) % (len(source) + 1)
    marker = _ONLY_MARKER.fullmatch(source[line_start : span.start])
    if marker and marker["box"]:
        tick = line_start + marker.start("box") + 1
        return Edit(Span(tick, tick + 1), " ")
    if marker and not source[span.end : line_end].strip(" \t|"):
        return Edit(Span(line_start, min(len(source), line_end + 1)), "")
    if marker:
        return Edit(Span(span.start, span.end + source.startswith(" ", span.end)), "")
    return Edit(Span(span.start - source.endswith(" ", 0, span.start), span.end), "")


def _additions(audit: Audit, description: Document) -> Iterator[Edit]:
    """They follow the author's first run of prose, so that they stand above checklists and footers."""
    if not audit.omitted:
        return
    source, last = description.source, None
    for block in description.blocks:
        is_prose = block.kind in ("paragraph", "cell") and block.origin == "author"
        if last and not is_prose:
            break
        last = block if is_prose else None
    at = (source.find("\n", last.span.end) + 1 if last else 0) or len(source)
    before = "\n" if source.endswith("\n", 0, at) else "\n\n"
    after = "\n" if source[at : at + 1] in ("", "\n") else "\n\n"
    yield Edit(Span(at, at), before + "\n\n".join(omitted.say for omitted in audit.omitted) + after)
