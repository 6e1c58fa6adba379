"""Checks one PR call: its description against the rules, then its receipt and its review."""

import os

from prgate.core.errors import PrgateError
from prgate.core.policy import Policy
from prgate.features.hooks.agent import denials
from prgate.features.hooks.agent.run.change import CalledChange, change_of, workspace_of
from prgate.features.hooks.pr_calls.call import PrCall
from prgate.features.hooks.shell.unknown import is_known, unknown
from prgate.workspace import HouseRules, Workspace
from prgate.workspace.change import change_in_git


def why_denied(call: PrCall, session_folder: str, config_path: str | None, *, folder_is_sure: bool) -> str | None:
    if call.action == "bypass":
        return denials.BYPASS
    if call.body is not None and not is_known(call.body):
        return denials.unknown_description(call, call.body)
    try:
        workspace = workspace_of(call, session_folder, config_path)
        if not call.writes_description and not _has_review(workspace):
            return None
        called = change_of(workspace, call, folder_is_sure=folder_is_sure)
        rules = workspace.enforced_rules(called.change.base_commit)
        return _fault(workspace, call, called, rules)
    except PrgateError as fault:
        return denials.failure(call, str(fault))
    except Exception as fault:  # most agents let a call through when its hook crashes
        return denials.failure(call, f"unexpected {type(fault).__name__}: {fault}")


def _has_review(workspace: Workspace) -> bool:
    """Whether the policy has review. A broken one counts as no, so it denies only calls that write a description."""
    try:
        default = workspace.repository and workspace.repository.default_branch()
        return workspace.enforced_rules(default[1] if default else None).policy.review is not None
    except PrgateError:
        return False


def _fault(workspace: Workspace, call: PrCall, called: CalledChange, rules: HouseRules) -> str | None:
    """Why the call is denied, or None.

    The rules come first. Review and a receipt are then named together, since a fix for one voids the other.
    """
    if call.fill and call.body is None:
        title, body = _filled(workspace, call, called)
        call = call._replace(title=title, body=body)
    if call.body is not None and (reason := _description_fault(workspace, call, call.body, called, rules)):
        return reason
    policy, change = rules.policy, called.change
    needs_review = call.ready and policy.review is not None
    to_judge = call.body if policy.judge else None
    if change.diff is None:
        lacks_receipt = to_judge is not None and not _has_receipt_at_hand(workspace, call, to_judge, policy)
        return denials.unknown_diff(call, change.why_no_diff, called.remedy) if needs_review or lacks_receipt else None
    review = ""
    if needs_review:
        from prgate.features.review.run.marker import why_pending

        review = why_pending(workspace, change, policy, called.head)
    receipt = "" if to_judge is None else _receipt_wanted(workspace, call, to_judge, called, policy)
    return denials.waiting(call, review, receipt) if review or receipt else None


def _description_fault(
    workspace: Workspace, call: PrCall, body: str, called: CalledChange, rules: HouseRules
) -> str | None:
    from prgate.features.check.run import check_change

    if not is_known(body):
        return denials.unknown_description(call, body)
    policy, title = rules.policy, call.title if is_known(call.title) else ""
    report = check_change(workspace, body, title, called.change, rules, policy.hook.profile)
    if report.blocks:
        from shlex import join

        base, head = called.change.base, called.head
        place = ["--base", base, *(["--head", head] if head else [])] if called.change.diff else ["--no-diff"]
        recheck = ["prgate", "check", _file_name(workspace, call) or "FILE", *place, "--profile", policy.hook.profile]
        return denials.blocked(call, report.blocks, join(recheck))
    return None


def _filled(workspace: Workspace, call: PrCall, called: CalledChange) -> tuple[str, str]:
    from prgate.descriptions.fill import fill

    change = called.change
    if not workspace.repository or not change.merge_base:
        return "", unknown(f"commits that --fill will read, and {change.why_no_diff}")
    commits = workspace.repository.commits(change.merge_base, change.head_commit)
    messages = [(commit.subject, commit.body) for commit in commits]
    title, body = fill(messages, called.head, call.fill or "fill")
    return call.title or title, body


def _has_receipt_at_hand(workspace: Workspace, call: PrCall, body: str, policy: Policy) -> bool:
    """Whether the current branch has a receipt for this description.

    When the forge cannot say which branch a PR's number means, such a receipt shows which the author meant.
    """
    from prgate.features.judge.run.receipts import receipt_status

    diff = change_in_git(workspace).diff if call.pull and not call.moved_by else None
    return diff is not None and receipt_status(workspace, body, diff, policy) == "valid"


def _receipt_wanted(workspace: Workspace, call: PrCall, body: str, called: CalledChange, policy: Policy) -> str:
    from prgate.features.judge.receipt import REASONS
    from prgate.features.judge.run.receipts import receipt_status, scratch_file, steps_to_receipt

    status = receipt_status(workspace, body, called.change.diff, policy, call.body_file or None)
    if status == "valid":
        return ""
    file = _file_name(workspace, call) or scratch_file(workspace, "body.md")
    steps = [
        f"go to {workspace.folder}" + ("" if call.body_file else f" and save the description as {file}"),
        *steps_to_receipt(workspace, policy.judge, file, called.change.base, called.head),
    ]
    return denials.no_receipt(call, REASONS[status], steps, file)


def _file_name(workspace: Workspace, call: PrCall) -> str:
    return os.path.normpath(call.body_file).removeprefix(workspace.folder + os.sep) if call.body_file else ""
