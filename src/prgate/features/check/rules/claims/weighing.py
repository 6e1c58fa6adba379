"""Holds each claim of a description to the diff."""

from typing import NamedTuple

from prgate.changes.facts import DiffFacts
from prgate.core.pull_request import PullRequest
from prgate.features.check.rules.claims.claim import Standing
from prgate.features.check.rules.claims.diff_index import index_of
from prgate.features.check.rules.claims.kinds.symbols import symbol
from prgate.features.check.rules.claims.reading import Claimed, read_claims

_RELAYING_TITLES = ("bump", "upgrad", "updat", "release", "version")


class Weighed(NamedTuple):
    claimed: Claimed
    standing: Standing

    @property
    def said(self) -> str:
        return self.claimed.kind.said(self.claimed.claim)


def weigh_claims(pr: PullRequest, facts: DiffFacts) -> list[Weighed]:
    claims = read_claims(pr.description)
    if _relays_another_release(pr, facts):
        claims = tuple(claimed for claimed in claims if claimed.kind is not symbol)
    return [Weighed(claimed, index_of(facts).standing_of(claimed.kind, claimed.claim)) for claimed in claims]


def _relays_another_release(pr: PullRequest, facts: DiffFacts) -> bool:
    """ "Bump arrow", then "Adds `shift_weeks`": the names are those of the new version."""
    changes_only_versions = len(facts.files("manifest", "lock", "changelog")) == len(facts.diff.files)
    return changes_only_versions and any(word in pr.title.lower() for word in _RELAYING_TITLES)
