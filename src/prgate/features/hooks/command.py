"""`prgate hook`."""

import argparse
import sys

from prgate.agents.catalog import AGENTS
from prgate.core.errors import PrgateError
from prgate.features.hooks.agent.command import answer
from prgate.features.hooks.push.command import run_pre_push
from prgate.workspace import Workspace

_CALLERS = (*AGENTS, "pre-push")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("caller", choices=_CALLERS, metavar="CALLER", help=f"one of {', '.join(_CALLERS)}")
    parser.add_argument("remote", nargs="?", metavar="REMOTE", help="for pre-push: the remote's name, from git")
    parser.add_argument("url", nargs="?", metavar="URL", help="for pre-push: the remote's URL, from git")
    parser.epilog = (
        "An agent's hook reads the agent's pre-tool payload on standard input, prints a denial or nothing, and exits 0."
    )


def run(args: argparse.Namespace, workspace: Workspace) -> int:
    if args.caller == "pre-push":
        workspace.is_offline = True
        return run_pre_push(workspace, args.remote, args.url)
    if sys.stdin is None or sys.stdin.isatty():
        raise PrgateError("the hook reads an agent's payload on standard input", f"see `prgate install {args.caller}`")
    return answer(args.caller, sys.stdin.buffer.read(), workspace.config_path)
