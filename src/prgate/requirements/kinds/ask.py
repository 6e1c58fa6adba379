"""A question that takes judgement, for triage's model."""

from prgate.core.requirement import Requirement
from prgate.requirements.case import Case
from prgate.requirements.kind import Breach, Held, Unknown, requirement_kind


@requirement_kind(
    "ask",
    usage="""a model that sees the title, the description, the commit messages and the diff answers yes to "question".
      Use it for a firm demand or refusal that no other kind can state, and word it so that yes means the pull request
      is fine. With no model it is only listed as not checked, so it never stands alone where another kind can catch
      the plain cases: write that record too.""",
    keys=("question",),
    needs=("question",),
    place="",
    needs_commits=False,
    if_missed="off-guidelines",
)
def ask(case: Case, record: Requirement) -> Held:
    """Triage's model answers no to a question that policy asks of a pull request.

    `check`, the hooks and triage without a model list it as not checked.
    """
    answer = case.answers.get(record.question)
    if answer is None:
        return Unknown(f"no model has answered “{record.question}”")
    return answer.is_yes or Breach(answer.fact, answer.fix)
