"""When a finding is open, and which verdicts close it."""

from collections.abc import Iterable

from prgate.core.errors import PrgateError
from prgate.features.review.evidence import Resolution, ReviewFinding


def standing(finding: ReviewFinding, diff_id: str) -> Resolution | None:
    """The latest verdict that holds on this diff. `fixed` never holds on the very diff that had the fault."""
    holding = [each for each in finding.resolutions if each.ruling != "fixed" or diff_id != finding.diff_id]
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
    return is_open(finding, diff_id) and diff_id != finding.diff_id


def check_resolution(finding: ReviewFinding, resolution: Resolution, diff_id: str) -> None:
    """Refuse a verdict that lacks what it needs."""
    if not resolution.reason.strip():
        raise PrgateError(f"a verdict on {finding.id} needs a reason", "add --reason TEXT")
    if resolution.ruling == "deferred" and not resolution.ticket.strip():
        raise PrgateError(f"deferring {finding.id} needs a ticket", "give it as --deferred TICKET")
    if resolution.ruling == "fixed" and diff_id == finding.diff_id:
        raise PrgateError(
            f"{finding.id} cannot be fixed, since the diff is the one it was found in",
            "commit the fix first, or use --disproved if the finding is wrong",
        )
