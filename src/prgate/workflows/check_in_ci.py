"""`prgate check` in a CI run: the live description where it can be had, and the base's policy."""

from prgate.adapters.ci.runs import Run
from prgate.adapters.forges.interface import Forge
from prgate.core.errors import PrgateError
from prgate.core.forge import ForgeError, Project, Pull
from prgate.core.report import Report, Skipped
from prgate.parse.forge_address import find_host
from prgate.workflows.check_pull import Choices, Target, base_in_clone, base_on_forge, check_pull
from prgate.workflows.forge import known_hosts, open_forge, token_for
from prgate.workflows.workspace import Workspace

_REPLAYED = "the description is from the run's event, so an edit made since then was not seen"


def check_in_ci(workspace: Workspace, run: Run, choices: Choices) -> Report:
    if run.exempt:
        return Report(exempt=run.exempt)
    try:
        live = _live(workspace, run)
    except ForgeError as fault:
        if not run.pull:
            raise PrgateError(f"{run.why_unknown}, and {fault.cause}", fault.remedy) from None
        return _despite(fault, workspace, run, run.pull, choices)
    if live:
        return _check(workspace, run, *live, choices)
    if not run.pull:
        raise PrgateError(f"{run.why_unknown}, and the run does not name its forge", "pass --pr URL")
    return _check(workspace, run, run.pull, None, choices).noting(f"there is no token: {_REPLAYED}")


def _despite(failure: ForgeError, workspace: Workspace, run: Run, pull: Pull, choices: Choices) -> Report:
    """The check from the run's event and the clone. Whatever comes of it, it names the forge's failure."""
    try:
        report = _check(workspace, run, pull, None, choices)
    except PrgateError as fault:
        raise PrgateError(f"{failure.cause}, and {fault.cause}", fault.remedy) from None
    if report.exempt:
        return report._replace(exempt=f"{report.exempt}, going by the run's event, since {failure.cause}")
    return report._replace(skipped=(Skipped("the live description", f"{failure.cause}; {_REPLAYED}"), *report.skipped))


def _live(workspace: Workspace, run: Run) -> tuple[Pull, Forge] | None:
    """Runners share their addresses, and so the small quota for requests without a token: those are a last resort."""
    host = run.host and find_host(run.host.name, known_hosts(workspace))
    if not (host and run.path) or (run.pull and not token_for(workspace, host)):
        return None
    forge = open_forge(workspace, Project(host, run.path))
    pull = forge.pull(run.number)
    if not run.pull:
        return pull, forge
    # The result is attached to the run's commit, and GitLab tells no base for a moment after a push.
    head, base = run.pull.head_commit or pull.head_commit, pull.base_commit or run.pull.base_commit
    return pull._replace(head_commit=head, base_commit=base), forge


def _check(workspace: Workspace, run: Run, pull: Pull, forge: Forge | None, choices: Choices) -> Report:
    repository, unread = workspace.repository, Report()
    base = base_in_clone(repository, pull, run.remote) if repository else None
    if not base and forge and (choices.never_skip or not pull.draft):
        try:
            base = base_on_forge(forge, pull)
        except ForgeError as failure:
            # A fork's clone lacks the base's newest commits, and GitLab's job token may not ask for them.
            base = repository.resolve(pull.merge_base) if repository and pull.merge_base else None
            if not base:
                raise
            reason = f"{failure.cause}; policy is from the commit that the branch started at"
            unread = Report(skipped=(Skipped(f"the newest policy on {pull.base_branch}", reason),))
    label = Project(run.host, run.path).label(run.number) if run.host else f"{run.path}#{run.number}"
    return check_pull(workspace, Target(pull, label, base or "", forge), choices).merged(unread)
