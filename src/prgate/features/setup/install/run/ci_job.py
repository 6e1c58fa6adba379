"""The targets `github`, `gitea` and `gitlab`."""

import os
from textwrap import indent

from prgate.ci import jobs
from prgate.ci.jobs import GITLAB_INCLUDE, SOURCE_PLACEHOLDER
from prgate.features.setup.install.run.plan import Fault, Installation, Plan

JOBS = {
    "github": (jobs.GITHUB_JOB_PATH, jobs.github_job),
    "gitea": (jobs.GITEA_JOB_PATH, jobs.gitea_job),
    "gitlab": (jobs.GITLAB_JOB_PATH, jobs.gitlab_job),
}
_PIPELINE = ".gitlab-ci.yml"


def install(plan: Plan, target: str, source: str | None) -> None:
    """Without a source, a job that is there stays, since it holds the source that was given before."""
    path, job = JOBS[target]
    if source or plan.read(path) is None:
        plan.own(path, job(source or SOURCE_PLACEHOLDER))
    if target == "gitlab" and plan.read(_PIPELINE) is None:
        plan.write(_PIPELINE, GITLAB_INCLUDE.encode())
    if target == "gitea":
        _warn_of_hidden_workflows(plan)
    faults = inspect(plan, target).faults
    plan.notes += [f"the job will not run yet: {fault.problem}" for fault in faults]
    plan.left_to_do += [fault.remedy for fault in faults]
    plan.left_to_do.append(f"{'then ' if faults else ''}commit {path}, and require its job to pass before a merge")


def _warn_of_hidden_workflows(plan: Plan) -> None:
    """Gitea reads one folder of workflows, and prefers its own."""
    own, github = (os.path.dirname(path) for path in (jobs.GITEA_JOB_PATH, jobs.GITHUB_JOB_PATH))
    if os.path.isdir(os.path.join(plan.root, github)) and not os.path.isdir(os.path.join(plan.root, own)):
        plan.left_to_do.append(f"move to {own} what Gitea should still run from {github}, which it will now ignore")


def uninstall(plan: Plan, target: str) -> None:
    path = JOBS[target][0]
    plan.own(path, None)
    if target != "gitlab" or plan.read(path) is not None:
        return
    if plan.saved(_PIPELINE).text.split() == GITLAB_INCLUDE.split():
        plan.write(_PIPELINE, None)
    elif path in plan.saved(_PIPELINE).text:
        plan.left_to_do.append(f"take {path} out of `include` in {_PIPELINE}")


def inspect(plan: Plan, target: str) -> Installation:
    path = JOBS[target][0]
    job = plan.read(path)
    faults = []
    if job and SOURCE_PLACEHOLDER.encode() in job:
        remedy = f"run `prgate install {target} --source URL`, with the address that pip installs prgate from"
        faults.append(Fault("it has only a placeholder for where to install prgate from", remedy))
    if job and target == "gitlab" and path.encode() not in (plan.read(_PIPELINE) or b""):
        remedy = f"add this to {_PIPELINE}:\n\n{indent(GITLAB_INCLUDE, '    ')}"
        faults.append(Fault(f"{_PIPELINE} does not include {path}", remedy))
    return Installation(target, job is not None, path, tuple(faults))
