"""One pull request beside its guide, with what several answers need worked out once."""

from functools import cached_property

from prgate.changes.facts import facts_of
from prgate.core.policy import Policy
from prgate.descriptions.reader import read_description
from prgate.features.triage.change_types import ChangeProfile, profile_of
from prgate.features.triage.guide.model import Guide, Requirement
from prgate.features.triage.own_words import IssueMention, describes_change, references
from prgate.features.triage.result import Contribution


class Candidate:
    def __init__(self, pr: Contribution, guide: Guide | None, policy: Policy, templates: tuple[str, ...] = ()) -> None:
        self.pr = pr
        self.guide = guide
        self.policy = policy
        self.templates = templates
        self.title = pr.heading.title
        self.description, _ = read_description(pr.body[: policy.max_chars], templates)
        self.facts = facts_of(pr.diff, policy.paths)

    @cached_property
    def change(self) -> ChangeProfile:
        return profile_of(self.title, self.description, self.pr.heading.labels, self.facts)

    @cached_property
    def is_described(self) -> bool:
        return describes_change(self.description)

    @cached_property
    def references(self) -> list[IssueMention]:
        asked = " ".join(step.citation.text for step in self.guide.asking("issue")).lower() if self.guide else ""
        found = references(
            self.description, self.title, *(self.pr.commits or ()), tickets="jira" in asked or "ticket" in asked
        )
        return [reference for reference in found if reference != IssueMention("", self.pr.heading.number or 0)]

    def is_covered_by(self, requirement: Requirement) -> bool | None:
        """Whether the requirement applies to this PR. None when it cannot be told."""
        exempt = {self.change.is_of(topic) for topic in requirement.exempt}
        covered = {self.change.is_of(topic) for topic in requirement.topics} or {True}
        if True in exempt or covered == {False}:
            return False
        return None if None in exempt or True not in covered or requirement.condition else True
