"""Works out what a review command is about: the branch, its base, its diff and the policy that holds."""

from contextlib import suppress
from typing import NamedTuple

from prgate.core.diff import Diff
from prgate.core.errors import PrgateError
from prgate.core.policy import Policy
from prgate.features.review.evidence import Marker, Reviewed
from prgate.features.review.quorum import Panel
from prgate.features.review.run import ledger
from prgate.features.review.run.git import branch_of, full_ref
from prgate.features.review.run.marker import base_or_default, change_or_why_not, panel_of, reviewed_change
from prgate.git import Repository
from prgate.store.database import Database
from prgate.workspace import Workspace
from prgate.workspace.change import Change, find_base
from prgate.workspace.state import open_state


class NotConfigured(PrgateError):
    """The policy that holds has no `[review]`."""


class Target(NamedTuple):
    """What a review command works on. `ref` is what may move during a run, and `marker` is as it was at the start."""

    workspace: Workspace
    repository: Repository
    state: Database
    policy: Policy
    panel: Panel
    change: Change
    reviewed: Reviewed
    ref: str
    marker: Marker | None

    def tip(self) -> str:
        return self.repository.resolve(self.ref) or ""

    def readable_diff(self) -> Diff:
        return self.change.diff or Diff()


def find_target(workspace: Workspace, base: str | None = None, head: str | None = None) -> Target:
    """The change to review.

    The base is the one given, else the one that the branch was pushed against, else the default branch.
    """
    repository = workspace.need_repository("review")
    branch_ref = full_ref(repository, head or "HEAD")
    ref, branch = branch_ref or head or "HEAD", branch_of(branch_ref)
    commit = repository.resolve(ref)
    if not commit and head:
        raise PrgateError(f"'{head}' is no branch or commit in this repository", "check the name, or fetch it")
    if not commit:
        raise PrgateError("this branch has no commits", "commit the change first")
    state = open_state(workspace)
    with state.reading() as db:
        marker, pushed_base = ledger.read_marker(db, branch), ledger.last_pushed_base(db, branch)
    found = find_base(repository, base, branch or ref) if base else base_or_default(repository, pushed_base)
    policy = workspace.enforced_rules(found[1] if found else None).policy
    if policy.review is None:
        raise _not_configured(workspace, found[0] if found else "the base")
    change = change_or_why_not(repository, found, commit)
    if base and marker:
        _refuse_a_slice(repository, change, marker)
    reviewed = reviewed_change(workspace, change, policy, branch)
    return Target(workspace, repository, state, policy, panel_of(workspace, policy), change, reviewed, ref, marker)


def _not_configured(workspace: Workspace, base: str) -> NotConfigured:
    with suppress(PrgateError):
        working = workspace.working_rules()
        if working.policy.review is not None:
            return NotConfigured(
                f"review is not configured on {base}, whose policy decides",
                f"the review table in your {working.policy_file} counts once you merge it there",
            )
    return NotConfigured(
        "review is not configured",
        "add a [review] table to prgate.toml; the base branch's copy decides once it has one",
    )


def _refuse_a_slice(repository: Repository, change: Change, marker: Marker) -> None:
    """Refuses a base such as `HEAD~1`, which would clear a push on a review of only part of it.

    Another branch is allowed, since it may be the real base, as in a stack.
    """
    if branch_of(full_ref(repository, change.base)) not in ("", marker.branch):
        return
    pushed = base_or_default(repository, marker.base)
    if pushed and repository.merge_base(pushed[1], change.head_commit) != change.merge_base:
        raise PrgateError(
            f"{marker.branch} is pending against {pushed[0]}, and --base {change.base} gives another diff",
            "leave --base out, or name the branch that the change will merge into",
        )
