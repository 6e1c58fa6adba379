"""Holds each claim of a description to the diff."""

from functools import lru_cache

from prgate.changes.facts import DiffFacts
from prgate.core.pull_request import PullRequest
from prgate.core.record import Record
from prgate.features.check.rules.claims.claim import UNKNOWN, Claim, Standing
from prgate.features.check.rules.claims.claim_kind import ClaimKind
from prgate.features.check.rules.claims.diff_index import DiffIndex
from prgate.features.check.rules.claims.kinds.symbols import symbol
from prgate.features.check.rules.claims.reading import Claimed, read_claims, read_title_claims

_RELAYING_TITLES = ("bump", "upgrad", "updat", "release", "version")


class Weighed(Record):
    claimed: Claimed
    standing: Standing

    @property
    def said(self) -> str:
        return self.claimed.kind.said(self.claimed.claim)


@lru_cache(maxsize=1)
def weigh_claims(pr: PullRequest, facts: DiffFacts) -> list[Weighed]:
    claims = [*read_title_claims(pr.title), *read_claims(pr.description)]
    if _relays_another_release(pr, facts):
        claims = [claimed for claimed in claims if claimed.kind is not symbol]
    diff = DiffIndex(facts)
    standings = {key: _standing(*key, diff) for key in {(claimed.kind, claimed.claim) for claimed in claims}}
    return [Weighed(claimed, standings[claimed.kind, claimed.claim]) for claimed in claims]


def _standing(kind: ClaimKind, claim: Claim, diff: DiffIndex) -> Standing:
    """Nothing is concluded from what an incomplete diff lacks."""
    standing = kind.weigh(claim, diff)
    from_absence = standing.level in ("refuted", "doubted") and not standing.seen
    return UNKNOWN if from_absence and not diff.facts.diff.complete else standing


def _relays_another_release(pr: PullRequest, facts: DiffFacts) -> bool:
    """ "Bump arrow", then "Adds `shift_weeks`": the names are those of the new version."""
    changes_only_versions = len(facts.files("manifest", "lock", "changelog")) == len(facts.diff.files)
    return changes_only_versions and any(word in pr.title.lower() for word in _RELAYING_TITLES)
