"""Checks a pull request that exists on a forge. `--pr`, CI and the push hook all come through here."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from prgate.adapters.files import Tree
from prgate.adapters.forges.interface import Forge
from prgate.adapters.git import Repository
from prgate.adapters.git_remotes import remote_commit
from prgate.core.diff import Diff
from prgate.core.errors import PrgateError
from prgate.core.forge import Pull
from prgate.core.policy import Policy, Profile
from prgate.core.report import Report, Skipped
from prgate.decisions.exemption import why_exempt
from prgate.parse.text import decode_mixed
from prgate.workflows.change import Change, change_between, with_manifests
from prgate.workflows.check import check_change
from prgate.workflows.forge import locate, open_forge
from prgate.workflows.guidelines_change import edited_files
from prgate.workflows.workspace import HouseRules, Workspace

_MOST_WHOLE_FILES = 20  # each costs a request; the rest are read from their hunks
_FETCH = "check out with `fetch-depth: 0` (GitLab: `GIT_DEPTH: 0`), or give prgate a token that may read the diff"
_NEEDS_CLONE = Report(
    skipped=(Skipped("instruction files that name a deleted or renamed file", "no clone holds the PR's commits"),)
)


class Target(NamedTuple):
    """A PR, its name for people, and the base commit that judges it. Without a `forge`, the clone has to do."""

    pull: Pull
    label: str
    base_commit: str
    forge: Forge | None = None


class Choices(NamedTuple):
    """What the command line puts in place of the PR's own. `judge` is a model, "" for the policy's, or None."""

    profile: Profile | None = None
    title: str | None = None
    template: str | None = None
    change: Change | None = None
    never_skip: bool = False
    judge: str | None = None


def check_named_pull(workspace: Workspace, reference: str, choices: Choices) -> Report:
    """`prgate check --pr`."""
    project, number = locate(workspace, reference)
    if number is None:
        raise PrgateError(f"'{reference}' names a repository, not a pull request", f"give {project.path}#NUMBER")
    forge = open_forge(workspace, project)
    pull = forge.pull(number)
    return check_pull(workspace, Target(pull, project.label(number), base_on_forge(forge, pull), forge), choices)


def check_pull(workspace: Workspace, target: Target, choices: Choices, rules: HouseRules | None = None) -> Report:
    """Policy and templates are the base's alone, unless the caller brings `rules`."""
    pull = target.pull
    skipped = Report(source=target.label, base=pull.base_branch)
    if pull.draft and not choices.never_skip:
        return skipped._replace(exempt=f"{target.label} is a draft")
    rules = rules or workspace.rules_in(_base_tree(workspace, target), pull.base_branch)
    if not choices.never_skip and (why := why_exempt(pull, rules.policy.exempt)):
        return skipped._replace(exempt=f"{target.label} is not checked: {why}")
    if choices.template is not None:
        rules = rules._replace(templates=(choices.template,))
    title = pull.title if choices.title is None else choices.title
    change = choices.change or _change(workspace, target, rules.policy)
    report = check_change(workspace, pull.body, title, change, rules, choices.profile or rules.policy.profile)
    if not (choices.change or change.merge_base) and _takes_files_away(change):
        report = report.merged(_NEEDS_CLONE)
    if choices.judge is not None:
        from prgate.workflows.judge import with_judge

        report = with_judge(workspace, report, pull.body, change, rules.policy, choices.judge)
    return report._replace(source=target.label)


def base_on_forge(forge: Forge, pull: Pull) -> str:
    return forge.tip(pull.base_branch) if pull.state == "open" else _base_before_merge(pull)


def base_in_clone(repository: Repository, pull: Pull, remote: str) -> str | None:
    """The newest commit of the base branch that the clone holds: the forge's word and the last fetch can both lag."""
    if pull.state != "open":
        return repository.resolve(_base_before_merge(pull))
    told = repository.resolve(pull.base_commit) if pull.base_commit else None
    fetched = remote_commit(repository, remote, pull.base_branch) if remote else None
    if not (told and fetched) or told == fetched:
        return told or fetched
    head = repository.resolve(pull.head_commit)
    merged_since = head and repository.merge_base(fetched, head) == head
    return told if merged_since or repository.merge_base(told, fetched) == fetched else fetched


def change_on_forge(forge: Forge, pull: Pull) -> Change:
    """The PR's change with no clone. It costs further requests only when a manifest is edited."""
    before = _LazyTree(lambda: forge.tree(forge.merge_base(pull)))
    return Change(with_manifests(forge.diff(pull), before, forge.tree(pull.head_commit)), "", pull.base_branch)


def _base_before_merge(pull: Pull) -> str:
    """Once a PR is merged, its base branch holds the PR's own policy and has nothing to differ from."""
    return pull.merge_base or pull.base_commit


def _base_tree(workspace: Workspace, target: Target) -> Tree:
    repository, commit = workspace.repository, target.base_commit
    if repository and commit and repository.resolve(commit):
        return repository.tree(commit)
    if not target.forge:
        raise PrgateError(f"this checkout lacks {target.pull.base_branch}, the base of {target.label}", _FETCH)
    return target.forge.tree(commit or target.pull.base_branch)


def _change(workspace: Workspace, target: Target, policy: Policy) -> Change:
    """git's own diff where the clone holds both ends, since it has no size limit and costs no request."""
    repository, pull = workspace.repository, target.pull
    head = repository.resolve(pull.head_commit) if repository and pull.head_commit else None
    base = repository.resolve(target.base_commit) if repository and head and target.base_commit else None
    if repository and base and head and (not target.forge or _can_compare(repository, base, head)):
        return change_between(repository, pull.base_branch, base, head)
    if not target.forge:
        raise PrgateError(f"this checkout lacks the commits of {target.label}", _FETCH)
    return _with_instruction_files(change_on_forge(target.forge, pull), target.forge.tree(pull.head_commit), policy)


def _with_instruction_files(change: Change, head: Tree, policy: Policy) -> Change:
    """Hunks alone cannot tell a rule from an example in a code block, so the edited files are read whole."""
    diff = change.diff or Diff()
    edited = [file.path for file in edited_files(diff, policy) if file.status != "added" and file.hunks]
    texts = {path: decode_mixed(data) for path in edited[:_MOST_WHOLE_FILES] if (data := head.read(path)) is not None}
    files = [file._replace(after=texts.get(file.path, file.after)) for file in diff.files]
    return change._replace(diff=Diff(files, complete=diff.complete))


def _takes_files_away(change: Change) -> bool:
    return change.diff is not None and any(file.status in ("deleted", "renamed") for file in change.diff.files)


def _can_compare(repository: Repository, base: str, head: str) -> bool:
    return repository.merge_base(base, head) not in (None, head)


class _LazyTree:
    def __init__(self, find: Callable[[], Tree]) -> None:
        self._find = find

    @cached_property
    def _tree(self) -> Tree:
        return self._find()

    def entries(self, folders: Sequence[str]) -> list[str]:
        return self._tree.entries(folders)

    def read(self, path: str) -> bytes | None:
        return self._tree.read(path)
