"""`prgate uninstall`."""

import argparse

from prgate.cli.install import configure, show_outcome
from prgate.workflows.install import uninstall
from prgate.workflows.workspace import Workspace

__all__ = ["configure", "run"]


def run(args: argparse.Namespace, workspace: Workspace) -> int:
    return show_outcome(uninstall(workspace, args.targets), args.format)
