"""A small question to put to models."""

from typing import Literal

import msgspec

from prgate.models.question import Question, read_json, schema_of
from prgate.workspace import Workspace
from prgate.workspace.ask import ask


class Colour(msgspec.Struct, forbid_unknown_fields=True):
    colour: Literal["red", "green"]


GREEN = '{"colour": "green"}'
QUESTION = Question("What colour is grass? Reply in JSON.", schema_of(Colour), lambda r: read_json(r, Colour).colour)


def asked(name="m", question=QUESTION, deadline=None, **options):
    return ask(Workspace(), name, question, deadline, **options)
