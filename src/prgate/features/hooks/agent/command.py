"""Answers an agent's hook. `__main__` calls this directly, to spare the time of an argument parser."""

import json
import sys

from prgate.agents.catalog import AGENTS
from prgate.features.hooks.agent.run import denial_for
from prgate.formats.plain import printable_lines


def answer(agent: str, payload: bytes, config_path: str | None = None) -> int:
    """Prints a denial or nothing. It never approves, which would skip the agent's own permission prompt.

    The exit code is always 0: the agents disagree on what any other means.
    """
    if denial := denial_for(AGENTS[agent], payload, config_path):
        sys.stdout.write(json.dumps(denial.agent.denial(printable_lines(denial.reason))) + "\n")
    return 0
