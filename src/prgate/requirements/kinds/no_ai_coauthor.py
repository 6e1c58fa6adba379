"""No AI tool among a commit's authors."""

from prgate.core.requirement import Requirement
from prgate.requirements.case import Case
from prgate.requirements.commits import signs_of_ai
from prgate.requirements.kind import NO_COMMITS, Breach, Held, requirement_kind


@requirement_kind(
    "no-ai-coauthor",
    usage="no commit lists an AI tool in a Co-authored-by line.",
    place="commits",
    needs_commits=True,
    if_missed="off-guidelines",
    for_agent="Show me the guide's rule. Reword the commits only if I confirm that I am their author.",
)
def no_ai_coauthor(case: Case, record: Requirement) -> Held:
    """A commit lists an AI tool as co-author, and policy forbids that.

    Other trailers, such as `Assisted-by`, are left alone.
    """
    sign = next((line for line in signs_of_ai(case.commits or ()) if line.lower().startswith("co-authored-by")), "")
    if not sign:
        return bool(case.commits) or NO_COMMITS
    fix = "If you stand behind every line as its author, take that line out of the commit message and force-push."
    return Breach(f"A commit lists an AI tool as co-author (`{sign}`).", fix)
