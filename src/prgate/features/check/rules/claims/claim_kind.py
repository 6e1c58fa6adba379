"""A kind of claim: how it is worded, how it is weighed, and how a finding speaks of it."""

from collections.abc import Callable, Iterable

from prgate.core.record import Record
from prgate.english.tokens import Tokens
from prgate.features.check.rules.claims.claim import Action, Claim, Standing
from prgate.features.check.rules.claims.diff_index import DiffIndex
from prgate.features.check.rules.claims.placed_sentence import PlacedSentence

_DONE: dict[Action, str] = {
    "add": "added", "change": "updated", "remove": "removed", "rename": "renamed", "bump": "bumped"
}  # fmt: skip
_COMMIT_OR_CORRECT = "if the change is made, commit it, since only commits count; otherwise correct or delete the claim"

ClaimReader = Callable[[PlacedSentence], Iterable[tuple[Claim, Tokens]]]
"""Gives a sentence's claims of one kind, each with the words that make it."""
Weigher = Callable[[Claim, DiffIndex], Standing]


class ClaimKind(Record):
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
