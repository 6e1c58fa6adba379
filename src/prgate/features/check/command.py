"""`prgate check`."""

import os
import stat
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from prgate.core.errors import PrgateError
from prgate.features.check.run import RunSources, SecondReader
from prgate.features.check.run.by_hand import check_by_hand
from prgate.system.files import read_text
from prgate.terminal.arguments import add_format, add_jsonl, add_profile, add_range, refuse_rivals
from prgate.terminal.output import REPORT_FORMATS, show_report, show_results
from prgate.workspace import Workspace
from prgate.workspace.change import Change, change_in_file, change_to_check
from prgate.workspace.description import (
    Description,
    description_from_commits,
    description_in_file,
    description_of_open_pull,
)

if TYPE_CHECKING:
    from prgate.ci.runs import CiRun
    from prgate.features.check.run.pull import Choices


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("body", nargs="?", metavar="BODY", help="the description's file, or - for standard input")
    parser.add_argument("--body-file", metavar="FILE", help="the same as BODY")
    parser.add_argument("--pr", metavar="REF", help="check an existing pull request: a number, owner/repo#N or a URL")
    parser.add_argument("--no-skip", action="store_true", help="check a draft or exempt pull request all the same")
    parser.add_argument("--drafts", action="store_true", help="check a draft all the same, unless policy exempts it")
    parser.add_argument("--title", metavar="TEXT", help="the pull request's title")
    add_range(parser)
    parser.add_argument("--diff", metavar="FILE", help="a unified diff or a list of changed paths, in place of git")
    parser.add_argument("--no-diff", action="store_true", help="skip the rules that need a diff")
    parser.add_argument("--template", metavar="FILE", help="the template, in place of the repository's")
    parser.add_argument(
        "--junit", nargs="+", action="extend", metavar="FILE", help="hold claims about tests to these JUnit reports"
    )
    add_profile(parser)
    parser.add_argument("--fix", action="store_true", help="make the edits that keep the meaning, in place")
    add_format(parser, REPORT_FORMATS)
    add_jsonl(parser)


def run(args: Namespace, workspace: Workspace, then: SecondReader | None = None) -> int:
    _refuse_conflicts(args)
    if args.jsonl:
        from prgate.features.check.run.api import check_row
        from prgate.workspace.batch import results

        return show_results(results(args.jsonl, workspace, lambda row: check_row(row, args.profile).to_json()))
    if args.pr is not None:
        from prgate.features.check.run.pull import check_named_pull

        return show_report(check_named_pull(workspace, args.pr, _choices(args, workspace, then)), args.format)
    if "" in (args.body, args.body_file):
        raise PrgateError("the name of the description's file is empty", "check the variable that holds it")
    path = args.body or args.body_file
    if not path and (ci_run := _ci_run()):
        from prgate.features.check.run.in_ci import check_in_ci

        report = check_in_ci(workspace, ci_run, _choices(args, workspace, then))
        return show_report(report, args.format or ci_run.format)
    description = description_in_file(path) if path else _open_pull(args, workspace)
    change = _change(args, workspace, description.base if description else None)
    description = description or description_from_commits(workspace, change)
    if args.title is not None:
        description = description._replace(title=args.title)
    sources = _sources(args, by_author=True)
    report = check_by_hand(
        workspace, description, change, args.profile, template=_template(args), fix=args.fix, then=then, sources=sources
    )
    return show_report(report, args.format)


def _refuse_conflicts(args: Namespace) -> None:
    refuse_rivals(
        {"BODY": args.body, "--body-file": args.body_file, "--pr": args.pr, "--jsonl": args.jsonl},
        {"--base or --head": args.base or args.head, "--diff": args.diff, "--no-diff": args.no_diff},
        {"--fix": args.fix, "--jsonl": args.jsonl},
        {"--junit": args.junit, "--jsonl": args.jsonl},
        {"a description from -": "-" in (args.body, args.body_file), "--diff -": args.diff == "-"},
    )


def _change(args: Namespace, workspace: Workspace, usual_base: str | None = None) -> Change:
    if args.no_diff:
        return Change()
    return change_in_file(args.diff) if args.diff else change_to_check(workspace, args.base or usual_base, args.head)


def _template(args: Namespace) -> str | None:
    return read_text(args.template) if args.template else None


def _choices(args: Namespace, workspace: Workspace, then: SecondReader | None) -> "Choices":
    from prgate.features.check.run.pull import Choices

    if args.fix:
        raise PrgateError("--fix edits a file, and prgate never edits a pull request", "save the description to a file")
    change = _change(args, workspace) if args.diff or args.no_diff else None
    sources = _sources(args, by_author=False)
    return Choices(
        args.profile,
        args.title,
        _template(args),
        change,
        args.base,
        args.head,
        args.no_skip,
        then,
        args.drafts,
        sources,
    )


def _sources(args: Namespace, *, by_author: bool) -> RunSources:
    if not args.junit:
        return RunSources(by_author)
    from prgate.features.check.run.known_runs import read_junit_files

    return RunSources(by_author, read_junit_files(args.junit))


def _ci_run() -> "CiRun | None":
    from prgate.ci.runs import find_run

    return find_run(os.environ)


def _open_pull(args: Namespace, workspace: Workspace) -> Description | None:
    from prgate.ci.signs import in_ci

    if _stdin_is_redirected() and args.diff != "-":
        if in_ci(os.environ):
            raise PrgateError(
                "this CI run is not about a pull request",
                "run the job on `pull_request` or in a merge request pipeline, or pass --pr, a file or -",
            )
        raise PrgateError(
            "standard input is a pipe or a file, but was not asked for", "run `prgate check -` to read it"
        )
    return description_of_open_pull(workspace, args.head)


def _stdin_is_redirected() -> bool:
    try:
        mode = os.fstat(0).st_mode
    except OSError:
        return False
    return stat.S_ISFIFO(mode) or stat.S_ISREG(mode)
