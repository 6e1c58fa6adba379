"""`prgate schema`."""

from argparse import ArgumentParser, Namespace

from prgate.features.setup.schema.json_schema import policy_schema
from prgate.terminal.output import show_json
from prgate.workspace import Workspace


def configure(parser: ArgumentParser) -> None:
    parser.epilog = "Save it, and put `#:schema ./FILE` on the first line of prgate.toml for your editor to use."


def run(args: Namespace, workspace: Workspace) -> int:
    show_json(policy_schema())
    return 0
