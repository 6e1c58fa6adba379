"""Where a description comes from: a file, the branch's open pull request, or its commits."""

from prgate.core.errors import PrgateError
from prgate.core.record import Record
from prgate.core.text import Saved, read_saved
from prgate.system.files import BODY_LIMIT, STDIN, display_name, read_bytes
from prgate.workspace import Workspace
from prgate.workspace.change import Change, change_in_git


class Description(Record):
    """A description and where it came from. `path` is set when `--fix` can write it back."""

    saved: Saved
    source: str
    title: str = ""
    path: str | None = None
    base: str | None = None
    """The ref that it is meant to merge into, when its source tells."""


def description_in_file(path: str) -> Description:
    name = display_name(path)
    return Description(read_saved(read_bytes(path, BODY_LIMIT), name), name, path=None if path == STDIN else path)


def description_of_open_pull(workspace: Workspace, head: str | None) -> Description | None:
    """The description of the open PR of `head` or the current branch. Raises when the forge fails."""
    from prgate.workspace.forge import open_pull_of_branch

    repository = workspace.repository
    branch = (repository.current_branch() if head in (None, "HEAD") else head) if repository else None
    if not (repository and branch):
        return None
    try:
        found = open_pull_of_branch(workspace, branch)
    except PrgateError as fault:
        remedy = "; ".join(filter(None, [fault.remedy, "or name a file (`prgate check body.md`)"]))
        raise PrgateError(f"cannot look for the open pull request of {branch}: {fault.cause}", remedy) from None
    if not found:
        return None
    pull, on_remote = found.pull, f"{found.remote}/{found.pull.base_branch}"
    base = on_remote if found.remote and repository.resolve(on_remote) else pull.base_branch
    return Description(Saved(pull.body), found.forge.project.label(pull.number), pull.title, base=base)


def description_from_commits(workspace: Workspace, change: Change) -> Description:
    """What `gh pr create --fill` would make."""
    from prgate.descriptions.fill import fill

    repository = workspace.repository
    if not change.base_commit:
        change = change_in_git(workspace)  # --diff and --no-diff say nothing of the commits
    commits = repository.commits(change.merge_base, change.head_commit) if repository and change.merge_base else []
    title, body = fill([(c.subject, c.body) for c in commits], (repository and repository.current_branch()) or "")
    if not body.strip():
        raise PrgateError(
            "there is no description to check",
            "name a file (`prgate check body.md`), pipe one in (`... | prgate check -`), or pass --pr NUMBER",
        )
    return Description(Saved(body), "the branch's commit messages", title)
