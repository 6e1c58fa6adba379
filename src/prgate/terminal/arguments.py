"""The parser, and the flags that several commands share."""

import argparse
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

from prgate.core.errors import PrgateError


class Parser(argparse.ArgumentParser):
    """Takes `--repo` and `--config`, as its subparsers do, and reports bad usage like any other error."""

    def __init__(self, **options: Any) -> None:
        self._help_formatter = options.pop("formatter_class", argparse.HelpFormatter)
        # argparse makes a formatter for every argument, and one without a width imports shutil to measure the terminal.
        super().__init__(
            formatter_class=lambda prog: self._help_formatter(prog, width=100), allow_abbrev=False, **options
        )
        shared = self.add_argument_group("on every command")
        shared.add_argument("--repo", metavar="DIR", default=argparse.SUPPRESS, help="work in this repository")
        shared.add_argument(
            "--config", metavar="FILE", default=argparse.SUPPRESS, help="policy and models that beat all other files'"
        )

    def format_help(self) -> str:
        self.formatter_class = self._help_formatter
        return super().format_help()

    def error(self, message: str) -> NoReturn:
        raise PrgateError(message, f"see `{self.prog} --help`")


def add_format(parser: argparse.ArgumentParser, formats: Sequence[str] = ("text", "json")) -> None:
    """`args.format` is None when the user chose none."""
    parser.add_argument("--format", choices=formats, metavar="FORMAT", help=f"one of {', '.join(formats)}")
    parser.add_argument("--json", dest="format", action="store_const", const="json", help="short for --format json")


def add_range(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--base", metavar="REF", help="what the change will merge into (default: the default branch)")
    parser.add_argument("--head", metavar="REF", help="the change's last commit (default: HEAD)")


def add_profile(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--profile", choices=("standard", "strict"), help="beats the policy's profile")


def add_jsonl(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--jsonl", metavar="FILE", help="read one JSON object a line, and print one result a line")


def add_answerer(parser: argparse.ArgumentParser) -> None:
    """Who answers a prompt: a model, or the calling agent in two steps."""
    who = parser.add_mutually_exclusive_group()
    who.add_argument("--model", metavar="NAME", help="ask this model, from your own config file")
    who.add_argument("--prompt", action="store_true", help="print the prompt, for the calling agent to answer")
    who.add_argument("--verdict", metavar="FILE", help="take the reply to --prompt; - is standard input")


def refuse_rivals(*groups: Mapping[str, object]) -> None:
    """Each group maps names to what was given for them, and at most one of a group may be given."""
    for rivals in groups:
        given = [name for name, value in rivals.items() if value]
        if len(given) > 1:
            raise PrgateError(f"{given[0]} and {given[1]} do not go together", "give one of them")


def repeat_flags(args: argparse.Namespace, *names: str) -> str:
    """Those of the named flags that the user gave, quoted and each after a space, for a command to run next."""
    from shlex import join

    return "".join(f" {join([f'--{name}', value])}" for name in names if (value := getattr(args, name, None)))
