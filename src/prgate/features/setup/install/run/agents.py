"""The five agents as targets: the hook in their settings, and the skills."""

import os
from collections.abc import Collection, Iterator
from importlib.resources import files

from prgate.agents.catalog import AGENTS
from prgate.agents.settings import hooked_events, read_settings, with_hook, without_hook
from prgate.core.errors import PrgateError
from prgate.features.setup.install.run.plan import Fault, Installation, Plan
from prgate.system.files import read_text

_SKILLS = str(files("prgate") / "agents" / "skills")
_CODEX_ONLY = "/agents/openai.yaml"


def install(plan: Plan, name: str) -> None:
    agent = AGENTS[name]
    plan.edit(agent.settings, with_hook(plan.saved(agent.settings).text, name))
    for path, text in _skill_files(name):
        plan.own(path, text)
    plan.left_to_do.append(agent.left_to_do)


def uninstall(plan: Plan, name: str) -> None:
    """Four agents read one skills folder, which stays for as long as any of them is hooked."""
    agent = AGENTS[name]
    plan.edit(agent.settings, without_hook(plan.saved(agent.settings).text, name))
    needed = {plan.identity(path) for other in hooked(plan) for path, _ in _skill_files(other)}
    for path, _ in _skill_files(name):
        if plan.identity(path) not in needed:
            plan.own(path, None)


def hooked(plan: Plan) -> Collection[str]:
    return [name for name in AGENTS if inspect(plan, name).installed]


def inspect(plan: Plan, name: str) -> Installation:
    agent = AGENTS[name]
    try:
        text = plan.saved(agent.settings).text
        events = hooked_events(text, name)
    except PrgateError as fault:
        return Installation(name, False, agent.settings, (Fault(fault.cause, fault.remedy),))
    if not events:
        return Installation(name, False, agent.settings)
    again = f"run `prgate install {name}`"
    faults = [Fault(f"{agent.settings} has no hook for {event}", again) for event in agent.hooks if event not in events]
    if read_settings(text, name).get("disableAllHooks") is True:
        faults.append(Fault(f"{agent.settings} switches all hooks off", "remove `disableAllHooks`"))
    trial = Plan(plan.root)
    for path, skill in _skill_files(name):
        trial.own(path, skill)
    if any(trial.read(path) != plan.read(path) for path, _ in _skill_files(name)):
        faults.append(Fault(f"the skills in {agent.skills} are missing or out of date", again))
    return Installation(name, True, agent.settings, tuple(faults))


def _skill_files(name: str) -> Iterator[tuple[str, str]]:
    for folder, _, names in sorted(os.walk(_SKILLS)):
        for file in sorted(names):
            source = os.path.join(folder, file)
            path = f"{AGENTS[name].skills}/{os.path.relpath(source, _SKILLS).replace(os.sep, '/')}"
            if name == "codex" or not path.endswith(_CODEX_ONLY):
                yield path, read_text(source).replace("\r\n", "\n")
