"""`prgate guide`."""

from argparse import ArgumentParser, Namespace

from prgate.features.guide.policy_text import as_data
from prgate.features.guide.question import question_on
from prgate.features.guide.run import block_for, policy_file, working_guide, write_block
from prgate.features.triage.as_records import as_records
from prgate.features.triage.guide.model import Citation
from prgate.formats.plain import counted, printable
from prgate.terminal.arguments import add_answerer, add_format, refuse_rivals
from prgate.terminal.output import say, show_json
from prgate.terminal.stand_in import read_verdict, show_prompt
from prgate.workspace import Workspace
from prgate.workspace.ask import ask_or_fail

_BY_RULES = "rules"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--guidelines", metavar="FILE", help="the guide, where it is not in a usual place")
    add_answerer(parser)
    parser.add_argument(
        "--write", action="store_true", help="put the records in the policy, in place of the last run's"
    )
    add_format(parser)
    parser.epilog = "With no model, it shows what rules read from the guide, which is less."


def run(args: Namespace, workspace: Workspace) -> int:
    refuse_rivals({"--prompt": args.prompt, "--write": args.write})
    guide = working_guide(workspace, args.guidelines)
    question, left_out = question_on(guide.pages), list[Citation]()
    if args.prompt:
        return show_prompt(question, args.format)
    if args.model:
        answer = ask_or_fail(workspace, args.model, question)
        records, reader = list(answer.value), answer.model
    elif args.verdict:
        records, reader = list(read_verdict(question, args.verdict)), "the calling agent"
    else:
        (records, left_out), reader = as_records(guide), _BY_RULES
    file = policy_file(workspace)
    block = block_for(records, guide, file)
    sources = [record.source for record in records]
    earlier = workspace.working_rules().policy.require if args.write else ()
    is_changed = args.write and write_block(workspace, file, block)
    paths = [page.path for page in guide.pages]
    if args.format == "json":
        read = {"files": paths, "read_by": reader, "require": list(map(as_data, records))}
        show_json(read | {"left_out": [one._asdict() for one in left_out], "written": file if args.write else None})
        return 0
    summary = f"{counted(len(records), 'requirement')} from {', '.join(paths)}, as read by {reader}"
    if args.write:
        done = (
            f"wrote {summary}, to {file}; review them with `git diff`" if is_changed else f"{file} has these: {summary}"
        )
        print(printable(done))
    else:
        print(block)
        say(f"prgate: {summary}; --write puts them in {file}")
    now = workspace.working_rules().policy.require if args.write else ()
    for record in earlier:
        if record not in now and record.source and record.source not in sources:
            say(f"prgate: dropped the earlier `{record.kind}` record for: {record.source.quote}")
    for path, line, text in left_out:
        say(f"prgate: rules cannot put this as a record: {path}:{line}: {text}")
    if left_out:
        say("prgate: once the records are in the policy, triage holds nobody to those; write them by hand")
    if reader == _BY_RULES:
        say("prgate: rules miss demands that a model finds; use --model NAME, or --prompt for your coding agent")
    return 0
