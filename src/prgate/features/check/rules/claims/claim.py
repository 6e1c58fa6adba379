"""A claim, a kind of claim, and how a claim stands against the diff."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Literal, NamedTuple

from prgate.english.tokens import Tokens

if TYPE_CHECKING:
    from prgate.features.check.rules.claims.diff_index import DiffIndex
    from prgate.features.check.rules.claims.statements import Statement

Action = Literal["add", "change", "remove", "rename", "bump"]

_DONE: dict[Action, str] = {
    "add": "added", "change": "updated", "remove": "removed", "rename": "renamed", "bump": "bumped"
}  # fmt: skip
_COMMIT_OR_CORRECT = "if the change is made, commit it, since only commits count; otherwise correct or delete the claim"


class Claim(NamedTuple):
    """`name` is the file, symbol or package, and `to` its new name or version.

    A `loose` claim is worded so that it may be about something less direct, such as what the code does. Any trace of
    it in the diff bears it out.
    """

    action: Action = "change"
    name: str = ""
    to: str = ""
    loose: bool = False


class Standing(NamedTuple):
    """For a claim that is refuted or doubted, `instead` completes "but the diff ...".

    `seen` is True when that rests on what the diff holds, and so stands even if the diff is incomplete.
    """

    level: Literal["supported", "refuted", "doubted", "unknown"]
    instead: str = ""
    seen: bool = False


SUPPORTED = Standing("supported")
UNKNOWN = Standing("unknown")

ClaimReader = Callable[["Statement"], Iterable[tuple[Claim, Tokens]]]
"""Gives a statement's claims of one kind, each with the words that make it."""
Weigher = Callable[[Claim, "DiffIndex"], Standing]


class ClaimKind(NamedTuple):
    """`says` completes "the description says that ...", and may use `{done}`, `{name}` and `{to}`."""

    read: ClaimReader
    weigh: Weigher
    says: str
    fix: str

    def said(self, claim: Claim) -> str:
        return self.says.format(done=_DONE[claim.action], name=claim.name, to=claim.to)


def claim_kind(*, read: ClaimReader, says: str, fix: str = _COMMIT_OR_CORRECT) -> Callable[[Weigher], ClaimKind]:
    """Declare a kind of claim on the function that weighs it. CONTRIBUTING.md describes the docstring's examples."""
    return lambda weigh: ClaimKind(read, weigh, says, fix)


def refuted(instead: str, *, seen: bool = False) -> Standing:
    return Standing("refuted", instead, seen)
