"""A description in a file, with its change and the policy that the hooks enforce."""

import os
from typing import NamedTuple

from prgate.core.errors import PrgateError
from prgate.core.report import Report
from prgate.features.check.run import Proposal, check_change
from prgate.system.files import write_bytes
from prgate.workspace import HouseRules, Workspace
from prgate.workspace.change import Change, change_to_check
from prgate.workspace.description import Description, description_in_file


class Draft(NamedTuple):
    """`base` and `head` are as the user gave them."""

    description: Description
    change: Change
    rules: HouseRules
    base: str | None = None
    head: str | None = None

    @property
    def body(self) -> str:
        return self.description.saved.text

    @property
    def proposal(self) -> Proposal:
        return Proposal(self.body, self.description.title, self.change, self.rules)


def read_draft(workspace: Workspace, path: str, base: str | None, head: str | None) -> Draft:
    description = description_in_file(path)
    change = change_to_check(workspace, base, head)
    return Draft(description, change, workspace.enforced_rules(change.base_commit), base, head)


def check_as_the_hook_would(workspace: Workspace, draft: Draft, body: str) -> Report:
    report = check_change(workspace, body, "", draft.change, draft.rules, draft.rules.policy.hook.profile)
    return report._replace(source=draft.description.source)


def need_file(description: Description) -> None:
    """For `--apply`, before a model is asked."""
    if not (description.path and os.path.isfile(description.path)):
        raise PrgateError(f"--apply edits a file, and the description is from {description.source}", "save it to one")


def save(description: Description, text: str) -> None:
    assert description.path
    # A model can take minutes, and the author may have gone on writing.
    if description_in_file(description.path).saved != description.saved:
        raise PrgateError(f"{description.source} changed while it was judged, and was left alone", "run this again")
    write_bytes(description.path, description.saved.encode(text))
