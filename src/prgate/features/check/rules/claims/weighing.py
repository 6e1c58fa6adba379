"""Holds each claim of a description to the diff, and to the repository where there is one."""

from functools import lru_cache

from prgate.changes.facts import DiffFacts
from prgate.core.history import History
from prgate.core.pull_request import PullRequest
from prgate.core.record import Record
from prgate.features.check.rules.claims.claim import UNKNOWN, Claim, Standing
from prgate.features.check.rules.claims.claim_kind import ClaimKind
from prgate.features.check.rules.claims.diff_index import DiffIndex, index_of
from prgate.features.check.rules.claims.kinds import DOUBTABLE, REFUTABLE, kinds_in
from prgate.features.check.rules.claims.reading import Claimed, read_claims

_MOST_LOOKED_UP = 20


class Weighed(Record):
    claimed: Claimed
    standing: Standing

    @property
    def said(self) -> str:
        return self.claimed.kind.said(self.claimed.claim)


def weigh_claims(pr: PullRequest, facts: DiffFacts, *, with_doubts: bool) -> list[Weighed]:
    with_doubts = with_doubts and not index_of(facts, pr.title).relays_release
    return [*_weighed(pr, facts, REFUTABLE), *(_weighed(pr, facts, DOUBTABLE) if with_doubts else ())]


@lru_cache(maxsize=2)
def _weighed(pr: PullRequest, facts: DiffFacts, modules: tuple[str, ...]) -> list[Weighed]:
    claims, diff = read_claims(pr.description, pr.title, kinds_in(modules)), index_of(facts, pr.title)
    standings = {key: _standing(*key, diff) for key in dict.fromkeys((one.kind, one.claim) for one in claims)}
    if pr.history:
        standings = dict(zip(standings, _with_history(list(standings.values()), pr.history), strict=True))
    return [Weighed(claimed, standings[claimed.kind, claimed.claim]) for claimed in claims]


def _standing(kind: ClaimKind, claim: Claim, diff: DiffIndex) -> Standing:
    """Nothing is concluded from what an incomplete diff lacks."""
    standing = kind.weigh(claim, diff)
    return UNKNOWN if standing.level != "supported" and not standing.seen and not diff.facts.diff.complete else standing


def _with_history(standings: list[Standing], history: History) -> list[Standing]:
    """A name that is nowhere in the repository was invented, and one that the branch once had marks a stale text."""
    lacking = [standing for standing in standings if standing.missing][:_MOST_LOOKED_UP]
    unsure = [standing.missing for standing in lacking if standing.level == "unknown"]
    absent = history.absent(unsure) if unsure else ()
    found = {}
    for standing in lacking:
        if standing.level == "unknown" and standing.missing not in absent:
            continue
        if commits := history.came_and_went(standing.missing):
            more = f" (commit {commits[0]} added it, and {commits[1]} took it out)"
        else:
            more = " (nor is it anywhere else in the repository)" if standing.missing in absent else ""
        found[standing] = Standing("refuted" if standing.level == "refuted" else "doubted", standing.instead + more)
    return [found.get(standing, standing) for standing in standings]
