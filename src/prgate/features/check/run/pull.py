"""Checks a pull request that exists on a forge. `--pr`, CI and the push hook all come through here."""

from collections.abc import Sequence
from typing import NamedTuple

from prgate.core.errors import PrgateError
from prgate.core.exemption import why_exempt
from prgate.core.forge import ForgeError, NotFoundError, Pull, is_commit_id
from prgate.core.policy import Policy, Profile
from prgate.core.pull_request import Particulars
from prgate.core.report import Report, Skipped
from prgate.features.check.run import ELSEWHERE, Proposal, RunSources, SecondReader, check_change
from prgate.forges.interface import BRISK, Forge
from prgate.git import Repository
from prgate.git.remotes import remote_commit
from prgate.system.files import Tree
from prgate.workspace import POLICY_FILES, HouseRules, Workspace
from prgate.workspace.change import Change, change_between, change_in_git, particulars_in_git
from prgate.workspace.forge import locate, open_forge
from prgate.workspace.forge_change import change_on_forge, with_instruction_files

_FETCH = "check out with `fetch-depth: 0` (GitLab: `GIT_DEPTH: 0`), or give prgate a token that may read the diff"
_NEEDS_CLONE = Skipped("instruction files that name a deleted or renamed file", "no clone holds the PR's commits")


class PullToCheck(NamedTuple):
    """A PR, its name for people, and the ref of the base that judges it.

    Without a `base`, the forge is asked for it. Without a `forge`, the clone has to do.
    """

    pull: Pull
    label: str
    base: str = ""
    forge: Forge | None = None


class Choices(NamedTuple):
    """What the command line puts in place of the PR's own.

    `base` and `head` move the ends of the diff. The policy stays that of the PR's base.
    """

    profile: Profile | None = None
    title: str | None = None
    template: str | None = None
    change: Change | None = None
    base: str | None = None
    head: str | None = None
    never_skip: bool = False
    then: SecondReader | None = None
    drafts: bool = False
    sources: RunSources = ELSEWHERE

    def skips(self, pull: Pull) -> bool:
        """Whether the PR is left unchecked for being a draft."""
        return pull.draft and not (self.drafts or self.never_skip)


def named_pull(workspace: Workspace, reference: str) -> PullToCheck:
    """The PR that `--pr` names."""
    project, number = locate(workspace, reference)
    if number is None:
        raise PrgateError(f"'{reference}' names a repository, not a pull request", f"give {project.path}#NUMBER")
    workspace.leave_refused_checkout()
    forge = open_forge(workspace, project, patience=BRISK)
    return PullToCheck(forge.pull(number), project.label(number), forge=forge)


def check_named_pull(workspace: Workspace, reference: str, choices: Choices) -> Report:
    """`prgate check --pr`, the one door that reads the forge's checks: a CI job's own are still running."""
    target = named_pull(workspace, reference)
    if (forge := target.forge) and not choices.head:
        sources = choices.sources._replace(failed_checks=lambda: forge.ci_state(target.pull).failed)
        choices = choices._replace(sources=sources)
    return check_pull(workspace, target, choices)


def check_pull(workspace: Workspace, target: PullToCheck, choices: Choices, rules: HouseRules | None = None) -> Report:
    frame, proposal = read_pull(workspace, target, choices, rules)
    if not proposal:
        return frame
    report = check_change(workspace, *proposal, choices.profile or proposal.rules.policy.profile, choices.sources)
    if choices.then:
        report = choices.then(report, proposal)
    return report.merged(frame)._replace(source=frame.source)


def read_pull(
    workspace: Workspace, target: PullToCheck, choices: Choices, rules: HouseRules | None = None
) -> tuple[Report, Proposal | None]:
    """A report with no findings yet, and what there is to check: None for a draft or an exempt PR.

    Policy and templates are the base's alone, unless the caller brings `rules`.
    """
    pull = target.pull
    unchecked = Report(source=target.label, base=pull.base_branch)
    if choices.skips(pull):
        return unchecked._replace(exempt=f"{target.label} is a draft"), None
    left_out: list[Skipped] = []
    if not target.base and target.forge:
        target = target._replace(base=_base_on_forge(workspace, target.forge, pull, left_out))
    rules = rules or _rules_on_base(workspace, target, left_out)
    if not choices.never_skip and (why := why_exempt(pull, rules.policy.exempt)):
        return unchecked._replace(exempt=f"{target.label} is not checked: {why}"), None
    if choices.template is not None:
        rules = rules._replace(templates=(choices.template,))
    title = pull.title if choices.title is None else choices.title
    if choices.base or choices.head:
        change = change_in_git(workspace, choices.base or target.base, choices.head or pull.head_commit)
    else:
        change = choices.change or _change(workspace, target, rules.policy, left_out)
    if rules.policy.require:
        change = change._replace(particulars=_particulars(workspace, target, change, rules.policy))
    return unchecked._replace(skipped=tuple(left_out)), Proposal(pull.body, title, change, rules)


def base_in_clone(repository: Repository, pull: Pull, remote: str) -> str | None:
    """The newest commit of the base branch that the clone holds: the forge's word and the last fetch can both lag."""
    if pull.state != "open":
        return _held(repository, _base_before_merge(pull))
    told = repository.resolve(pull.base_commit) if pull.base_commit else None
    fetched = remote_commit(repository, remote, pull.base_branch) if remote else None
    if not (told and fetched) or told == fetched:
        return told or fetched
    head = repository.resolve(pull.head_commit)
    merged_since = head and repository.merge_base(fetched, head) == head
    return told if merged_since or repository.merge_base(told, fetched) == fetched else fetched


def _base_before_merge(pull: Pull) -> str:
    """Once a PR is merged, its base branch holds the PR's own policy and has nothing to differ from."""
    return pull.merge_base or pull.base_commit


def _base_on_forge(workspace: Workspace, forge: Forge, pull: Pull, left_out: list[Skipped]) -> str:
    if pull.state != "open":
        return _base_before_merge(pull) or pull.base_branch
    try:
        return forge.tip(pull.base_branch)
    except ForgeError as failure:
        # GitLab's job token may not ask, and the branch may be gone. An earlier commit of the base is no PR's to edit.
        earlier = _held(workspace.repository, pull.base_commit) or _held(workspace.repository, pull.merge_base)
        if not (earlier or (isinstance(failure, NotFoundError) and pull.base_commit)):
            raise
        earlier = earlier or pull.base_commit
        reason = f"{failure.cause}; policy is from its commit {earlier[:12]}"
        left_out.append(Skipped(f"the newest policy on {pull.base_branch}", reason))
        return earlier


def _rules_on_base(workspace: Workspace, target: PullToCheck, left_out: list[Skipped]) -> HouseRules:
    repository, branch = workspace.repository, target.pull.base_branch
    if repository and _held(repository, target.base):
        return workspace.rules_in(repository.tree(target.base), branch, target.forge)
    if not target.forge:
        raise PrgateError(f"this checkout lacks the base of {target.label} ({branch or 'which is not named'})", _FETCH)
    tree = target.forge.tree(target.base)
    try:
        return workspace.rules_in(tree, branch, target.forge)
    except NotFoundError as failure:
        rules = workspace.rules_in(_Unlisted(tree), branch, target.forge)
        left_out.append(Skipped("the template" if rules.policy_file else "the policy and template", failure.cause))
        return rules


def _change(workspace: Workspace, target: PullToCheck, policy: Policy, left_out: list[Skipped]) -> Change:
    """git's own diff where the clone holds both ends, since it has no size limit and costs no request."""
    repository, pull, forge = workspace.repository, target.pull, target.forge
    head = repository.resolve(pull.head_commit) if repository and pull.head_commit else None
    if repository and head:
        for base in filter(None, (_held(repository, ref) for ref in (target.base, pull.merge_base))):
            start = repository.merge_base(base, head)
            # A base that holds the head has merged it, and only the forge still knows what it changed.
            if start and (start != head or not forge):
                return change_between(repository, pull.base_branch, base, head)
    if not forge:
        raise PrgateError(f"this checkout lacks the commits of {target.label}", _FETCH)
    change = with_instruction_files(change_on_forge(forge, pull), forge.tree(pull.head_commit), policy)
    if change.diff and any(file.status in ("deleted", "renamed") for file in change.diff.files):
        left_out.append(_NEEDS_CLONE)
    return change


def _particulars(workspace: Workspace, target: PullToCheck, change: Change, policy: Policy) -> Particulars:
    from prgate.requirements.holding import needs_commits

    pull, commits = target.pull, None
    if needs_commits(policy):
        commits = particulars_in_git(workspace, change).commits
        if commits is None and target.forge:
            commits = tuple(target.forge.commit_messages(pull))
    return Particulars(commits, pull.labels, pull.base_branch, pull.number, pull.merge_base, pull.url)


def _held(repository: Repository | None, ref: str) -> str | None:
    """A commit of the forge's that the clone has too. The clone's branch of the same name is another thing."""
    return repository.resolve(ref) if repository and is_commit_id(ref) else None


class _Unlisted(NamedTuple):
    """A tree whose root the forge does not list. The policy has only two names, so it can be asked for by them."""

    tree: Tree

    def entries(self, folders: Sequence[str]) -> list[str]:
        return [name for name in POLICY_FILES if "" in folders and self.read(name) is not None]

    def read(self, path: str) -> bytes | None:
        return self.tree.read(path)
