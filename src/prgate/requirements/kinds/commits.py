"""The form of each commit's first line."""

from prgate.core.requirement import Requirement
from prgate.requirements.case import Case
from prgate.requirements.commits import is_made_by_git, some_commits
from prgate.requirements.kind import NO_COMMITS, Breach, Held, Unknown, requirement_kind
from prgate.requirements.rebase import rebase
from prgate.requirements.subjects import SUBJECT_NEEDS, fault_in


@requirement_kind(
    "commits",
    usage="""the first line of each commit has a form. It takes the keys of "title", and "or-title": true where the
      guide says that commits are squashed, so that a title of that form will do.""",
    keys=(*SUBJECT_NEEDS, "or_title"),
    needs=SUBJECT_NEEDS,
    place="commits",
    needs_commits=True,
    if_missed="off-guidelines",
)
def commits(case: Case, record: Requirement) -> Held:
    """A commit's first line lacks the form or the length that policy requires.

    Merges, reverts and `fixup!` commits are left out, since git writes those lines.
    """
    subjects = [message.strip().partition("\n")[0].rstrip() for message in case.commits or ()]
    wrong = [(text, fault) for text in subjects if not is_made_by_git(text) and (fault := fault_in(text, record))]
    if not wrong:
        return bool(subjects) or NO_COMMITS
    if record.or_title and not case.title:
        return Unknown("a title may stand for the commits, and the title is not known")
    if record.or_title and not fault_in(case.title, record):
        return True
    fault = wrong[0][1]
    return Breach(
        f"The first line of {some_commits([text for text, _ in wrong])} {fault.fact}.",
        f"Reword each commit's first line to {fault.fix}, with {rebase(case, '-i')}, and force-push.",
    )
