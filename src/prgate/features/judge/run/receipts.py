"""Looks receipts up and prunes them. The agent hook imports this, so making one is in `receipt_writing`."""

import os
import time

from prgate.core.diff import Diff
from prgate.core.policy import AGENT, Policy
from prgate.features.judge.receipt import LIFETIME, Receipt, Status, receipt_for, status_of
from prgate.features.judge.run import receipt_table as receipts
from prgate.workspace import Workspace
from prgate.workspace.state import recorded, recording


def receipt_status(
    workspace: Workspace, body: str, diff: Diff | None, policy: Policy, path: str | None = None
) -> Status:
    """`receipt.REASONS` words the result. `path` is the text's file, if it has one. Raises StoreError."""
    wanted = receipt_now(body, diff, policy, path)
    return status_of(wanted, _related(workspace, wanted))


def _related(workspace: Workspace, wanted: Receipt) -> list[Receipt]:
    return [one for found in recorded(workspace, lambda state: receipts.related(state, wanted)) for one in found]


def receipt_now(body: str, diff: Diff | None, policy: Policy, path: str | None) -> Receipt:
    return receipt_for(body, diff, policy, os.path.realpath(path) if path else "", time.time())


def prune_receipts(workspace: Workspace) -> int:
    """Drop the expired ones, and count them."""
    with recording(workspace) as connection:
        return receipts.drop_before(connection, time.time() - LIFETIME)


def had_receipt(workspace: Workspace, branch: str | None) -> bool:
    """Whether the branch has ever had a receipt here. With None, whether any has."""
    return any(recorded(workspace, lambda state: receipts.has_branch(state, branch)))


def has_receipt_for_diff(workspace: Workspace, diff: Diff, policy: Policy) -> bool:
    """Whether any description has a valid receipt for this diff."""
    wanted = receipt_now("", diff, policy, None)
    held = _related(workspace, wanted)
    return any(status_of(wanted._replace(text_id=one.text_id), [one]) == "valid" for one in held)


def steps_to_receipt(policy: Policy, path: str, base: str | None = None, head: str | None = None) -> list[str]:
    """What earns a receipt for the file at `path`, a step a line."""
    from shlex import join

    command = join(
        ["prgate", "receipt", "write", path, *(["--base", base] if base else []), *(["--head", head] if head else [])]
    )
    if AGENT not in (policy.audit, policy.judge):
        return [f"run `{command}`"]
    return [f"run `{command} --prompt`", f"give your JSON answer on standard input to `{command} --verdict -`"]
