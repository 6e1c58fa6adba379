"""The audit's two rules. They are in the catalog, so that policy can set their levels."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from prgate.core.rule import BLOCK, WARN, Hit, Options, rule

if TYPE_CHECKING:  # the catalog loads this module, and must not load msgspec with it
    from prgate.features.judge.audit.verified import Audit, AuditedStatement


@rule("false-statement", standard=BLOCK, strict=BLOCK)
def false_statement(audit: "Audit", options: Options) -> Iterator[Hit]:
    """The audit found a statement that the diff refutes.

    Only `prgate audit`, `prgate check --audit` and `prgate receipt write` report it. It blocks when the statement would
    mislead a reviewer and the auditor's citation holds. Otherwise it warns.
    """
    for audited in audit.statements:
        if audited.conclusion in ("refuted", "disputed"):
            statement = audited.statement
            yield Hit(statement.span, _reason(audited), _fix(audited.answer.now), in_title=not statement.line)


def _reason(audited: "AuditedStatement") -> str:
    answer = audited.answer
    why = " ".join((answer.why or "the audit finds this false").split()).removesuffix(".")
    cited = [
        *([f"{answer.path} shows `{answer.shows.strip()}`"] if answer.shows else []),
        *([f'the diff has no "{answer.lacks}"'] if answer.lacks else []),
    ]
    return f"{why} ({'; '.join(cited) or 'no line was cited'})"


def _fix(now: str | None) -> str:
    if now is None:
        return "correct the statement, or commit the change that it tells of"
    return f"commit the change, or {f'write: {now}' if now.strip() else 'delete the statement'}"


@rule("unexplained-change", standard=WARN, strict=WARN)
def unexplained_change(audit: "Audit", options: Options) -> Iterator[Hit]:
    """The audit found a change that would surprise a reader of the description.

    It is reported only with a line of the diff that shows the change. Set it to `block` to require the line.
    """
    for omitted in audit.omitted:
        message = f"the description leaves out a change: {omitted.path} shows `{omitted.shows.strip()}`"
        yield Hit(None, message, f'add a line such as "{omitted.say}"', files=(omitted.path,))


RULES = (false_statement, unexplained_change)
