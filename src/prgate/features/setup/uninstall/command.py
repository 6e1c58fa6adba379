"""`prgate uninstall`."""

import argparse

from prgate.core.errors import PrgateError
from prgate.features.setup.install.command import add_targets, show_install_report
from prgate.features.setup.install.run import installations, uninstall
from prgate.workspace import Workspace


def configure(parser: argparse.ArgumentParser) -> None:
    add_targets(parser, required=False)
    parser.epilog = "With no target, it lists what is installed and removes nothing."


def run(args: argparse.Namespace, workspace: Workspace) -> int:
    if not args.targets:
        installed = [one for one in installations(workspace) if one.installed]
        if not installed:
            raise PrgateError("no target was named, and nothing is installed here")
        raise PrgateError(
            f"no target was named. Installed here: {', '.join(f'{one.target} ({one.place})' for one in installed)}",
            f"name some, or remove all with `prgate uninstall {' '.join(one.target for one in installed)}`",
        )
    return show_install_report(uninstall(workspace, args.targets), args.format)
