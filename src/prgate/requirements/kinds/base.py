"""The branch that a pull request must target."""

from prgate.core.exemption import fits
from prgate.core.requirement import Requirement
from prgate.requirements.case import Case
from prgate.requirements.kind import Breach, Held, Unknown, requirement_kind


@requirement_kind(
    "base",
    usage="""the pull request targets "branch". Use it only where the guide sends pull requests to one branch in
      preference to another that it names, not for a passing "branch from main".""",
    keys=("branch",),
    needs=("branch",),
    place="base",
    needs_commits=False,
    if_missed="off-guidelines",
)
def base(case: Case, record: Requirement) -> Held:
    """The pull request targets another branch than the one that policy requires.

    Before it exists, its target is `--base`, or else the default branch.
    """
    if not case.base:
        return Unknown("the branch that it targets is not known")
    return fits(case.base, record.branch) or Breach(
        f"It targets `{case.base}`, and must target `{record.branch}`.",
        f"Change its base to `{record.branch}`: with Edit on its page, or with `--base` before it exists.",
    )
