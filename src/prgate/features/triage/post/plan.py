"""What to do to one pull request, so that its comment and its labels say what triage found."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from prgate.core.activity import PullComment
from prgate.core.policy import PostLabels
from prgate.features.triage.formats.comment import comment_on_forge
from prgate.features.triage.formats.groups import group_key
from prgate.features.triage.result import Triage

CommentAction = Literal["created", "updated", "unchanged", "none"]

MARKER = "<!-- prgate:post -->"
_LONGEST = 60_000  # GitHub takes 65,536 characters
_ALL_ANSWERED = "Thanks! Everything that this comment asked for has been answered."
_NONE_FOUND = "Thanks! Nothing is left among the things that prgate could check this time."
_FOOTER = "<sub>prgate wrote this comment and keeps it up to date. If it is wrong, say so: a maintainer decides.</sub>"


class Posting(NamedTuple):
    """`text` is what the comment is to say, and `target` its id if there is one.

    `surplus` holds the ids of further comments of prgate's, which two runs at once can leave.
    """

    number: int
    comment: CommentAction = "none"
    text: str = ""
    target: int = 0
    surplus: tuple[int, ...] = ()
    added: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()

    @property
    def writes(self) -> bool:
        return self.comment in ("created", "updated") or bool(self.surplus or self.added or self.removed)

    def to_json(self) -> dict[str, object]:
        return {"number": self.number, "comment": self.comment, "added": self.added, "removed": self.removed}


def own_comments(comments: Sequence[PullComment], account: str) -> list[PullComment]:
    """Oldest first. Anyone can paste the marker, so the author must match too."""
    by_account = (comment for comment in comments if account and comment.author.casefold() == account.casefold())
    return sorted(comment for comment in by_account if comment.body.startswith(MARKER))


def plan_comment(number: int, triage: Triage, own: Sequence[PullComment]) -> Posting:
    asks = comment_on_forge(triage)
    if len(asks) > _LONGEST:
        asks = asks[:_LONGEST].rpartition("\n")[0]
    has_gap = any(entry.check.startswith("require.") for entry in triage.skipped)
    text = f"{MARKER}\n{asks or (_NONE_FOUND if has_gap else _ALL_ANSWERED)}\n\n{_FOOTER}"
    if not own:
        return Posting(number, "created", text) if asks else Posting(number)
    is_same = own[0].body.replace("\r\n", "\n").strip() == text
    surplus = tuple(comment.id for comment in own[1:])
    return Posting(number, "unchanged" if is_same else "updated", text, own[0].id, surplus)


def with_labels(posting: Posting, triage: Triage, present: Sequence[str], table: PostLabels) -> Posting:
    """Only labels of the table are ever removed. Letter case does not tell labels apart."""
    wanted: str = getattr(table, group_key(triage).replace("-", "_"))
    others = {label.casefold() for label in table} - {wanted.casefold()}
    is_missing = wanted and wanted.casefold() not in map(str.casefold, present)
    removed = tuple(label for label in present if label.casefold() in others)
    return posting._replace(added=(wanted,) if is_missing else (), removed=removed)
