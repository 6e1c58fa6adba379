"""The public Python API. Each function takes text, reads no repository, and raises PrgateError on bad input."""

from prgate.core.errors import PrgateError, suggest
from prgate.core.policy import Profile
from prgate.core.report import Report
from prgate.workflows.batch import Row, check_row
from prgate.workflows.workspace import Workspace


def check(
    body: str | None,
    *,
    title: str = "",
    diff: str | None = None,
    template: str | None = None,
    config: str | None = None,
    profile: Profile | None = None,
) -> Report:
    """Check a description.

    `diff` is a unified diff or a list of paths; None skips the rules that need one, and "" is an empty diff.
    `config` is policy as TOML text, and `profile` beats the one that it names.
    """
    if profile not in (None, "standard", "strict"):
        raise PrgateError(f"unknown profile {profile!r}", suggest(str(profile), ["standard", "strict"]))
    row = Row({"body": body, "title": title, "diff": diff, "template": template, "config": config}, Workspace())
    return check_row(row, profile)
