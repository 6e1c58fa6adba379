"""The command that rewrites a pull request's own commits, and no others.

`HEAD~N` would be wrong once the branch has merged its base, and the name of a remote could be a stale fork's.
"""

from prgate.core.regex import Regex
from prgate.requirements.case import Case

_PROJECT = Regex(r"(?a)(https?://[\w.:-]+/[\w./-]+?)(?:/-)?/(?:pulls?|merge_requests)/\d+")
_BRANCH = Regex(r"(?a)\w[\w./-]*")
_COMMIT = Regex(r"[0-9a-f]{40,64}")
_SHORT_ID = 12


def rebase(case: Case, option: str) -> str:
    """Words that follow "with". Only text that a shell takes as it stands goes into the command."""
    if _COMMIT.fullmatch(case.merge_base):
        return f"`git rebase {option} {case.merge_base[:_SHORT_ID]}`"
    if (project := _PROJECT.fullmatch(case.url)) and _BRANCH.fullmatch(case.base):
        return f"`git fetch {project[1]}.git {case.base} && git rebase {option} --keep-base FETCH_HEAD`"
    return f"`git rebase {option} BASE`, where BASE is the branch that you target, freshly fetched"
