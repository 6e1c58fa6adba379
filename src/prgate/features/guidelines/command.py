"""`prgate guidelines`."""

from argparse import ArgumentParser, Namespace

from prgate.core.errors import PrgateError
from prgate.core.report import Report, Skipped
from prgate.features.guidelines.library import Library
from prgate.features.guidelines.run.batch import guidelines_row
from prgate.features.guidelines.run.by_hand import check_edited_files, check_whole_files, whole_files
from prgate.features.guidelines.run.edit import InstructionEdit, edit_by_hand
from prgate.features.guidelines.run.review import conclude_review, prepare_review
from prgate.features.guidelines.run.whole_review import WholeReview
from prgate.models.question import Value
from prgate.terminal.arguments import add_answerer, add_format, add_jsonl, add_profile
from prgate.terminal.output import REPORT_FORMATS, show_json, show_report, show_results
from prgate.terminal.stand_in import read_verdict, show_prompt
from prgate.workspace import Workspace
from prgate.workspace.ask import Fitted, ask_or_fail
from prgate.workspace.batch import results


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help="files, folders, or - (default: all the files that agents load)"
    )
    parser.add_argument("--base", metavar="REF", help="report only what the change since REF brings")
    parser.add_argument("--head", metavar="REF", help="the change's last commit (default: the files on the disk)")
    parser.add_argument("--review", action="store_true", help="also have the edit read blind, by a model or an agent")
    parser.add_argument("--whole", action="store_true", help="review whole files against the code, not an edit")
    add_answerer(parser)
    add_profile(parser)
    add_format(parser, REPORT_FORMATS)
    add_jsonl(parser)


def run(args: Namespace, workspace: Workspace) -> int:
    has_reader = bool(args.model or args.prompt or args.verdict)
    has_review = bool(args.review or args.whole or has_reader)
    has_base = bool(args.base or args.head)
    if args.jsonl:
        if args.paths or has_base or has_review:
            raise PrgateError("--jsonl takes no PATH, base or review", "give the text and the tree in each row")
        return show_results(results(args.jsonl, workspace, lambda row: guidelines_row(row, args.profile).to_json()))
    if args.whole and has_base:
        raise PrgateError("--whole reviews the files on the disk, and takes no --base or --head", "leave one out")
    if args.whole or not (has_base or has_review):
        library, chosen = whole_files(workspace, args.paths)
        report = check_whole_files(library, chosen, workspace.working_rules().policy, args.profile)
        if args.whole:
            return _review_whole(args, workspace, library, chosen, report)
        return show_report(report, args.format)
    edit = edit_by_hand(workspace, args.base, args.head)
    report = check_edited_files(workspace, edit, args.paths, args.profile)
    return _review_edit(args, workspace, edit, report) if has_review else show_report(report, args.format)


def _review_edit(args: Namespace, workspace: Workspace, edit: InstructionEdit, report: Report) -> int:
    review = prepare_review(workspace, edit, args.paths, args.head, args.profile)
    if not review:
        reason = f"no instruction file differs from {edit.change.base}"
        if args.verdict:
            raise PrgateError(f"{args.verdict} answers no prompt: {reason}", "give the --base that --prompt had")
        return show_report(report.merged(Report(skipped=(Skipped("blind review", reason),))), args.format)
    if args.prompt:
        return show_prompt(review.question, args.format)
    reading, reader, notes = _answer(args, workspace, lambda room: review.question)
    return _show_review(*conclude_review(workspace, review, reading, reader, report.noting(*notes)), args.format)


def _review_whole(args: Namespace, workspace: Workspace, library: Library, chosen: list[str], report: Report) -> int:
    if not chosen:
        raise PrgateError("there is no instruction file to review", "name one, or add it to `guidelines.include`")
    policy = workspace.working_rules().policy
    review = WholeReview(library, chosen, policy, args.profile or policy.profile)
    if args.prompt:
        return show_prompt(review.question(), args.format)
    reading, reader, notes = _answer(args, workspace, review.question)
    return _show_review(*review.conclude(reading, reader, report.noting(*notes)), args.format)


def _answer(args: Namespace, workspace: Workspace, question: Fitted[Value]) -> tuple[Value, str, list[str]]:
    """The reading, who made it, and notes on the models that were passed over."""
    if args.verdict:
        return read_verdict(question(None), args.verdict), "the calling agent", []
    answer = ask_or_fail(workspace, args.model or _policy_model(workspace), question)
    return answer.value, answer.model, [f"passed over {reason}" for reason in answer.passed_over]


def _show_review(report: Report, details: dict[str, object], format: str | None) -> int:
    if format != "json":
        return show_report(report, format)
    show_json(report.to_json() | {"review": details})
    return int(report.verdict == "fail")


def _policy_model(workspace: Workspace) -> str:
    judge = workspace.working_rules().policy.judge
    if judge in ("", "agent"):
        raise PrgateError(
            "a review needs a reader", "pass --model NAME, or --prompt for a fresh agent and then --verdict FILE"
        )
    return judge
