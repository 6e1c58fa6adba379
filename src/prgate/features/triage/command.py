"""`prgate triage`."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from datetime import UTC, datetime
from importlib import import_module
from typing import Any

from prgate.core.activity import ListedPull
from prgate.core.errors import PrgateError
from prgate.core.forge import Project
from prgate.features.triage.candidate import Candidate
from prgate.features.triage.formats.explanation import render_json, render_text
from prgate.features.triage.formats.json import to_json
from prgate.features.triage.formats.outline import partial_notice, summary
from prgate.features.triage.question import guide_to_ask_about, question_about
from prgate.features.triage.result import Triage
from prgate.features.triage.run import (
    Standard,
    branch_contribution,
    candidate_in_row,
    local_standard,
    notes_on,
    triage_by_reply,
    triage_candidate,
)
from prgate.features.triage.run.cache import default_path
from prgate.features.triage.run.forge import as_it_stands, forge_standard, note_on_unread, read_activity, read_candidate
from prgate.features.triage.run.guide import guide_in_file
from prgate.features.triage.run.queue import QueueOptions, triage_queue
from prgate.system.files import BODY_LIMIT, read_text
from prgate.terminal.arguments import add_answerer, add_format, add_jsonl, add_range, refuse_rivals
from prgate.terminal.output import COULD_NOT_CHECK, say, show_results, use_colour
from prgate.terminal.progress import progress_bar
from prgate.terminal.stand_in import read_verdict, show_prompt
from prgate.workspace import Workspace
from prgate.workspace.ask import find_model
from prgate.workspace.batch import results
from prgate.workspace.change import change_in_git, find_base
from prgate.workspace.forge import locate, open_forge

_FORMATS = ("text", "json", "markdown", "html", "csv")
_SKIPPED = {
    "maintainers": "maintainers' pull requests",
    "drafts": "drafts",
    "bots": "bots' pull requests",
    "labelled": "those with a label in the policy's skip-labels",
}
_THIS_CLONE = (".", "./")
_STAND_IN = "the calling agent"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "ref",
        nargs="?",
        metavar="REF",
        help="a pull request (a number, owner/repo#N or a URL), or a repository for its queue; "
        "`.` is this clone's (default: this branch)",
    )
    parser.add_argument("--guidelines", metavar="FILE", help="the contributing guide, in place of the base's")
    parser.add_argument("--explain", action="store_true", help="show what was read from the guide, and stop")
    add_range(parser)
    add_answerer(parser)
    add_format(parser, _FORMATS)
    add_jsonl(parser)
    branch = parser.add_argument_group("for this branch")
    branch.add_argument("--body", metavar="FILE", help="the description, or - (default: from the commit messages)")
    branch.add_argument("--title", metavar="TEXT", help="the title (default: the first commit's subject)")
    queue = parser.add_argument_group("for a queue")
    for reason, what in _SKIPPED.items():
        queue.add_argument(
            f"--include-{reason}", action="append_const", dest="include", const=reason, help=f"also triage {what}"
        )
    queue.add_argument(
        "--cache", metavar="FILE", help="keep results here for the next run (default: your cache folder)"
    )
    queue.add_argument("--no-cache", action="store_true", help="neither use nor keep earlier results")


def run(args: Namespace, workspace: Workspace) -> int:
    _refuse_conflicts(args)
    if args.model:
        find_model(workspace, args.model)
    if args.jsonl:
        return _rows(args, workspace)
    project, number = locate(workspace, None if args.ref in _THIS_CLONE else args.ref) if args.ref else (None, None)
    if args.explain:
        return _explain(args, workspace, project)
    if project and number is None:
        return _queue(args, workspace, project)
    if args.include or args.cache:
        raise PrgateError(
            "--cache and --include-... are for a queue", "name a repository: owner/repo, or . for this clone's"
        )
    if project and number is not None:
        forge = open_forge(workspace, project)
        pull = forge.pull(number)
        standard = forge_standard(workspace, forge, pull.base_branch, args.guidelines)
        for_model = bool(args.model or args.prompt or args.verdict)
        candidate = read_candidate(forge, ListedPull(pull), standard, for_model=for_model)
        activity = read_activity(forge, ListedPull(pull))
        standard = standard._replace(notes=standard.notes + note_on_unread(activity))
        return _one(args, workspace, standard, candidate, lambda result: as_it_stands(result, pull, activity))
    change = change_in_git(workspace, args.base, args.head)
    pr = branch_contribution(workspace, change, args.title, args.body and read_text(args.body, BODY_LIMIT))
    standard = local_standard(workspace, change.base_commit, args.guidelines)
    return _one(args, workspace, standard, standard.candidate(pr), lambda result: result)


def _refuse_conflicts(args: Namespace) -> None:
    local = args.body or args.title or args.base or args.head
    stand_in = args.prompt or args.verdict
    refuse_rivals(
        {"REF": args.ref, "--jsonl": args.jsonl, "--body, --title, --base or --head": local},
        {"--explain": args.explain, "--jsonl": args.jsonl, "--prompt or --verdict": stand_in},
        {"--cache": args.cache, "--no-cache": args.no_cache},
        {f"--format {args.format}": args.format not in (None, "json"), "--jsonl": args.jsonl},
        {f"--format {args.format}": args.format not in (None, "text", "json"), "--explain": args.explain},
        {f"--{name} -": getattr(args, name) == "-" for name in ("body", "guidelines", "verdict", "jsonl")},
    )


def _rows(args: Namespace, workspace: Workspace) -> int:
    guide = guide_in_file(args.guidelines) if args.guidelines else None
    return show_results(
        results(
            args.jsonl,
            workspace,
            lambda row: to_json(triage_candidate(workspace, candidate_in_row(row, guide), args.model)),
        )
    )


def _explain(args: Namespace, workspace: Workspace, project: Project | None) -> int:
    if args.guidelines:
        guide = guide_in_file(args.guidelines)
    elif project:
        guide = forge_standard(workspace, open_forge(workspace, project), "", None).guide
    else:
        base = find_base(workspace.repository, args.base) if workspace.repository else None
        guide = local_standard(workspace, base[1] if base else "", None).guide
    if not guide:
        raise PrgateError("there is no contributing guide to explain", "name one with --guidelines FILE")
    sys.stdout.write(render_json(guide) if args.format == "json" else render_text(guide, colour=use_colour()))
    return 0


def _one(
    args: Namespace, workspace: Workspace, standard: Standard, candidate: Candidate, finish: Callable[[Triage], Triage]
) -> int:
    if not (args.prompt or args.verdict):
        return _show(
            args.format,
            "render_one",
            finish(triage_candidate(workspace, candidate, args.model)),
            notes_on(standard, args.model),
        )
    guide = guide_to_ask_about(candidate)
    if not guide:
        raise PrgateError("there is no contributing guide to ask about", "name one with --guidelines FILE")
    question, left_out = question_about(candidate, guide)
    if args.prompt:
        return show_prompt(question, args.format)
    result = triage_by_reply(candidate, guide, read_verdict(question, args.verdict), _STAND_IN, left_out)
    return _show(args.format, "render_one", finish(result), notes_on(standard, _STAND_IN))


def _queue(args: Namespace, workspace: Workspace, project: Project) -> int:
    if args.prompt or args.verdict:
        raise PrgateError("--prompt and --verdict are for one pull request", "name one, or use --model for a queue")
    cache_file = None if args.no_cache else args.cache or default_path(project)
    with progress_bar(f"Triaging {project.path}") as advance:
        options = QueueOptions(args.guidelines, args.model, tuple(args.include or ()), cache_file)
        queue = triage_queue(workspace, project, options, advance).queue
    _show(args.format, "render_queue", queue)
    if args.format not in (None, "text"):
        # JSON and CSV have no place for these, and the other formats mostly go to a file.
        for line in filter(None, (summary(queue), *queue.notes, partial_notice(queue))):
            say(f"prgate: {line}")
    return 0 if queue.is_whole else COULD_NOT_CHECK


def _show(format: str | None, function: str, *values: Any) -> int:
    render = getattr(import_module(f"prgate.features.triage.formats.{format or 'text'}"), function)
    if (format, function) == ("html", "render_one"):
        values += (datetime.now(UTC),)
    sys.stdout.write(render(*values, colour=use_colour()) if format in (None, "text") else render(*values))
    return 0
