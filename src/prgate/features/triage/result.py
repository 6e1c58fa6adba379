"""A pull request as triage sees it, and what triage makes of it."""

from collections.abc import Mapping
from datetime import datetime
from typing import Literal, NamedTuple

from prgate.core.diff import Diff
from prgate.core.forge import Issue
from prgate.core.report import Finding, Skipped
from prgate.features.triage.guide.model import Citation
from prgate.features.triage.related import Related
from prgate.features.triage.turn import PullState

YesNo = Literal["yes", "no"]
OnTopic = Literal["yes", "no", "unclear"]
FollowsProcess = Literal["yes", "no", "n/a"]
ChecklistKey = Literal["on_topic", "follows_process", "focused", "deps", "tests", "has_description", "blocks"]
TriageVerdict = Literal["🟢", "🟡", "⚠️", "🔴", "❓"]
Quality = Literal["lgtm", "needs-work", "spam", "no-guidelines", "error"]
SinceLastRun = Literal["new", "updated", "unchanged"]

ALIGNED: TriageVerdict = "🟢"
NEEDS_DISCUSSION: TriageVerdict = "🟡"
NEEDS_FOCUS: TriageVerdict = "⚠️"
OFF_GUIDELINES: TriageVerdict = "🔴"
UNKNOWN: TriageVerdict = "❓"


class Headline(NamedTuple):
    """What names a pull request in a report. A local branch has no number. `revision` tells its versions apart."""

    title: str
    number: int | None = None
    author: str = ""
    labels: tuple[str, ...] = ()
    url: str = ""
    revision: str = ""


class Contribution(NamedTuple):
    """`commits` holds whole messages, or None when they are not known.

    `issues` holds the references that were looked up, by number, with None for one that leads nowhere.
    `exempt` says why policy excuses it from the rules of `prgate check`, if it does. `base` is the branch that it
    targets, or "" when that is not known, and `merge_base` is known only for a local branch.
    """

    heading: Headline
    body: str
    diff: Diff
    commits: tuple[str, ...] | None = None
    issues: Mapping[int, Issue | None] = {}
    exempt: str = ""
    base: str = ""
    knows_labels: bool = True
    merge_base: str = ""


class Checklist(NamedTuple):
    on_topic: OnTopic
    follows_process: FollowsProcess
    focused: YesNo
    deps: YesNo
    tests: YesNo
    has_description: YesNo
    lines: int


class Shortfall(NamedTuple):
    """Why an answer counts against a PR. `fact` and `fix` are plain sentences with code between backticks.

    `step` names the step of the process that was missed. `fix` is "" when there is nothing for the author to do.
    """

    check: ChecklistKey
    fact: str
    fix: str
    citation: Citation | None = None
    step: str = ""


class Triage(NamedTuple):
    """`checklist` is None for a PR that could not be read, and `error` then says why.

    `answered_by` is the model behind the first three answers, or "rules". `guide` is the guide's path, if any.
    `blocks` is what `prgate check` would stop it for, which has no part in the verdict or the quality.
    `is_refused` is whether the project does not take such a change, however well it is made.
    `warnings` are the breaches of records that only warn, which change no answer.
    `suspect` holds reasons to doubt that it is a real contribution. `related` and `change` are known only in a queue.
    """

    heading: Headline
    verdict: TriageVerdict
    quality: Quality
    checklist: Checklist | None = None
    evidence: tuple[Shortfall, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    answered_by: str = "rules"
    guide: str = ""
    error: str = ""
    blocks: tuple[Finding, ...] = ()
    is_refused: bool = False
    warnings: tuple[Shortfall, ...] = ()
    suspect: tuple[str, ...] = ()
    links_issue: bool = False
    diff_id: str = ""
    state: PullState = PullState()
    related: tuple[Related, ...] | None = None
    change: SinceLastRun | None = None

    @property
    def shortfalls(self) -> tuple[Shortfall, ...]:
        """What the author can do something about."""
        return tuple(entry for entry in self.evidence if entry.fix)


class Queue(NamedTuple):
    """One run's results. `left_out` counts skipped PRs by reason.

    A run that stopped early says why in `stopped`, and holds the PRs that it listed but did not read in `waiting`.
    """

    name: str
    triaged: tuple[Triage, ...]
    notes: tuple[str, ...] = ()
    left_out: Mapping[str, int] = {}
    waiting: tuple[Headline, ...] = ()
    stopped: str = ""
    made_at: datetime | None = None

    @property
    def is_whole(self) -> bool:
        return not self.stopped and not any(triage.error for triage in self.triaged)
