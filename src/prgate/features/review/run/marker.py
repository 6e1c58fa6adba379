"""The pending marker: what a push does to it, and the one place that removes it. The hooks import this."""

from collections.abc import Callable
from shlex import join
from sqlite3 import Connection

from prgate.core.errors import PrgateError
from prgate.core.policy import Policy, ReviewPolicy
from prgate.features.review.evidence import Marker, Reviewed
from prgate.features.review.findings import open_blockers
from prgate.features.review.gate import Position, decide
from prgate.features.review.quorum import Panel
from prgate.features.review.result import Result
from prgate.features.review.run import ledger
from prgate.features.review.run.git import branch_tips, is_on_remote, own_commits
from prgate.features.review.scope import is_protected, lane_of
from prgate.git import Repository
from prgate.store.database import StoreError
from prgate.workspace import Workspace, policy_layer
from prgate.workspace.change import Change, change_between, find_base
from prgate.workspace.state import open_state


def why_pending(workspace: Workspace, change: Change, policy: Policy, branch: str) -> str:
    """Why a PR of `change` must wait for review, with the command to run; "" when it need not. Nothing is written.

    `branch` is the head's short name, or "" for a detached commit. Unreadable state is a reason, not an error.
    """
    if policy.review is None:
        return ""
    reviewed = reviewed_change(workspace, change, policy, branch)
    try:
        with open_state(workspace).reading() as db:
            result = read_result(db, panel_of(workspace, policy), reviewed, reviewed.commit)
    except StoreError as fault:
        return f"the review ledger is not readable: {fault}"
    if not result.pending:
        return ""
    why = "; ".join(result.decision.reasons) if not result.decision.passes else "its marker has not been cleared"
    waiting = f"review of {branch or 'this commit'} is pending: {why}"
    if result.decision.verdict == "stale":
        return waiting
    place = [*(["--base", change.base] if change.base else []), *(["--head", branch] if branch else [])]
    return f"{waiting}. Run `{join(['prgate', 'review', *place])}`"


def note_push(workspace: Workspace, branch: str, commit: str, base: str | None = None) -> str:
    """Set the marker for a pushed commit and run the gate on it. Gives a line for the pusher, or "" for no news.

    `branch` is the local branch's short name, else the remote one's. `base` is the open PR's base, when there is one.
    Nothing happens unless policy has `[review]`. A marker that cannot be written is news, not an error: without
    evidence the commit is pending all the same.
    """
    repository = workspace.need_repository("a push")
    found = base_or_default(repository, base)
    policy = workspace.enforced_rules(found[1] if found else None).policy
    if policy.review is None:
        return ""
    reviewed = reviewed_change(workspace, change_or_why_not(repository, found, commit), policy, branch)
    panel = panel_of(workspace, policy)
    try:
        with open_state(workspace).writing() as db:
            result = record_push(db, panel, reviewed)
    except StoreError as fault:
        return f"review of {branch} is pending, and its marker was not saved: {fault}"
    if result.pending:
        return f"review of {branch} is pending ({reviewed.lane} lane); run `prgate review`"
    return "; ".join(result.decision.reasons)


def note_unseen_pushes(workspace: Workspace) -> list[str]:
    """For a push with nothing to send: markers catch up with commits that reached the remote past the hook.

    After `--no-verify`, or a pull of someone else's commit, no later push would name the branch. Gives the news.
    """
    repository = workspace.need_repository("a push")
    try:
        with open_state(workspace).reading() as db:
            markers = ledger.read_markers(db)
        tips = branch_tips(repository) if markers else {}
        news = [
            note_push(workspace, marker.branch, tips[marker.branch], marker.base)
            for marker in markers
            if marker.branch in tips and is_left_behind(repository, marker, tips[marker.branch])
        ]
    except PrgateError as fault:
        return [f"review markers were not brought up to date: {fault}"]
    return [line for line in news if line]


def is_left_behind(repository: Repository, marker: Marker, tip: str) -> bool:
    return marker.commit != tip and is_on_remote(repository, marker.branch, tip)


def record_push(db: Connection, panel: Panel, reviewed: Reviewed) -> Result:
    ledger.set_marker(db, Marker(reviewed.branch, reviewed.commit, reviewed.base, reviewed.lane))
    ledger.add_event(db, "pushed", reviewed, base=reviewed.base, lane=reviewed.lane)
    return run_gate(db, panel, reviewed, lambda: reviewed.commit)


def read_result(db: Connection, panel: Panel, reviewed: Reviewed, tip: str, mismatch: str = "") -> Result:
    evidence, marker = ledger.read_evidence(db, reviewed), ledger.read_marker(db, reviewed.branch)
    return Result(panel, reviewed, decide(panel, reviewed, evidence, Position(tip, marker, mismatch)), evidence, marker)


def run_gate(db: Connection, panel: Panel, reviewed: Reviewed, tip: Callable[[], str], mismatch: str = "") -> Result:
    """Decide inside the caller's write transaction, from the tip and the marker as they are now."""
    result = read_result(db, panel, reviewed, tip(), mismatch)
    ledger.carry(db, reviewed, open_blockers(result.evidence.findings, reviewed.diff_id))
    if not (result.decision.passes and result.marker):
        return result
    ledger.remove_marker(db, result.marker)
    ledger.add_event(db, "cleared", reviewed, verdict=result.decision.verdict, base=reviewed.base)
    return result._replace(marker=None)


def panel_of(workspace: Workspace, policy: Policy) -> Panel:
    review = policy.review or ReviewPolicy()
    return Panel(review, workspace.user_settings.models if review.critics else {})


def reviewed_change(workspace: Workspace, change: Change, policy: Policy, branch: str) -> Reviewed:
    reviewed = Reviewed(branch, change.head_commit, change.base)
    diff = change.diff
    if diff is None:
        return reviewed._replace(why_no_diff=change.why_no_diff)
    if not diff.complete or not all(file.has_patch or file.git_binary for file in diff.files):
        return reviewed._replace(why_no_diff="the diff is cut short")
    if diff.is_empty:
        return reviewed._replace(why_no_diff=f"the diff against {change.base} is empty")
    repository = workspace.need_repository("review")
    protected = any(is_protected(file, policy) for file in diff.files) or _edits_policy_table(repository, change)
    history = own_commits(repository, change.merge_base, change.head_commit)
    return reviewed._replace(diff_id=diff.content_id, lane=lane_of(diff, policy), protected=protected, history=history)


def base_or_default(repository: Repository, name: str | None) -> tuple[str, str] | None:
    """The named base, or the default branch in its place.

    A base that was remembered, or that a forge named, may be gone or not fetched.
    """
    try:
        return find_base(repository, name)
    except PrgateError:
        return find_base(repository)


def change_or_why_not(repository: Repository, base: tuple[str, str] | None, commit: str) -> Change:
    if not base:
        return Change(why_no_diff="no default branch was found; name the base with --base", head_commit=commit)
    try:
        return change_between(repository, *base, commit)
    except PrgateError as fault:
        return Change(None, str(fault), *base, head_commit=commit)


def _edits_policy_table(repository: Repository, change: Change) -> bool:
    name = "pyproject.toml"
    if not change.diff or not any(name in (file.path, file.old_path) for file in change.diff.files):
        return False
    trees = (repository.tree(change.merge_base), repository.tree(change.head_commit))
    try:
        before, after = (policy_layer(tree, [name] if name in tree.entries([""]) else []) for tree in trees)
    except PrgateError:
        return True
    return before != after
