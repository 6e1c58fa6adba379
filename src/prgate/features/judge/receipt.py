"""A receipt says that this text passed, against this diff, under this policy."""

from collections.abc import Iterable, Mapping
from hashlib import sha256
from typing import Any, Literal, NamedTuple

from prgate.core.diff import Diff
from prgate.core.policy import Policy
from prgate.core.text import normalise

DAYS_VALID = 7
LIFETIME = DAYS_VALID * 24 * 3600

Status = Literal["valid", "never-scored", "edited", "diff-changed", "policy-changed", "expired"]
REASONS: Mapping[Status, str] = {
    "valid": "the description has a valid receipt",
    "never-scored": "the description was never scored",
    "edited": "the description was edited since it was scored",
    "diff-changed": "the diff has changed since the description was scored",
    "policy-changed": "the policy has changed since the description was scored",
    "expired": f"the receipt has expired: it is more than {DAYS_VALID} days old",
}


class Receipt(NamedTuple):
    """`diff_id` is "" for no diff. `file_id` only tells an edited file from a new one, and is "" for no file."""

    text_id: str
    diff_id: str
    policy_id: str
    file_id: str
    written_at: float
    judge: str = ""


def receipt_for(body: str, diff: Diff | None, policy: Policy, path: str, now: float) -> Receipt:
    # A shell's `$(...)` drops final line ends, and a forge drops final blank space and may turn LF into CRLF.
    text = normalise(body).rstrip()
    policy_id = _digest(repr(_as_written(policy)))
    return Receipt(_digest(text), diff.content_id if diff else "", policy_id, path and _digest(path), now)


def status_of(wanted: Receipt, held: Iterable[Receipt]) -> Status:
    """The best that any held receipt says for the wanted one, which is dated now."""
    nearest_first: list[Status] = ["valid", "expired", "policy-changed", "diff-changed", "edited", "never-scored"]
    return min((_compare(wanted, receipt) for receipt in held), key=nearest_first.index, default="never-scored")


def _compare(wanted: Receipt, held: Receipt) -> Status:
    if held.text_id != wanted.text_id:
        if wanted.file_id and held.file_id:
            return "edited" if held.file_id == wanted.file_id else "never-scored"
        return "edited" if wanted.diff_id and held.diff_id == wanted.diff_id else "never-scored"
    if held.diff_id != wanted.diff_id:
        return "diff-changed"
    if held.policy_id != wanted.policy_id:
        return "policy-changed"
    # A receipt dated far ahead, by a clock that was wrong, must not last for ever.
    return "valid" if abs(wanted.written_at - held.written_at) <= LIFETIME else "expired"


def _as_written(value: Any) -> object:
    """Settings without their defaults or their classes' names, so that a release that adds a key keeps receipts."""
    if hasattr(value, "_field_defaults"):
        value = {key: entry for key, entry in value._asdict().items() if entry != value._field_defaults.get(key)}
    if isinstance(value, Mapping):
        return sorted((key, _as_written(entry)) for key, entry in value.items())
    return [_as_written(entry) for entry in value] if isinstance(value, tuple) else value


def _digest(text: str) -> str:
    return sha256(text.encode("utf-8", "surrogatepass")).hexdigest()
