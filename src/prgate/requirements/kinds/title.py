"""The form of the title."""

from prgate.core.requirement import Requirement
from prgate.descriptions.title import read_title
from prgate.requirements.case import Case
from prgate.requirements.kind import Breach, Held, Unknown, requirement_kind
from prgate.requirements.subjects import SUBJECT_NEEDS, fault_in, form_of

_TYPE_FOR = {"feature": "feat", "fix": "fix", "docs": "docs", "typo": "docs", "tests": "test", "refactor": "refactor"}


@requirement_kind(
    "title",
    usage="""the pull request's title has a form. Give one or more of:
      "format": "conventional" (`type(scope): text`), "prefix" (`area: text`), "bracket" (`[area] text`), "area" (any
        of those), "emoji" (it starts with one) or "ticket" (it holds a key such as ABC-123);
      "types", "scopes": with "conventional", and only where the guide says that its list is the whole list;
      "max-chars": a number that the guide gives;
      "pattern": a Python regular expression to search for, where no "format" fits. Keep it loose: every title that the
        guide would accept must match.""",
    keys=SUBJECT_NEEDS,
    needs=SUBJECT_NEEDS,
    place="title",
    needs_commits=False,
    if_missed="off-guidelines",
)
def title(case: Case, record: Requirement) -> Held:
    """The title lacks the form or the length that policy requires.

    A draft's mark, such as `WIP:`, is set aside, and the title that a forge gives a revert always passes.
    """
    text = case.title.strip()
    if not text:
        return Unknown("the title is not known")
    fault = None if text.startswith('Revert "') else fault_in(text, record)
    if not fault:
        return True
    example = _example(case, record) if form_of(record) == "conventional" else ""
    return Breach(f"The title {fault.fact}.", f"Change the title to {fault.fix}.{example}")


def _example(case: Case, record: Requirement) -> str:
    """This very title in the form, where its type is clear."""
    kind = next((name for kind, name in _TYPE_FOR.items() if kind in case.change.kinds), "")
    summary = read_title(case.title).summary.replace("`", "").removeprefix("Fix " if kind == "fix" else "")
    first, _, rest = summary.partition(" ")
    example = f"{kind}: {first.lower() if first.istitle() else first} {rest}".rstrip()
    return f" For example: `{example}`." if kind and not fault_in(example, record) else ""
