"""Says what is installed, configured and working. It changes nothing, and calls a model only when asked to."""

import os
import sys
from collections.abc import Callable, Iterator
from functools import partial

from prgate.core.errors import PrgateError
from prgate.core.policy import AGENT, POLICY_FILE, Policy, not_read
from prgate.core.version import VERSION
from prgate.features.prove.run.choice import describe_suite, proposed_command
from prgate.features.review.evidence import Evidence, Reviewed
from prgate.features.review.quorum import Panel, check_author, check_reachable
from prgate.features.review.run import coderabbit
from prgate.features.setup.doctor.diagnosis import Diagnosis
from prgate.features.setup.doctor.greeting import GREETING
from prgate.features.setup.doctor.run.hooks import diagnose_hooks
from prgate.features.triage.run.guide import guide_in
from prgate.forges.interface import HURRIED
from prgate.formats.plain import counted
from prgate.git import Repository
from prgate.requirements.sources import RECOMPILE, source_pages
from prgate.system.files import WorkingTree, user_config_path
from prgate.workspace import Workspace
from prgate.workspace.ask import Failure, ask, find_model, model_fault
from prgate.workspace.change import change_in_git, policy_differs_from_base
from prgate.workspace.forge import how_to_name_forge, open_forge, remote_projects, token_for
from prgate.workspace.guide_sources import faults_in_sources
from prgate.workspace.state import open_state
from prgate.workspace.templates import template_paths

_OLDEST_GIT = (2, 31)  # for `rev-parse --path-format`


def diagnose(workspace: Workspace, *, online: bool) -> Iterator[Diagnosis]:
    """Looks at each part in turn. An error in one is reported as its fault, and the rest are still looked at."""
    workspace.is_offline = not online  # so it sees a shared policy as the hooks do
    parts: dict[str, Callable[[Workspace], Iterator[Diagnosis]]] = {
        "prgate": _program,
        "git": _git,
        "base": _base,
        "policy": _policy,
        "require": _requirements,
        "hooks": diagnose_hooks,
        "judge": _judge,
        "audit": _audit,
        "prove": _prove,
        "review": _review,
        "models": partial(_models, online=online),
        "forge": partial(_forge, online=online),
        "state": _state,
    }
    causes = set()
    for subject, look in parts.items():
        try:
            yield from look(workspace)
        except PrgateError as fault:
            if fault.cause in causes:
                yield Diagnosis(subject, "unchecked", "not looked at, because of a fault above")
            else:
                yield Diagnosis(subject, "fault", fault.cause, fault.remedy)
            causes.add(fault.cause)


def _program(workspace: Workspace) -> Iterator[Diagnosis]:
    yield Diagnosis("prgate", "ok", f"{VERSION} on Python {sys.version.split()[0]}")


def _git(workspace: Workspace) -> Iterator[Diagnosis]:
    version = Repository(workspace.root).text("--version").split()[2]
    if tuple(map(int, version.split(".")[:2])) < _OLDEST_GIT:
        raise PrgateError(f"git {version} is too old", "install git {}.{} or later".format(*_OLDEST_GIT))
    yield Diagnosis("git", "ok", version)


def _base(workspace: Workspace) -> Iterator[Diagnosis]:
    change = change_in_git(workspace)
    if change.base_commit:
        yield Diagnosis("base", "ok", change.base)
    elif workspace.repository:
        raise PrgateError("no default branch was found", "run `git remote set-head origin --auto`, or pass --base")
    else:
        yield Diagnosis("base", "off", "this is no git repository, so only descriptions can be checked")


def _policy(workspace: Workspace) -> Iterator[Diagnosis]:
    rules = workspace.working_rules()
    if not rules.policy_file:
        yield Diagnosis("policy", "off", "none, so the defaults apply", "`prgate init` writes one that fits")
    else:
        yield Diagnosis("policy", "ok", f"{rules.policy_file}, with the {rules.policy.profile} profile")
    change = change_in_git(workspace)
    enforced = workspace.enforced_rules(change.base_commit).policy  # the base's may be the broken one
    if policy_differs_from_base(workspace, change):
        readers = "CI reads" if enforced == rules.policy else "the hooks and CI read"
        yield Diagnosis(
            "policy", "note", f"{readers} the one on {change.base}, which differs", "commit and merge yours"
        )
    if rules.policy.mode == "advise":
        yield Diagnosis("policy", "note", "no finding blocks, since its mode is advise", "remove `mode` to enforce it")
    if rules.policy.extends:
        yield Diagnosis("policy", "ok", f"it extends {rules.policy.extends}")
    for path in _policies_below_the_root(workspace):
        if path != rules.policy.extends:
            yield Diagnosis("policy", "note", not_read(path))
    tree = WorkingTree(workspace.root)
    paths = template_paths(tree, tree.entries([""]))
    yield Diagnosis("template", "ok" if paths else "off", ", ".join(paths) or "none")


def _policies_below_the_root(workspace: Workspace) -> list[str]:
    if not workspace.repository:
        return []
    listing = ("ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", f"*/{POLICY_FILE}")
    return sorted(set(workspace.repository.text(*listing).split("\0")) - {""})


def _requirements(workspace: Workspace) -> Iterator[Diagnosis]:
    policy, tree = workspace.working_rules().policy, WorkingTree(workspace.root)
    if policy.require or policy.compiled_from:
        pages = ", ".join(source_pages(policy))
        said = counted(len(policy.require), "requirement") + (f", compiled from {pages}" if pages else "")
        faults = faults_in_sources(policy, tree)
        yield from [Diagnosis("require", "note", fault, RECOMPILE) for fault in faults] or [
            Diagnosis("require", "ok", said)
        ]
    else:
        guide = guide_in(tree)
        offer = f"`prgate guide` compiles them from {guide.pages[0].path}" if guide else ""
        yield Diagnosis("require", "off", "policy has no [[require]] record", offer)


def _enforced_policy(workspace: Workspace) -> Policy:
    return workspace.enforced_rules(change_in_git(workspace).base_commit).policy


def _judge(workspace: Workspace) -> Iterator[Diagnosis]:
    policy = _enforced_policy(workspace)
    yield _answerer(
        workspace, "judge", policy.judge, "none" if policy.audit else "none, so the agent hook asks for no receipt"
    )


def _audit(workspace: Workspace) -> Iterator[Diagnosis]:
    yield _answerer(
        workspace, "audit", _enforced_policy(workspace).audit, "none, so only rules hold a description to its diff"
    )


def _answerer(workspace: Workspace, role: str, name: str, if_none: str) -> Diagnosis:
    if name not in ("", AGENT):
        find_model(workspace, name)
    return Diagnosis(
        role, "ok" if name else "off", {"": if_none, AGENT: "the calling agent"}.get(name, f"the model '{name}'")
    )


def _prove(workspace: Workspace) -> Iterator[Diagnosis]:
    """Finds the test command's program, and does not start it."""
    repository, policy = workspace.repository, _enforced_policy(workspace).prove
    if not (repository and repository.resolve("HEAD")):
        return
    if not (policy.command or policy.required or proposed_command(repository)):
        yield Diagnosis("prove", "off", "no test command is known", "set `[prove] command`")
        return
    try:
        yield Diagnosis("prove", "ok", describe_suite(repository, policy))
    except PrgateError as fault:
        is_set_up = policy.command or policy.required
        yield Diagnosis("prove", "fault" if is_set_up else "note", fault.cause, fault.remedy)


def _review(workspace: Workspace) -> Iterator[Diagnosis]:
    review = _enforced_policy(workspace).review
    if review is None:
        is_unmerged = workspace.working_rules().policy.review is not None
        said = "your [review] table counts once it is merged" if is_unmerged else "policy has no [review] table"
        yield Diagnosis("review", "off", said)
        return
    panel = Panel(review, workspace.user_settings.models)
    check_reachable(panel, Reviewed("", "", protected=True))
    if review.author_family:
        check_author(panel, Evidence())
    seated, absent = panel.seated, [name for name in panel.listed if name not in panel.models]
    remedy = f"define {', '.join(absent)} under [models] in {user_config_path()}" if absent else ""
    if (len(seated) or panel.self_counts) < review.quorum:
        raise PrgateError(
            f"a quorum of {review.quorum} needs more critics than can sit here", remedy or "list more, or lower it"
        )
    yield Diagnosis("review", "ok", f"critics: {', '.join(seated) or 'the calling agent'}; quorum {review.quorum}")
    if absent:
        yield Diagnosis("review", "note", f"absent on this machine: {', '.join(absent)}", remedy)
    if review.coderabbit and not coderabbit.is_installed():
        yield Diagnosis("review", "note", "CodeRabbit's CLI is missing", "install it, or no protected diff can clear")


def _models(workspace: Workspace, *, online: bool) -> Iterator[Diagnosis]:
    models = workspace.user_settings.models
    if not models:
        yield Diagnosis("models", "off", f"none in {user_config_path()}; the rules need none")
    for name, settings in models.items():
        undefined = [other for other in settings.fallback if other not in models]
        if fault := model_fault(settings) or (undefined and f"its fallback '{undefined[0]}' is not defined, so add it"):
            problem, _, remedy = fault.partition(", so ")
            yield Diagnosis("models", "fault", f"{name}: {problem}", remedy)
        elif online:
            yield _try_model(workspace, name)
        else:
            yield Diagnosis("models", "unchecked", f"{name} ({settings.kind}) is defined", "--online calls it once")


def _try_model(workspace: Workspace, name: str) -> Diagnosis:
    outcome = ask(workspace, name, GREETING)
    reason = outcome.reason if isinstance(outcome, Failure) else "; ".join(outcome.passed_over)
    if reason:
        return Diagnosis("models", "fault", reason, f"check [models.{name}] in {user_config_path()}, and its server")
    return Diagnosis("models", "ok", f"{name} answered")


def _forge(workspace: Workspace, *, online: bool) -> Iterator[Diagnosis]:
    project = next(iter(remote_projects(workspace).values()), None)
    if not project:
        yield Diagnosis("forge", "off", "no remote is on a known forge", how_to_name_forge(workspace))
        return
    token = token_for(workspace, project.host)
    said = f"{project.path} on {project.host.name}, with {f'the token in {token.source}' if token else 'no token'}"
    if online:
        open_forge(workspace, project, patience=HURRIED).tip()
        yield Diagnosis("forge", "ok", said)
    else:
        yield Diagnosis("forge", "unchecked", said, "--online reads from it once")


def _state(workspace: Workspace) -> Iterator[Diagnosis]:
    database = open_state(workspace)
    with database.reading() as connection:
        damage = connection.execute("PRAGMA quick_check").fetchone()[0]
    if damage != "ok":
        raise PrgateError(f"{database.path} is damaged", "restore it from a backup, or move it aside to start anew")
    nearest = database.path
    while not os.path.exists(nearest):
        nearest = os.path.dirname(nearest)
    if not os.access(nearest, os.W_OK):
        raise PrgateError(f"{nearest} cannot be written", f"set `state-dir` in {user_config_path()}")
    yield Diagnosis("state", "ok", database.path + ("" if nearest == database.path else " (nothing stored yet)"))
