"""Installs a forge's CI job. A target here is the forge's kind, such as `github`."""

import os
import re
from textwrap import indent

from prgate.core.regex import Regex
from prgate.features.setup.install.run.plan import Installation, InstallFault, Plan
from prgate.forges.catalog import CI_JOBS, PLATFORMS, POST_JOBS
from prgate.forges.platform import SOURCE_PLACEHOLDER, CiJob

_SOURCE = Regex(r'(?m)^ +PRGATE_SOURCE: ("[^"\\\n]+")\s*$')
# The manual writes these in place of an address.
_NO_SOURCE = Regex(rf'{re.escape(SOURCE_PLACEHOLDER)}|"(?:git\+)?URL"')


def install(plan: Plan, target: str, source: str | None, *, post: bool) -> None:
    """Writes the check's job, and the one that posts if that is asked for or is there already."""
    check, posting = CI_JOBS[target], POST_JOBS[target]
    _write(plan, target, check, source)
    is_there = plan.read(posting.path) is not None
    if post or is_there:
        earlier = None if is_there else _SOURCE.search(plan.saved(check.path).text)
        _write(plan, target, posting, source or (earlier[1][1:-1] if earlier else None))


def _write(plan: Plan, target: str, job: CiJob, source: str | None) -> None:
    """Without a source, a job that is there stays, since it holds the source that was given before."""
    if source or plan.read(job.path) is None:
        plan.own(job.path, job.text(source or SOURCE_PLACEHOLDER))
    if job.included_from:
        pipeline, include = job.included_from
        if plan.read(pipeline) is None:
            plan.write(pipeline, include.encode())
        elif _is_prgates_own(plan, target, pipeline) and job.path not in plan.saved(pipeline).text:
            plan.edit(pipeline, plan.saved(pipeline).text.rstrip("\n") + include.removeprefix("include:"))
        if (
            job.advice
            and not _is_prgates_own(plan, target, pipeline)
            and (advice := job.advice(plan.saved(pipeline).text))
        ):
            plan.left_to_do.append(advice)
    if job.hides:
        _warn_of_hidden_workflows(plan, job)
    faults = _faults(plan, target, job)
    plan.notes += [f"the job will not run yet: {fault.problem}" for fault in faults]
    plan.left_to_do += [fault.remedy for fault in faults]
    plan.left_to_do.append(f"{'then ' if faults else ''}commit {job.path}, and {job.then}")


def _warn_of_hidden_workflows(plan: Plan, job: CiJob) -> None:
    own = os.path.dirname(job.path)
    if os.path.isdir(os.path.join(plan.root, job.hides)) and not os.path.isdir(os.path.join(plan.root, own)):
        forge = next(one.title for one in PLATFORMS.values() if one.job is job)
        plan.left_to_do.append(
            f"move to {own} what {forge} should still run from {job.hides}, which it will now ignore"
        )


def _is_prgates_own(plan: Plan, target: str, pipeline: str) -> bool:
    """Whether a pipeline does nothing but include prgate's jobs."""
    includes = [job.included_from[1] for job in (CI_JOBS[target], POST_JOBS[target]) if job.included_from]
    lines = set(plan.saved(pipeline).text.splitlines()) - {""}
    return bool(lines) and lines <= {line for include in includes for line in include.splitlines()}


def uninstall(plan: Plan, target: str) -> None:
    jobs = (CI_JOBS[target], POST_JOBS[target])
    for job in jobs:
        plan.own(job.path, None)
    gone = [job for job in jobs if plan.read(job.path) is None]
    for job in gone:
        pipeline = job.included_from and job.included_from[0]
        if pipeline and len(gone) == len(jobs) and _is_prgates_own(plan, target, pipeline):
            plan.write(pipeline, None)
        elif pipeline and job.path in plan.saved(pipeline).text:
            plan.left_to_do.append(f"take {job.path} out of `include` in {pipeline}")


def inspect(plan: Plan, target: str) -> Installation:
    job = CI_JOBS[target]
    faults = dict.fromkeys((*_faults(plan, target, job), *_faults(plan, target, POST_JOBS[target])))
    return Installation(target, plan.read(job.path) is not None, job.path, tuple(faults))


def _faults(plan: Plan, target: str, job: CiJob) -> list[InstallFault]:
    written = plan.read(job.path)
    faults = []
    if written and _NO_SOURCE.search(written.decode(errors="replace")):
        remedy = f"run `prgate install {target} --source URL`, with the address that pip installs prgate from"
        faults.append(InstallFault("it has only a placeholder for where to install prgate from", remedy))
    if written and job.included_from:
        pipeline, include = job.included_from
        if job.path.encode() not in (plan.read(pipeline) or b""):
            remedy = f"add this to {pipeline}:\n\n{indent(include, '    ')}"
            faults.append(InstallFault(f"{pipeline} does not include {job.path}", remedy))
    return faults
