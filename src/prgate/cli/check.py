"""`prgate check`, joined to the judge. The judge builds on check, so check cannot import it."""

from argparse import ArgumentParser, Namespace
from functools import partial

from prgate.features.check import command
from prgate.terminal.arguments import refuse_rivals
from prgate.workspace import Workspace


def configure(parser: ArgumentParser) -> None:
    command.configure(parser)
    parser.add_argument("--judge", action="store_true", help="ask the voice judge too, once the rules pass")
    parser.add_argument("--model", metavar="NAME", help="the same, with this model in place of the policy's judge")


def run(args: Namespace, workspace: Workspace) -> int:
    refuse_rivals({"--judge or --model": args.judge or args.model, "--jsonl": args.jsonl})
    if not (args.judge or args.model):
        return command.run(args, workspace)
    from prgate.features.judge.run.voice import with_judge

    return command.run(args, workspace, partial(with_judge, workspace, args.model))
