"""What has happened on a pull request since it was opened: reviews, checks and comments."""

from datetime import datetime
from typing import Literal, NamedTuple

from prgate.core.forge import Pull

CiOutcome = Literal["passed", "failed", "running", "none"]


class WritersReview(NamedTuple):
    """The last approval or request for changes by one person who may push. `of_head` is false after a later push."""

    approves: bool
    at: datetime
    of_head: bool


class Activity(NamedTuple):
    """None stands for what the forge does not say, and `unread` says why where that is worth telling.

    `spoke_at` is the author's last comment and `pushed_at` the last push. They are read only where there is a review.
    """

    reviews: tuple[WritersReview, ...] | None = None
    ci: CiOutcome | None = None
    conflicts: bool | None = None
    spoke_at: datetime | None = None
    pushed_at: datetime | None = None
    unread: str = ""


class ListedPull(NamedTuple):
    """An open pull request, with what else its list gave. What is None takes a request of its own."""

    pull: Pull
    activity: Activity | None = None
    commits: tuple[str, ...] | None = None


class PullComment(NamedTuple):
    """A comment in a pull request's conversation."""

    id: int
    author: str
    body: str
