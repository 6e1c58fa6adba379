"""What goes into the ledger: a critic's testimony, a verdict on a finding, a bypass."""

from collections.abc import Iterator, Sequence
from sqlite3 import Connection

import msgspec

from prgate.core.errors import PrgateError, suggest
from prgate.features.review.coverage import Coverage
from prgate.features.review.evidence import Remark, Resolution, Reviewed, ReviewFinding, Testimony
from prgate.features.review.findings import can_be_fixed, check_resolution, open_blockers
from prgate.features.review.repeats import reopens, repeated_by
from prgate.features.review.run import ledger
from prgate.workspace import Workspace
from prgate.workspace.state import open_state

_PAGE = 1000


def record_testimony(db: Connection, reviewed: Reviewed, testimony: Testimony) -> None:
    """Stores what a critic said, in the caller's transaction, so no answer is stored without its findings."""
    critic = testimony.outcome.critic
    evidence = ledger.read_evidence(db, reviewed, earlier_suggestions=bool(testimony.remarks or testimony.fixed))
    findings = _with_remarks(db, reviewed, evidence.findings, critic, testimony.remarks)
    for id in dict.fromkeys(testimony.fixed):
        if id in findings and can_be_fixed(findings[id], reviewed.diff_id):
            ledger.add_resolution(
                db, reviewed, findings.pop(id), Resolution("fixed", f"{critic} saw the fix", by=critic)
            )
    # Two runs at once give one answer. A full reading after a partial one is another.
    is_news = testimony.outcome not in evidence.answers or bool(ledger.read_carried(db, reviewed).get(critic))
    if testimony.coverage:
        # A later round that rests on this answer must find the blockers that were open at it.
        ledger.carry(db, reviewed, open_blockers(findings.values(), reviewed.diff_id))
        ledger.add_coverage(db, reviewed, critic, testimony.coverage._asdict())
    if is_news:
        ledger.add_outcome(db, reviewed, testimony.outcome, dict(testimony.usage))


def _with_remarks(
    db: Connection, reviewed: Reviewed, known: Sequence[ReviewFinding], critic: str, remarks: Sequence[Remark]
) -> dict[str, ReviewFinding]:
    """Stores each remark as a new finding or as a repeat, and gives all the findings by id."""
    diff_id = reviewed.diff_id
    by_file: dict[str, dict[str, ReviewFinding]] = {}
    for each in known:
        by_file.setdefault(each.remark.file, {})[each.id] = each
    reported = {report for each in known for report in each.reports}
    # A critic that cites two lines in one reply means two faults, however alike its words.
    cited: dict[str, int | None] = {}
    for remark in dict.fromkeys(remarks):
        if (critic, diff_id, remark) in reported:
            continue
        neighbours = by_file.setdefault(remark.file, {})
        free = (each for each in neighbours.values() if cited.get(each.id, remark.line) == remark.line)
        if same := repeated_by(remark, free, diff_id):
            finding = ledger.add_repeat(db, reviewed, same, critic, remark, reopens=reopens(same, remark, diff_id))
        else:
            finding = ledger.add_finding(db, reviewed, critic, remark)
        neighbours[finding.id], cited[finding.id] = finding, remark.line
    return {id: finding for findings in by_file.values() for id, finding in findings.items()}


def last_coverage(db: Connection, reviewed: Reviewed, critic: str, reader: str) -> tuple[str, str, Coverage] | None:
    """The commit and the diff of the answer that a later round can rest on, and what it covered."""
    row = ledger.coverage_row(db, reviewed, critic, reader)
    return (row[0], row[1], msgspec.convert([row[2][key] for key in Coverage._fields], Coverage)) if row else None


def record_verdict(db: Connection, reviewed: Reviewed, id: str, resolution: Resolution) -> ReviewFinding:
    findings = {each.id: each for each in ledger.read_evidence(db, reviewed, earlier_suggestions=True).findings}
    if id not in findings:
        remedy = suggest(id, findings) if findings else "switch to its branch, or name that with --head"
        raise PrgateError(f"{reviewed.branch or 'this commit'} has no finding '{id}'", remedy)
    if resolution.ruling == "fixed" and not reviewed.diff_id:
        raise PrgateError(f"{id} cannot be fixed, since {reviewed.why_no_diff}", "commit the fix first")
    check_resolution(findings[id], resolution, reviewed.diff_id)
    ledger.add_resolution(db, reviewed, findings[id], resolution)
    return findings[id]._replace(resolutions=(*findings[id].resolutions, resolution))


def record_bypass(db: Connection, reviewed: Reviewed, reason: str, by: str) -> None:
    if not reason.strip():
        raise PrgateError("a bypass needs a reason", "add --reason TEXT")
    ledger.add_event(db, "bypass", reviewed, reason=reason, by=by)


def ledger_rows(workspace: Workspace) -> Iterator[dict[str, object]]:
    """The ledger's rows, read a page at a time so that a slow reader such as a pager never blocks a writer."""
    workspace.need_repository("review")
    state, last = open_state(workspace), 0
    while True:
        with state.reading() as db:
            page = ledger.rows(db, last, _PAGE)
        if not page:
            return
        yield from page
        last = page[-1]["row"]
