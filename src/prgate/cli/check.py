"""`prgate check`."""

import os
import stat
from argparse import ArgumentParser, Namespace

from prgate.adapters.files import read_text
from prgate.cli.arguments import add_format, add_jsonl, add_profile, add_range
from prgate.cli.output import REPORT_FORMATS, show_report, show_results
from prgate.core.errors import PrgateError
from prgate.workflows.change import Change, change_in_file, change_in_git
from prgate.workflows.check_by_hand import Description, check_by_hand, description_from_commits, description_in_file
from prgate.workflows.workspace import Workspace


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("body", nargs="?", metavar="BODY", help="the description's file, or - for standard input")
    parser.add_argument("--body-file", metavar="FILE", help="the same as BODY")
    parser.add_argument("--title", metavar="TEXT", help="the pull request's title")
    add_range(parser)
    parser.add_argument("--diff", metavar="FILE", help="a unified diff or a list of changed paths, in place of git")
    parser.add_argument("--no-diff", action="store_true", help="skip the rules that need a diff")
    parser.add_argument("--template", metavar="FILE", help="the template, in place of the repository's")
    add_profile(parser)
    parser.add_argument("--fix", action="store_true", help="make the edits that keep the meaning, in place")
    add_format(parser, REPORT_FORMATS)
    add_jsonl(parser)


def run(args: Namespace, workspace: Workspace) -> int:
    _refuse_conflicts(args)
    if args.jsonl:
        from prgate.workflows.batch import check_row, results

        return show_results(results(args.jsonl, workspace, lambda row: check_row(row, args.profile).to_json()))
    path = args.body or args.body_file
    description = description_in_file(path) if path else None
    change = _change(args, workspace)
    description = description or _implied_description(workspace, change)
    if args.title is not None:
        description = description._replace(title=args.title)
    template = read_text(args.template) if args.template else None
    report = check_by_hand(workspace, description, change, args.profile, template=template, fix=args.fix)
    return show_report(report, args.format)


def _refuse_conflicts(args: Namespace) -> None:
    for rivals in (
        {"BODY": args.body, "--body-file": args.body_file, "--jsonl": args.jsonl},
        {"--base or --head": args.base or args.head, "--diff": args.diff, "--no-diff": args.no_diff},
        {"--fix": args.fix, "--jsonl": args.jsonl},
        {"a description from -": "-" in (args.body, args.body_file), "--diff -": args.diff == "-"},
    ):
        given = [name for name, value in rivals.items() if value]
        if len(given) > 1:
            raise PrgateError(f"{given[0]} and {given[1]} do not go together", "give one of them")


def _change(args: Namespace, workspace: Workspace) -> Change:
    if args.no_diff:
        return Change()
    return change_in_file(args.diff) if args.diff else change_in_git(workspace, args.base, args.head)


def _implied_description(workspace: Workspace, change: Change) -> Description:
    if _stdin_is_redirected():
        raise PrgateError(
            "standard input is a pipe or a file, but was not asked for", "run `prgate check -` to read it"
        )
    return description_from_commits(workspace, change)


def _stdin_is_redirected() -> bool:
    try:
        mode = os.fstat(0).st_mode
    except OSError:
        return False
    return stat.S_ISFIFO(mode) or stat.S_ISREG(mode)
