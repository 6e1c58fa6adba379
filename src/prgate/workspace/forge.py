"""Finds the forge behind a remote, a URL or `owner/repo#N`, and a branch's open pull request.

Importing this is cheap: httpx is loaded only once a forge is opened.
"""

import os
from typing import TYPE_CHECKING, NamedTuple, NoReturn

from prgate.core.errors import PrgateError
from prgate.core.forge import Host, Project, Pull
from prgate.core.platform_names import ForgeKind
from prgate.core.user_settings import ForgeSettings
from prgate.forges.address import (
    TypedReference,
    find_host,
    named_host,
    project_at,
    project_on,
    read_address,
    read_reference,
)
from prgate.forges.catalog import PLATFORMS
from prgate.forges.environment import ci_host, ci_projects, hosts_in
from prgate.forges.interface import BRISK, PATIENT, AccessToken, Forge, Patience
from prgate.forges.tokens import find_token, token_variables
from prgate.git import BASE_REMOTES, CommitTree
from prgate.git.remotes import push_target, remote_urls
from prgate.system.files import Tree, user_config_path
from prgate.workspace import Workspace

if TYPE_CHECKING:
    from prgate.forges.cache import Cache
    from prgate.workspace.shared_policy import Reach


class Located(NamedTuple):
    """The project, and perhaps the pull request, that a reference names.

    `number` is None when a whole repository was named.
    """

    project: Project
    number: int | None


class BranchPull(NamedTuple):
    """A branch's open pull request.

    `remote` is the local name of the repository that the PR goes to, or "" when it has none.
    """

    forge: Forge
    pull: Pull
    remote: str


def known_hosts(workspace: Workspace) -> list[Host]:
    """The self-hosted forges that the user's file or the environment names."""
    named = [named_host(name, settings) for name, settings in workspace.user_settings.forges.items()]
    return named + hosts_in(os.environ)


def remote_projects(workspace: Workspace) -> dict[str, Project]:
    """The remotes that are on a known forge, by name: `upstream`, `origin`, then the rest."""
    remotes = remote_urls(workspace.repository) if workspace.repository else {}
    hosts = known_hosts(workspace) if remotes else []
    projects = {}
    for name, urls in remotes.items():
        if found := [project for url in urls if (project := project_at(url, hosts))]:
            projects[name] = found[0]
    return projects


def locate(workspace: Workspace, reference: str | None = None) -> Located:
    """What a URL, `owner/repo`, `owner/repo#N` or a number names; with no reference, this repository's project.

    A reference without a host is on the host of this repository's remotes or CI run, else `_usual_host`.
    """
    typed = TypedReference("", "", None) if reference is None else read_reference(reference) or _bad(reference)
    host, path, number, kind = typed
    remotes = [] if host else [*remote_projects(workspace).values(), *ci_projects(os.environ)]
    if not path:
        if not remotes:
            cause = "no remote here is on a known forge" if workspace.repository else "this is no repository"
            raise PrgateError(cause, how_to_name_forge(workspace) or "give the URL")
        return Located(remotes[0], number)
    nearest = min(remotes, key=lambda project: project.path.lower() != path.lower(), default=None)
    found = nearest.host if nearest else _host(workspace, host or _usual_host(kind), kind)
    return Located(project_on(found, path) or _bad(reference or ""), number)


def how_to_name_forge(workspace: Workspace) -> str:
    """What makes the host of this repository's first remote known, or "" when no remote has a host."""
    remotes = remote_urls(workspace.repository) if workspace.repository else {}
    addresses = (read_address(url) for urls in remotes.values() for url in urls)
    return next((_how_to_name(address.host) for address in addresses if address), "")


def _how_to_name(host: str) -> str:
    *kinds, last = (f'"{kind}"' for kind in PLATFORMS)
    return f'add [forges."{host}"] with kind = {", ".join(kinds)} or {last} to {user_config_path()}'


def _usual_host(kind: ForgeKind | None) -> str:
    """The host for a reference that names none: a CI run's, else GH_HOST, else github.com. `app!7` is GitLab's."""
    named = hosts_in(os.environ)
    if kind:
        return next((host.name for host in named if host.kind == kind), PLATFORMS[kind].addresses.public_host)
    usual = ci_host(os.environ) or next((host for host in named if host.kind == "github"), None)
    return usual.name if usual else PLATFORMS["github"].addresses.public_host


def _host(workspace: Workspace, name: str, kind: ForgeKind | None) -> Host:
    """The host of this name: a known one, else one of the kind that the PR's address shows.

    A host that is known only from an address gets no token from a variable.
    """
    if known := find_host(name, known_hosts(workspace)):
        return known
    if not kind:
        raise PrgateError(f"{name} is not a known forge", _how_to_name(name))
    return named_host(name, ForgeSettings(kind))


def token_for(workspace: Workspace, host: Host) -> AccessToken | None:
    return find_token(host, known_hosts(workspace), os.environ)


def open_forge(
    workspace: Workspace, project: Project, *, cache: "Cache | None" = None, patience: Patience = PATIENT
) -> Forge:
    """The project's forge, with its host's token if there is one. Pass a Cache to save its answers afterwards."""
    from prgate.forges.connect import connect

    return connect(project, token_for(workspace, project.host), token_advice(workspace, project.host), cache, patience)


def token_advice(workspace: Workspace, host: Host) -> str:
    variables = token_variables(host, known_hosts(workspace), os.environ)
    ways = [f"set {variables[0]}" if variables else f'set `token-env` under [forges."{host.name}"]']
    if login := PLATFORMS[host.kind].tokens.login:
        ways.append(login.advice)
    return f"for a token, {' or '.join(ways)}"


def policy_reach(workspace: Workspace, tree: Tree, forge: Forge | None) -> "Reach":
    """How the policy in a tree gets what it extends from another repository. `forge` is the tree's, if it is known."""
    from prgate.workspace.shared_policy import Reach

    def projects() -> list[Project]:
        return [forge.project] if forge else [*remote_projects(workspace).values(), *ci_projects(os.environ)]

    def tree_at(project: Project, commit: str) -> Tree:
        return (forge.sibling(project.path) if forge else open_forge(workspace, project, patience=BRISK)).tree(commit)

    fill = "prgate fetch" + (f" --base {tree.commit[:12]}" if isinstance(tree, CommitTree) else "")
    return Reach(projects, None if workspace.is_offline else tree_at, fill)


def open_pull_of_branch(workspace: Workspace, branch: str, patience: Patience = BRISK) -> BranchPull | None:
    """A local branch's open PR. None when it has none, or is pushed to no known forge. A failure is a ForgeError."""
    remotes = remote_projects(workspace)
    if not workspace.repository or not remotes:
        return None
    remote, pushed = push_target(workspace.repository, branch)
    source = remotes.get(remote) or project_at(remote, known_hosts(workspace))
    return open_pull_from(workspace, source, pushed, patience) if source else None


def open_pull_from(workspace: Workspace, source: Project, branch: str, patience: Patience) -> BranchPull | None:
    """The open PR of a branch on a forge. It may go to `upstream`, to `origin`, or to the branch's own repository."""
    targets: dict[str, str] = {}
    for name, project in remote_projects(workspace).items():
        if project == source or (name in BASE_REMOTES and project.host == source.host):
            targets.setdefault(project.path, name)
    targets.setdefault(source.path, "")
    own = open_forge(workspace, source, patience=patience)
    for path, name in targets.items():
        forge = own.sibling(path)
        if pull := forge.open_pull_of(branch, source.path):
            return BranchPull(forge, pull, name)
    return None


def _bad(reference: str) -> NoReturn:
    raise PrgateError(f"'{reference}' names no pull request or repository", "give a number, owner/repo#N or a URL")
