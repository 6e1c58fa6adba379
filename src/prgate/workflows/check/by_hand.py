"""`prgate check` at a terminal: the working tree's policy, `--fix`, and what the gates would say differently."""

import os

from prgate.adapters.files import write_bytes
from prgate.core.errors import PrgateError
from prgate.core.policy import Profile
from prgate.core.report import Report
from prgate.rules.engine import fix_submission, would_block
from prgate.workflows.change import Change, policy_differs_from_base
from prgate.workflows.check import check_change, submission
from prgate.workflows.description import Description
from prgate.workflows.workspace import HouseRules, Workspace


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
        notes.append(f"the working tree's policy was used; CI uses the one on {change.base}, which differs")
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
