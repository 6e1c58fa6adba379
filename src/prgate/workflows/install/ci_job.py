"""The targets `github` and `gitlab`."""

from textwrap import indent

from prgate.adapters.ci.jobs import (
    GITHUB_JOB_PATH,
    GITLAB_INCLUDE,
    GITLAB_JOB_PATH,
    SOURCE_PLACEHOLDER,
    github_job,
    gitlab_job,
)
from prgate.workflows.install.plan import Fault, Installation, Plan

JOBS = {"github": (GITHUB_JOB_PATH, github_job), "gitlab": (GITLAB_JOB_PATH, gitlab_job)}
_PIPELINE = ".gitlab-ci.yml"


def install(plan: Plan, target: str, source: str | None) -> None:
    """Without a source, a job that is there stays, since it holds the source that was given before."""
    path, job = JOBS[target]
    if source or plan.read(path) is None:
        plan.own(path, job(source or SOURCE_PLACEHOLDER))
    if target == "gitlab" and plan.read(_PIPELINE) is None:
        plan.write(_PIPELINE, GITLAB_INCLUDE.encode())
    plan.left_to_do += [fault.remedy for fault in inspect(plan, target).faults]
    plan.left_to_do.append(f"commit {path}, and require its job to pass before a merge")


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
        faults.append(Fault(f"{path} installs prgate from a placeholder", remedy))
    if job and target == "gitlab" and path.encode() not in (plan.read(_PIPELINE) or b""):
        remedy = f"add this to {_PIPELINE}:\n\n{indent(GITLAB_INCLUDE, '    ')}"
        faults.append(Fault(f"{_PIPELINE} does not include {path}", remedy))
    return Installation(target, job is not None, path, tuple(faults))
