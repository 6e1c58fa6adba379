"""What goes into the ledger: a critic's testimony, a verdict on a finding, a bypass."""

from collections.abc import Iterator
from sqlite3 import Connection

from prgate.core.errors import PrgateError, suggest
from prgate.features.review.evidence import Resolution, Reviewed, ReviewFinding, Testimony
from prgate.features.review.findings import can_be_fixed, check_resolution
from prgate.features.review.run import ledger
from prgate.workspace import Workspace
from prgate.workspace.state import open_state

_PAGE = 1000


def record_testimony(db: Connection, reviewed: Reviewed, testimony: Testimony) -> None:
    """Stores what a critic said, in the caller's transaction, so no answer is stored without its findings."""
    critic = testimony.outcome.critic
    evidence = ledger.read_evidence(db, reviewed, earlier_suggestions=bool(testimony.fixed))
    known = {each.remark for each in evidence.findings if (each.critic, each.diff_id) == (critic, reviewed.diff_id)}
    for remark in dict.fromkeys(testimony.remarks):
        if remark not in known:
            ledger.add_finding(db, reviewed, critic, remark)
    for finding in evidence.findings:
        if finding.id in testimony.fixed and can_be_fixed(finding, reviewed.diff_id):
            ledger.add_resolution(db, reviewed, finding, Resolution("fixed", f"{critic} saw the fix", by=critic))
    if testimony.outcome not in evidence.answers:
        ledger.add_outcome(db, reviewed, testimony.outcome, dict(testimony.usage))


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
