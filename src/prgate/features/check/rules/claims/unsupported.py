"""Descriptions that say more than their diff does."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING

from prgate.changes.facts import facts_of
from prgate.core.document import Document
from prgate.core.policy import Policy
from prgate.core.pull_request import PullRequest
from prgate.core.rule import BLOCK, WARN, Hit, Options, rule
from prgate.english.lexicon.claims import CLAIMS
from prgate.english.sentences import read_block
from prgate.english.tokens import tokenize
from prgate.features.check.coverage import Settled

if TYPE_CHECKING:
    from prgate.features.check.rules.claims.weighing import Weighed

_MOST_NAMED = 3


def settled_claims(pr: PullRequest, policy: Policy) -> Iterator[Settled]:
    """For coverage. A doubt takes support away from its statement, and a mere lack of one gives none."""
    firm = _weighed(pr, policy, with_doubts=False)
    doubts = [one for one in _weighed(pr, policy, with_doubts=True)[len(firm) :] if one.standing.level == "doubted"]
    for claimed, standing in (*firm, *doubts):
        yield Settled(claimed.span, claimed.in_title, {"supported": True, "refuted": False}.get(standing.level))


def contradicted(pr: PullRequest, policy: Policy, level: str, *, ticked: bool) -> Iterator[Hit]:
    """The claims of that standing, in ticked boxes or outside them. A message completes "the description ..."."""
    by_line: dict[int, list[Weighed]] = {}
    for weighed in _weighed(pr, policy, with_doubts=level == "doubted"):
        claimed = weighed.claimed
        if weighed.standing.level in (level, "refuted") and (claimed.ticked == ticked or level == "doubted"):
            line = 0 if claimed.in_title else pr.description.position(claimed.span.start)[0]
            by_line.setdefault(line, []).append(weighed)
    # A line gets one finding, which names its other false claims too, so that one edit mends them all.
    for found in by_line.values():
        if all(one.standing.level == level for one in found):
            first = min(found, key=lambda one: one.claimed.span)
            more = [said for said in dict.fromkeys(one.said for one in found) if said != first.said]
            also = f"; nor does it show that {', or that '.join(more[:_MOST_NAMED])}" if more else ""
            message = f"says that {first.said}, but the diff {first.standing.instead}{also}"
            yield Hit(first.claimed.span, message, first.claimed.kind.fix, in_title=first.claimed.in_title)


def _weighed(pr: PullRequest, policy: Policy, *, with_doubts: bool) -> "list[Weighed]":
    if pr.diff is None or pr.diff.is_empty or not _may_claim(pr.description, pr.title):
        return []
    from prgate.features.check.rules.claims.weighing import weigh_claims

    return weigh_claims(pr, facts_of(pr.diff, policy.paths), with_doubts=with_doubts)


def _whose(hit: Hit) -> Hit:
    return hit._replace(message=f"the {'title' if hit.in_title else 'description'} {hit.message}")


@lru_cache(maxsize=1)
def _may_claim(description: Document, title: str) -> bool:
    """A quick no, so that a description which reports no edit loads no reader."""
    shown = (block for block in description.blocks if block.kind != "code")
    said = (sentence.tokens for block in shown for sentence in read_block(block))
    return bool(description.boxes) or any(map(CLAIMS["CUE"].occurs_in, chain([tokenize(title)], said)))


@rule("unsupported-claim", standard=BLOCK, strict=BLOCK)
def unsupported_claim(pr: PullRequest, options: Options) -> Iterator[Hit]:
    """The title or the description reports a change of this PR that the diff refutes.

    Reviewers skip what they are told is done. A description is often written from the plan, or before the last
    commit, and then it reports tests, docs, files, names or dependencies that never reached the branch.

    Mentions, history, plans, questions, negations, steps for the reader and what the program does at run time are not
    claims. Nothing is concluded from a file whose patch is not at hand.

    Diff:
        library/loans.py

    Bad:
        Loans renew by themselves when nobody is waiting. Added tests for the waiting list.

    Good:
        Loans renew by themselves when nobody is waiting. Tests for the waiting list will follow.
    """
    return map(_whose, contradicted(pr, options.policy, "refuted", ticked=False))


@rule("doubtful-claim", standard=WARN, strict=WARN)
def doubtful_claim(pr: PullRequest, options: Options) -> Iterator[Hit]:
    """A statement that the diff probably refutes.

    The literal text that it promises is not there: a name that the code is said to use, a quoted message, a TODO, a
    number of files, or any product code behind a fix. Such a reading is right less often than a block must be, so it
    only warns.

    Diff:
        library/loans.py

    Bad:
        Loans renew by themselves when nobody is waiting. Sorted the waiting list in `library/holds.py`.

    Good:
        Loans renew by themselves when nobody is waiting. Sorted the waiting list in `library/loans.py`.
    """
    return map(_whose, contradicted(pr, options.policy, "doubted", ticked=False))
