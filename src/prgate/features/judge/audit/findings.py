"""An audit as a report: findings, coverage, and what could not be verified."""

from collections import Counter
from collections.abc import Container

from prgate.core.document import Document
from prgate.core.policy import Policy, Profile
from prgate.core.report import Coverage, Report, Skipped
from prgate.features.judge.audit.rules import false_statement, unexplained_change
from prgate.features.judge.audit.verified import Audit
from prgate.rules.findings import Sighting, report_on


def audit_report(
    audit: Audit,
    description: Document,
    title: str,
    policy: Policy,
    profile: Profile,
    refuted_by_rules: Container[int] = (),
) -> Report:
    """`refuted_by_rules` holds the lines on which a rule blocks a claim. No model's support outweighs that."""
    report = report_on(
        description,
        _sightings(audit, policy, profile),
        suppressible=profile != "strict",
        title=title,
        final=policy.no_ignore,
    )
    counts = Counter(
        "refuted" if one.statement.line in refuted_by_rules and one.conclusion != "other" else one.conclusion
        for one in audit.statements
    )
    return report._replace(
        skipped=tuple(Skipped("a citation of the audit", fault) for fault in audit.bad_citations),
        coverage=Coverage(counts.total() - counts["other"], counts["supported"], counts["refuted"]),
        chars=len(description.source),
    )


def _sightings(audit: Audit, policy: Policy, profile: Profile) -> list[Sighting]:
    found: list[Sighting] = []
    if (level := false_statement.level(policy, profile)) != "off":
        grave = tuple(one for one in audit.statements if one.conclusion == "refuted" and one.answer.material)
        # A line gets one finding, and a warning must not hide a block.
        lines = {one.statement.line for one in grave}
        slight = tuple(one for one in audit.statements if one.statement.line not in lines)
        for statements, severity in ((grave, level), (slight, "warn")):
            hits = false_statement.check(audit._replace(statements=statements), false_statement.options_under(policy))
            found += [(false_statement, "block" if severity == "block" else "warn", hit) for hit in hits]
    if (level := unexplained_change.level(policy, profile)) != "off":
        found += [
            (unexplained_change, level, hit)
            for hit in unexplained_change.check(audit, unexplained_change.options_under(policy))
        ]
    return found
