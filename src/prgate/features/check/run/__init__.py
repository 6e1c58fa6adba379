"""Checks a description against a change. Every door calls `check_change`."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from prgate.core.policy import POLICY_FILE, Profile
from prgate.core.pull_request import Particulars
from prgate.core.record import Record
from prgate.core.report import Report
from prgate.features.check.engine import Submission, check_required, check_submission, claims_run
from prgate.git.history import BranchHistory
from prgate.workspace import HouseRules, Workspace
from prgate.workspace.change import Change, particulars_in_git

if TYPE_CHECKING:
    from prgate.core.proof import Proof


class Proposal(Record):
    """A title and a description, with the change that they describe and the rules that hold for it."""

    body: str
    title: str
    change: Change
    rules: HouseRules


class RunSources(Record):
    """Where runs of the tests are looked for, beside the record of `prove`.

    `junit` is a job's own run, and `failed_checks` asks the forge. `by_author` says that whoever reads the result wrote
    the description, and can be asked for a run.
    """

    by_author: bool = True
    junit: "Proof | None" = None
    failed_checks: Callable[[], Sequence[str]] | None = None


AT_THE_AUTHORS = RunSources()
ELSEWHERE = RunSources(by_author=False)

SecondReader = Callable[[Report, Proposal], Report]
"""What reads a proposal after the rules have, such as the judge, and adds to their report."""


def submission(body: str, title: str, change: Change, rules: HouseRules) -> Submission:
    return Submission(
        body, title, change.diff, rules.templates, change.why_no_diff, particulars=change.particulars or Particulars()
    )


def check_change(
    workspace: Workspace,
    body: str,
    title: str,
    change: Change,
    rules: HouseRules,
    profile: Profile,
    sources: RunSources = AT_THE_AUTHORS,
    *,
    blocks_only: bool = False,
) -> Report:
    if rules.policy.require and not change.particulars:
        change = change._replace(particulars=particulars_in_git(workspace, change))
    history = None
    if change.merge_base and change.head_commit and workspace.repository:
        history = BranchHistory(workspace.repository, change.merge_base, change.head_commit)
    submitted = submission(body, title, change, rules)._replace(history=history, blocks_only=blocks_only)
    may_have_runs = change.diff is not None or change.head_commit or sources.junit or sources.failed_checks
    if may_have_runs and claims_run(submitted, rules.policy):
        from prgate.features.check.run.known_runs import known_runs

        submitted = submitted._replace(runs=known_runs(workspace, change, sources))
    report = check_submission(submitted, rules.policy, profile)
    if change.diff is not None:
        from prgate.features.guidelines.run.change import check_guidelines_change

        report = report.merged(check_guidelines_change(workspace, change, rules.policy, profile))
        policy = rules.policy
        if policy.require or policy.compiled_from or any(f.path.endswith(f"/{POLICY_FILE}") for f in change.diff.files):
            from prgate.features.check.policy_notes import notes_on_policy

            report = report.noting(*notes_on_policy(change.diff, policy))
    return report._replace(base=change.base)


def check_title(title: str, change: Change, rules: HouseRules) -> Report:
    """For an edit of the title alone."""
    return check_required(submission("", title, change, rules), rules.policy, only="title")
