"""`prgate receipt`."""

from argparse import ArgumentParser, Namespace

from prgate.core.policy import AGENT
from prgate.features.judge.command.audit import numbered_statements
from prgate.features.judge.command.judge import add_body, show_judgement, stand_in_of
from prgate.features.judge.judgement import Judgement
from prgate.features.judge.receipt import DAYS_VALID, REASONS
from prgate.features.judge.run.audit import input_of
from prgate.features.judge.run.draft import read_draft
from prgate.features.judge.run.receipt_writing import by_rules, question_for_agent, write_receipt
from prgate.features.judge.run.receipts import prune_receipts, receipt_status, steps_to_receipt
from prgate.formats.plain import counted, paint, printable
from prgate.terminal.arguments import add_format
from prgate.terminal.output import show_json, use_colour
from prgate.terminal.stand_in import show_prompt
from prgate.workspace import Workspace


def configure(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    for action, summary in (
        (_write, "run the rules, the audit and the judge, and record a receipt if all pass"),
        (_check, "say whether a description has a valid receipt"),
        (_prune, f"drop the receipts that are older than {DAYS_VALID} days"),
    ):
        sub = actions.add_parser(action.__name__.lstrip("_"), help=summary, description=f"{summary.capitalize()}.")
        sub.set_defaults(action=action)
        if action is not _prune:
            add_body(sub)
        if action is _write:
            agent = sub.add_mutually_exclusive_group()
            agent.add_argument("--prompt", action="store_true", help="print all that the calling agent must answer")
            agent.add_argument("--verdict", metavar="FILE", help="the reply to --prompt, or - for standard input")
        add_format(sub)


def run(args: Namespace, workspace: Workspace) -> int:
    code: int = args.action(args, workspace)
    return code


def _write(args: Namespace, workspace: Workspace) -> int:
    stand_in = stand_in_of(args)
    draft = read_draft(workspace, args.body, args.base, args.head)
    if not args.prompt:
        return show_judgement(write_receipt(workspace, draft, stand_in), args, for_receipt=True)
    # The rules come first, since mending what they block would void the answer.
    if (report := by_rules(workspace, draft)).blocks:
        return show_judgement(Judgement(report), args, for_receipt=True)
    statements = numbered_statements(input_of(draft.proposal)) if draft.rules.policy.audit == AGENT else {}
    return show_prompt(question_for_agent(draft), args.format, statements)


def _check(args: Namespace, workspace: Workspace) -> int:
    draft = read_draft(workspace, args.body, args.base, args.head)
    path, policy = draft.description.path, draft.rules.policy
    status = receipt_status(workspace, draft.body, draft.change.diff, policy, path)
    verdict, tone = ("pass", "green") if status == "valid" else ("fail", "red")
    steps = []
    if status != "valid":
        steps = steps_to_receipt(policy, path or "BODY", args.base, args.head)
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
