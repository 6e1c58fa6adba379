"""`prgate post`."""

import sys
from argparse import ArgumentParser, Namespace

from prgate.core.errors import PrgateError
from prgate.features.triage.post.plan import Posting
from prgate.features.triage.post.report import render
from prgate.features.triage.post.run import Poster, open_commenter
from prgate.features.triage.post.run.reading import need_a_ci_run, pulls_of_this_run, read_pulls, read_queue
from prgate.formats.plain import counted
from prgate.terminal.arguments import add_format
from prgate.terminal.output import COULD_NOT_CHECK, say, show_json
from prgate.terminal.progress import progress_bar
from prgate.workspace import Workspace
from prgate.workspace.ask import find_model
from prgate.workspace.forge import locate, open_forge


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "ref",
        nargs="?",
        metavar="REF",
        help="a pull request, or a repository for its queue; `.` is this clone's (in CI: the run's pull request)",
    )
    parser.add_argument(
        "--send", action="store_true", help="write to the forge, instead of printing what would be done"
    )
    parser.add_argument("--no-labels", action="store_true", help="leave labels as they are")
    parser.add_argument("--model", metavar="NAME", help="triage with this model, from your own config file")
    add_format(parser)
    parser.epilog = "It keeps one comment of its own on each pull request. It never closes, merges or approves."


def run(args: Namespace, workspace: Workspace) -> int:
    if not args.ref:
        need_a_ci_run()
    if args.model:
        find_model(workspace, args.model)
    project, number = locate(workspace, None if args.ref in (".", "./") else args.ref)
    forge = open_forge(workspace, project)
    poster = Poster(forge, open_commenter(workspace, project) if args.send else None, labels=not args.no_labels)
    if args.ref and number is None:
        with progress_bar(f"Triaging {project.path}") as advance:
            reading = read_queue(workspace, forge, args.model, advance)
    else:
        pulls = pulls_of_this_run(forge) if number is None else [forge.pull(number)]
        reading = read_pulls(workspace, forge, pulls, args.model, as_a_queue=number is None)
    done: list[Posting] = []
    try:
        with progress_bar(f"Posting on {project.path}" if args.send else "Reading comments") as advance:
            for posting in poster.post(reading):
                done.append(posting)
                advance(len(done), len(reading.pulls))
    except PrgateError as fault:
        changed = sum(posting.writes for posting in done) if args.send else 0
        before = f", after changes to {counted(changed, 'pull request')}" if changed else ""
        raise PrgateError(fault.cause + before, fault.remedy) from None
    if args.format == "json":
        show_json([posting.to_json() for posting in done])
    else:
        sys.stdout.write(render(done, is_sent=args.send))
    for line in dict.fromkeys((*reading.notes, *poster.notes, *reading.gaps)):
        say(f"prgate: {line}")
    return COULD_NOT_CHECK if reading.gaps else 0
