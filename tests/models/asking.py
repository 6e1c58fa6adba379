"""A small question, and ways to watch the processes that answer it."""

import subprocess
import time
from typing import Literal

import msgspec

from prgate.decisions.question import Question, read_json, schema_of
from prgate.workflows.ask import ask
from prgate.workflows.workspace import Workspace


class Colour(msgspec.Struct, forbid_unknown_fields=True):
    colour: Literal["red", "green"]


GREEN = '{"colour": "green"}'
QUESTION = Question("What colour is grass? Reply in JSON.", schema_of(Colour), lambda r: read_json(r, Colour).colour)


def asked(name="m", question=QUESTION, deadline=None, **options):
    return ask(Workspace(), name, question, deadline, **options)


def eventually(condition):
    for _ in range(1500):
        if value := condition():
            return value
        time.sleep(0.02)
    raise AssertionError("it never happened")


def has_ended(pid):
    """An orphan that nobody has collected yet has ended all the same."""
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True, check=False).stdout
    return state.strip()[:1] in ("", "Z")
