"""Compares a branch's open pull request with the reviewed commit."""

from prgate.core.forge import CiState, Pull


def head_mismatch(label: str, pull: Pull, commit: str) -> str:
    if pull.head_commit == commit:
        return ""
    return f"{label} is at {pull.head_commit[:10] or 'an unknown commit'}, not {commit[:10]}; push or pull first"


def ci_mismatch(label: str, ci: CiState) -> str:
    if ci.failed:
        return f"CI has failed on {label}: {', '.join(ci.failed[:5])}"
    return f"CI is still running on {label}: {', '.join(ci.running[:5])}" if ci.running else ""
