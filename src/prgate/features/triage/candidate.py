"""One pull request beside its guide, with what several answers need worked out once."""

from collections.abc import Mapping

from prgate.core.forge import Issue
from prgate.core.policy import Policy
from prgate.core.pull_request import Particulars, PullRequest
from prgate.descriptions.reader import read_description
from prgate.features.triage.guide.model import Guide, Provision
from prgate.features.triage.result import Contribution
from prgate.features.triage.steps.catalog import STEPS
from prgate.requirements.case import Case
from prgate.requirements.sources import is_compiled


class Candidate(Case):
    """Once policy has records that were compiled from the guide, `guide` has no steps or refusals of its own."""

    def __init__(self, pr: Contribution, guide: Guide | None, policy: Policy, templates: tuple[str, ...] = ()) -> None:
        description, _ = read_description(pr.body[: policy.max_chars], templates)
        labels = pr.heading.labels if pr.knows_labels else None
        known = Particulars(pr.commits, labels, pr.base, pr.heading.number, pr.merge_base, pr.heading.url)
        super().__init__(PullRequest(description, pr.heading.title, pr.diff), known, policy.paths)
        self.pr = pr
        self.guide = _without_demands(guide) if guide and is_compiled(policy) else guide
        self.policy = policy
        self.templates = templates
        self.learn_issues(pr.issues)

    def learn_issues(self, issues: Mapping[int, Issue | None]) -> None:
        self.pr = self.pr._replace(issues=issues)
        self.dead_issues = frozenset(number for number, issue in issues.items() if issue is None or issue.is_pull)

    @property
    def links_issue(self) -> bool:
        """Whether it refers to an issue or a discussion, other than a number that was found to be none."""
        return any(reference.number not in self.dead_issues for reference in self.references())

    def is_covered_by(self, provision: Provision) -> bool | None:
        """Whether what rules read applies to this PR. None when it cannot be told."""
        exempt = {self.change.is_of(topic) for topic in provision.exempt}
        covered = {self.change.is_of(topic) for topic in provision.topics} or {True}
        if True in exempt or covered == {False}:
            return False
        return None if None in exempt or True not in covered or provision.condition else True


def _without_demands(guide: Guide) -> Guide:
    kept = (found for found in guide.provisions if found.kind not in (*STEPS, "refuses", "changelog"))
    # "We take only fixes" still welcomes fixes.
    return guide._replace(provisions=tuple(f._replace(kind="accepts") if f.kind == "accepts-only" else f for f in kept))
