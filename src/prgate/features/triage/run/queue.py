"""Triage of a project's open queue. Whatever stops a run, its report is true and the next run resumes."""

import time
from collections import Counter
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from hashlib import sha256
from typing import NamedTuple

from prgate.core.activity import Activity, ListedPull
from prgate.core.errors import PrgateError
from prgate.core.exemption import why_exempt
from prgate.core.forge import ForgeError, Issue, Project, Pull, RateLimitError
from prgate.core.version import VERSION
from prgate.descriptions.own_words import closed_issues, numbers_mentioned
from prgate.descriptions.reader import read_description
from prgate.features.triage.related import related_pulls
from prgate.features.triage.result import UNKNOWN, Queue, SinceLastRun, Triage
from prgate.features.triage.run import Standard, notes_on, triage_candidate
from prgate.features.triage.run.cache import TriageCache
from prgate.features.triage.run.forge import (
    as_it_stands,
    forge_standard,
    heading_of,
    note_on_unread,
    read_activity,
    read_candidate,
    revision_of,
)
from prgate.forges.interface import Forge
from prgate.workspace import Workspace
from prgate.workspace.forge import open_forge

SKIPPABLE = ("maintainers", "drafts", "bots", "labelled")
_SECONDS_BETWEEN_SAVES = 30
# With this average, 300 PRs fit the 1,000 requests an hour of an Actions token.
_REQUESTS_PER_PULL = 3
_SPARE_REQUESTS = 60
_MOST_NUMBERS = 3  # how many of a PR's references are looked up as issues, in bulk
_RESULTS_VERSION = 2  # of what a cached result holds
QueueProgress = Callable[[int, int | None], None]


class QueueOptions(NamedTuple):
    """`include` holds those of SKIPPABLE that are triaged after all. Without a `cache_file`, nothing is kept.

    `is_report` is false for a run that shows the maintainer no queue, and so leaves `change` as it was.
    """

    guide_file: str | None = None
    model: str | None = None
    include: tuple[str, ...] = ()
    cache_file: str | None = None
    is_report: bool = True


class ReadQueue(NamedTuple):
    """A queue, with the standard that it was held to and its pull requests by number."""

    queue: Queue
    standard: Standard
    pulls: Mapping[int, Pull]


def triage_queue(workspace: Workspace, project: Project, options: QueueOptions, progress: QueueProgress) -> ReadQueue:
    cache = TriageCache(options.cache_file)
    forge = open_forge(workspace, project, cache=cache.forge)
    standard = forge_standard(workspace, forge, "", options.guide_file)
    run = _QueueRun(workspace, forge, standard, options, cache)
    try:
        run.list_pulls(progress)
        run.read_pulls(progress)
    except RateLimitError as fault:
        run.stopped = str(fault)
    except KeyboardInterrupt:
        run.stopped = "the run was interrupted"
    return ReadQueue(run.finish(), standard, run.open)


def reason_to_skip(pull: Pull, standard: Standard, include: tuple[str, ...]) -> str:
    """One of SKIPPABLE, or ""."""
    listed = {label.lower() for label in standard.rules.policy.triage.skip_labels}
    applies = (pull.by_maintainer, pull.draft, pull.by_bot, any(label.lower() in listed for label in pull.labels))
    reasons = (reason for reason, holds in zip(SKIPPABLE, applies, strict=True) if holds)
    return next((reason for reason in reasons if reason not in include), "")


class _QueueRun:
    def __init__(
        self, workspace: Workspace, forge: Forge, standard: Standard, options: QueueOptions, cache: TriageCache
    ) -> None:
        self.workspace, self.forge, self.standard, self.options, self.cache = workspace, forge, standard, options, cache
        self.open: dict[int, Pull] = {}
        self.pulls: dict[str, ListedPull] = {}
        self.failed: dict[str, Triage] = {}
        self.activities: dict[str, Activity] = {}
        self.left_out = Counter[str]()
        self.listed = False
        self.stopped = ""
        policy, guide = standard.rules.policy, standard.guide
        model = options.model and (options.model, workspace.user_settings.models[options.model])
        # Skipping one more label changes no answer, so it does not empty the cache.
        asked = (policy._replace(triage=policy.triage._replace(skip_labels=())), standard.rules.templates)
        read = guide and (guide.pages, guide.provisions)
        self.basis = _digest(VERSION, _RESULTS_VERSION, forge.project.path, read, asked, model)

    def list_pulls(self, progress: QueueProgress) -> None:
        for listed in self.forge.queue():
            self.open[listed.pull.number] = listed.pull
            if reason := reason_to_skip(listed.pull, self.standard, self.options.include):
                self.left_out[reason] += 1
            else:
                self.pulls[self._key(listed.pull)] = listed
            progress(0, None)
        self.listed = True
        self.cache.results = {key: result for key, result in self.cache.results.items() if key in self.pulls}
        self.cache.seen = {number: digest for number, digest in self.cache.seen.items() if number in self.open}

    def read_pulls(self, progress: QueueProgress) -> None:
        """Those with no result come first, so that each run at a small quota gets further than the last."""
        unread = {key: listed for key, listed in self.pulls.items() if key not in self.cache.results}
        issues, saved_at = self._issues(list(unread.values())), time.monotonic()
        spent = self.forge.requests
        for done, (key, listed) in enumerate((unread | self.pulls).items()):
            progress(done, len(self.pulls))
            if key in unread:
                self._read(
                    key, issues, frugal=self.forge.requests - spent > done * _REQUESTS_PER_PULL + _SPARE_REQUESTS
                )
            before = self.forge.requests
            if key not in self.failed:
                self.activities[key] = read_activity(self.forge, listed)
            spent += self.forge.requests - before  # activity is not held against the budget: it is free on GitHub
            if time.monotonic() - saved_at > _SECONDS_BETWEEN_SAVES:
                self._save()
                saved_at = time.monotonic()

    def finish(self) -> Queue:
        if self.stopped and not self.pulls:
            self._save()
            raise ForgeError(f"no pull request was listed: {self.stopped}")
        known = self.cache.results | self.failed
        read = {key: listed for key, listed in self.pulls.items() if key in known}
        diffs = {listed.pull.number: known[key].diff_id for key, listed in read.items()}
        related = related_pulls(diffs, {number: self._closes(pull) for number, pull in self.open.items()})
        triaged, activities = [], []
        for key, (pull, with_list, _) in read.items():
            result = known[key]._replace(heading=heading_of(pull), related=related[pull.number])
            if not result.error:
                activities.append(self.activities.get(key) or with_list or Activity(unread="the run stopped early"))
                result = as_it_stands(result, pull, activities[-1])._replace(change=self._see(pull))
            triaged.append(result)
        notes = (*notes_on(self.standard, self.options.model), *note_on_unread(*activities), *self._save())
        waiting = tuple(heading_of(listed.pull) for key, listed in self.pulls.items() if key not in known)
        stopped = self.stopped + ("" if self.listed else "; the list of open pull requests is itself incomplete")
        name, left_out = self.forge.project.path, dict(self.left_out)
        return Queue(name, tuple(triaged), notes, left_out, waiting, stopped, datetime.now(UTC))

    def _read(self, key: str, issues: Mapping[int, Issue | None], *, frugal: bool) -> None:
        listed, model = self.pulls[key], self.options.model
        try:
            candidate = read_candidate(
                self.forge, listed, self.standard, for_model=bool(model), frugal=frugal, issues=issues
            )
            self.cache.results[key] = triage_candidate(self.workspace, candidate, model)
        except RateLimitError:
            raise
        except PrgateError as fault:
            self.failed[key] = Triage(heading_of(listed.pull), UNKNOWN, "error", error=str(fault))

    def _issues(self, unread: list[ListedPull]) -> Mapping[int, Issue | None]:
        guide = self.standard.guide
        is_required = any(record.kind == "issue" for record in self.standard.rules.policy.require)
        if not (is_required or (guide and (self.options.model or guide.asking("issue")))):
            return {}
        mentioned = (numbers_mentioned(pull.body, pull.title, *(commits or ())) for pull, _, commits in unread)
        return self.forge.issues_in_bulk(sorted({number for found in mentioned for number in found[:_MOST_NUMBERS]}))

    def _closes(self, pull: Pull) -> set[tuple[str, int | None]]:
        rules = self.standard.rules
        if not numbers_mentioned(pull.body, pull.title):
            return set()
        description, _ = read_description(pull.body[: rules.policy.max_chars], rules.templates)
        issues = closed_issues(description, pull.title)
        return {((project or self.forge.project.path).lower(), number) for project, number in issues}

    def _see(self, pull: Pull) -> SinceLastRun:
        before, now = self.cache.seen.get(pull.number), revision_of(pull)
        if self.options.is_report:
            self.cache.seen[pull.number] = now
        return "new" if before is None else "unchanged" if before == now else "updated"

    def _key(self, pull: Pull) -> str:
        """A comment or a review moves `updated_at` and changes no answer, so it is no part of the key."""
        exempt = why_exempt(pull, self.standard.rules.policy.exempt)
        return _digest(self.basis, heading_of(pull), pull.body, pull.head_commit, pull.base_branch, exempt)

    def _save(self) -> tuple[str, ...]:
        """A cache that cannot be written is worth a note, not the loss of the report."""
        try:
            self.cache.save()
        except PrgateError as fault:
            return (f"The next run will start over: {fault}.",)
        return ()


def _digest(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()[:32]
