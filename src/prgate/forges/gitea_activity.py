"""Reads the reviews on a Gitea pull request, and its author's answers to them."""

from datetime import datetime

from msgspec import Struct, field

from prgate.core.activity import Activity, WritersReview
from prgate.core.forge import Pull
from prgate.forges.github_shapes import UserShape
from prgate.forges.project_api import Decoded, ProjectApi

_OPINIONS = ("APPROVED", "REQUEST_CHANGES")


class _GiteaReview(Struct):
    id: int
    state: str = ""
    user: UserShape | None = None
    commit_id: str = ""
    official: bool = False  # by someone whose word counts on the base branch
    dismissed: bool = False
    comments_count: int = 0
    submitted_at: datetime | None = None


class _GiteaEvent(Struct):
    created_at: datetime
    kind: str = field(default="comment", name="type")
    user: UserShape | None = None


def gitea_reviews(api: ProjectApi, pull: Pull) -> Activity:
    """One request, and more only where a review may have been answered."""
    listed = _whole(api, f"/pulls/{pull.number}/reviews", list[_GiteaReview])
    latest = {one.user.login: one for one in listed if one.user and one.state in _OPINIONS}
    standing = [one for one in latest.values() if one.official and not one.dismissed]
    reviews = tuple(
        WritersReview(one.state == "APPROVED", one.submitted_at, one.commit_id == pull.head_commit)
        for one in standing
        if one.submitted_at
    )
    if all(review.approves and review.of_head for review in reviews):
        return Activity(reviews)
    events = _whole(api, f"/issues/{pull.number}/timeline", list[_GiteaEvent])
    for review in (one for one in standing if one.comments_count):  # a reply to a line joins the line's review
        events += _whole(api, f"/pulls/{pull.number}/reviews/{review.id}/comments", list[_GiteaEvent])
    own = (event for event in events if event.user and event.user.login == pull.author)
    return Activity(
        reviews,
        spoke_at=max((event.created_at for event in own if event.kind in ("comment", "review")), default=None),
        pushed_at=max((event.created_at for event in events if event.kind == "pull_push"), default=None),
    )


def _whole(api: ProjectApi, path: str, shape: type[list[Decoded]]) -> list[Decoded]:
    """These lists link to no next page, and come whole when no page is named."""
    return [item for page in api.client.pages(api.root + path, shape) for item in page]
