"""The pre-push hook: CI's verdict before the push, and the review marker after it."""

from collections.abc import Sequence
from typing import NamedTuple

from prgate.core.errors import PrgateError
from prgate.core.forge import Project
from prgate.core.report import Report
from prgate.features.check.run.pull import Choices, PullToCheck, base_in_clone, check_pull
from prgate.features.hooks.push.refs import PushedBranch
from prgate.features.judge.run.receipts import had_receipt, has_receipt_for_diff
from prgate.features.review.run.marker import note_push
from prgate.forges.address import project_at
from prgate.forges.interface import HURRIED
from prgate.git import Repository
from prgate.git.remotes import is_default_branch, remote_named
from prgate.system.deadline import give_up_after
from prgate.workspace import Workspace
from prgate.workspace.change import change_between, find_base
from prgate.workspace.forge import BranchPull, known_hosts, open_pull_from, remote_projects

# For all branches together. With start-up and the marker, a forge that hangs costs a push less than five seconds.
FORGE_SECONDS = 3.0


class PushResult(NamedTuple):
    """What became of one pushed branch: a report, or why there is none; and what review and receipts have to say."""

    branch: str
    report: Report | None = None
    why_unchecked: str = ""
    review: str = ""
    receipt: str = ""

    @property
    def stops_push(self) -> bool:
        return self.report is not None and self.report.verdict == "fail"


def check_push(workspace: Workspace, remote: str, url: str, pushed: Sequence[PushedBranch]) -> list[PushResult]:
    """Checks each pushed branch's open PR.

    Only a block stops a push. What could not be checked is said, and left to CI.
    """
    repository = workspace.need_repository("the push hook")
    remote = remote_named(repository, remote)
    branches = [
        one._replace(commit=commit)
        for one in pushed
        if not is_default_branch(repository, remote, one.branch) and (commit := repository.resolve(one.commit))
    ]
    if not branches:
        return []
    pulls = _open_pulls(workspace, remote, url, [one.branch for one in branches])
    outcomes = [_check(workspace, repository, one, pulls[one.branch]) for one in branches]
    if any(outcome.stops_push for outcome in outcomes):
        return outcomes
    return [
        outcome._replace(
            review=_mark(workspace, repository, one, pulls[one.branch]),
            receipt=_voided_receipt(workspace, repository, one, pulls[one.branch]),
        )
        for one, outcome in zip(branches, outcomes, strict=True)
    ]


def _open_pulls(workspace: Workspace, remote: str, url: str, branches: Sequence[str]) -> dict[str, BranchPull | str]:
    """Each branch's PR, or why there is none to check."""
    try:
        source = project_at(url, known_hosts(workspace)) or remote_projects(workspace).get(remote)
    except PrgateError as fault:
        return dict.fromkeys(branches, str(fault))
    if not source:
        return dict.fromkeys(branches, "the remote is on no known forge")
    found: dict[str, BranchPull | str] = dict.fromkeys(branches, f"{source.host.name} did not answer in time")
    give_up_after(FORGE_SECONDS, lambda: _look_up(workspace, source, branches, found))
    return dict(found)


def _look_up(
    workspace: Workspace, source: Project, branches: Sequence[str], found: dict[str, BranchPull | str]
) -> None:
    for at, branch in enumerate(branches):
        try:
            found[branch] = open_pull_from(workspace, source, branch, HURRIED) or "it has no open pull request"
        except PrgateError as fault:
            found.update(dict.fromkeys(branches[at:], str(fault)))
            return


def _check(workspace: Workspace, repository: Repository, pushed: PushedBranch, found: BranchPull | str) -> PushResult:
    if isinstance(found, str):
        return PushResult(pushed.branch, why_unchecked=found)
    pull = found.pull._replace(head_commit=pushed.commit)
    label = found.forge.project.label(pull.number)
    if not pull.body.strip():
        return PushResult(pushed.branch, why_unchecked=f"{label} has no description yet")
    try:
        base = base_in_clone(repository, pull, found.remote) or repository.resolve(f"refs/heads/{pull.base_branch}")
        if not base:
            raise PrgateError(f"this clone lacks {pull.base_branch}, the base of {label}", "fetch it")
        report = check_pull(workspace, PullToCheck(pull, label, base), Choices(), workspace.enforced_rules(base))
    except PrgateError as fault:
        return PushResult(pushed.branch, why_unchecked=str(fault))
    return (
        PushResult(pushed.branch, why_unchecked=report.exempt) if report.exempt else PushResult(pushed.branch, report)
    )


def _local_branch(repository: Repository, pushed: PushedBranch) -> str:
    if pushed.source.startswith("refs/heads/"):
        return pushed.source.removeprefix("refs/heads/")
    return (repository.current_branch() if pushed.source == "HEAD" else None) or pushed.branch


def _base_of(found: BranchPull | str) -> str | None:
    return None if isinstance(found, str) else f"{found.remote}/{found.pull.base_branch}".lstrip("/")


def _mark(workspace: Workspace, repository: Repository, pushed: PushedBranch, found: BranchPull | str) -> str:
    try:
        return note_push(workspace, _local_branch(repository, pushed), pushed.commit, _base_of(found))
    except PrgateError as fault:
        # Stopping here would also stop the push that mends a broken policy. Without evidence, review stays pending.
        return f"no review marker was set for {pushed.branch}: {fault}"


def _voided_receipt(workspace: Workspace, repository: Repository, pushed: PushedBranch, found: BranchPull | str) -> str:
    """What to say when the pushed diff is not the one that the description was audited against."""
    try:
        base = find_base(repository, _base_of(found))
        policy = workspace.enforced_rules(base[1] if base else None).policy
        if not (base and policy.audit and had_receipt(workspace, _local_branch(repository, pushed))):
            return ""
        diff = change_between(repository, *base, pushed.commit).diff
        if diff is None or has_receipt_for_diff(workspace, diff, policy):
            return ""
    except PrgateError:
        return ""  # the agent hook reports the same fault, and denies
    return (
        f"the description of {pushed.branch} has no receipt for this diff, and may be stale. Bring it up to date and "
        "run `prgate receipt write BODY` before the pull request is marked ready or merged"
    )
