"""Answers an agent's hook. `__main__` calls this directly, to spare the time of an argument parser."""

import json
import os
import sys
from contextlib import suppress

from prgate.agents.agent import HOOK_SECONDS
from prgate.agents.catalog import AGENTS
from prgate.features.hooks.agent.run import Denial, Hearing
from prgate.formats.plain import printable_lines
from prgate.system.alarm import alarm

# An agent lets a call through when its hook is too slow. The rest of its wait is for starting on a busy machine.
DEADLINE_SECONDS = HOOK_SECONDS * 2 / 3
_BLOCKING_ERROR = 2


def answer(agent: str, payload: bytes, config_path: str | None = None) -> int:
    """Prints a denial or nothing. It never approves, which would skip the agent's own permission prompt.

    The exit code is 0, since the agents disagree on what any other means, unless a denial cannot be printed.
    """
    hearing = Hearing(AGENTS[agent], payload)
    with alarm(DEADLINE_SECONDS, lambda: os._exit(_tell(hearing.out_of_time(DEADLINE_SECONDS)))):
        denial = hearing.denial(config_path)
    return _tell(denial)


def _tell(denial: Denial | None) -> int:
    if not denial:
        return 0
    reason = printable_lines(denial.reason)
    # Python leaves a stream that was closed as None, and a file that has been opened since may have its number.
    if sys.stdout and _written(1, json.dumps(denial.agent.denial(reason))):
        return 0
    if sys.stderr:
        _written(2, reason)
    return _BLOCKING_ERROR


def _written(descriptor: int, line: str) -> bool:
    """Writes past Python's buffer, which would keep what failed and fail again on the way out."""
    data = f"{line}\n".encode(errors="replace")
    with suppress(OSError):
        while data:
            data = data[os.write(descriptor, data) :]
    return not data
