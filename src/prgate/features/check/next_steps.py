"""Where to mend a failed check, for a contributor who has never met prgate and sees only CI's report."""

from collections.abc import Iterator, Sequence

from prgate.core.forge import Pull
from prgate.core.report import Finding

_EDITED = ("title", "description", "base branch")


def next_steps(blocks: Sequence[Finding], pull: Pull, *, on_gitlab: bool) -> Iterator[str]:
    """One sentence for each sort of place that has a block. A refusal has none, since no edit mends it."""
    mendable = [finding for finding in blocks if finding.rule != "require.refused"]
    places = {_place(finding) for finding in mendable}
    name = "merge request" if on_gitlab else "pull request"
    branch = f"the branch {pull.head_branch}" if pull.head_branch else "its branch"
    if edited := [place for place in _EDITED if place in places]:
        then = "Then retry this job, since an edit starts no pipeline." if on_gitlab else "No new commit is needed."
        how = f"open the {name} and choose Edit{_where(edited, on_gitlab)}"
        yield f"To change the {' and the '.join(edited)}, {how}. {then}"
    if "files" in places:
        yield f"To change files, commit to {branch} and push. The {name} follows, so do not open another."
    if "commits" in places:
        yield f"To change commit messages, rewrite them on {branch}, then run `git push --force-with-lease`."


def _place(finding: Finding) -> str:
    if finding.path:
        return "files"
    return "base branch" if finding.place == "base" else finding.place or "description"


def _where(edited: Sequence[str], on_gitlab: bool) -> str:
    """GitHub and Gitea show the description as the first comment, which has an Edit of its own."""
    if on_gitlab:
        return ""
    beside = ["beside the title"] * (list(edited) != ["description"])
    return " " + ", and ".join([*beside, *["in the first comment's … menu"] * ("description" in edited)])
