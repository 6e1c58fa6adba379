"""A policy's `[[require]]` records as a report: a finding for each breach, and what could not be known."""

from collections.abc import Iterator

from prgate.core.document import Span
from prgate.core.policy import Policy
from prgate.core.pull_request import Particulars, PullRequest
from prgate.core.record import Record
from prgate.core.report import Finding, Report, Skipped
from prgate.core.requirement import Requirement
from prgate.core.rule import BLOCK, Hit, Options, Rule
from prgate.requirements.case import Case
from prgate.requirements.catalog import kind_named
from prgate.requirements.holding import hold, in_force, rule_id
from prgate.requirements.kind import Breach, RequirementKind, Unknown
from prgate.rules.findings import report_on


class Breached(Record):
    """What a requirement's rule puts into words."""

    record: Requirement
    breach: Breach
    title: str


def rule_of(kind: RequirementKind) -> Rule[Breached]:
    return Rule(rule_id(kind.name), BLOCK, BLOCK, _hits, kind.hold.__doc__ or "", final=True)


def check_requirements(pr: PullRequest, particulars: Particulars, policy: Policy, only: str = "") -> Report:
    """With `only`, the records of that one kind."""
    case = Case(pr, particulars, policy.paths)
    findings, skipped, notes = list[Finding](), list[Skipped](), list[str]()
    for record, severity in in_force(policy):
        held = hold(case, record) if only in ("", record.kind) else False
        kind = kind_named(record.kind)
        if isinstance(held, Unknown):
            skipped.append(Skipped(rule_id(kind.name), f"{record.id}: {held.reason}" if record.id else held.reason))
        elif isinstance(held, Breach):
            # Each record has a report of its own, or two that the title breaks would be told as one.
            rule = rule_of(kind)
            hits = rule.check(Breached(record, held, pr.title), rule.options_under(policy))
            report = report_on(pr.description, [(rule, severity, hit) for hit in hits], title=pr.title)
            findings += [finding._replace(place=kind.place) for finding in report.findings]
            notes += [note for note in report.notes if rule.id in note]
    return Report(tuple(dict.fromkeys(findings)), tuple(dict.fromkeys(skipped)), notes=tuple(dict.fromkeys(notes)))


def _hits(breached: Breached, options: Options) -> Iterator[Hit]:
    record, breach, title = breached
    message = record.message or _as_phrase(breach.fact)
    if record.source:
        message += f" ({record.source.path}: “{' '.join(record.source.quote.split())}”)"
    in_title = kind_named(record.kind).place == "title"
    yield Hit(Span(0, len(title)) if in_title else None, message, _as_phrase(breach.fix), in_title=in_title)


def _as_phrase(sentence: str) -> str:
    """As the other findings are written: no capital at the start, and no full stop."""
    return (sentence[:1].lower() + sentence[1:]).removesuffix(".")
