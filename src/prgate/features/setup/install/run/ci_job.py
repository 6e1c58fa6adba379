"""Installs a forge's CI job. A target here is the forge's kind, such as `github`."""

import os
from textwrap import indent

from prgate.features.setup.install.run.plan import Installation, InstallFault, Plan
from prgate.forges.catalog import CI_JOBS, PLATFORMS
from prgate.forges.platform import SOURCE_PLACEHOLDER, CiJob


def install(plan: Plan, target: str, source: str | None) -> None:
    """Writes the job. Without a source, one that is there stays, since it holds the source that was given before."""
    job = CI_JOBS[target]
    if source or plan.read(job.path) is None:
        plan.own(job.path, job.text(source or SOURCE_PLACEHOLDER))
    if job.included_from:
        pipeline, include = job.included_from
        if plan.read(pipeline) is None:
            plan.write(pipeline, include.encode())
        if job.advice and (advice := job.advice(plan.saved(pipeline).text)):
            plan.left_to_do.append(advice)
    if job.hides:
        _warn_of_hidden_workflows(plan, job)
    faults = inspect(plan, target).faults
    plan.notes += [f"the job will not run yet: {fault.problem}" for fault in faults]
    plan.left_to_do += [fault.remedy for fault in faults]
    plan.left_to_do.append(f"{'then ' if faults else ''}commit {job.path}, and require its job to pass before a merge")


def _warn_of_hidden_workflows(plan: Plan, job: CiJob) -> None:
    own = os.path.dirname(job.path)
    if os.path.isdir(os.path.join(plan.root, job.hides)) and not os.path.isdir(os.path.join(plan.root, own)):
        forge = next(one.title for one in PLATFORMS.values() if one.job is job)
        plan.left_to_do.append(
            f"move to {own} what {forge} should still run from {job.hides}, which it will now ignore"
        )


def uninstall(plan: Plan, target: str) -> None:
    job = CI_JOBS[target]
    plan.own(job.path, None)
    if not job.included_from or plan.read(job.path) is not None:
        return
    pipeline, include = job.included_from
    if plan.saved(pipeline).text.split() == include.split():
        plan.write(pipeline, None)
    elif job.path in plan.saved(pipeline).text:
        plan.left_to_do.append(f"take {job.path} out of `include` in {pipeline}")


def inspect(plan: Plan, target: str) -> Installation:
    job = CI_JOBS[target]
    written = plan.read(job.path)
    faults = []
    if written and SOURCE_PLACEHOLDER.encode() in written:
        remedy = f"run `prgate install {target} --source URL`, with the address that pip installs prgate from"
        faults.append(InstallFault("it has only a placeholder for where to install prgate from", remedy))
    if written and job.included_from:
        pipeline, include = job.included_from
        if job.path.encode() not in (plan.read(pipeline) or b""):
            remedy = f"add this to {pipeline}:\n\n{indent(include, '    ')}"
            faults.append(InstallFault(f"{pipeline} does not include {job.path}", remedy))
    return Installation(target, written is not None, job.path, tuple(faults))
