"""Sets prgate up for git, coding agents and CI, takes it out again, and says how each stands."""

import shutil
from collections.abc import Sequence
from typing import NamedTuple

from prgate.agents.catalog import AGENTS
from prgate.core.errors import PrgateError
from prgate.features.setup.install.run import agents, ci_job, push_hook, receipt_settings
from prgate.features.setup.install.run.plan import Installation, InstallFault, Plan
from prgate.forges.catalog import CI_JOBS
from prgate.workspace import Workspace

TARGETS = ("git", *AGENTS, *CI_JOBS)
_NOT_ON_PATH = InstallFault("the hook runs `prgate`, which is not on PATH", "put the folder that holds it on PATH")


class InstallReport(NamedTuple):
    """What an install or uninstall did. `changes` is empty when there was nothing to do."""

    changes: Sequence[str]
    notes: Sequence[str]
    left_to_do: Sequence[str]


def install(
    workspace: Workspace, targets: Sequence[str], source: str | None = None, *, post: bool = False
) -> InstallReport:
    """Installs each target. `source` is what a CI job installs prgate from, and `post` adds the job that comments."""
    if post and CI_JOBS.keys().isdisjoint(targets):
        raise PrgateError("--post is for a CI job", f"name one of {', '.join(CI_JOBS)}")
    plan = Plan(workspace.root)
    for target in dict.fromkeys(targets):
        if target == "git":
            push_hook.install(plan, workspace.need_repository("the git hook"))
        elif target in CI_JOBS:
            ci_job.install(plan, target, source, post=post)
        else:
            agents.install(plan, AGENTS[target])
    if AGENTS.keys() & targets:
        receipt_settings.install(plan, workspace)
        if not shutil.which("prgate"):
            plan.left_to_do.append("; ".join(_NOT_ON_PATH))
    return _carry_out(plan)


def uninstall(workspace: Workspace, targets: Sequence[str]) -> InstallReport:
    plan = Plan(workspace.root)
    for target in dict.fromkeys(targets):
        if target == "git":
            push_hook.uninstall(plan, workspace.need_repository("the git hook"))
        elif target in CI_JOBS:
            ci_job.uninstall(plan, target)
        else:
            agents.uninstall(plan, AGENTS[target])
    if AGENTS.keys() & targets and not agents.hooked(plan):
        receipt_settings.uninstall(plan)
    return _carry_out(plan)


def installations(workspace: Workspace) -> list[Installation]:
    """Every target, installed or not, with what is wrong with it. It changes nothing. `git` needs a repository."""
    plan = Plan(workspace.root)
    found = [agents.inspect(plan, agent) for agent in AGENTS.values()]
    if not shutil.which("prgate"):
        found = [one._replace(faults=(*one.faults, _NOT_ON_PATH)) if one.installed else one for one in found]
    git = [push_hook.inspect(plan, workspace.repository)] if workspace.repository else []
    return [*git, *found, *(ci_job.inspect(plan, target) for target in CI_JOBS)]


def _carry_out(plan: Plan) -> InstallReport:
    return InstallReport(plan.apply(), list(dict.fromkeys(plan.notes)), plan.left_to_do)
