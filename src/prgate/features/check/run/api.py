"""A check of text alone, with no repository: a call of the Python API, or a row of `--jsonl`."""

from prgate.core.errors import PrgateError, suggest
from prgate.core.exemption import why_exempt
from prgate.core.forge import Pull
from prgate.core.policy import Profile
from prgate.core.pull_request import Particulars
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
    commits: list[str] | None = None,
    labels: list[str] | None = None,
    base: str | None = None,
) -> Report:
    """Check a description.

    `diff` is a unified diff or a list of paths; None skips the rules that need one, and "" is an empty diff.
    `config` is policy as TOML text, and `profile` beats the one that it names.
    `commits` (whole messages), `labels` and `base` are for its `[[require]]` records, which are skipped without them.
    """
    if profile not in (None, "standard", "strict"):
        raise PrgateError(f"unknown profile {profile!r}", suggest(str(profile), ["standard", "strict"]))
    row = {"body": body, "title": title, "diff": diff, "template": template, "config": config}
    return check_row(Row({**row, "commits": commits, "labels": labels, "base": base}, Workspace()), profile)


def check_row(row: Row, profile: Profile | None = None) -> Report:
    rules = row.rules()
    profile = profile or rules.policy.profile
    # Keys that the policy has no use for are not read, so they may hold anything.
    known = row.particulars() if rules.policy.require or rules.policy.exempt.labels else Particulars()
    if known.labels and (why := why_exempt(Pull(0, labels=known.labels, from_fork=True), rules.policy.exempt)):
        return Report(exempt=why)
    change = Change(row.diff(), particulars=known)
    return check_change(row.workspace, row.body(), row.text("title"), change, rules, profile)
