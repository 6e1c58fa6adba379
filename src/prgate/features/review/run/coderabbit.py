"""The CodeRabbit CLI. It may exit 0 after a fatal error, so only its stream of events shows that a review happened."""

import shutil
from typing import Any

import msgspec

from prgate.core.regex import Regex
from prgate.features.review.evidence import Remark, RemarkSeverity
from prgate.system.deadline import Deadline
from prgate.system.process import Finished, run_program

_PROGRAM = "coderabbit"
_TIMEOUT = 900
_SEVERITIES: dict[str, RemarkSeverity] = {
    "critical": "critical", "major": "important",
    "minor": "suggestion", "trivial": "suggestion", "info": "suggestion", "none": "suggestion",
}  # fmt: skip
_PLACE = Regex(r"In `?@[^\n]{1,500}? (?:at|around) lines? (\d{1,9})")
_OLD_RELEASE = Regex(r"(?i)(?:unknown|unrecognized|unexpected) (?:option|argument|flag)\W{1,4}committed")


class Incomplete(Exception):
    """The run is no review. The message says why."""


class _CodeRabbitEvent(msgspec.Struct, rename="camel"):
    type: str
    status: str | None = None
    message: str | None = None
    error_type: str | None = None
    metadata: dict[str, Any] | None = None
    severity: str | None = None
    file_name: str | None = None
    codegen_instructions: str | None = None
    comment: str | None = None
    findings: int | None = None
    outcome: str | None = None
    unreviewed_file_count: int | None = None
    unreviewed_files: list[Any] | None = None


def is_installed() -> bool:
    return shutil.which(_PROGRAM) is not None


def review(root: str, base: str, within: Deadline) -> list[Remark]:
    """Review the commits that are checked out in `root`, or raise Incomplete."""
    deadline = Deadline(_TIMEOUT, within)
    run = run_program([_PROGRAM, "review", "--agent", "--committed", "--base", base], deadline, cwd=root)
    if run.code and _OLD_RELEASE.search(run.stderr + run.stdout):
        run = run_program([_PROGRAM, "review", "--agent", "--type", "committed", "--base", base], deadline, cwd=root)
    return read_run(run)


def read_run(run: Finished) -> list[Remark]:
    if run.stopped:
        raise Incomplete(run.stopped)
    events = [_event(line) for line in run.stdout.split("\n") if line.lstrip().startswith("{")]
    if error := next((event for event in events if event.type == "error"), None):
        wait = (error.metadata or {}).get("waitTime")
        raise Incomplete(f"{error.message or error.error_type or 'an error'}{f'; try again in {wait}' if wait else ''}")
    remarks = [_remark(event) for event in events if event.type == "finding"]
    if fault := run.failure or _unfinished([event for event in events if event.type == "complete"], len(remarks)):
        raise Incomplete(fault)
    return remarks


def _event(line: str) -> _CodeRabbitEvent:
    try:
        return msgspec.json.decode(line, type=_CodeRabbitEvent)
    except (msgspec.DecodeError, RecursionError) as fault:
        raise Incomplete(f"it wrote an event that cannot be read ({fault})") from None


def _unfinished(endings: list[_CodeRabbitEvent], found: int) -> str:
    if len(endings) != 1:
        return "it reported more than one ending" if endings else "it stopped before its review was complete"
    end = endings[0]
    if end.status != "review_completed" or end.outcome not in (None, "completed", "completed_with_warnings"):
        status = end.outcome if end.status == "review_completed" else end.status
        return f"it ended as {status}" + (f": {end.message}" if end.message else "")
    if unread := end.unreviewed_file_count or len(end.unreviewed_files or ()):
        return f"it left {unread} of the files unreviewed"
    return "" if end.findings == found else f"it counted {end.findings} findings and reported {found}"


def _remark(event: _CodeRabbitEvent) -> Remark:
    text = (event.codegen_instructions or "").strip() or (event.comment or "").strip() or "CodeRabbit gave no text."
    place = _PLACE.search(text)
    severity = _SEVERITIES.get((event.severity or "").lower(), "important")
    # What comes before the place is a stock instruction to an agent, and no part of the report.
    issue = text[text.rfind("\n", 0, place.start()) + 1 :] if place else text
    return Remark(severity, event.file_name or "", int(place[1]) if place else None, issue)
