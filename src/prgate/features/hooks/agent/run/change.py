"""Which change an agent's call is about. In doubt there is no diff, since a wrong one gives wrong blocks."""

import os
from functools import partial

from prgate.core.errors import PrgateError
from prgate.core.record import Record
from prgate.features.hooks.pr_calls.call import PrCall
from prgate.features.hooks.shell.unknown import cause_of, is_known
from prgate.git import BASE_REMOTES, Repository
from prgate.git.branches import checked_out, find_branch, gh_merge_base
from prgate.workspace import Workspace
from prgate.workspace.change import Change, Unrelated, change_between, find_base, require_all_branches

_NAME_BRANCH = "Name the branch, with --head on a new pull request or in place of the number on one that exists"
FORGE_SECONDS = 3.0


class CalledChange(Record):
    """The change that a call is about.

    `head` is the branch's name, or "" for a detached commit. `remedy` says how to make an unknown diff known.
    `branch` is the branch that the call names or runs on, if that much is known when the diff is not. `live_body` is
    the PR's description, if the forge was asked. `copy` names the remote's copy of the branch, when the change is that
    one's and not the local branch's.
    """

    change: Change
    head: str = ""
    remedy: str = ""
    branch: str = ""
    live_body: str | None = None
    copy: str = ""


class _InDoubt(Exception):
    """The diff cannot be known for sure. The arguments are the reason and the remedy."""


def workspace_of(call: PrCall, session_folder: str, config_path: str | None) -> Workspace:
    """The workspace of the call's folder, or of the agent's own when that is unknown or not made yet."""
    folders = (folder for folder in (call.folder, session_folder) if is_known(folder) and os.path.isdir(folder))
    workspace = Workspace(next(folders, None), config_path)
    workspace.is_offline = True
    return workspace


def change_of(workspace: Workspace, call: PrCall) -> CalledChange:
    repository = workspace.repository
    if not repository:
        return CalledChange(
            Change(why_no_diff="this is no git repository"), remedy="Start the command with `cd CHECKOUT &&`"
        )
    base, branch, live_body = None, "", None
    try:
        call, live_body = _with_branches(workspace, call) if call.pull else (call, None)
        repository.warm_up()
        branch = call.head.rpartition(":")[2] or repository.current_branch() or ""
        base = _base(repository, call, branch)
        _require_certainty(repository, call)
        head = find_branch(repository, branch, ("", "origin")) if call.head else checked_out(repository)
        if not head:
            raise _InDoubt(f"there is no branch {branch} here" if call.head else "there is no commit yet", _NAME_BRANCH)
        copy = _differing_copy(repository, call, branch, head[1]) if call.as_pushed and branch else None
        change = change_between(repository, *base, (copy or head)[1])
        if (not call.head and base[0] in (branch, f"origin/{branch}")) or not change.diff or change.diff.is_empty:
            raise _InDoubt(f"{branch or 'this commit'} has no change to bring to {base[0]}", _NAME_BRANCH)
        return CalledChange(change, head[0], live_body=live_body, copy=copy[0] if copy else "")
    except _InDoubt as doubt:
        why, remedy = doubt.args
    except Unrelated as fault:
        why, remedy = fault.cause, fault.remedy.capitalize()
    name, commit = base or find_base(repository) or ("", "")
    if not commit:
        require_all_branches(repository)
    is_sure = is_known(branch) and (call.head or not call.moved_by)
    return CalledChange(Change(None, why, name, commit), remedy=remedy, branch=branch if is_sure else "")


def _require_certainty(repository: Repository, call: PrCall) -> None:
    if call.moved_by:
        raise _InDoubt(f"`{call.moved_by}` comes first", f"Run `{call.command}` in a separate call")
    if not is_known(call.folder) or not os.path.isdir(call.folder):
        raise _InDoubt(
            "its folder is unknown or not there yet", "In a separate call, `cd` to a path that is spelled out"
        )
    if call.repository and not _is_clone_of(repository, call.repository):
        raise _InDoubt(f"this is no clone of {call.repository}", "Start the command with `cd CLONE &&`")
    if not is_known(call.head):
        raise _InDoubt(f"the branch depends on {cause_of(call.head)}", _NAME_BRANCH)


def _is_clone_of(repository: Repository, named: str) -> bool:
    """Whether a remote has that project's name, under any owner: a fork's clone need not know its parent.

    Remotes on the disk say nothing either way, and nor does a name that is unknown or a GitLab project's number.
    """
    from prgate.git.remotes import remote_urls

    def name_in(address: str) -> str:
        return address.lower().rstrip("/").removesuffix(".git").replace(":", "/").rpartition("/")[2]

    urls = [url for urls in remote_urls(repository).values() for url in urls]
    hosted = {name_in(url) for url in urls if ":" in url[2:] and not url.startswith("file:")}
    return not hosted or not is_known(named) or named.isdecimal() or name_in(named) in hosted


def _differing_copy(repository: Repository, call: PrCall, branch: str, tip: str) -> tuple[str, str] | None:
    """The name and commit of the branch on its remote, at the last fetch or push, if that is not `tip`."""
    usual = repository.objects.read(f"refs/remotes/origin/{branch}") if "\n" not in branch else None
    if (usual.id == tip) if usual else ":" not in call.head:
        return None
    from prgate.git.remotes import push_target, remote_commit

    remote, name = push_target(repository, branch)
    commit = remote_commit(repository, remote, name)
    return (f"{remote}/{name}", commit) if commit and commit != tip else None


def _base(repository: Repository, call: PrCall, branch: str) -> tuple[str, str]:
    """The base's name and commit. The remote's copy comes first, since a local one may be behind."""
    is_gh = call.command.startswith("gh pr") and is_known(branch)
    name = call.base or (gh_merge_base(repository, branch) if is_gh else "")
    if not is_known(name):
        raise _InDoubt(f"the base depends on {cause_of(name)}", "Spell the base out")
    head = branch if call.head and is_known(branch) else "HEAD"
    if base := find_branch(repository, name, (*BASE_REMOTES, "")) if name else find_base(repository, head=head):
        return repository.freshest(base, name, head) if base[0] == f"upstream/{name}" else base
    if name:
        raise _InDoubt(f"there is no branch {name} here", f"Run `git fetch origin {name}` in a separate call")
    raise _InDoubt("no default branch was found", "Name the base with --base")


def _with_branches(workspace: Workspace, call: PrCall) -> tuple[PrCall, str]:
    """The call with the branches of the PR that it names by number, and that PR's description.

    Only the forges of this repository's own remotes are asked.
    """
    from prgate.forges.address import read_reference
    from prgate.forges.interface import HURRIED
    from prgate.system.deadline import give_up_after
    from prgate.workspace.forge import open_forge, remote_projects

    reference = read_reference(call.pull) if is_known(call.pull) else None
    repository = read_reference(call.repository) if is_known(call.repository) else None
    path = ((reference and reference.path) or (repository.path if repository else call.repository)).lower()
    projects = [one for one in remote_projects(workspace).values() if path in ("", one.path.lower())]
    found: list[tuple[PrCall, str]] = []

    def look_up(number: int) -> None:
        try:
            pull = open_forge(workspace, projects[0], patience=HURRIED).pull(number)
        except PrgateError:
            return
        found.append((call._replace(head=pull.head_branch, base=call.base or pull.base_branch), pull.body))

    if projects and reference and reference.number:
        # An agent lets a call through when its hook is too slow.
        give_up_after(FORGE_SECONDS, partial(look_up, reference.number))
    if not found or not found[0][0].head:
        raise _InDoubt(
            f"the branch of pull request {call.pull} could not be looked up",
            "Use `gh pr` or `glab mr` with the branch's name in place of the number",
        )
    return found[0]
