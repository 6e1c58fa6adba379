"""`prgate uninstall`."""

import argparse

from prgate.core.errors import PrgateError
from prgate.features.setup.install.command import add_targets, show_install_report
from prgate.features.setup.install.run import installations, uninstall, user_installations
from prgate.workspace import Workspace


def configure(parser: argparse.ArgumentParser) -> None:
    add_targets(parser, required=False)
    parser.epilog = "With no target, it lists what is installed and removes nothing."


def run(args: argparse.Namespace, workspace: Workspace) -> int:
    if not args.targets:
        installed = user_installations() if args.user else [one for one in installations(workspace) if one.installed]
        if not installed:
            raise PrgateError("no target was named, and nothing is installed here")
        names = " ".join(one.target for one in installed) + " --user" * args.user
        raise PrgateError(
            f"no target was named. Installed here: {', '.join(f'{one.target} ({one.place})' for one in installed)}",
            f"name some, or remove all with `prgate uninstall {names}`",
        )
    return show_install_report(uninstall(workspace, args.targets, user=args.user), args.format)
