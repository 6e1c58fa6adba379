"""SARIF 2.1.0, with every field that GitHub's code scanning requires."""

from urllib.parse import quote

from prgate.core.report import Finding, Report
from prgate.core.version import VERSION
from prgate.formats.fingerprints import fingerprinted, path_of
from prgate.formats.json import dump
from prgate.rules.catalog import all_rules
from prgate.rules.explanation import Explanation, explain

_LEVELS = {"block": "error", "warn": "warning"}
_LONGEST_DESCRIPTION = 1024


def render(report: Report) -> str:
    firsts = {finding.rule: finding for finding in reversed(report.findings)}
    explanations = {rule.id: explain(rule) for rule in all_rules() if rule.id in firsts}
    rules = [_rule(firsts[id], explanations.get(id)) for id in sorted(firsts)]
    unchecked = [("all", report.exempt)] if report.exempt else report.skipped
    notices = [{"level": "note", "message": {"text": f"Not checked: {what}: {why}"}} for what, why in unchecked]
    run = {
        "tool": {"driver": {"name": "prgate", "version": VERSION, "rules": rules}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notices}],
        "columnKind": "unicodeCodePoints",
        "results": [_result(finding, fingerprint) for finding, fingerprint in fingerprinted(report)],
    }
    return dump({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]})


def _rule(example: Finding, explanation: Explanation | None) -> dict[str, object]:
    """A team's own rule has no explanation, so one of its findings speaks for it."""
    summary = (explanation and explanation.summary) or example.message or example.rule
    why = " ".join(explanation.paragraphs) if explanation else example.fix
    return {
        "id": example.rule,
        "shortDescription": {"text": summary[:_LONGEST_DESCRIPTION]},
        "fullDescription": {"text": (why or summary)[:_LONGEST_DESCRIPTION]},
        "help": {"text": f"{why or summary}\n\n`prgate rules {example.rule}` says more."},
        "defaultConfiguration": {"level": _LEVELS[example.severity]},
    }


def _result(finding: Finding, fingerprint: str) -> dict[str, object]:
    start, end = finding.marked
    region = {
        "startLine": finding.line,
        "startColumn": finding.column,
        "endLine": finding.line,
        "endColumn": finding.column + max(1, end - start),
    }
    uri = quote(path_of(finding), errors="replace")
    return {
        "ruleId": finding.rule,
        "level": _LEVELS[finding.severity],
        "message": {"text": _without_links(f"{finding.message}\nFix: {finding.fix}")},
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}],
        "partialFingerprints": {"primaryLocationLineHash": fingerprint},
    }


def _without_links(message: str) -> str:
    """SARIF reads `[text](target)` in a message as a link, and the message may quote the description."""
    return message.replace("[", "\\[").replace("]", "\\]") if "](" in message else message
