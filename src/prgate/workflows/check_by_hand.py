"""`prgate check` at a terminal: the working tree's policy, `--fix`, and what the gates would say differently."""

import os
from typing import NamedTuple

from prgate.adapters.files import BODY_LIMIT, STDIN, WorkingTree, display_name, read_bytes, write_bytes
from prgate.core.errors import PrgateError
from prgate.core.policy import Profile
from prgate.core.report import Report
from prgate.parse.text import Saved, read_saved
from prgate.rules.engine import fix_submission, would_block
from prgate.workflows.change import Change, change_in_git
from prgate.workflows.check import check_change, submission
from prgate.workflows.workspace import HouseRules, Workspace, policy_layer


class Description(NamedTuple):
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
    """That of the open PR of `head` or the current branch. A forge that fails is an error, not a reason to go on."""
    from prgate.workflows.forge import open_pull_of_branch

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
    from prgate.parse.fill import fill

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


def check_by_hand(
    workspace: Workspace,
    description: Description,
    change: Change,
    profile: Profile | None,
    *,
    template: str | None = None,
    fix: bool = False,
    judge: str | None = None,
) -> Report:
    """`judge` is a model's name, "" for the policy's judge, or None for the rules alone."""
    rules = workspace.working_rules()
    if template is not None:
        rules = rules._replace(templates=(template,))
    profile = profile or rules.policy.profile
    body, notes = description.saved.text, []
    if fix:
        body = _fix(description, change, rules, profile)
        notes.append(f"--fix {'found nothing to edit in' if body == description.saved.text else 'edited'} the file")
    report = check_change(workspace, body, description.title, change, rules, profile)
    if policy_differs_from_base(workspace, change):
        notes.append(
            f"the working tree's policy was used; the hooks and CI use the one on {change.base}, which differs"
        )
    hook_profile = rules.policy.hook.profile
    if report.verdict == "pass" and hook_profile != profile:
        submitted = submission(body, description.title, change, rules)
        if ids := ", ".join(would_block(submitted, rules.policy, report, hook_profile)):
            notes.append(f"the agent hook would block this ({ids}); see why with --profile {hook_profile}")
    if judge is not None:
        from prgate.workflows.judge import with_judge

        report = with_judge(workspace, report, body, change, rules.policy, judge)
    return report._replace(source=description.source).noting(*notes)


def _fix(description: Description, change: Change, rules: HouseRules, profile: Profile) -> str:
    if not description.path or not os.path.isfile(description.path):
        raise PrgateError(f"--fix edits a file, and the description is from {description.source}", "save it to a file")
    saved = description.saved
    fixed = fix_submission(submission(saved.text, description.title, change, rules), rules.policy, profile)
    if fixed != saved.text:
        write_bytes(description.path, saved.encode(fixed))
    return fixed


def policy_differs_from_base(workspace: Workspace, change: Change) -> bool:
    if not workspace.repository or not change.base_commit:
        return False
    trees = (WorkingTree(workspace.root), workspace.repository.tree(change.base_commit))
    try:
        working, base = (policy_layer(tree, tree.entries([""])) for tree in trees)
    except PrgateError:
        return True  # the working tree's was read already, so it is the base's that is broken
    return (working and working.data) != (base and base.data)
