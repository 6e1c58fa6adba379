"""What a kind of requirement is made of."""

from collections.abc import Callable
from typing import Literal

from prgate.core.record import Record
from prgate.core.requirement import Requirement
from prgate.requirements.case import Case


class Breach(Record):
    """What the pull request did, and what its author can do. Both are sentences, with code between backticks."""

    fact: str
    fix: str


class Unknown(Record):
    reason: str


Held = Breach | Unknown | bool
"""True when a requirement was met, and False when this PR gave it nothing to apply to."""

NO_COMMITS = Unknown("the commit messages are not known")
NO_DIFF = Unknown("the diff, or part of it, is not known")

Hold = Callable[[Case, Requirement], Held]
IfMissed = Literal["off-guidelines", "needs-discussion", "refused"]
Place = Literal["", "title", "commits", "files", "base"]


class RequirementKind(Record):
    """The docstring of `hold` is the manual of the rule `require.NAME`.

    `usage` tells whoever compiles a guide when to use the kind. `keys` are its own fields of `Requirement`, and a
    record must have one of `needs`. `place` is where a breach is mended; "" is the description. `if_missed` is what
    triage makes of one, and `for_agent` is its line in the comment's prompt, where an agent cannot just do as the
    author is told.
    """

    name: str
    hold: Hold
    usage: str
    keys: tuple[str, ...]
    needs: tuple[str, ...]
    place: Place
    needs_commits: bool
    if_missed: IfMissed
    for_agent: str


def requirement_kind(
    name: str,
    *,
    usage: str,
    place: Place,
    needs_commits: bool,
    if_missed: IfMissed,
    keys: tuple[str, ...] = (),
    needs: tuple[str, ...] = (),
    for_agent: str = "",
) -> Callable[[Hold], RequirementKind]:
    """Makes a kind of the function that holds a PR to it."""
    return lambda hold: RequirementKind(name, hold, usage, keys, needs, place, needs_commits, if_missed, for_agent)
