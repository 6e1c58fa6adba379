"""Turns a contributing guide into requirements, each with its line and its scope."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from prgate.features.triage.guide.acceptance import accepted_and_refused
from prgate.features.triage.guide.model import Guide, Page, Provision, RequiredForm
from prgate.features.triage.guide.remarks import GuideRemark, remarks, words
from prgate.features.triage.side_demands import side_demands
from prgate.features.triage.steps.catalog import STEPS
from prgate.features.triage.steps.issue import needing_no_issue

_MOST_EXEMPTIONS = 20  # each is tried for each rule, so their number is bounded
_UNSTATED = ("like-commits", "unknown")
_PLACEHOLDER = "# no contributing.md found"


def read_guide(pages: Sequence[Page]) -> Guide | None:
    """None when there is no guide: no page, a blank one, or the placeholder that scripts write in place of one."""
    real = tuple(page for page in pages if page.text.strip("\ufeff \t\r\n").lower() not in ("", _PLACEHOLDER))
    return _read(real) if real else None


@lru_cache(maxsize=16)
def _read(pages: tuple[Page, ...]) -> Guide:
    said = [remark for page in pages for remark in remarks(page)]
    # A guide often exempts small changes a sentence or a section away from the rule itself.
    exempt = tuple(dict.fromkeys(one for remark in said for one in needing_no_issue(remark)))[:_MOST_EXEMPTIONS]
    requirements = [
        found._replace(exempt=tuple(dict.fromkeys(found.exempt + exempt))) if found.kind == "issue" else found
        for found in dict.fromkeys(found for remark in said for found in _asked_in(remark))
    ]
    guide = Guide(pages, tuple(_with_title_forms(requirements)))
    return guide._replace(provisions=tuple(_with_shared_terms(guide, squashes=any(map(_says_squashed, said)))))


def where_commits_are_squashed(guide: Guide) -> Guide:
    """The guide of a project whose forge squashes a PR's commits, whether or not the guide says so."""
    return guide._replace(provisions=tuple(_with_shared_terms(guide, squashes=True)))


def _with_shared_terms(guide: Guide, *, squashes: bool) -> Iterator[Provision]:
    """What one sentence says for another: that a title may stand for the commits, or that issues are tickets."""
    title_lasts = squashes or bool(guide.asking("title"))
    on_issues = " ".join(found.citation.text for found in guide.asking("issue")).lower()
    for found in guide.provisions:
        if found.kind == "commit-format" and title_lasts and not {"each", "or-title"} & set(found.terms):
            yield found._replace(terms=(*found.terms, "or-title"))
        elif found.kind == "issue" and ("jira" in on_issues or "ticket" in on_issues):
            yield found._replace(terms=("tickets",))
        else:
            yield found


def _asked_in(remark: GuideRemark) -> list[Provision]:
    steps = [found for step in STEPS.values() for found in step.read(step.name, remark)]
    # "PRs over 400 lines are closed" is a step of the process, not a class that is refused.
    rulings = [found for found in accepted_and_refused(remark) if found.kind == "accepts" or not steps]
    return [*rulings, *steps, *side_demands(remark, is_understood=bool(steps or rulings))]


def _says_squashed(remark: GuideRemark) -> bool:
    forces = (remark.force_on(token) for token in remark.tokens if token.key in words("SQUASH"))
    return any(force not in ("denied", "forbidden") for force in forces)


def _with_title_forms(requirements: list[Provision]) -> Iterator[Provision]:
    """A title that must be "like a commit message" takes the commits' form, if the guide gives one that rules know."""
    known = [found for found in requirements if found.form not in (*_UNSTATED, "length")]
    of_commits: RequiredForm = next((found.form for found in known if found.kind == "commit-format"), "unknown")
    stated_for_title = any(found.kind == "title" for found in known)
    for found in requirements:
        if found.form not in _UNSTATED:
            yield found
        elif found.kind == "title" and not stated_for_title:
            yield found._replace(form=of_commits if found.form == "like-commits" else "unknown")
