"""GitLab's Code Quality report."""

from prgate.core.report import Report
from prgate.formats.fingerprints import DESCRIPTION_PATH, fingerprinted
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
                    "path": (finding.path or DESCRIPTION_PATH).removeprefix("./"),
                    "lines": {"begin": finding.line},
                },
            }
            for finding, fingerprint in fingerprinted(report)
        ]
    )
