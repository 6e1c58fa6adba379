"""What a step is made of."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from prgate.features.triage.candidate import Candidate
from prgate.features.triage.guide.model import Requirement
from prgate.features.triage.guide.remarks import GuideRemark


class Breach(NamedTuple):
    """What the pull request did, and what its author can do, as the report and the comment put them."""

    fact: str
    fix: str


class Unknown(NamedTuple):
    reason: str


StepResult = Breach | Unknown | bool
"""True when the step was followed, and False when this PR gave it nothing to apply to."""

NO_COMMITS = Unknown("the commit messages are not known")

Read = Callable[[str, GuideRemark], Iterable[Requirement]]
Hold = Callable[[Candidate, Requirement], StepResult]
IfMissed = Literal["off-guidelines", "needs-discussion", "refused"]


class Step(NamedTuple):
    """`read` is given the step's name and a sentence of a guide. `hold` tests a PR, and never looks at a sentence.

    `meaning` heads it in `--explain`, where steps stand in the order of `rank`. `for_agent` is its line in the
    comment's prompt, where a coding agent cannot simply do what the author is told; else "".
    """

    name: str
    rank: int
    meaning: str
    read: Read
    hold: Hold
    needs_commits: bool
    if_missed: IfMissed
    for_agent: str


def step(
    name: str, *, rank: int, meaning: str, read: Read, needs_commits: bool, if_missed: IfMissed, for_agent: str
) -> Callable[[Hold], Step]:
    """Makes a step of the function that holds a PR to it. The `Asks:` and `Does not:` in its docstring are tests."""
    return lambda hold: Step(name, rank, meaning, read, hold, needs_commits, if_missed, for_agent)
