"""`prgate judge`."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial
from shlex import quote
from typing import Any

from prgate.core.errors import PrgateError
from prgate.features.judge.judgement import Judgement
from prgate.features.judge.report import render
from prgate.features.judge.run.draft import read_draft
from prgate.features.judge.run.voice import brief_for, judge_draft
from prgate.models.question import Question
from prgate.terminal.arguments import add_answerer, add_format, add_range, repeat_flags
from prgate.terminal.output import show_json, use_colour
from prgate.terminal.stand_in import read_verdict, show_prompt
from prgate.workspace import Workspace


def configure(parser: ArgumentParser) -> None:
    add_body(parser)
    add_answerer(parser)
    parser.add_argument(
        "--apply", action="store_true", help="write the rewrites into the file, and run the rules again"
    )
    add_format(parser)
    parser.epilog = "Exit codes: 0 pass, 1 rewrite (also once applied: judge the new text), 2 could not judge."


def run(args: Namespace, workspace: Workspace) -> int:
    if args.prompt and args.apply:
        raise PrgateError("--prompt and --apply do not go together", "give --apply with --verdict FILE")
    stand_in = stand_in_of(args)
    draft = read_draft(workspace, args.body, args.base, args.head)
    if args.prompt:
        return show_prompt(brief_for(draft.body, draft.change, draft.rules.policy).question, args.format)
    return show_judgement(judge_draft(workspace, draft, args.model, stand_in, apply=args.apply), args)


def add_body(parser: ArgumentParser) -> None:
    parser.add_argument("body", metavar="BODY", help="the description's file, or - for standard input")
    add_range(parser)


def stand_in_of(args: Namespace) -> Callable[[Question[Any]], Any] | None:
    if args.body == args.verdict == "-":
        raise PrgateError("the description and --verdict cannot both be standard input", "put one in a file")
    return None if args.verdict is None else partial(read_verdict, path=args.verdict)


def show_judgement(judgement: Judgement, args: Namespace, *, for_receipt: bool = False) -> int:
    if args.format == "json":
        show_json(judgement.to_json())
    else:
        flags = repeat_flags(args, "base", "head", "model", "verdict")
        # A reply on standard input is used up, and one that holds an audit is no reply to `prgate judge`.
        can_repeat = "-" not in (args.body, args.verdict) and not (judgement.auditor and args.verdict)
        apply = f"prgate judge {quote(args.body)}{flags} --apply" if can_repeat else ""
        sys.stdout.write(render(judgement, apply=apply, for_receipt=for_receipt, colour=use_colour()))
    return int(judgement.verdict != "pass")
