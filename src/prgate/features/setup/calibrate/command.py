"""`prgate calibrate`."""

import sys
from argparse import ArgumentParser, Namespace

from prgate.core.errors import PrgateError
from prgate.features.setup.calibrate.report import as_json, as_text
from prgate.features.setup.calibrate.run import History, history_in_file, history_in_git, history_on_forge, replay
from prgate.terminal.arguments import add_format, add_profile
from prgate.terminal.output import COULD_NOT_CHECK, show_json, use_colour
from prgate.terminal.progress import progress_bar
from prgate.workspace import Workspace

_USUAL_LIMIT = 200


def configure(parser: ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--base", metavar="REF", help="read this branch's squash commits (default: the default branch)")
    source.add_argument("--forge", nargs="?", const="", metavar="REPO", help="read merged PRs from the forge instead")
    source.add_argument(
        "--jsonl", metavar="FILE", help="read rows as for check, each with an optional label: good or bad"
    )
    parser.add_argument(
        "--limit", type=int, metavar="N", help=f"how many to read (default: {_USUAL_LIMIT}, or a whole file)"
    )
    add_profile(parser)
    add_format(parser)


def run(args: Namespace, workspace: Workspace) -> int:
    if args.limit is not None and args.limit < 1:
        raise PrgateError(f"--limit cannot be {args.limit}", "give 1 or more")
    with progress_bar("Replaying") as advance:
        result = replay(workspace, _history(args, workspace), args.profile, advance)
    if args.format == "json":
        show_json(as_json(result))
    else:
        sys.stdout.write(as_text(result, colour=use_colour()))
    return COULD_NOT_CHECK if result.unread else 0


def _history(args: Namespace, workspace: Workspace) -> History:
    if args.jsonl:
        return history_in_file(workspace, args.jsonl, args.limit)
    if args.forge is not None:
        return history_on_forge(workspace, args.forge or None, args.limit or _USUAL_LIMIT)
    return history_in_git(workspace, args.base, args.limit or _USUAL_LIMIT)
