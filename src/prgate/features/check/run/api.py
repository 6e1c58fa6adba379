"""A check of text alone, with no repository: a call of the Python API, or a row of `--jsonl`."""

from prgate.core.errors import PrgateError, suggest
from prgate.core.policy import Profile
from prgate.core.report import Report
from prgate.features.check.run import check_change
from prgate.workspace import Workspace
from prgate.workspace.batch import Row
from prgate.workspace.change import Change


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


def check_row(row: Row, profile: Profile | None = None) -> Report:
    rules = row.rules()
    profile = profile or rules.policy.profile
    return check_change(row.workspace, row.body(), row.text("title"), Change(row.diff()), rules, profile)
