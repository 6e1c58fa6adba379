"""Checks a description against a change. Every door calls `check_change`."""

from collections.abc import Callable

from prgate.core.policy import Profile
from prgate.core.record import Record
from prgate.core.report import Report
from prgate.features.check.engine import Submission, check_submission
from prgate.git.history import BranchHistory
from prgate.workspace import HouseRules, Workspace
from prgate.workspace.change import Change


class Proposal(Record):
    """A title and a description, with the change that they describe and the rules that hold for it."""

    body: str
    title: str
    change: Change
    rules: HouseRules


SecondReader = Callable[[Report, Proposal], Report]
"""What reads a proposal after the rules have, such as the judge, and adds to their report."""


def submission(body: str, title: str, change: Change, rules: HouseRules) -> Submission:
    return Submission(body, title, change.diff, rules.templates, change.why_no_diff)


def check_change(
    workspace: Workspace,
    body: str,
    title: str,
    change: Change,
    rules: HouseRules,
    profile: Profile,
    *,
    blocks_only: bool = False,
) -> Report:
    history = None
    if change.merge_base and change.head_commit and workspace.repository:
        history = BranchHistory(workspace.repository, change.merge_base, change.head_commit)
    report = check_submission(
        submission(body, title, change, rules)._replace(history=history, blocks_only=blocks_only), rules.policy, profile
    )
    if change.diff is not None:
        from prgate.features.guidelines.run.change import check_guidelines_change

        report = report.merged(check_guidelines_change(workspace, change, rules.policy, profile))
    return report._replace(base=change.base)
