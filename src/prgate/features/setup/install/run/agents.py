"""Installs for a coding agent: the hook in its settings, and the skills."""

import os
from collections.abc import Collection, Iterator
from importlib.resources import files

from prgate.agents.agent import Agent, hook_command
from prgate.agents.catalog import AGENTS
from prgate.agents.settings import hooked_events, read_settings, with_hook, without_hook
from prgate.core.errors import PrgateError
from prgate.features.setup.install.run.plan import Installation, InstallFault, Plan
from prgate.system.files import read_text

_SKILLS = str(files("prgate") / "agents" / "skills")
_EXTRAS = {extra for agent in AGENTS.values() for extra in agent.skill_extras}


def install(plan: Plan, agent: Agent) -> None:
    plan.edit(agent.settings, with_hook(plan.saved(agent.settings).text, agent))
    for path, text in _skill_files(agent):
        plan.own(path, text)
    plan.left_to_do.append(agent.left_to_do)


def uninstall(plan: Plan, agent: Agent) -> None:
    """Removes the hook, and the skills too unless another hooked agent reads the same folder."""
    plan.edit(
        agent.settings, without_hook(plan.saved(agent.settings).text, agent, keep_file=plan.is_link(agent.settings))
    )
    if inspect(plan, agent).installed:
        plan.left_to_do.append(f"take `{hook_command(agent.name)}` out of your own command in {agent.settings}")
    needed = {plan.identity(path) for other in hooked(plan) for path, _ in _skill_files(other)}
    for path, _ in _skill_files(agent):
        if plan.identity(path) not in needed:
            plan.own(path, None)


def hooked(plan: Plan) -> Collection[Agent]:
    return [agent for agent in AGENTS.values() if inspect(plan, agent).installed]


def inspect(plan: Plan, agent: Agent) -> Installation:
    try:
        text = plan.saved(agent.settings).text
        events = hooked_events(text, agent)
    except PrgateError as fault:
        return Installation(agent.name, False, agent.settings, (InstallFault(fault.cause, fault.remedy),))
    if not events:
        return Installation(agent.name, False, agent.settings)
    again = f"run `prgate install {agent.name}`"
    missing = [event for event in agent.hooks.entries if event not in events]
    faults = [InstallFault(f"{agent.settings} has no hook for {event}", again) for event in missing]
    if read_settings(text, agent).get("disableAllHooks") is True:
        faults.append(InstallFault(f"{agent.settings} switches all hooks off", "remove `disableAllHooks`"))
    trial = Plan(plan.root)
    for path, skill in _skill_files(agent):
        trial.own(path, skill)
    if any(trial.read(path) != plan.read(path) for path, _ in _skill_files(agent)):
        faults.append(InstallFault(f"the skills in {agent.skills} are missing or out of date", again))
    return Installation(agent.name, True, agent.settings, tuple(faults))


def _skill_files(agent: Agent) -> Iterator[tuple[str, str]]:
    for folder, _, names in sorted(os.walk(_SKILLS)):
        for file in sorted(names):
            source = os.path.join(folder, file)
            path = os.path.relpath(source, _SKILLS).replace(os.sep, "/")
            in_skill = path.partition("/")[2]
            if in_skill in agent.skill_extras or in_skill not in _EXTRAS:
                yield f"{agent.skills}/{path}", read_text(source).replace("\r\n", "\n")
