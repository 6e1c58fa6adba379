"""Ticked boxes that the diff does not bear out."""

from collections.abc import Iterator

from prgate.core.document import Span
from prgate.core.policy import Deliverable
from prgate.core.pull_request import PullRequest
from prgate.core.rule import BLOCK, WARN, Hit, Options, rule
from prgate.features.check.rules.claims.unsupported import contradicted


@rule("tick-not-in-diff", standard=WARN, strict=BLOCK)
def tick_not_in_diff(pr: PullRequest, options: Options) -> Iterator[Hit]:
    """A ticked box asserts a change that the diff lacks.

    Boxes get ticked in one sweep, and a reviewer who has been misled once reads none of them again. The template's own
    lines count. Nothing is asserted by a box that is struck out or quoted, says N/A, or has a condition such as
    "if applicable".

    Diff:
        library/loans.py

    Bad:
        Loans renew by themselves when nobody is waiting.

        - [x] I have updated the changelog

    Good:
        Loans renew by themselves when nobody is waiting.

        - [ ] I have updated the changelog
    """
    for span, message, *_ in contradicted(pr, options.policy, "refuted", ticked=True):
        if span and not (options.policy.deliverables and _is_judged_by_policy(span, pr, options.policy.deliverables)):
            yield Hit(span, f"this box {message}", "commit the change, or untick the box and say why")


def _is_judged_by_policy(span: Span, pr: PullRequest, items: tuple[Deliverable, ...]) -> bool:
    """Where policy says which files a box stands for, `deliverable-not-in-diff` is the judge."""
    from prgate.features.check.rules.checklist.answers import answers

    ticks = (answer.tick for answer in answers(pr, items) if answer.item.paths)
    return any(tick and tick.start <= span.start < tick.end for tick in ticks)
