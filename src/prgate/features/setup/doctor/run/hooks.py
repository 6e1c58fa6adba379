"""Which hooks are installed, and whether each agent on this machine would run its own."""

import os
from collections.abc import Iterator

from prgate.agents.agent import Agent, TrustFacts
from prgate.agents.catalog import AGENTS
from prgate.features.setup.doctor.diagnosis import Diagnosis
from prgate.features.setup.install.run import installations, user_installations
from prgate.features.setup.install.run.agents import home_of
from prgate.system.files import is_within, read_text
from prgate.workspace import Workspace


def diagnose_hooks(workspace: Workspace) -> Iterator[Diagnosis]:
    own = user_installations()
    everywhere = {one.target for one in own}
    found = [*installations(workspace), *own]
    working = []
    for one in found:
        said = [Diagnosis(one.target, "fault", f"{one.place}: {problem}", remedy) for problem, remedy in one.faults]
        if one in own:
            said += _trust(workspace, AGENTS[one.target], one.place)
        elif one.installed and one.target in AGENTS and one.target not in everywhere:
            said += [*_subfolders(workspace, AGENTS[one.target]), *_trust(workspace, AGENTS[one.target], "")]
        yield from said
        if one.installed and not any(entry.state == "fault" for entry in said):
            working.append(f"{one.target} ({one.place})")
    if working:
        yield Diagnosis("hooks", "ok", ", ".join(working))
    if absent := [one.target for one in found if not (one.installed or one.faults or one.target in everywhere)]:
        yield Diagnosis("hooks", "off", ", ".join(absent), "`prgate install NAME` adds one")


def _subfolders(workspace: Workspace, agent: Agent) -> Iterator[Diagnosis]:
    everywhere = f"run `prgate install {agent.name} --user`"
    if not agent.gates_subfolders:
        if os.path.samefile(workspace.folder, workspace.root):
            yield Diagnosis(agent.name, "note", "a session that starts in a subfolder has no gate", everywhere)
        else:
            problem = "a session that starts in this subfolder has no gate"
            yield Diagnosis(agent.name, "fault", problem, f"start it in {workspace.root}, or {everywhere}")


def _trust(workspace: Workspace, agent: Agent, own_hook: str) -> Iterator[Diagnosis]:
    if not agent.why_skipped:
        return
    remedy = agent.left_to_do.partition(";")[0]
    try:
        why = agent.why_skipped(_trust_facts(workspace, agent, own_hook))
    except (ValueError, TypeError, AttributeError):
        problem = f"whether {agent.title} trusts this folder, since its files in {home_of(agent)} could not be read"
        yield Diagnosis(agent.name, "unchecked", problem, remedy)
        return
    if why and os.path.isdir(home_of(agent)):
        yield Diagnosis(agent.name, "fault", f"{agent.title} skips the hook: {why}", remedy)
    elif why:
        yield Diagnosis(
            agent.name, "note", f"{agent.title} is not set up here, and will skip the hook at first", remedy
        )


def _trust_facts(workspace: Workspace, agent: Agent, own_hook: str) -> TrustFacts:
    def read_home(name: str) -> str:
        path = os.path.join(home_of(agent), name)
        return read_text(path) if os.path.isfile(path) else ""

    root = os.path.realpath(workspace.root)
    main_root = os.path.dirname(os.path.realpath(workspace.repository.common_dir)) if workspace.repository else root
    return TrustFacts(
        root, main_root, own_hook, lambda folder: is_within(root, os.path.realpath(folder)), read_home, os.environ
    )
