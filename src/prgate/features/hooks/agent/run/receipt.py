"""Whether a call has the receipt that it needs, and if not, how to earn one."""

from prgate.core.errors import PrgateError
from prgate.core.policy import Policy
from prgate.features.hooks.agent import denials
from prgate.features.hooks.agent.run.change import FORGE_SECONDS, CalledChange
from prgate.features.hooks.pr_calls.call import PrCall
from prgate.features.judge.receipt import REASONS
from prgate.features.judge.run.receipts import had_receipt, has_receipt_for_diff, receipt_status, steps_to_receipt
from prgate.workspace import Workspace
from prgate.workspace.change import change_in_git

# In the working tree, since that is the one place where every agent may write.
_NEW_FILE = "pr-body.md"


def receipt_wanted(
    workspace: Workspace, call: PrCall, called: CalledChange, policy: Policy, *, will_change: bool
) -> str:
    """The steps to a receipt, or "" if none is wanted. `will_change` says that the text has faults to mend first."""
    if call.body is None:
        return _for_stale_description(workspace, call, called, policy)
    status = receipt_status(workspace, call.body, called.change.diff, policy, call.body_file or None)
    if status == "valid":
        return ""
    file = call.file_in(workspace.folder) or _NEW_FILE
    steps = [
        f"go to {workspace.folder}"
        + ("" if call.body_file else f" and save the description as {file}, to delete afterwards"),
        *steps_to_receipt(policy, file, called.change.base, called.head),
    ]
    return denials.no_receipt(call, "the mended text has none" if will_change else REASONS[status], steps, file)


def may_lack_receipt(workspace: Workspace, call: PrCall, called: CalledChange, policy: Policy) -> bool:
    """For a call whose diff is not known."""
    if call.body is None:
        return had_receipt(workspace, called.branch or None)
    # When the forge cannot say which branch a PR's number means, a receipt shows which the author meant.
    diff = change_in_git(workspace).diff if call.pull and not call.moved_by else None
    return diff is None or receipt_status(workspace, call.body, diff, policy) != "valid"


def _for_stale_description(workspace: Workspace, call: PrCall, called: CalledChange, policy: Policy) -> str:
    """Readying or merging a branch that once had a receipt here needs one for the diff as it is now."""
    diff = called.change.diff
    if diff is None or not had_receipt(workspace, called.head):
        return ""
    live = called.live_body if called.live_body is not None else _live_body(workspace, called.head)
    if live is None:
        why = (
            "" if has_receipt_for_diff(workspace, diff, policy) else "no description has one for the diff as it is now"
        )
    else:
        status = receipt_status(workspace, live, diff, policy)
        why = "" if status == "valid" else REASONS[status]
    steps = [
        f"go to {workspace.folder}, save the pull request's description as {_NEW_FILE}, uncommitted, and make it true",
        *steps_to_receipt(policy, _NEW_FILE, called.change.base, called.head),
        f"if you changed the text, make it the description, as with `gh pr edit --body-file {_NEW_FILE}`",
    ]
    return why and denials.no_receipt(call, why, steps, _NEW_FILE)


def _live_body(workspace: Workspace, branch: str) -> str | None:
    """The description of the branch's open PR, if the forge gives it in time."""
    from prgate.forges.interface import HURRIED
    from prgate.system.deadline import give_up_after
    from prgate.workspace.forge import open_pull_of_branch

    found: list[str] = []

    def look_up() -> None:
        try:
            if open_pull := open_pull_of_branch(workspace, branch, HURRIED):
                found.append(open_pull.pull.body)
        except PrgateError:
            return

    give_up_after(FORGE_SECONDS, look_up)
    return found[0] if found else None
