"""Whose turn it is on a pull request, from its reviews, its checks and its conflicts."""

from datetime import UTC, datetime
from typing import Literal, NamedTuple

from prgate.core.activity import Activity, CiOutcome, WritersReview
from prgate.core.forge import Pull

Turn = Literal["merge", "maintainer", "author"]
ReviewState = Literal["approved", "changes-requested", "none"]


class PullState(NamedTuple):
    """None stands for what the forge does not say. `is_answered` is whether the author has acted on each request."""

    review: ReviewState | None = None
    ci: CiOutcome | None = None
    conflicts: bool | None = None
    waiting_days: int | None = None
    is_answered: bool = False

    @property
    def awaits_changes(self) -> bool:
        return self.review == "changes-requested" and not self.is_answered

    @property
    def turn(self) -> Turn:
        if self.awaits_changes or self.ci == "failed" or self.conflicts:
            return "author"
        return "merge" if self.review == "approved" else "maintainer"


def state_of(pull: Pull, activity: Activity, now: datetime) -> PullState:
    reviews = activity.reviews or ()
    requests = [review for review in reviews if not review.approves]
    is_approved = any(review.approves and review.of_head for review in reviews)
    review: ReviewState = "changes-requested" if requests else "approved" if is_approved else "none"
    since = _waiting_since(activity) or _moment(pull.opened_at)
    return PullState(
        review=None if activity.reviews is None else review,
        ci=activity.ci,
        conflicts=activity.conflicts,
        waiting_days=max(0, (now - since.replace(tzinfo=since.tzinfo or UTC)).days) if since else None,
        is_answered=bool(requests) and all(_is_answered(request, activity) for request in requests),
    )


def _is_answered(request: WritersReview, activity: Activity) -> bool:
    return not request.of_head or (activity.spoke_at is not None and activity.spoke_at >= request.at)


def _waiting_since(activity: Activity) -> datetime | None:
    """The last review or the answer to it. Until there is a review, a reminder or a rebase does not reset the wait."""
    if not activity.reviews:
        return None
    last = max(activity.reviews, key=lambda review: review.at)
    answer = activity.pushed_at if not last.of_head else None if last.approves else activity.spoke_at
    return max(last.at, answer or last.at)


def _moment(text: str) -> datetime | None:
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        return None
