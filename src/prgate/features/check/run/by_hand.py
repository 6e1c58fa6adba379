"""`prgate check` at a terminal: the working tree's policy, `--fix`, and what the hook or CI would say differently."""

import os

from prgate.core.errors import PrgateError
from prgate.core.policy import Profile
from prgate.core.report import Report
from prgate.features.check.engine import fix_submission, would_block
from prgate.features.check.run import AT_THE_AUTHORS, Proposal, RunSources, SecondReader, check_change, submission
from prgate.system.files import write_bytes
from prgate.workspace import HouseRules, Workspace
from prgate.workspace.change import Change, policy_differs_from_base
from prgate.workspace.description import Description


def check_by_hand(
    workspace: Workspace,
    description: Description,
    change: Change,
    profile: Profile | None,
    *,
    template: str | None = None,
    fix: bool = False,
    then: SecondReader | None = None,
    sources: RunSources = AT_THE_AUTHORS,
) -> Report:
    rules = workspace.working_rules()
    if template is not None:
        rules = rules._replace(templates=(template,))
    profile = profile or rules.policy.profile
    body, notes = description.saved.text, []
    if fix:
        body = _fix(description, change, rules, profile)
        notes.append(f"--fix {'found nothing to edit in' if body == description.saved.text else 'edited'} the file")
    report = check_change(workspace, body, description.title, change, rules, profile, sources)
    if policy_differs_from_base(workspace, change):
        notes.append(f"the working tree's policy was used; CI uses the one on {change.base}, which differs")
    hook_profile = rules.policy.hook.profile
    if report.verdict == "pass" and hook_profile != profile:
        submitted = submission(body, description.title, change, rules)
        if ids := ", ".join(would_block(submitted, rules.policy, report, hook_profile)):
            notes.append(f"the agent hook would block this ({ids}); see why with --profile {hook_profile}")
    if then:
        report = then(report, Proposal(body, description.title, change, rules))
    return report._replace(source=description.source).noting(*notes)


def _fix(description: Description, change: Change, rules: HouseRules, profile: Profile) -> str:
    if not description.path or not os.path.isfile(description.path):
        raise PrgateError(f"--fix edits a file, and the description is from {description.source}", "save it to a file")
    saved = description.saved
    fixed = fix_submission(submission(saved.text, description.title, change, rules), rules.policy, profile)
    if fixed != saved.text:
        write_bytes(description.path, saved.encode(fixed))
    return fixed
