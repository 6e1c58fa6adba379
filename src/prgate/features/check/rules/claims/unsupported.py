"""Descriptions that say more than their diff does."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from prgate.changes.facts import facts_of
from prgate.core.document import Document
from prgate.core.pull_request import PullRequest
from prgate.core.rule import BLOCK, Hit, Options, rule
from prgate.english.lexicon.claims import CLAIMS
from prgate.english.sentences import read_block
from prgate.features.check.rules.description.emptiness import is_empty

if TYPE_CHECKING:
    from prgate.features.check.rules.claims.weighing import Weighed

_EMPTY_ON_PURPOSE = (
    "empty commit", "empty pr", "empty pull request", "empty diff", "intentionally empty", "deliberately empty",
    "empty on purpose", "no file changes", "no files change", "no files are changed", "changes no files",
)  # fmt: skip
_MOST_NAMED = 3


def contradicted(pr: PullRequest, options: Options, *, ticked: bool) -> Iterator[Hit]:
    """The false claims in ticked boxes, or those outside them. A message completes "the description ..."."""
    if pr.diff is None or pr.diff.is_empty or not _may_claim(pr.description):
        return
    from prgate.features.check.rules.claims.weighing import weigh_claims

    by_line: dict[int, list[Weighed]] = {}
    for weighed in weigh_claims(pr, facts_of(pr.diff, options.policy.paths)):
        if weighed.standing.level == "refuted" and weighed.claimed.ticked == ticked:
            by_line.setdefault(pr.description.position(weighed.claimed.span.start)[0], []).append(weighed)
    # A line gets one finding, which names its other false claims too, so that one edit mends them all.
    for found in by_line.values():
        first = min(found, key=lambda one: one.claimed.span)
        more = [said for said in dict.fromkeys(one.said for one in found) if said != first.said]
        also = f"; nor does it show that {', or that '.join(more[:_MOST_NAMED])}" if more else ""
        message = f"says that {first.said}, but the diff {first.standing.instead}{also}"
        yield Hit(first.claimed.span, message, first.claimed.kind.fix)


def _may_claim(description: Document) -> bool:
    """A quick no, so that a description which reports no edit loads no reader."""
    shown = (block for block in description.blocks if block.kind != "code")
    said = (sentence.tokens for block in shown for sentence in read_block(block))
    return bool(description.boxes) or any(map(CLAIMS["CUE"].occurs_in, said))


@rule("unsupported-claim", standard=BLOCK, strict=BLOCK)
def unsupported_claim(pr: PullRequest, options: Options) -> Iterator[Hit]:
    """The description reports a change of this PR that the diff refutes.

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
    for hit in contradicted(pr, options, ticked=False):
        yield hit._replace(message=f"the description {hit.message}")


@rule("empty-diff", standard=BLOCK, strict=BLOCK)
def empty_diff(pr: PullRequest, options: Options) -> Iterator[Hit]:
    """The description tells of work, but the branch changes nothing.

    The work was never committed or pushed, or the base already has it. A description which says that the PR is empty
    on purpose is let through.

    Diff:

    Bad:
        Loans renew by themselves when nobody is waiting.

    Good:
        An empty commit, to run the release job again.
    """
    if pr.diff is None or not pr.diff.is_empty or is_empty(pr):
        return
    text = " ".join(block.text for block in pr.description.prose).lower()
    if not any(phrase in text for phrase in _EMPTY_ON_PURPOSE):
        fix = "commit and push the work, and check that the base is the right branch"
        yield Hit(None, "the description tells of work, but the diff is empty", fix)
