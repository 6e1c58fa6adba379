"""What is left of an auditor's replies once each citation has been verified."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from prgate.changes.citations import Citations
from prgate.descriptions.statements import Statement
from prgate.features.judge.audit.reply import AuditReply, Omitted, StatementAnswer

Conclusion = Literal["supported", "refuted", "disputed", "unchecked", "other"]
"""A statement is `refuted` with a citation that holds, and `disputed` when it is called false with none."""


class AuditedStatement(NamedTuple):
    """`bad_citation` says why the answer's citation does not hold, if it does not."""

    statement: Statement
    conclusion: Conclusion
    answer: StatementAnswer
    bad_citation: str = ""


class Audit(NamedTuple):
    """`omitted` holds only entries whose citation holds. `bad_citations` has a line for each citation that does not."""

    statements: tuple[AuditedStatement, ...]
    omitted: tuple[Omitted, ...]
    bad_citations: tuple[str, ...]


def verify(replies: Sequence[AuditReply], statements: Sequence[Statement], citations: Citations) -> Audit:
    """There is one reply for each part of the diff."""
    by_part = [
        [_verified(*pair, citations) for pair in zip(statements, one.statements, strict=True)] for one in replies
    ]
    audited = tuple(_across_parts(answers) for answers in zip(*by_part, strict=True))
    faults = [f"statement {one.answer.n}: {one.bad_citation}" for one in audited if one.bad_citation]
    omitted: dict[str, Omitted] = {}
    for entry in (entry for reply in replies for entry in reply.omitted):
        if fault := citations.fault_in_shows(entry.path, entry.shows):
            faults.append(f"an omission: {fault}")
        else:
            say = " ".join(entry.say.split())
            omitted.setdefault(say, Omitted(path=citations.path_of(entry.path) or "", shows=entry.shows, say=say))
    return Audit(audited, tuple(omitted.values()), tuple(faults))


def _verified(statement: Statement, answer: StatementAnswer, citations: Citations) -> AuditedStatement:
    if answer.verdict in ("unknown", "other"):
        return AuditedStatement(statement, "other" if answer.verdict == "other" else "unchecked", answer)
    faults = [
        *([citations.fault_in_shows(answer.path or "", answer.shows)] if answer.shows else []),
        *([citations.fault_in_lacks(answer.lacks, statement.text)] if answer.lacks else []),
    ]
    if any(faults):
        return AuditedStatement(statement, "unchecked", answer, next(filter(None, faults)))
    if answer.verdict == "supported":
        return AuditedStatement(statement, "supported" if faults else "unchecked", answer)
    return AuditedStatement(statement, "refuted" if faults else "disputed", answer)


def _across_parts(answers: Sequence[AuditedStatement]) -> AuditedStatement:
    """Support in any part wins. A reader of one part cannot see the rest, so its bare "false" needs them all."""
    for conclusion in ("supported", "refuted"):
        if agreeing := [one for one in answers if one.conclusion == conclusion]:
            return max(agreeing, key=lambda one: bool(one.answer.material))
    if len({one.conclusion for one in answers}) == 1:
        return max(answers, key=lambda one: bool(one.bad_citation))
    return max(answers, key=lambda one: bool(one.bad_citation))._replace(conclusion="unchecked")
