"""How code scanning and Code Quality know a finding again in the next run."""

from collections import Counter
from collections.abc import Iterator
from hashlib import sha256

from prgate.core.report import Finding, Report

# Both formats drop a finding that has no file, so those in the description are given this name.
_DESCRIPTION_PATH = "PULL_REQUEST_DESCRIPTION"
_TITLE_PATH = "PULL_REQUEST_TITLE"


def path_of(finding: Finding) -> str:
    return (finding.path or (_TITLE_PATH if finding.place == "title" else _DESCRIPTION_PATH)).removeprefix("./")


def fingerprinted(report: Report) -> Iterator[tuple[Finding, str]]:
    """The line number is left out, so that an edit above a finding keeps it. Equal findings are numbered."""
    seen = Counter[str]()
    for finding in report.findings:
        identity = "\0".join((finding.rule, finding.path or "", finding.excerpt))
        seen[identity] += 1
        yield finding, f"{sha256(identity.encode(errors='replace')).hexdigest()[:16]}:{seen[identity]}"
