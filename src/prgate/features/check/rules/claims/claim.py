"""A claim, and how it stands against the diff."""

from typing import Literal

from prgate.core.record import Record

Action = Literal["add", "change", "remove", "rename", "bump"]


class Claim(Record):
    """`name` is the file, symbol or package, and `to` its new name or version.

    A `loose` claim is worded so that it may be about something less direct, such as what the code does. Any trace of
    it in the diff bears it out.
    """

    action: Action = "change"
    name: str = ""
    to: str = ""
    loose: bool = False


class Standing(Record):
    """For a claim that is refuted or doubted, `instead` completes "but the diff ...".

    `seen` is True when that rests on what the diff holds, and so stands even if the diff is incomplete. `missing` is
    a name or a path that the diff lacks, which the repository can say more about.
    """

    level: Literal["supported", "refuted", "doubted", "unknown"]
    instead: str = ""
    seen: bool = False
    missing: str = ""


SUPPORTED = Standing("supported")
UNKNOWN = Standing("unknown")


def refuted(instead: str, *, seen: bool = False, missing: str = "") -> Standing:
    return Standing("refuted", instead, seen, missing)


def doubted(instead: str, *, seen: bool = False, missing: str = "") -> Standing:
    return Standing("doubted", instead, seen, missing)
