"""What a change brings to the instruction files."""

from prgate.core.policy import Policy, Profile
from prgate.core.report import Report
from prgate.workflows.change import Change
from prgate.workflows.workspace import Workspace


def check_guidelines_change(workspace: Workspace, change: Change, policy: Policy, profile: Profile) -> Report:
    return Report()
