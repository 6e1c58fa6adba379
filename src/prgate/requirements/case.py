"""One pull request as requirements see it, with what several of them need worked out once."""

from functools import cached_property
from typing import TYPE_CHECKING

from prgate.changes.facts import DiffFacts, facts_of
from prgate.core.diff import Diff
from prgate.core.policy import Paths
from prgate.core.pull_request import Particulars, PullRequest
from prgate.core.record import Record

if TYPE_CHECKING:
    from prgate.descriptions.own_words import IssueMention
    from prgate.requirements.change_types import ChangeProfile


class AskedAnswer(Record):
    """A model's answer to the question of an `ask` record. A no comes with what it saw, and what to do."""

    is_yes: bool
    fact: str = ""
    fix: str = ""


class Case:
    """A diff that is not known stands here as an incomplete one with no files.

    `dead_issues` holds the numbers that were looked up on the forge and are no issue, and `answers` a model's
    answers by question. A hook waits for all that is loaded, so the readers of English are imported only for a
    requirement that asks them.
    """

    def __init__(self, pr: PullRequest, particulars: Particulars, paths: Paths) -> None:
        self.title, self.description = pr.title, pr.description
        self.commits, self.labels, self.base, self.number, self.merge_base, self.url = particulars
        self.diff = pr.diff or Diff(complete=False)
        self.dead_issues: frozenset[int] = frozenset()
        self.answers: dict[str, AskedAnswer] = {}
        self._paths = paths

    @cached_property
    def facts(self) -> DiffFacts:
        return facts_of(self.diff, self._paths)

    @cached_property
    def change(self) -> "ChangeProfile":
        from prgate.requirements.change_types import profile_of

        return profile_of(self.title, self.description, self.labels or (), self.facts)

    @cached_property
    def is_described(self) -> bool:
        from prgate.descriptions.own_words import describes_change

        return describes_change(self.description)

    def references(self, *, tickets: bool = False) -> "list[IssueMention]":
        """The issues and discussions that it refers to, apart from itself."""
        from prgate.descriptions.own_words import references

        found = references(self.description, self.title, *(self.commits or ()), tickets=tickets)
        return [reference for reference in found if reference != ("", self.number or 0)]
