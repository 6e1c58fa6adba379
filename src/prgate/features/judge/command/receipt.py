"""`prgate receipt`."""

from argparse import ArgumentParser, Namespace

from prgate.features.judge.command.judge import add_body, show_judgement, stand_in_of
from prgate.features.judge.receipt import DAYS_VALID, REASONS
from prgate.features.judge.run.receipts import prune_receipts, receipt_status, steps_to_receipt
from prgate.features.judge.run.voice import read_subject, write_receipt
from prgate.formats.plain import counted, paint, printable
from prgate.terminal.arguments import add_format
from prgate.terminal.output import show_json, use_colour
from prgate.workspace import Workspace


def configure(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    for action, summary in (
        (_write, "run the rules and then the judge, and record a receipt if both pass"),
        (_check, "say whether a description has a valid receipt"),
        (_prune, f"drop the receipts that are older than {DAYS_VALID} days"),
    ):
        sub = actions.add_parser(action.__name__.lstrip("_"), help=summary, description=f"{summary.capitalize()}.")
        sub.set_defaults(action=action)
        if action is not _prune:
            add_body(sub)
        if action is _write:
            sub.add_argument("--verdict", metavar="FILE", help="the calling agent's reply to `prgate judge --prompt`")
        add_format(sub)


def run(args: Namespace, workspace: Workspace) -> int:
    code: int = args.action(args, workspace)
    return code


def _write(args: Namespace, workspace: Workspace) -> int:
    stand_in = stand_in_of(args)
    subject = read_subject(workspace, args.body, args.base, args.head)
    return show_judgement(write_receipt(workspace, subject, stand_in), args, for_receipt=True)


def _check(args: Namespace, workspace: Workspace) -> int:
    subject = read_subject(workspace, args.body, args.base, args.head)
    path, policy = subject.description.path, subject.rules.policy
    status = receipt_status(workspace, subject.body, subject.change.diff, policy, path)
    verdict, tone = ("pass", "green") if status == "valid" else ("fail", "red")
    steps = []
    if status != "valid":
        steps = steps_to_receipt(workspace, policy.judge, path or "BODY", args.base, args.head)
    if args.format == "json":
        show_json({"verdict": verdict, "status": status, "reason": REASONS[status], "steps": steps})
    else:
        print(f"{paint(f'{verdict}:', tone, use_colour())} {REASONS[status]}")
        for number, step in enumerate(steps, 1):
            print(printable(f"  {number}. {step}"))
    return int(status != "valid")


def _prune(args: Namespace, workspace: Workspace) -> int:
    dropped = prune_receipts(workspace)
    if args.format == "json":
        show_json({"pruned": dropped})
    else:
        print(f"dropped {counted(dropped, 'expired receipt')}")
    return 0
