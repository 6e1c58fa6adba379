"""How many of a description's statements the rules settled."""

from bisect import bisect_right
from collections.abc import Iterable

from prgate.core.document import Span
from prgate.core.pull_request import PullRequest
from prgate.core.record import Record
from prgate.core.report import Coverage
from prgate.descriptions.statements import statements_of


class Settled(Record):
    """Words that a rule weighed. `holds` is None when it doubts them or could not tell."""

    span: Span
    in_title: bool
    holds: bool | None


def coverage_of(pr: PullRequest, settled: Iterable[Settled]) -> Coverage:
    """A statement is refuted by any claim in it, and supported only if every claim that was read in it holds."""
    statements = statements_of(pr.description, pr.title)
    spans = [statement.span for statement in statements if statement.line]
    starts = [span.start for span in spans]
    answers: dict[Span | None, set[bool | None]] = {}
    for span, in_title, holds in settled:
        at = bisect_right(starts, span.start) - 1
        around = spans[at] if at >= 0 and span.start < spans[at].end else span
        answers.setdefault(None if in_title else around, set()).add(holds)
    # A claim may stand in words too few to count as a statement, such as a file's name under "Changed".
    extra = len(answers.keys() - {None, *spans})
    found = list(answers.values())
    return Coverage(len(statements) + extra, found.count({True}), sum(False in one for one in found))
