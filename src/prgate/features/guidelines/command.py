"""`prgate guidelines`."""

from argparse import ArgumentParser, Namespace

from prgate.core.errors import PrgateError
from prgate.core.report import Report, Skipped
from prgate.features.guidelines.run.batch import guidelines_row
from prgate.features.guidelines.run.by_hand import check_edited_files, check_whole_files
from prgate.features.guidelines.run.edit import InstructionEdit, edit_by_hand
from prgate.features.guidelines.run.review import conclude_review, prepare_review
from prgate.terminal.arguments import add_answerer, add_format, add_jsonl, add_profile
from prgate.terminal.output import REPORT_FORMATS, show_json, show_report, show_results
from prgate.terminal.stand_in import read_verdict, show_prompt
from prgate.workspace import Workspace
from prgate.workspace.ask import ask_or_fail
from prgate.workspace.batch import results


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help="files, folders, or - (default: all the files that agents load)"
    )
    parser.add_argument("--base", metavar="REF", help="report only what the change since REF brings")
    parser.add_argument("--head", metavar="REF", help="the change's last commit (default: the files on the disk)")
    parser.add_argument("--review", action="store_true", help="also have the edit read blind, by a model or an agent")
    add_answerer(parser)
    add_profile(parser)
    add_format(parser, REPORT_FORMATS)
    add_jsonl(parser)


def run(args: Namespace, workspace: Workspace) -> int:
    has_reader = bool(args.model or args.prompt or args.verdict)
    has_base = bool(args.base or args.head or args.review or has_reader)
    if args.jsonl:
        if args.paths or has_base:
            raise PrgateError("--jsonl takes no PATH, base or review", "give the text and the tree in each row")
        return show_results(results(args.jsonl, workspace, lambda row: guidelines_row(row, args.profile).to_json()))
    if not has_base:
        return show_report(check_whole_files(workspace, args.paths, args.profile), args.format)
    edit = edit_by_hand(workspace, args.base, args.head)
    report = check_edited_files(workspace, edit, args.paths, args.profile)
    return _review(args, workspace, edit, report) if args.review or has_reader else show_report(report, args.format)


def _review(args: Namespace, workspace: Workspace, edit: InstructionEdit, report: Report) -> int:
    review = prepare_review(workspace, edit, args.paths, args.head, args.profile)
    if not review:
        reason = f"no instruction file differs from {edit.change.base}"
        if args.verdict:
            raise PrgateError(f"{args.verdict} answers no prompt: {reason}", "give the --base that --prompt had")
        return show_report(report.merged(Report(skipped=(Skipped("blind review", reason),))), args.format)
    if args.prompt:
        return show_prompt(review.question, args.format)
    if args.verdict:
        reading, reader = read_verdict(review.question, args.verdict), "the calling agent"
    else:
        answer = ask_or_fail(workspace, args.model or _policy_model(workspace), review.question)
        reading, reader = answer.value, answer.model
        report = report.noting(*(f"passed over {reason}" for reason in answer.passed_over))
    outcome = conclude_review(workspace, review, reading, reader, report)
    report = outcome.report
    if args.format != "json":
        return show_report(report, args.format)
    show_json(report.to_json() | {"review": outcome.details})
    return int(report.verdict == "fail")


def _policy_model(workspace: Workspace) -> str:
    judge = workspace.working_rules().policy.judge
    if judge in ("", "agent"):
        raise PrgateError(
            "--review needs a reader", "pass --model NAME, or --prompt for a fresh agent and then --verdict FILE"
        )
    return judge
