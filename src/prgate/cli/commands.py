"""The table of commands. Only the chosen one is imported."""

from importlib import import_module
from types import ModuleType

from prgate.core.record import Record
from prgate.terminal.arguments import Parser


class Command(Record):
    """`module` has `configure(parser)` and `run(args, workspace) -> int`."""

    module: str
    summary: str

    def load(self) -> ModuleType:
        return import_module(f"prgate.{self.module}")


AUDIENCES = {
    "for authors and their agents": {
        "check": Command("cli.check", "check a description, its claims and its checklist against the diff"),
        "audit": Command(
            "features.judge.command.audit", "have a model, or the calling agent, hold each statement to the diff"
        ),
        "judge": Command(
            "features.judge.command.judge", "have a model, or the calling agent, judge a description's voice"
        ),
        "receipt": Command("features.judge.command.receipt", "record or verify that a description passed"),
        "prove": Command("features.prove.command", "run the tests, and run the changed ones again without the change"),
        "review": Command(
            "features.review.command", "run the panel of critics, and clear a change on recorded evidence"
        ),
    },
    "for maintainers": {
        "triage": Command(
            "features.triage.command", "sort one pull request, or a whole queue, against CONTRIBUTING.md"
        ),
        "post": Command("features.triage.post.command", "keep one comment and a label on each pull request up to date"),
        "guide": Command(
            "features.guide.command", "compile CONTRIBUTING.md into requirements that every door enforces"
        ),
        "guidelines": Command("features.guidelines.command", "lint and blind-review agent instruction files"),
    },
    "for whoever sets it up": {
        "init": Command("features.setup.init.command", "write a policy that fits this repository"),
        "install": Command("features.setup.install.command", "set up the hooks for coding agents, git or CI"),
        "uninstall": Command("features.setup.uninstall.command", "undo what install did"),
        "doctor": Command("features.setup.doctor.command", "say what is installed, configured and working"),
        "calibrate": Command("features.setup.calibrate.command", "replay the policy over past pull requests"),
        "fetch": Command(
            "features.setup.fetch.command", "fill the cache of shared policies, which is all that hooks read"
        ),
        "rules": Command("features.setup.explain.command", "list the rules, or explain one"),
        "evaluate": Command("features.evaluation.command", "score a model on labelled cases"),
    },
    "for other programs": {
        "hook": Command("features.hooks.command", "answer a coding agent's or git's hook (install sets this up)"),
        "schema": Command("features.setup.schema.command", "print the policy file's JSON Schema"),
        "completion": Command("cli.completion", "print a shell completion script"),
    },
}
COMMANDS = {name: command for commands in AUDIENCES.values() for name, command in commands.items()}


def command_parser(name: str) -> Parser:
    command = COMMANDS[name]
    parser = Parser(prog=f"prgate {name}", description=f"{command.summary[0].upper()}{command.summary[1:]}.")
    command.load().configure(parser)
    return parser
