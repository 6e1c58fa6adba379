"""When a finding is open, and which verdicts close it."""

from collections.abc import Iterable

from prgate.core.errors import PrgateError
from prgate.features.review.evidence import Remark, Resolution, ReviewFinding


def standing(finding: ReviewFinding, diff_id: str) -> Resolution | None:
    """The latest verdict that holds on this diff. `fixed` never holds on a diff that had the fault."""
    holding = [each for each in finding.resolutions if each.ruling != "fixed" or not finding.was_seen_in(diff_id)]
    return holding[-1] if holding else None


def state_of(finding: ReviewFinding, diff_id: str) -> str:
    resolution = standing(finding, diff_id)
    return resolution.ruling if resolution else "open"


def is_open(finding: ReviewFinding, diff_id: str) -> bool:
    """Whether a finding still stands on this diff. Agreeing with it does not close it."""
    return state_of(finding, diff_id) in ("open", "agreed")


def open_blockers(findings: Iterable[ReviewFinding], diff_id: str) -> list[ReviewFinding]:
    return [finding for finding in findings if finding.remark.blocks and is_open(finding, diff_id)]


def can_be_fixed(finding: ReviewFinding, diff_id: str) -> bool:
    return is_open(finding, diff_id) and not finding.was_seen_in(diff_id)


def with_repeat(finding: ReviewFinding, critic: str, diff_id: str, remark: Remark, *, reopens: bool) -> ReviewFinding:
    """A finding once its fault is reported again. It keeps the highest severity, and no earlier `fixed`."""
    lead = finding.remark
    if not reopens and not is_open(finding, diff_id):  # the verdict was on these words and lines, so they stay
        lead = lead if diff_id == finding.latest_diff else lead._replace(line=remark.line)
    elif diff_id != finding.latest_diff or remark.outranks(lead) or (lead.unverified and not remark.unverified):
        lead = remark._replace(severity=lead.severity) if lead.outranks(remark) else remark
    kept = () if reopens else tuple(each for each in finding.resolutions if each.ruling != "fixed")
    return finding._replace(remark=lead, resolutions=kept, reports=(*finding.reports, (critic, diff_id, remark)))


def check_resolution(finding: ReviewFinding, resolution: Resolution, diff_id: str) -> None:
    """Refuse a verdict that lacks what it needs."""
    if not resolution.reason.strip():
        raise PrgateError(f"a verdict on {finding.id} needs a reason", "add --reason TEXT")
    if resolution.ruling == "deferred" and not resolution.ticket.strip():
        raise PrgateError(f"deferring {finding.id} needs a ticket", "give it as --deferred TICKET")
    if resolution.ruling == "fixed" and finding.was_seen_in(diff_id):
        raise PrgateError(
            f"{finding.id} cannot be fixed, since it was found in this very diff",
            "commit the fix first, or use --disproved if the finding is wrong",
        )
