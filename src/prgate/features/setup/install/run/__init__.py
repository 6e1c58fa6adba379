"""Sets prgate up for git, coding agents and CI, takes it out again, and says how each stands."""

import os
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
    workspace: Workspace, targets: Sequence[str], source: str | None = None, *, post: bool = False, user: bool = False
) -> InstallReport:
    """Installs each target. `source` is what a CI job installs prgate from, and `post` adds the job that comments.

    With `user`, an agent's hook goes in the user's own settings, and the repository is left as it is.
    """
    if post and CI_JOBS.keys().isdisjoint(targets):
        raise PrgateError("--post is for a CI job", f"name one of {', '.join(CI_JOBS)}")
    plan = _plan(workspace, targets, user=user)
    for target in dict.fromkeys(targets):
        if target == "git":
            push_hook.install(plan, workspace.need_repository("the git hook"))
        elif target in CI_JOBS:
            ci_job.install(plan, target, source, post=post)
        else:
            agents.install(plan, AGENTS[target])
    if AGENTS.keys() & targets:
        if not user:
            receipt_settings.install(plan, workspace)
            plan.left_to_do += _for_subfolders(targets)
        if not shutil.which("prgate"):
            plan.left_to_do.append("; ".join(_NOT_ON_PATH))
    return _carry_out(plan)


def uninstall(workspace: Workspace, targets: Sequence[str], *, user: bool = False) -> InstallReport:
    plan = _plan(workspace, targets, user=user)
    for target in dict.fromkeys(targets):
        if target == "git":
            push_hook.uninstall(plan, workspace.need_repository("the git hook"))
        elif target in CI_JOBS:
            ci_job.uninstall(plan, target)
        else:
            agents.uninstall(plan, AGENTS[target])
    if AGENTS.keys() & targets and not (user or agents.hooked(plan)):
        receipt_settings.uninstall(plan)
    if not user and (own := [one.target for one in user_installations() if one.target in targets]):
        plan.notes.append(
            f"your own settings still have the hook: `prgate uninstall {' '.join(own)} --user` removes it"
        )
    return _carry_out(plan)


def installations(workspace: Workspace) -> list[Installation]:
    """Every target, installed or not, with what is wrong with it. It changes nothing. `git` needs a repository."""
    plan = Plan(workspace.root)
    git = [push_hook.inspect(plan, workspace.repository)] if workspace.repository else []
    return [*git, *_of_agents(plan), *(ci_job.inspect(plan, target) for target in CI_JOBS)]


def user_installations() -> list[Installation]:
    """The agents that have the hook in the user's own settings."""
    return [one for one in _of_agents(Plan(os.path.expanduser("~"), is_home=True)) if one.installed]


def _of_agents(plan: Plan) -> list[Installation]:
    found = [agents.inspect(plan, agent) for agent in AGENTS.values()]
    if shutil.which("prgate"):
        return found
    return [one._replace(faults=(*one.faults, _NOT_ON_PATH)) if one.installed else one for one in found]


def _for_subfolders(targets: Sequence[str]) -> list[str]:
    gated = {one.target for one in user_installations()}
    names = [
        name for name, agent in AGENTS.items() if name in targets and not (agent.gates_subfolders or name in gated)
    ]
    return [f"to gate sessions that start in a subfolder, run `prgate install {' '.join(names)} --user`"] * bool(names)


def _plan(workspace: Workspace, targets: Sequence[str], *, user: bool) -> Plan:
    if user and (others := [target for target in targets if target not in AGENTS]):
        raise PrgateError(f"--user is for agents, and {others[0]} is none", "give that in a call of its own")
    return Plan(os.path.expanduser("~"), is_home=True) if user else Plan(workspace.root)


def _carry_out(plan: Plan) -> InstallReport:
    return InstallReport(plan.apply(), list(dict.fromkeys(plan.notes)), plan.left_to_do)
