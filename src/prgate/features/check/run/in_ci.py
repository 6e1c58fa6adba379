"""`prgate check` in a CI run: the live description where it can be had, and the base's policy."""

from prgate.ci.runs import CiRun
from prgate.core.errors import PrgateError
from prgate.core.forge import ForgeError, Project, Pull
from prgate.core.report import Report, Skipped
from prgate.features.check.next_steps import next_steps
from prgate.features.check.run.pull import Choices, PullToCheck, base_in_clone, check_pull
from prgate.forges.address import find_host
from prgate.forges.interface import BRISK, Forge
from prgate.git import Repository
from prgate.git.remotes import merged_into
from prgate.workspace import Workspace
from prgate.workspace.change import find_base
from prgate.workspace.forge import known_hosts, open_forge, token_for

_REPLAYED = "the description is from the run's event, so an edit made since then was not seen"


def check_in_ci(workspace: Workspace, run: CiRun, choices: Choices) -> Report:
    if run.exempt:
        return Report(exempt=run.exempt)
    try:
        live = _live(workspace, run)
    except ForgeError as failure:
        return _despite(failure, workspace, run, choices)
    if live:
        # In a container, git distrusts a checkout that another user owns.
        refusal = workspace.leave_refused_checkout()
        report = _check(workspace, run, *live, choices)
        return report.noting(f"the diff and policy are from the forge, since {refusal}") if refusal else report
    return _from_event(workspace, run, choices).noting(f"{_REPLAYED}; give the job a token to read it live")


def _despite(failure: ForgeError, workspace: Workspace, run: CiRun, choices: Choices) -> Report:
    """Whatever comes of the check, it names the forge's failure."""
    try:
        report = _from_event(workspace, run, choices)
    except PrgateError as fault:
        remedy = failure.remedy if run.why_unknown else fault.remedy
        raise PrgateError(f"{failure.cause}, and {fault.cause}", remedy) from None
    if report.exempt:
        return report._replace(exempt=f"{report.exempt}, going by the run's event, since {failure.cause}")
    return report._replace(skipped=(Skipped("the live description", f"{failure.cause}; {_REPLAYED}"), *report.skipped))


def _from_event(workspace: Workspace, run: CiRun, choices: Choices) -> Report:
    if run.why_unknown and not choices.skips(run.pull):
        raise PrgateError(run.why_unknown, "pass --pr URL")
    return _check(workspace, run, run.pull, None, choices)


def _live(workspace: Workspace, run: CiRun) -> tuple[Pull, Forge] | None:
    """Runners share their addresses, and so the small quota for requests without a token: those are a last resort."""
    host = run.host and find_host(run.host.name, known_hosts(workspace))
    if not (host and run.path and run.pull.number) or not (run.why_unknown or token_for(workspace, host)):
        return None
    forge = open_forge(workspace, Project(host, run.path), patience=BRISK)
    pull = forge.pull(run.pull.number)
    # The result is attached to the run's commit, and GitLab tells no base for a moment after a push.
    return pull._replace(
        head_commit=run.pull.head_commit or pull.head_commit,
        base_commit=pull.base_commit or run.pull.base_commit,
        merge_base=run.pull.merge_base or pull.merge_base,
    ), forge


def _check(workspace: Workspace, run: CiRun, pull: Pull, forge: Forge | None, choices: Choices) -> Report:
    label = Project(run.host, run.path).label(pull.number) if run.host else f"{run.path}#{pull.number}"
    target = PullToCheck(pull, label if pull.number else "the pull request", forge=forge)
    if workspace.repository and not choices.skips(pull):
        target = _in_checkout(workspace.repository, run, target)
    report = check_pull(workspace, target, choices)
    return report._replace(next_steps=tuple(next_steps(report.blocks, pull, on_gitlab=run.format == "gitlab")))


def _in_checkout(repository: Repository, run: CiRun, target: PullToCheck) -> PullToCheck:
    """The target with the commits that the checkout holds for its base and head."""
    checked_out = (run.commit and repository.resolve(run.commit)) or ""
    pull = target.pull._replace(head_commit=target.pull.head_commit or checked_out)
    # A re-run keeps its test merge, also when the PR has since been given another base.
    same_base = run.pull.base_branch in ("", pull.base_branch)
    if checked_out and same_base and (parent := merged_into(repository, checked_out, pull.head_commit)):
        if repository.is_shallow():
            # What the test merge adds to the base is the PR's change, and takes no history to find.
            return target._replace(pull=pull._replace(head_commit=checked_out), base=parent)
        pull = pull._replace(base_commit=parent)
    base = base_in_clone(repository, pull, run.remote)
    only_named = not (base or pull.base_commit or target.forge)
    if only_named and (found := find_base(repository, pull.base_branch)):
        pull, base = pull._replace(base_branch=pull.base_branch or found[0]), found[1]
    return target._replace(pull=pull, base=base or "")
