"""Instruction files in a bare diff: the wording of added lines is checked, and references cannot be."""

from collections.abc import Sequence

from prgate.core.diff import FileChange
from prgate.core.policy import Policy, Profile
from prgate.core.report import Finding, Report, Skipped
from prgate.features.guidelines.checkout import Checkout
from prgate.features.guidelines.engine import check_files
from prgate.features.guidelines.library import Library
from prgate.features.guidelines.revisions import JoinedHunks, joined_hunks, revision_in


def check_hunks(files: Sequence[FileChange], policy: Policy, profile: Profile) -> Report:
    """A file that comes with its whole new text is read from that."""
    patched = [file for file in files if file.has_patch]
    partial = {file.path: joined_hunks(file) for file in patched if file.after is None}
    texts = {file.path: file.after or "" for file in patched} | {path: part.text for path, part in partial.items()}
    revisions = {
        file.path: partial[file.path].revision if file.path in partial else revision_in(file) for file in patched
    }
    library = Library(Checkout(texts, texts.get), texts, is_listed=False, revisions=revisions)
    report = check_files(library, texts, policy, profile, alone=False)

    def placed(finding: Finding) -> Finding:
        joined = partial.get(finding.path or "")
        return _in_file(finding, joined) if joined else finding

    unread = tuple(Skipped("instruction files", f"no patch for {file.path}") for file in files if not file.has_patch)
    return report._replace(
        findings=tuple(map(placed, report.findings)),
        suppressed=tuple(entry._replace(finding=placed(entry.finding)) for entry in report.suppressed),
        skipped=report.skipped + unread,
    )


def _in_file(finding: Finding, joined: JoinedHunks) -> Finding:
    """A line that may be an example in a code block must not block."""
    severity = finding.severity if finding.line <= joined.certain else "warn"
    return finding._replace(line=joined.numbers[finding.line - 1], severity=severity)
