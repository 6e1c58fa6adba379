"""Changes that a project does not take."""

from prgate.core.requirement import Requirement
from prgate.requirements.case import Case
from prgate.requirements.kind import Breach, Held, requirement_kind

OFF_TOPIC_FIX = "Only a maintainer can make an exception. Unless you have already, ask in an issue before you go on."


@requirement_kind(
    "refused",
    usage="""the project does not take such a change, however well it is made. "when" says which; leave it out only
      where the project takes no pull requests at all. For "we take only X", refuse the types that are plainly not X.
      Add a "message" of one kind sentence that says what is not taken, and where it belongs if the guide says.""",
    place="files",
    needs_commits=False,
    if_missed="refused",
)
def refused(case: Case, record: Requirement) -> Held:
    """Policy refuses changes of this sort.

    The record's `when` says which. One with no `when` refuses every pull request.
    """
    return Breach(
        f"This project does not take {'changes of this sort' if record.when else 'pull requests'}.", OFF_TOPIC_FIX
    )
