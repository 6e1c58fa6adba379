"""`prgate schema`."""

from argparse import ArgumentParser, Namespace

from prgate.cli.output import show_json
from prgate.rules.schema import policy_schema
from prgate.workflows.workspace import Workspace


def configure(parser: ArgumentParser) -> None:
    parser.epilog = "Save it, and put `#:schema ./FILE` on the first line of prgate.toml for your editor to use."


def run(args: Namespace, workspace: Workspace) -> int:
    show_json(policy_schema())
    return 0
