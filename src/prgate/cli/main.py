"""Finds the command, runs it, and turns every failure into one line and exit code 2."""

import argparse
import os
import sys
from collections.abc import Sequence
from itertools import pairwise

from prgate.cli.commands import AUDIENCES, COMMANDS, command_parser
from prgate.core.errors import PrgateError, suggest
from prgate.core.version import VERSION
from prgate.terminal.arguments import Parser
from prgate.terminal.output import COULD_NOT_CHECK, discard, prepare_streams, say, show_json
from prgate.workspace import Workspace

_INTERRUPTED = 130


def run(argv: Sequence[str]) -> int:
    prepare_streams()
    try:
        try:
            return _run_reporting_errors(argv)
        finally:  # also when argparse exits, after its help or a complaint
            _flush()
    except KeyboardInterrupt:
        say("prgate: interrupted")
        return _INTERRUPTED
    except OSError as fault:
        discard(sys.stdout)
        say(
            f"prgate: error: cannot write the output: {fault.strerror}; send it to a file or a reader that takes it all"
        )
        return COULD_NOT_CHECK


def _flush() -> None:
    try:
        sys.stderr.flush()
    except OSError:
        discard(sys.stderr)
    sys.stdout.flush()


def _run_reporting_errors(argv: Sequence[str]) -> int:
    try:
        return _dispatch(list(argv))
    except PrgateError as fault:
        error = str(fault)
    except BrokenPipeError:
        raise
    except Exception as fault:
        if os.environ.get("PRGATE_DEBUG"):
            raise
        error = f"unexpected {type(fault).__name__}: {fault}; set PRGATE_DEBUG=1 for a traceback to report"
    if "--json" in argv or "--format=json" in argv or ("--format", "json") in pairwise(argv):
        show_json({"verdict": "error", "error": error})
    else:
        say(f"prgate: error: {error}")
    return COULD_NOT_CHECK


def _dispatch(argv: list[str]) -> int:
    at = 0
    while at < len(argv) and argv[at].partition("=")[0] in ("--repo", "--config"):
        at += 1 if "=" in argv[at] else 2
    command = argv[at] if at < len(argv) else ""
    if command not in COMMANDS:
        return _no_command(command)
    args = command_parser(command).parse_args(argv[:at] + argv[at + 1 :])
    workspace = Workspace(getattr(args, "repo", None), getattr(args, "config", None))
    code: int = COMMANDS[command].load().run(args, workspace)
    return code


def _no_command(word: str) -> int:
    if word in ("--version", "-V"):
        print(f"prgate {VERSION}")
        return 0
    if word not in ("", "-h", "--help", "help"):
        raise PrgateError(f"unknown command '{word}'", suggest(word, COMMANDS))
    listing = "".join(
        f"\n\n{audience}:" + "".join(f"\n  {name:<12}{command.summary}" for name, command in commands.items())
        for audience, commands in AUDIENCES.items()
    )
    parser = Parser(
        prog="prgate",
        usage="prgate COMMAND [options]",
        description=f"Checks a pull request before a maintainer has to.{listing}",
        epilog="Start with `prgate check body.md`, or `prgate COMMAND --help`.\n"
        "Exit codes: 0 pass, 1 fail, 2 could not check.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    parser.print_help(sys.stdout if word else sys.stderr)
    return 0 if word else COULD_NOT_CHECK
