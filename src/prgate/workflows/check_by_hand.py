"""`prgate check` at a terminal: the working tree's policy, `--fix`, and what the gates would say differently."""

import os
from typing import NamedTuple

from prgate.adapters.files import BODY_LIMIT, STDIN, WorkingTree, display_name, read_bytes, write_bytes
from prgate.core.errors import PrgateError
from prgate.core.policy import Profile
from prgate.core.report import Report
from prgate.parse.text import Saved, read_saved
from prgate.rules.engine import check_submission, fix_submission
from prgate.workflows.change import Change
from prgate.workflows.check import check_change, submission
from prgate.workflows.workspace import HouseRules, Workspace, policy_layer


class Description(NamedTuple):
    """A description and where it came from. `path` is set when `--fix` can write it back."""

    saved: Saved
    source: str
    title: str = ""
    path: str | None = None


def description_in_file(path: str) -> Description:
    name = display_name(path)
    return Description(read_saved(read_bytes(path, BODY_LIMIT), name), name, path=None if path == STDIN else path)


def description_from_commits(workspace: Workspace, change: Change) -> Description:
    """What `gh pr create --fill` would make."""
    from prgate.parse.fill import fill

    repository = workspace.repository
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
) -> Report:
    rules = workspace.working_rules()
    if template is not None:
        rules = rules._replace(templates=(template,))
    profile = profile or rules.policy.profile
    body, notes = description.saved.text, []
    if fix:
        body = _fix(description, change, rules, profile)
        notes.append(f"--fix {'found nothing to edit in' if body == description.saved.text else 'edited'} the file")
    report = check_change(workspace, body, description.title, change, rules, profile)
    if _differs_from_base(workspace, change):
        notes.append(
            f"the working tree's policy was used; the hooks and CI use the one on {change.base}, which differs"
        )
    hook_profile = rules.policy.hook.profile
    if report.verdict == "pass" and hook_profile != profile:
        stricter = check_submission(submission(body, description.title, change, rules), rules.policy, hook_profile)
        if ids := ", ".join(dict.fromkeys(finding.rule for finding in stricter.blocks)):
            notes.append(f"the agent hook would block this ({ids}); see why with --profile {hook_profile}")
    return report._replace(source=description.source).noting(*notes)


def _fix(description: Description, change: Change, rules: HouseRules, profile: Profile) -> str:
    if not description.path or not os.path.isfile(description.path):
        raise PrgateError(f"--fix edits a file, and the description is from {description.source}", "save it to a file")
    saved = description.saved
    fixed = fix_submission(submission(saved.text, description.title, change, rules), rules.policy, profile)
    if fixed != saved.text:
        write_bytes(description.path, saved.encode(fixed))
    return fixed


def _differs_from_base(workspace: Workspace, change: Change) -> bool:
    if not workspace.repository or not change.base_commit:
        return False
    trees = (WorkingTree(workspace.root), workspace.repository.tree(change.base_commit))
    try:
        working, base = (policy_layer(tree, tree.entries([""])) for tree in trees)
    except PrgateError:
        return True  # the working tree's was read already, so it is the base's that is broken
    return (working and working.data) != (base and base.data)
