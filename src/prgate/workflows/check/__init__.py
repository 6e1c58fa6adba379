"""Checks a description against a change. Every door calls `check_change`."""

from prgate.core.policy import Profile
from prgate.core.report import Report
from prgate.rules.engine import Submission, check_submission
from prgate.workflows.change import Change
from prgate.workflows.workspace import HouseRules, Workspace


def submission(body: str, title: str, change: Change, rules: HouseRules) -> Submission:
    return Submission(body, title, change.diff, rules.templates, change.why_no_diff)


def check_change(
    workspace: Workspace, body: str, title: str, change: Change, rules: HouseRules, profile: Profile
) -> Report:
    report = check_submission(submission(body, title, change, rules), rules.policy, profile)
    if change.diff is not None:
        from prgate.workflows.guidelines.change import check_guidelines_change

        report = report.merged(check_guidelines_change(workspace, change, rules.policy, profile))
    return report._replace(base=change.base)
