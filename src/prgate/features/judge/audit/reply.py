"""The auditor's reply, and the checks on its shape. `citations` holds it to the diff."""

from collections import Counter
from typing import Literal

import msgspec

from prgate.core.listing import listed
from prgate.models.question import MalformedReply


class StatementAnswer(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """`now` replaces the statement: "" deletes it, and None keeps it."""

    # A model that is held to the schema writes keys in this order, and should look before it decides.
    n: int
    path: str | None = None
    shows: str | None = None
    lacks: str | None = None
    why: str | None = None
    verdict: Literal["supported", "false", "unknown", "other"]
    material: bool | None = None
    now: str | None = None


class Omitted(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A change that the description leaves out. `say` is the line to add."""

    path: str
    shows: str
    say: str


class AuditReply(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    statements: tuple[StatementAnswer, ...]
    omitted: tuple[Omitted, ...] = ()


def checked_reply(reply: AuditReply, count: int) -> AuditReply:
    """The reply with its answers in order. It must answer each of the `count` statements exactly once."""
    times = Counter(answer.n for answer in reply.statements)
    faults = {
        "there is no statement": [n for n in times if not 1 <= n <= count],
        "it has more than one answer for statement": [n for n, given in times.items() if given > 1],
        "it has no answer for statement": [n for n in range(1, count + 1) if n not in times],
    }
    for fault, numbers in faults.items():
        if numbers:
            raise MalformedReply(f"{fault} {listed(map(str, numbers))}")
    if any(not omitted.say.strip() for omitted in reply.omitted):
        raise MalformedReply('an entry of "omitted" has nothing in "say"')
    return AuditReply(statements=tuple(sorted(reply.statements, key=lambda answer: answer.n)), omitted=reply.omitted)
