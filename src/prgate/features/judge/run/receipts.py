"""Looks receipts up and prunes them. The agent hook imports this, so making one lives in `judge`."""

import os
import time
from hashlib import sha256

from prgate.core.diff import Diff
from prgate.core.policy import Policy
from prgate.features.judge.receipt import LIFETIME, Receipt, Status, receipt_for, status_of
from prgate.features.judge.run import receipt_table as receipts
from prgate.workspace import Workspace
from prgate.workspace.state import open_state


def receipt_status(
    workspace: Workspace, body: str, diff: Diff | None, policy: Policy, path: str | None = None
) -> Status:
    """`decisions.receipt.REASONS` words the result. `path` is the text's file, if it has one. Raises StoreError."""
    wanted = receipt_now(body, diff, policy, path)
    with open_state(workspace).reading() as connection:
        return status_of(wanted, receipts.related(connection, wanted))


def receipt_now(body: str, diff: Diff | None, policy: Policy, path: str | None) -> Receipt:
    return receipt_for(body, diff, policy, os.path.realpath(path) if path else "", time.time())


def prune_receipts(workspace: Workspace) -> int:
    """Drop the expired ones, and count them."""
    with open_state(workspace).writing() as connection:
        return receipts.drop_before(connection, time.time() - LIFETIME)


def steps_to_receipt(
    workspace: Workspace, judge: str, path: str, base: str | None = None, head: str | None = None
) -> list[str]:
    """What earns a receipt for the file at `path`, a step a line, under the policy's `judge`."""
    from shlex import join, quote

    where = join([path, *(["--base", base] if base else []), *(["--head", head] if head else [])])
    if judge != "agent":
        return [f"run `prgate receipt write {where}`"]
    verdict = quote(scratch_file(workspace, "verdict.json"))
    return [
        f"run `prgate judge {where} --prompt`",
        f"answer that prompt, and save the JSON as {verdict}",
        f"run `prgate receipt write {where} --verdict {verdict}`",
    ]


def scratch_file(workspace: Workspace, name: str) -> str:
    """A path for an agent to write, one for each checkout.

    In the working tree `git add -A` would commit it, and agents' sandboxes keep them out of `.git`. `tempfile` is too
    slow to import in the hook.
    """
    folder = os.environ.get("TMPDIR") or os.environ.get("TEMP") or "/tmp"
    return os.path.join(folder, f"prgate-{sha256(os.fsencode(workspace.root)).hexdigest()[:6]}-{name}")
