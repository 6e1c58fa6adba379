"""`prgate review` and its subcommands."""

import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Callable

from prgate.core.errors import PrgateError
from prgate.features.review import report
from prgate.features.review.evidence import Resolution, Ruling
from prgate.features.review.gate import EXIT_CODES
from prgate.features.review.result import Result
from prgate.features.review.run import actions
from prgate.features.review.run.progress import panel_progress
from prgate.features.review.run.record import ledger_rows
from prgate.features.review.run.target import NotConfigured, find_target
from prgate.formats.json import dump
from prgate.formats.plain import printable
from prgate.store.database import StoreError
from prgate.terminal.arguments import add_format, add_range, refuse_rivals, repeat_flags
from prgate.terminal.output import say, show_json, use_colour
from prgate.terminal.stand_in import read_verdict, show_prompt
from prgate.workspace import Workspace

_EXITS = (
    "Exit codes: 0 clean or bypassed, 13 stale (push this commit), 14 not reviewed, 15 a blocking finding is open, "
    "16 the open PR is at another commit or its CI has not passed, 2 bad usage or policy. Any but 0 keeps the marker."
)
_RULINGS: dict[Ruling, str] = {
    "disproved": "the finding is wrong",
    "fixed": "a later commit mends it",
    "agreed": "it is right, and stays open until it is fixed",
}
_AUTHOR_FAMILY = "the authoring agent's model family, for require-cross-model"


def configure(parser: ArgumentParser) -> None:
    parser.epilog = _EXITS
    add_range(parser)
    parser.add_argument("--author-family", metavar="NAME", default="", help=_AUTHOR_FAMILY)
    parser.add_argument("--full", action="store_true", help="ask about the whole diff, not only what has changed")
    own = parser.add_mutually_exclusive_group()
    own.add_argument("--prompt", action="store_true", help="print the prompt, for the calling agent to answer")
    own.add_argument("--verdict", metavar="FILE", help="record the calling agent's reply, as the critic `self`")
    add_format(parser)
    actions = parser.add_subparsers(dest="action", metavar="[ACTION]", title="actions (with none, the panel reviews)")

    def action(name: str, summary: str) -> ArgumentParser:
        # Without defaults of its own, an action keeps the flags that came before its name.
        sub = actions.add_parser(name, prog=f"prgate review {name}", help=summary, argument_default=SUPPRESS)
        sub.description = f"{summary[0].upper()}{summary[1:]}."
        if name != "ledger":
            add_range(sub)
        add_format(sub)
        return sub

    action("status", "show the marker, who answered, and the open findings")
    clear = action("clear", "run the gate alone, and remove the marker if the evidence allows")
    clear.add_argument("branch", nargs="?", metavar="BRANCH", default=None, help="default: the current branch")
    clear.add_argument("--dry-run", action="store_true", default=False, help="decide, and change nothing")
    clear.add_argument("--author-family", metavar="NAME", help=_AUTHOR_FAMILY)
    resolve = action("resolve", "record a verdict on findings")
    resolve.add_argument("ids", nargs="+", metavar="ID", help="a finding, such as local-1")
    ruling = resolve.add_mutually_exclusive_group(required=True)
    for name, meaning in _RULINGS.items():
        ruling.add_argument(f"--{name}", dest="ruling", action="store_const", const=name, help=meaning)
    ruling.add_argument("--deferred", metavar="TICKET", default=None, help="it is right, and this ticket tracks it")
    resolve.add_argument("--reason", metavar="TEXT", required=True, help="the evidence for the verdict")
    bypass = action("bypass", "let this commit through unreviewed, in an emergency; for people, not agents")
    bypass.add_argument("--reason", metavar="TEXT", required=True, help="why it cannot wait")
    action("ledger", "print the ledger's rows as JSON Lines")


def run(args: Namespace, workspace: Workspace) -> int:
    if args.action and (args.prompt or args.verdict is not None):
        raise PrgateError(f"--prompt and --verdict do not go with '{args.action}'", "leave one of them out")
    if args.action and args.full:
        raise PrgateError(f"--full does not go with '{args.action}'", "leave one of them out")
    try:
        return _ACTIONS[args.action](args, workspace)
    except NotConfigured as fault:
        if args.action not in ("status", "clear"):
            raise
        _print(args, {"configured": False, "pending": False, "findings": []}, str(fault))
        return 0
    except StoreError as fault:
        if args.action == "ledger":
            say(f"prgate: error: {fault}")
        else:
            _print(args, report.unreadable_json(str(fault)), f"not reviewed: {fault}")
        return EXIT_CODES["not-reviewed"]


def _review(args: Namespace, workspace: Workspace) -> int:
    target = find_target(workspace, args.base, args.head)
    if args.prompt:
        return show_prompt(actions.own_question(target), args.format)
    own = None if args.verdict is None else read_verdict(actions.own_question(target), args.verdict)
    with panel_progress() as progress:
        result = actions.review(target, progress, args.author_family, own, full=args.full)
    return _show(args, result)


def _status(args: Namespace, workspace: Workspace) -> int:
    _show(args, actions.status(find_target(workspace, args.base, args.head)), open_only=True)
    return 0


def _clear(args: Namespace, workspace: Workspace) -> int:
    refuse_rivals({"BRANCH": args.branch, "--head": args.head})
    args.head = args.branch or args.head
    target = find_target(workspace, args.base, args.head)
    if target.marker:
        return _show(args, actions.clear(target, args.author_family, dry_run=args.dry_run))
    result = actions.status(target)
    said = [f"Nothing to clear for {target.reviewed.branch or 'HEAD'}."]
    if result.pending:
        said += ["Review of its tip is still pending.", *report.next_steps(result, _range(args))]
    _print(args, report.to_json(result, flags=_range(args)), " ".join(said))
    return 0


def _resolve(args: Namespace, workspace: Workspace) -> int:
    ruling: Ruling = args.ruling if args.deferred is None else "deferred"
    resolution = Resolution(ruling, args.reason, args.deferred or "")
    findings, result = actions.resolve(find_target(workspace, args.base, args.head), args.ids, resolution)
    standing = "; ".join(result.decision.reasons) or "no blocking finding is open"
    ids = ", ".join(each.id for each in findings)
    said = [f"Recorded {ids} as {ruling}; {standing}.", *report.next_steps(result, _range(args))]
    shown = [report.finding_json(each, result.reviewed.diff_id) for each in findings]
    _print(args, shown[0] if len(args.ids) == 1 else {"findings": shown}, " ".join(said))
    return 0


def _bypass(args: Namespace, workspace: Workspace) -> int:
    result = actions.bypass(find_target(workspace, args.base, args.head), args.reason)
    commit = result.reviewed.commit[:10]
    say(f"prgate: warning: {commit} goes ahead without review. The ledger keeps this as a bypass of that commit alone.")
    _show(args, result)
    return 0


def _ledger(args: Namespace, workspace: Workspace) -> int:
    sys.stdout.writelines(dump(row, one_line=True) for row in ledger_rows(workspace))
    return 0


def _show(args: Namespace, result: Result, *, open_only: bool = False) -> int:
    if args.format == "json":
        show_json(report.to_json(result, flags=_range(args), open_only=open_only))
    else:
        sys.stdout.write(report.render(result, flags=_range(args), colour=use_colour(), open_only=open_only))
    return EXIT_CODES[result.decision.verdict]


def _range(args: Namespace) -> str:
    return repeat_flags(args, "base", "head")


def _print(args: Namespace, value: object, line: str) -> None:
    if args.format == "json":
        show_json(value)
    else:
        print(printable(line))


_ACTIONS: dict[str | None, Callable[[Namespace, Workspace], int]] = {
    None: _review, "status": _status, "clear": _clear, "resolve": _resolve, "bypass": _bypass, "ledger": _ledger,
}  # fmt: skip
