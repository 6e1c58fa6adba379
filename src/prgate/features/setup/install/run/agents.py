"""Installs for a coding agent: the hook in its settings, and the skills."""

import os
from collections.abc import Collection, Iterator
from importlib.resources import files

from prgate.agents.agent import Agent, Plugin, hook_command
from prgate.agents.catalog import AGENTS
from prgate.agents.settings import hooked_events, json_hooks, read_settings, with_hook, without_hook
from prgate.core.errors import PrgateError
from prgate.features.setup.install.run.plan import Installation, InstallFault, Plan
from prgate.system.files import read_text

_SKILLS = str(files("prgate") / "agents" / "skills")
_EXTRAS = {extra for agent in AGENTS.values() for extra in agent.skill_extras}


def home_of(agent: Agent) -> str:
    config = os.environ.get("XDG_CONFIG_HOME") or "~/.config"
    folder = os.environ.get(agent.home.variable) or agent.home.folder.replace("$XDG_CONFIG_HOME", config)
    return os.path.abspath(os.path.expanduser(folder))


def placed(plan: Plan, agent: Agent) -> Agent:
    """The agent with the places that this plan is for: the repository's, or the user's own."""
    if not plan.is_home:
        return agent
    settings, skills = (
        os.path.join(home_of(agent), os.path.expanduser(path)) for path in (agent.home.settings, agent.home.skills)
    )
    return agent._replace(settings=settings, skills=skills)


def install(plan: Plan, agent: Agent) -> None:
    agent = placed(plan, agent)
    if not isinstance(agent.hooks, Plugin):
        plan.edit(agent.settings, with_hook(plan.saved(agent.settings).text, agent))
    for path, text in _own_files(agent):
        plan.own(path, text)
    plan.left_to_do.append(
        f"start a new {agent.title} session, and approve the hook if it asks" if plan.is_home else agent.left_to_do
    )


def uninstall(plan: Plan, agent: Agent) -> None:
    """Removes the hook, and the skills too unless another hooked agent reads the same folder."""
    agent = placed(plan, agent)
    if isinstance(agent.hooks, Plugin):
        plan.own(agent.settings, None)
    else:
        text = plan.saved(agent.settings).text
        plan.edit(agent.settings, without_hook(text, agent, keep_file=plan.is_link(agent.settings)))
    if inspect(plan, agent).installed:
        plan.left_to_do.append(f"take `{hook_command(agent.name)}` out of your own command in {agent.settings}")
    needed = {plan.identity(path) for other in hooked(plan) for path, _ in _skill_files(other)}
    for path, _ in _skill_files(agent):
        if plan.identity(path) not in needed:
            plan.own(path, None)


def hooked(plan: Plan) -> Collection[Agent]:
    return [placed(plan, agent) for agent in AGENTS.values() if inspect(plan, agent).installed]


def inspect(plan: Plan, agent: Agent) -> Installation:
    agent = placed(plan, agent)
    again = f"run `prgate install {agent.name}{' --user' * plan.is_home}`"
    try:
        text = plan.saved(agent.settings).text
        is_plugin = isinstance(agent.hooks, Plugin)
        if not (hook_command(agent.name) in text if is_plugin else hooked_events(text, agent)):
            return Installation(agent.name, False, agent.settings)
    except PrgateError as fault:
        return Installation(agent.name, False, agent.settings, (InstallFault(fault.cause, fault.remedy),))
    faults = [] if is_plugin else _faults_in_settings(text, agent, again)
    trial = Plan(plan.root, is_home=plan.is_home)
    for path, own in _own_files(agent):
        trial.own(path, own)
    if any(trial.read(path) != plan.read(path) for path, _ in _skill_files(agent)):
        faults.append(InstallFault(f"the skills in {agent.skills} are missing or out of date", again))
    if trial.read(agent.settings) != plan.read(agent.settings) and is_plugin:
        faults.append(InstallFault("the plug-in is out of date", again))
    return Installation(agent.name, True, agent.settings, tuple(faults))


def _faults_in_settings(text: str, agent: Agent, again: str) -> list[InstallFault]:
    missing = [event for event in json_hooks(agent).entries if event not in hooked_events(text, agent)]
    faults = [InstallFault(f"{agent.settings} has no hook for {event}", again) for event in missing]
    if read_settings(text, agent).get("disableAllHooks") is True:
        faults.append(InstallFault(f"{agent.settings} switches all hooks off", "remove `disableAllHooks`"))
    return faults


def _own_files(agent: Agent) -> Iterator[tuple[str, str]]:
    if isinstance(agent.hooks, Plugin):
        yield agent.settings, agent.hooks.text
    yield from _skill_files(agent)


def _skill_files(agent: Agent) -> Iterator[tuple[str, str]]:
    for folder, _, names in sorted(os.walk(_SKILLS)):
        for file in sorted(names):
            source = os.path.join(folder, file)
            path = os.path.relpath(source, _SKILLS).replace(os.sep, "/")
            in_skill = path.partition("/")[2]
            if in_skill in agent.skill_extras or in_skill not in _EXTRAS:
                yield f"{agent.skills}/{path}", read_text(source).replace("\r\n", "\n")
