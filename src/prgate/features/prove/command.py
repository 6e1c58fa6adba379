"""`prgate prove`."""

import sys
from argparse import ArgumentParser, Namespace

from prgate.features.prove.report import to_json, to_text
from prgate.features.prove.run.proving import prove
from prgate.terminal.arguments import add_format, add_range
from prgate.terminal.output import COULD_NOT_CHECK, show_json, use_colour
from prgate.workspace import Workspace

_EXIT_CODES = {"pass": 0, "fail": 1, "unknown": COULD_NOT_CHECK}


def configure(parser: ArgumentParser) -> None:
    parser.usage = "prgate prove [--all] [--base REF] [--head REF] [--json] [-- COMMAND...]"
    parser.epilog = "This runs the repository's code with your rights, in a scratch clone. It is no sandbox."
    parser.add_argument(
        "command",
        nargs="*",
        metavar="COMMAND",
        help="the test runner, with no selection (default: `[prove] command`, else what the repository uses)",
    )
    parser.add_argument("--all", action="store_true", help="run the whole suite on the head, not only changed tests")
    add_range(parser)
    add_format(parser)


def run(args: Namespace, workspace: Workspace) -> int:
    proving = prove(workspace, args.command, whole=args.all, base=args.base, head=args.head)
    if args.format == "json":
        show_json(to_json(proving))
    else:
        sys.stdout.write(to_text(proving, colour=use_colour()))
    return _EXIT_CODES[proving.proof.head]
