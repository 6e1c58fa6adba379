"""`prgate evaluate`."""

import sys
from argparse import ArgumentParser, Namespace

from prgate.core.errors import PrgateError
from prgate.features.evaluation.report import render
from prgate.features.evaluation.run import ROLES, evaluate_model, evaluate_replies, write_prompts
from prgate.formats.plain import printable
from prgate.terminal.arguments import add_format
from prgate.terminal.output import COULD_NOT_CHECK, show_json
from prgate.terminal.progress import progress_bar
from prgate.workspace import Workspace


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("role", choices=list(ROLES), help="which of the labelled sets to use")
    who = parser.add_mutually_exclusive_group(required=True)
    who.add_argument("--model", metavar="NAME", help="ask this model, from your own config file")
    who.add_argument("--write-prompts", metavar="DIR", help="write each case's prompt there, as NAME.txt")
    who.add_argument("--replies", metavar="DIR", help="score the replies there, one NAME.json for each prompt")
    parser.add_argument("--jobs", type=int, default=1, metavar="N", help="calls to have under way at once (default: 1)")
    add_format(parser)
    parser.epilog = "Exit codes: 0 whatever the score, 2 when a case has no valid reply."


def run(args: Namespace, workspace: Workspace) -> int:
    if args.jobs < 1:
        raise PrgateError(f"--jobs cannot be {args.jobs}", "use at least 1")
    if args.write_prompts is not None:
        count = write_prompts(args.role, args.write_prompts)
        if args.format == "json":
            show_json({"role": args.role, "cases": count, "folder": args.write_prompts})
        else:
            print(printable(f"wrote {count} prompts to {args.write_prompts}"))
            print(f"answer each NAME.txt in NAME.json, then run `prgate evaluate {args.role} --replies DIR`")
        return 0
    if args.replies is not None:
        evaluation = evaluate_replies(args.role, args.replies)
    else:
        with progress_bar(args.model) as advance:
            evaluation = evaluate_model(workspace, args.role, args.model, args.jobs, advance)
    if args.format == "json":
        show_json(evaluation.to_json())
    else:
        sys.stdout.write(render(evaluation.to_json()))
    return COULD_NOT_CHECK if evaluation.unanswered else 0
