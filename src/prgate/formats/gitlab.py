"""GitLab's Code Quality report."""

from prgate.core.report import Report
from prgate.formats.fingerprints import fingerprinted, path_of
from prgate.formats.json import dump

_SEVERITIES = {"block": "blocker", "warn": "minor"}


def render(report: Report) -> str:
    return dump(
        [
            {
                "description": f"{finding.message}. Fix: {finding.fix}",
                "check_name": finding.rule,
                "fingerprint": fingerprint,
                "severity": _SEVERITIES[finding.severity],
                "location": {
                    "path": path_of(finding),
                    "lines": {"begin": finding.line},
                },
            }
            for finding, fingerprint in fingerprinted(report)
        ]
    )
