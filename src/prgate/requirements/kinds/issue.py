"""An issue or a discussion behind the pull request."""

from prgate.core.requirement import Requirement
from prgate.requirements.case import Case
from prgate.requirements.kind import Breach, Held, requirement_kind


@requirement_kind(
    "issue",
    usage="""the pull request links an issue or a discussion. Use it wherever the guide wants a change to be raised,
      discussed, proposed or agreed before it is sent, or tied to an issue. A link to a thread in a forum or a chat
      meets it too, so a guide that offers such a place needs no "warn". Add "tickets": true where the tracker has
      keys such as ABC-123. Do not use it for "link the issue, if there is one", or for how to report a bug.""",
    keys=("tickets",),
    place="",
    needs_commits=True,
    if_missed="needs-discussion",
    for_agent="Ask me for the issue or discussion behind this change, and link it in the description. "
    "If there is none, draft one for me to post. Do not make up a number.",
)
def issue(case: Case, record: Requirement) -> Held:
    """No issue or discussion is linked, and policy requires one.

    A reference counts in the description, the title or a commit, and so does a link to a forum's or a chat's thread.
    Only triage asks the forge whether the issue exists.
    """
    if any(reference.number not in case.dead_issues for reference in case.references(tickets=record.tickets)):
        return True
    dead = ", ".join(f"`#{number}`" for number in sorted(case.dead_issues))
    return Breach(
        f"It refers to {dead}, but no such issue was found." if dead else "No issue or discussion is linked.",
        "Link the one where this was raised, for example with `Closes #<number>` in the description. "
        "If there is none yet, open one so that the approach can be agreed first.",
    )
