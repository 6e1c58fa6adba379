"""Turns a contributing guide into requirements, each with its line and its scope."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from prgate.features.triage.guide.acceptance import accepted_and_refused
from prgate.features.triage.guide.ai import ai_rules
from prgate.features.triage.guide.discussion import issue_first, needing_no_issue
from prgate.features.triage.guide.extras import extras, other_demand
from prgate.features.triage.guide.model import Form, Guide, Page, Requirement
from prgate.features.triage.guide.statements import Statement, statements
from prgate.features.triage.guide.steps import description, sign_off, size_limit, title_format

_READERS = (accepted_and_refused, issue_first, size_limit, title_format, sign_off, ai_rules, description, extras)
_MOST_EXEMPTIONS = 20  # each is tried for each rule, so their number is bounded
_UNSTATED = ("like-commits", "unknown")
_PLACEHOLDER = "# no contributing.md found"


def read_guide(pages: Sequence[Page]) -> Guide | None:
    """None when there is no guide: no page, a blank one, or the placeholder that scripts write in place of one."""
    real = tuple(page for page in pages if page.text.strip("\ufeff \t\r\n").lower() not in ("", _PLACEHOLDER))
    return _read(real) if real else None


@lru_cache(maxsize=16)
def _read(pages: tuple[Page, ...]) -> Guide:
    said = [statement for page in pages for statement in statements(page)]
    found = dict.fromkeys(requirement for statement in said for requirement in _asked_in(statement))
    # A guide often exempts small changes a sentence or a section away from the rule itself.
    exempt = tuple(dict.fromkeys(topic for statement in said for topic in needing_no_issue(statement)))
    steps = {step.citation for step in found if step.kind in ("issue", "size", "description", "title", "sign-off")}
    requirements: list[Requirement] = [
        requirement._replace(exempt=tuple(dict.fromkeys(requirement.exempt + exempt[:_MOST_EXEMPTIONS])))
        if requirement.kind == "issue"
        else requirement
        for requirement in found
        # "PRs over 400 lines are closed" is a step of the process, not a topic that is refused.
        if not (requirement.kind in ("refuses", "accepts-only") and requirement.citation in steps)
    ]
    return Guide(pages, tuple(_with_title_forms(requirements)), any("squash" in statement.said for statement in said))


def _asked_in(statement: Statement) -> list[Requirement]:
    return [found for reader in _READERS for found in reader(statement)] or list(other_demand(statement))


def _with_title_forms(requirements: list[Requirement]) -> Iterator[Requirement]:
    """A title that must be "like a commit message" takes the commits' form, if the guide gives one that rules know."""
    known = [found for found in requirements if found.form not in (*_UNSTATED, "length")]
    of_commits: Form = next((found.form for found in known if found.kind == "commit-format"), "unknown")
    stated_for_title = any(found.kind == "title" for found in known)
    for found in requirements:
        if found.form not in _UNSTATED:
            yield found
        elif found.kind == "title" and not stated_for_title:
            yield found._replace(form=of_commits if found.form == "like-commits" else "unknown")
