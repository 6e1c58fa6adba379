"""A `Signed-off-by` line in each commit."""

from prgate.core.regex import Regex
from prgate.core.requirement import Requirement
from prgate.requirements.case import Case
from prgate.requirements.commits import is_merge, some_commits
from prgate.requirements.kind import NO_COMMITS, Breach, Held, requirement_kind
from prgate.requirements.rebase import rebase

_SIGNED_OFF = Regex(r"(?im)^signed-off-by: *\S")


@requirement_kind(
    "sign-off",
    usage="each commit has a Signed-off-by line, as a DCO asks. A CLA or a GPG signature is not this.",
    place="commits",
    needs_commits=True,
    if_missed="off-guidelines",
    for_agent="A sign-off is my own statement. Ask me to confirm it, then add it with `git rebase --signoff`.",
)
def sign_off(case: Case, record: Requirement) -> Held:
    """A commit has no `Signed-off-by` line, and policy requires one.

    Merges need none.
    """
    messages = [message for message in case.commits or () if not is_merge(message)]
    unsigned = [message for message in messages if not _SIGNED_OFF.search(message)]
    if not unsigned:
        return bool(messages) or NO_COMMITS
    fact = f"There is no `Signed-off-by` line in {some_commits(unsigned)}."
    return Breach(fact, f"Sign off your commits with {rebase(case, '--signoff')}, and force-push.")
