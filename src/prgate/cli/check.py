"""`prgate check`, joined to the audit and the judge. They build on check, so check cannot import them."""

from argparse import ArgumentParser, Namespace
from functools import partial

from prgate.core.report import Report
from prgate.features.check import command
from prgate.features.check.run import Proposal
from prgate.terminal.arguments import refuse_rivals
from prgate.workspace import Workspace


def configure(parser: ArgumentParser) -> None:
    command.configure(parser)
    parser.add_argument("--audit", action="store_true", help="have a model hold every statement to the diff too")
    parser.add_argument("--judge", action="store_true", help="ask the voice judge too, once the rules pass")
    parser.add_argument("--model", metavar="NAME", help="the model for those, in place of the policy's; alone, --judge")


def run(args: Namespace, workspace: Workspace) -> int:
    is_asked = args.audit or args.judge or args.model
    refuse_rivals({"--audit, --judge or --model": is_asked, "--jsonl": args.jsonl})
    return command.run(args, workspace, partial(_ask_models, args, workspace) if is_asked else None)


def _ask_models(args: Namespace, workspace: Workspace, report: Report, proposal: Proposal) -> Report:
    from prgate.features.judge.run.audit import with_audit
    from prgate.features.judge.run.voice import with_judge

    if args.audit:
        report = with_audit(workspace, args.model, report, proposal)
    return with_judge(workspace, args.model, report, proposal) if args.judge or not args.audit else report
