"""`prgate install`."""

import argparse

from prgate.features.setup.install.run import TARGETS, InstallReport, install
from prgate.formats.plain import printable_lines
from prgate.terminal.arguments import add_format
from prgate.terminal.output import show_json
from prgate.workspace import Workspace


def configure(parser: argparse.ArgumentParser) -> None:
    add_targets(parser)
    parser.add_argument("--source", metavar="URL", help="for a CI job: what pip installs prgate from")
    parser.add_argument("--post", action="store_true", help="for a CI job: add one that comments and labels")


def add_targets(parser: argparse.ArgumentParser, *, required: bool = True) -> None:
    names = f"any of {', '.join(TARGETS)}"
    # Python 3.11 refuses an empty `nargs="*"` that has choices.
    parser.add_argument("targets", nargs="+", choices=TARGETS, metavar="TARGET", help=names).required = required
    parser.add_argument("--user", action="store_true", help="for an agent: in your own settings, for every repository")
    add_format(parser)


def run(args: argparse.Namespace, workspace: Workspace) -> int:
    return show_install_report(
        install(workspace, args.targets, args.source, post=args.post, user=args.user), args.format
    )


def show_install_report(report: InstallReport, format: str | None) -> int:
    if format == "json":
        show_json(report._asdict())
        return 0
    lines = [
        *(report.changes or ["no file needed a change"]),
        *(f"note: {note}" for note in report.notes),
        *(f"left for you: {step}" for step in report.left_to_do),
    ]
    print(printable_lines("\n".join(lines)))
    return 0
