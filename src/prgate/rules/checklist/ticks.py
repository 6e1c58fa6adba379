"""Ticked boxes that the diff does not bear out."""

from collections.abc import Iterator

from prgate.core.pull_request import PullRequest
from prgate.core.rule import BLOCK, WARN, Hit, Options, rule
from prgate.rules.checklist.answers import answers
from prgate.rules.claims.unsupported import contradicted


@rule("tick-not-in-diff", standard=WARN, strict=BLOCK)
def tick_not_in_diff(pr: PullRequest, options: Options) -> Iterator[Hit]:
    """A ticked box asserts a change that the diff lacks.

    Boxes get ticked in one sweep, and a reviewer who has been misled once reads none of them again. The template's own
    lines count. A box with a condition such as "if applicable", one marked not applicable, and one that is struck out
    or quoted assert nothing.

    Diff:
        library/loans.py

    Bad:
        Loans renew by themselves when nobody is waiting.

        - [x] I have updated the changelog

    Good:
        Loans renew by themselves when nobody is waiting.

        - [ ] I have updated the changelog
    """
    # Where policy says which files a box stands for, `deliverable-not-in-diff` is the judge.
    ticks = [answer.tick for answer in answers(pr, options.policy.deliverables) if answer.tick and answer.item.paths]
    for claimed, message in contradicted(pr, options, ticked=True):
        if not any(tick.start <= claimed.span.start < tick.end for tick in ticks):
            yield Hit(claimed.span, f"this box {message}", "commit the change, or untick the box and say why")
