"""Finds the change that a description is checked against: in git, or in a file."""

from prgate.core.diff import Diff, FileChange
from prgate.core.errors import PrgateError
from prgate.core.pull_request import Particulars
from prgate.core.record import Record
from prgate.core.text import decode_mixed
from prgate.git import BASE_REMOTES, Repository
from prgate.git.branches import checked_out
from prgate.system.files import DIFF_LIMIT, Tree, WorkingTree, display_name, read_bytes
from prgate.workspace import Workspace, policy_layer

# Each costs two reads, which on a forge are requests. The rest are read from their hunks.
_MOST_WHOLE_MANIFESTS = 10


class Unrelated(PrgateError):
    """The head shares no history with the base, in a clone that has all of both."""


class Change(Record):
    """A diff, and the commits that it lies between.

    `diff` is None when it is not known, and `why_no_diff` then says why. Commits are full ids, or "" outside git.

    `base` names the base for people, `base_commit` is its tip, and the diff runs from `merge_base` to `head_commit`.
    `particulars` are set by a door that knows better than `particulars_in_git`.
    """

    diff: Diff | None = None
    why_no_diff: str = "no diff"
    base: str = ""
    base_commit: str = ""
    merge_base: str = ""
    head_commit: str = ""
    particulars: Particulars | None = None


def particulars_in_git(workspace: Workspace, change: Change) -> Particulars:
    """The commits and the base branch, as far as the clone tells them."""
    repository = workspace.repository
    if not repository or not change.merge_base:
        return Particulars()
    commits = repository.commits(change.merge_base, change.head_commit)
    # A shallow clone shows its oldest commits without parents, and lacks those before them.
    is_cut = not all(commit.parents for commit in commits) and repository.is_shallow()
    messages = tuple(f"{commit.subject}\n\n{commit.body}".strip() for commit in commits if len(commit.parents) < 2)
    ref = repository.text(
        "rev-parse", "-q", "--verify", "--symbolic-full-name", "--end-of-options", change.base, missing=[1]
    )
    _, kind, name = [*ref.split("/", 2), "", ""][:3]
    base = {"heads": name, "remotes": name.partition("/")[2]}.get(kind, "")
    return Particulars(None if is_cut else messages, None, base, merge_base=change.merge_base)


def change_in_file(path: str) -> Change:
    from prgate.core.patch import read_diff

    name = display_name(path)
    return Change(read_diff(decode_mixed(read_bytes(path, DIFF_LIMIT)), name), base=name)


def change_in_git(workspace: Workspace, base: str | None = None, head: str | None = None) -> Change:
    """The change from the merge base to the head. The base defaults to the default branch, and the head to HEAD."""
    repository = workspace.need_repository("--base or --head") if base or head else workspace.repository
    if not repository:
        return Change(why_no_diff="not in a git repository")
    repository.warm_up()
    found = find_base(repository, base, head or "HEAD")
    if not found:
        return Change(why_no_diff="no default branch was found; name the base with --base")
    name, base_commit = found
    branch, head_commit = ("", repository.resolve(head)) if head else checked_out(repository) or ("", None)
    if not head_commit:
        if head:
            raise PrgateError(f"the head '{head}' is not a commit in this repository", "check the name, or fetch it")
        return Change(why_no_diff="the branch has no commits", base=name, base_commit=base_commit)
    # On the base branch there is no change, unless the user named the base and has commits that it lacks.
    on_base = Change(None, f"this is the base branch, {name}", name, base_commit, head_commit=head_commit)
    if branch and name in (branch, f"origin/{branch}") and not (base and head_commit != base_commit):
        return on_base
    change = change_between(repository, name, base_commit, head_commit)
    # A detached checkout of the base, or a fork's copy of it, is the base and not an empty change.
    could_be_base = not (base or head) and branch in ("", name.partition("/")[2])
    return on_base if could_be_base and change.merge_base == head_commit else change


def change_to_check(workspace: Workspace, base: str | None, head: str | None) -> Change:
    """As `change_in_git`, but a clone that left out the default branch is an error."""
    change = change_in_git(workspace, base, head)
    if not change.base_commit and workspace.repository:
        require_all_branches(workspace.repository)
    return change


def require_all_branches(repository: Repository) -> None:
    """For when no base was found. A clone that left it out would be judged with no diff, and by its own policy."""
    if repository.has_all_branches():
        return
    kind, deepen = ("shallow", " --unshallow") if repository.is_shallow() else ("single-branch", "")
    raise PrgateError(
        f"this {kind} clone lacks the default branch",
        f"run `git remote set-branches origin '*' && git fetch{deepen}`",
    )


def change_between(repository: Repository, base: str, base_commit: str, head_commit: str) -> Change:
    merge_base = repository.merge_base(base_commit, head_commit)
    if not merge_base:
        if repository.is_shallow():
            raise PrgateError(
                f"this shallow clone lacks the merge base with {base}",
                "run `git fetch --unshallow`, or check out with `fetch-depth: 0` (GitLab: `GIT_DEPTH: 0`)",
            )
        raise Unrelated(f"the branch has no merge base with {base}", "name the branch it was cut from with --base")
    diff = repository.diff(merge_base, head_commit)
    diff = with_manifests(diff, repository.tree(merge_base), repository.tree(head_commit))
    return Change(diff, "", base, base_commit, merge_base, head_commit)


def find_base(repository: Repository, base: str | None = None, head: str = "HEAD") -> tuple[str, str] | None:
    """The base's name and tip. A branch that is missing or stale here is taken from the remote."""
    if not base:
        return repository.default_branch(head)
    for name in (base, *(f"{remote}/{base}" for remote in BASE_REMOTES)):
        if commit := repository.resolve(name):
            is_branch = name != base or ("\n" not in base and repository.objects.read(f"refs/heads/{base}"))
            return repository.freshest((name, commit), base, head) if is_branch else (name, commit)
    raise PrgateError(
        f"the base '{base}' is not a commit in this repository", f"check the name, or run `git fetch origin {base}`"
    )


def with_manifests(diff: Diff, before: Tree, after: Tree) -> Diff:
    """The diff with both whole versions of each changed manifest, so that a real parser can compare them."""
    from prgate.changes.kinds import manifest_format

    edited = [file for file in diff.files if file.status in ("modified", "renamed") and manifest_format(file.path)]
    whole = {file.path: _with_versions(file, before, after) for file in edited[:_MOST_WHOLE_MANIFESTS]}
    return Diff([whole.get(file.path, file) for file in diff.files], complete=diff.complete) if whole else diff


def _with_versions(file: FileChange, before: Tree, after: Tree) -> FileChange:
    try:
        old, new = before.read(file.old_path or file.path), after.read(file.path)
    except PrgateError:
        return file  # too large or out of reach: its hunks are still read
    if old is None or new is None:
        return file
    return file._replace(before=decode_mixed(old), after=decode_mixed(new))


def policy_differs_from_base(workspace: Workspace, change: Change) -> bool:
    if not workspace.repository or not change.base_commit:
        return False
    trees = (WorkingTree(workspace.root), workspace.repository.tree(change.base_commit))
    try:
        working, base = (policy_layer(tree, tree.entries([""])) for tree in trees)
        if working and base and working.data == base.data and "extends" in base.data:
            return workspace.policy_in(trees[0], working) != workspace.policy_in(trees[1], base)
    except PrgateError:
        return True  # the working tree's was read already, so it is the base's that is broken
    return (working and working.data) != (base and base.data)
