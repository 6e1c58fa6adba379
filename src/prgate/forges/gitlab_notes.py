"""A merge request's notes. GitLab records approvals, requests for changes and pushes among them, in fixed words."""

from collections.abc import Iterable
from datetime import datetime

from msgspec import Struct

from prgate.core.activity import Activity, PullComment, WritersReview
from prgate.core.regex import Regex

_PUSH = Regex(r"added \d+ (?:new )?commits?\b")
_OPINIONS = {"approved this merge request": True, "requested changes": False}
_WITHDRAWN = "unapproved this merge request"


class _NoteAuthor(Struct):
    username: str = ""


class NoteShape(Struct):
    """`system` marks a note that GitLab wrote itself, which nobody can imitate."""

    id: int
    created_at: datetime
    body: str | None = None
    author: _NoteAuthor | None = None
    system: bool = False

    def value(self) -> PullComment:
        return PullComment(self.id, self.author.username if self.author else "", self.body or "")


def reviews_in(notes: Iterable[NoteShape], author: str) -> Activity:
    """`notes` come oldest first. GitLab lets only those with a role in the project approve or request changes."""
    reviews: dict[str, WritersReview] = {}
    spoke_at = pushed_at = None
    for note in notes:
        _, name, text = note.value()
        if not note.system:
            spoke_at = note.created_at if name == author else spoke_at
        elif _PUSH.match(text):
            pushed_at = note.created_at
            reviews = {reviewer: review._replace(of_head=False) for reviewer, review in reviews.items()}
        elif text in _OPINIONS and name != author:
            reviews[name] = WritersReview(_OPINIONS[text], note.created_at, of_head=True)
        elif text == _WITHDRAWN and name in reviews and reviews[name].approves:
            del reviews[name]
    return Activity(tuple(reviews.values()), spoke_at=spoke_at, pushed_at=pushed_at)
