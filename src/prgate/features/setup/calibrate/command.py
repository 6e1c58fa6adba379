"""`prgate calibrate`."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from prgate.core.errors import PrgateError
from prgate.features.setup.calibrate.html import as_html
from prgate.features.setup.calibrate.periods import day_of
from prgate.features.setup.calibrate.report import as_json, as_text
from prgate.features.setup.calibrate.run import replay
from prgate.features.setup.calibrate.run.history import (
    History,
    Window,
    history_in_file,
    history_in_git,
    history_on_forge,
)
from prgate.terminal.arguments import add_format, add_profile, refuse_rivals
from prgate.terminal.output import COULD_NOT_CHECK, show_json, use_colour
from prgate.terminal.progress import progress_bar
from prgate.workspace import Workspace

_USUAL_LIMIT = 200


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "repositories", nargs="*", metavar="REPO", help="a clone's folder, or owner/repo or a URL (default: this clone)"
    )
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--base", metavar="REF", help="read this branch's squash commits (default: the default branch)")
    source.add_argument(
        "--forge", nargs="*", action="extend", metavar="REPO", help="read merged PRs from the forge instead"
    )
    source.add_argument(
        "--jsonl", metavar="FILE", help="read rows as for check, each with an optional label: good or bad"
    )
    parser.add_argument("--since", metavar="DATE", help="read only those merged on or after this day, as YYYY-MM-DD")
    parser.add_argument(
        "--limit",
        type=int,
        metavar="N",
        help=f"how many to read from each repository (default: {_USUAL_LIMIT}; all with --since or --jsonl)",
    )
    add_profile(parser)
    add_format(parser, ("text", "json", "html"))


def run(args: Namespace, workspace: Workspace) -> int:
    refuse_rivals({"REPO": args.repositories or None, "--jsonl": args.jsonl})
    window = _window(args)
    with progress_bar("Replaying") as advance:
        result = replay(workspace, list(_histories(args, workspace, window)), args.profile, advance)
    if args.format == "json":
        show_json(as_json(result))
    else:
        sys.stdout.write(as_html(result) if args.format == "html" else as_text(result, colour=use_colour()))
    return COULD_NOT_CHECK if result.unread else 0


def _window(args: Namespace) -> Window:
    if args.limit is not None and args.limit < 1:
        raise PrgateError(f"--limit cannot be {args.limit}", "give 1 or more")
    since = None if args.since is None else day_of(args.since)
    if args.since is not None and not since:
        raise PrgateError(f"--since cannot be '{args.since}'", "give a day as YYYY-MM-DD, such as 2025-01-31")
    return Window(args.limit or (None if since or args.jsonl else _USUAL_LIMIT), since)


def _histories(args: Namespace, workspace: Workspace, window: Window) -> Iterator[History]:
    """Among several repositories, one that cannot be read is reported and does not stop the rest."""
    if args.jsonl:
        yield history_in_file(workspace, args.jsonl, window)
        return
    names = list(dict.fromkeys([*args.repositories, *(args.forge or ())])) or [""]
    for name in names:
        try:
            yield _history(args, workspace, name, window)
        except PrgateError as fault:
            if len(names) == 1:
                raise
            yield History(name, name, workspace, [fault])


def _history(args: Namespace, workspace: Workspace, name: str, window: Window) -> History:
    if name in args.repositories and os.path.isdir(name):
        clone = Workspace(name, workspace.config_path)
        if args.forge is not None:
            return history_on_forge(clone, None, window)
        return history_in_git(clone, args.base, window, name)
    if name or args.forge is not None:
        return history_on_forge(workspace, name or None, window)
    return history_in_git(workspace, args.base, window)
