"""`prgate evaluate`."""

import sys
from argparse import ArgumentParser, Namespace

from prgate.core.errors import PrgateError
from prgate.features.evaluation.report import render
from prgate.features.evaluation.run import ROLES, evaluate_model, evaluate_replies, evaluated_role, write_prompts
from prgate.formats.plain import printable
from prgate.terminal.arguments import add_format, repeat_flags
from prgate.terminal.output import COULD_NOT_CHECK, show_json
from prgate.terminal.progress import progress_bar
from prgate.workspace import Workspace


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("role", choices=ROLES, help="which of the labelled sets to use")
    who = parser.add_mutually_exclusive_group(required=True)
    who.add_argument("--model", metavar="NAME", help="ask this model, from your own config file")
    who.add_argument("--write-prompts", metavar="DIR", help="write each case's prompt there, as NAME.txt")
    who.add_argument("--replies", metavar="DIR", help="score the replies there, one NAME.json for each prompt")
    parser.add_argument("--jobs", type=int, default=1, metavar="N", help="calls to have under way at once (default: 1)")
    parser.add_argument("--pages", metavar="FILE", help="for audit: JSONL of your own, with id, title, body and diff")
    parser.add_argument(
        "--labels",
        metavar="FILE",
        help="for --pages: JSONL with id, false [{line, material}] and omitted [{path, material}]",
    )
    add_format(parser)
    parser.epilog = "Exit codes: 0 whatever the score, 2 when a case has no valid reply."


def run(args: Namespace, workspace: Workspace) -> int:
    if args.jobs < 1:
        raise PrgateError(f"--jobs cannot be {args.jobs}", "use at least 1")
    if bool(args.pages) != bool(args.labels) or (args.pages and args.role != "audit"):
        raise PrgateError("--pages and --labels go together, and only with audit", "give both, or neither")
    role = evaluated_role(args.role, args.pages, args.labels)
    if args.write_prompts is not None:
        count = write_prompts(role, args.write_prompts)
        if args.format == "json":
            show_json({"role": args.role, "cases": count, "folder": args.write_prompts})
        else:
            print(printable(f"wrote {count} prompts to {args.write_prompts}"))
            command = f"prgate evaluate {args.role}{repeat_flags(args, 'pages', 'labels')} --replies DIR"
            print(printable(f"answer each NAME.txt in NAME.json, then run `{command}`"))
        return 0
    if args.replies is not None:
        evaluation = evaluate_replies(role, args.replies)
    else:
        with progress_bar(args.model) as advance:
            evaluation = evaluate_model(workspace, role, args.model, args.jobs, advance)
    if args.format == "json":
        show_json(evaluation.to_json())
    else:
        sys.stdout.write(render(evaluation.to_json()))
    return COULD_NOT_CHECK if evaluation.unanswered else 0
