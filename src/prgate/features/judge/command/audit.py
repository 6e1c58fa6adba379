"""`prgate audit`."""

from argparse import ArgumentParser, Namespace

from prgate.core.errors import PrgateError
from prgate.core.report import Report
from prgate.features.check.run import Proposal
from prgate.features.check.run.pull import Choices, named_pull, read_pull
from prgate.features.judge.audit.prompt import AuditInput, audit_questions
from prgate.features.judge.command.judge import stand_in_of
from prgate.features.judge.run.audit import ask_auditor, input_of, mend
from prgate.features.judge.run.draft import need_file
from prgate.terminal.arguments import add_answerer, add_format, add_range, refuse_rivals
from prgate.terminal.output import REPORT_FORMATS, show_report
from prgate.terminal.stand_in import show_prompt
from prgate.workspace import Workspace
from prgate.workspace.change import change_in_file, change_to_check
from prgate.workspace.description import description_in_file


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("body", nargs="?", metavar="BODY", help="the description's file, or - for standard input")
    parser.add_argument("--title", metavar="TEXT", help="the pull request's title, which is audited too")
    parser.add_argument("--pr", metavar="REF", help="audit an existing pull request: a number, owner/repo#N or a URL")
    add_range(parser)
    parser.add_argument("--diff", metavar="FILE", help="a unified diff, in place of git")
    add_answerer(parser)
    parser.add_argument(
        "--apply", action="store_true", help="write the corrections and the missing lines into the file"
    )
    add_format(parser, REPORT_FORMATS)
    parser.epilog = "Exit codes: 0 pass, 1 a statement is false (also once --apply has mended it), 2 could not audit."


def run(args: Namespace, workspace: Workspace) -> int:
    _refuse_conflicts(args)
    stand_in = stand_in_of(args)
    description = description_in_file(args.body) if args.body else None
    change = change_in_file(args.diff) if args.diff else None
    if description:
        change = change or change_to_check(workspace, args.base, args.head)
        proposal = Proposal(
            description.saved.text, args.title or "", change, workspace.enforced_rules(change.base_commit)
        )
        frame = Report(source=description.source)
    else:
        choices = Choices(title=args.title, change=change, base=args.base, head=args.head, never_skip=True)
        frame, found = read_pull(workspace, named_pull(workspace, args.pr), choices)
        assert found  # nothing is skipped
        proposal = found
    if args.prompt:
        given = input_of(proposal)
        return show_prompt(audit_questions(given)[0], args.format, numbered_statements(given))
    if description and args.apply:
        need_file(description)
    audited = ask_auditor(workspace, proposal, args.model, stand_in)
    report = audited.report(proposal.rules.policy, proposal.rules.policy.profile).merged(frame)
    if description and args.apply:
        report = report.noting(mend(description, audited))
    return show_report(report._replace(source=frame.source, base=proposal.change.base), args.format)


def numbered_statements(given: AuditInput) -> dict[str, object]:
    return {"statements": [{"n": n, "line": one.line, "text": one.text} for n, one in enumerate(given.statements, 1)]}


def _refuse_conflicts(args: Namespace) -> None:
    if not (args.body or args.pr):
        raise PrgateError(
            "there is no description to audit", "name a file (`prgate audit body.md`), or pass --pr NUMBER"
        )
    refuse_rivals(
        {"BODY": args.body, "--pr": args.pr},
        {"--base or --head": args.base or args.head, "--diff": args.diff},
        {"--apply": args.apply, "--prompt": args.prompt},
        {"--apply": args.apply, "--pr": args.pr},
        {"--diff -": args.diff == "-", "BODY or --verdict from -": "-" in (args.body, args.verdict)},
    )
