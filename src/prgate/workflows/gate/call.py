"""Holds one call of an agent to the rules, to its receipt and to review."""

import os

from prgate.core.errors import PrgateError
from prgate.core.policy import Policy
from prgate.decisions import hook
from prgate.parse.pr_calls.call import PrCall
from prgate.parse.shell.unknown import is_known, unknown
from prgate.workflows.change import change_in_git
from prgate.workflows.gate.subject import Subject, subject_of, workspace_of
from prgate.workflows.workspace import HouseRules, Workspace

_SUGGESTED_FILE = "pr-body.md"


def why_denied(call: PrCall, session_folder: str, config_path: str | None, *, folder_is_sure: bool) -> str | None:
    if call.action == "bypass":
        return hook.BYPASS
    if call.body is not None and not is_known(call.body):
        return hook.unknown_description(call, call.body)
    try:
        workspace = workspace_of(call, session_folder, config_path)
        if not call.writes_description and not _has_review(workspace):
            return None
        subject = subject_of(workspace, call, folder_is_sure=folder_is_sure)
        rules = workspace.gate_rules(subject.change.base_commit)
        if call.writes_description and (reason := _description_fault(workspace, call, subject, rules)):
            return reason
        return _review_fault(workspace, call, subject, rules.policy) if call.ready and rules.policy.review else None
    except PrgateError as fault:
        return hook.failure(call, str(fault))
    except Exception as fault:  # most agents let a call through when its hook crashes
        return hook.failure(call, f"unexpected {type(fault).__name__}: {fault}")


def _has_review(workspace: Workspace) -> bool:
    """A broken policy denies only the calls that write a description."""
    try:
        default = workspace.repository and workspace.repository.default_branch()
        return workspace.gate_rules(default[1] if default else None).policy.review is not None
    except PrgateError:
        return False


def _description_fault(workspace: Workspace, call: PrCall, subject: Subject, rules: HouseRules) -> str | None:
    from prgate.workflows.check import check_change

    title, body = (call.title, call.body) if call.body is not None else _filled(workspace, call, subject)
    if not is_known(body):
        return hook.unknown_description(call, body)
    policy = rules.policy
    report = check_change(workspace, body, title if is_known(title) else "", subject.change, rules, policy.hook.profile)
    if report.blocks:
        from shlex import join

        base, head = subject.change.base, subject.head
        place = ["--base", base, *(["--head", head] if head else [])] if subject.change.diff else ["--no-diff"]
        recheck = ["prgate", "check", _file_name(workspace, call) or "FILE", *place, "--profile", policy.hook.profile]
        return hook.blocked(call, report.blocks, join(recheck))
    return _receipt_fault(workspace, call, body, subject, policy) if policy.judge else None


def _filled(workspace: Workspace, call: PrCall, subject: Subject) -> tuple[str, str]:
    from prgate.parse.fill import fill

    change = subject.change
    if not workspace.repository or not change.merge_base:
        return "", unknown(f"commits that --fill will read, and {change.why_no_diff}")
    commits = workspace.repository.commits(change.merge_base, change.head_commit)
    messages = [(commit.subject, commit.body) for commit in commits]
    title, body = fill(messages, subject.head, call.fill or "fill")
    return call.title or title, body


def _receipt_fault(workspace: Workspace, call: PrCall, body: str, subject: Subject, policy: Policy) -> str | None:
    from prgate.decisions.receipt import REASONS
    from prgate.workflows.receipts import receipt_status, steps_to_receipt

    diff = subject.change.diff
    if diff is None and call.pull and not call.moved_by:
        # With the forge out of reach, a receipt for the branch at hand is the author's word on which change is meant.
        at_hand = change_in_git(workspace).diff
        if at_hand and receipt_status(workspace, body, at_hand, policy) == "valid":
            return None
    if diff is None:
        return hook.unknown_diff(call, subject.change.why_no_diff, subject.remedy)
    status = receipt_status(workspace, body, diff, policy, call.body_file or None)
    if status == "valid":
        return None
    file = _file_name(workspace, call)
    steps = [
        f"go to {workspace.folder}" + ("" if file else f" and save the description as {_SUGGESTED_FILE}"),
        *steps_to_receipt(policy.judge, file or _SUGGESTED_FILE, subject.change.base, subject.head),
    ]
    return hook.no_receipt(call, REASONS[status], steps, file or _SUGGESTED_FILE)


def _review_fault(workspace: Workspace, call: PrCall, subject: Subject, policy: Policy) -> str | None:
    from prgate.workflows.review.state import why_pending

    if subject.change.diff is None:
        return hook.unknown_diff(call, subject.change.why_no_diff, subject.remedy)
    why = why_pending(workspace, subject.change, policy, subject.head)
    return hook.review_pending(call, why) if why else None


def _file_name(workspace: Workspace, call: PrCall) -> str:
    return os.path.normpath(call.body_file).removeprefix(workspace.folder + os.sep) if call.body_file else ""
