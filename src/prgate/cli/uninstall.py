"""`prgate uninstall`."""

import argparse

from prgate.cli.install import add_targets, show_outcome
from prgate.workflows.install import uninstall
from prgate.workflows.workspace import Workspace


def configure(parser: argparse.ArgumentParser) -> None:
    add_targets(parser)


def run(args: argparse.Namespace, workspace: Workspace) -> int:
    return show_outcome(uninstall(workspace, args.targets), args.format)
