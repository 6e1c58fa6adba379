"""Answers an agent's hook. It is apart from `hook`, so that the usual call needs no argument parser."""

import json
import sys

from prgate.agents.dialects import DENIALS
from prgate.features.hooks.agent.run import denial_for
from prgate.formats.plain import printable_lines


def answer(agent: str, payload: bytes, config_path: str | None = None) -> int:
    """The exit code is always 0: the agents disagree on what any other means."""
    if denial := denial_for(agent, payload, config_path):
        sys.stdout.write(json.dumps(DENIALS[denial.agent](printable_lines(denial.reason))) + "\n")
    return 0
