"""Triage of a project's open queue. Whatever stops a run, its report is true and the next run resumes."""

import time
from collections import Counter
from collections.abc import Callable
from hashlib import sha256
from typing import NamedTuple

from prgate.core.errors import PrgateError
from prgate.core.exemption import why_exempt
from prgate.core.forge import ForgeError, Project, Pull, RateLimitError
from prgate.core.version import VERSION
from prgate.features.triage.result import UNKNOWN, Queue, Triage
from prgate.features.triage.run import Standard, notes_on, triage_candidate
from prgate.features.triage.run.cache import TriageCache
from prgate.features.triage.run.forge import forge_standard, heading_of, read_candidate
from prgate.forges.interface import Forge
from prgate.workspace import Workspace
from prgate.workspace.forge import open_forge

SKIPPABLE = ("maintainers", "drafts", "bots", "labelled")
_SECONDS_BETWEEN_SAVES = 30
# With this average, 300 PRs fit the 1,000 requests an hour of an Actions token.
_REQUESTS_PER_PULL = 3
_SPARE_REQUESTS = 60
QueueProgress = Callable[[int, int | None], None]


class QueueOptions(NamedTuple):
    """`include` holds those of SKIPPABLE that are triaged after all. Without a `cache_file`, nothing is kept."""

    guide_file: str | None = None
    model: str | None = None
    include: tuple[str, ...] = ()
    cache_file: str | None = None


def triage_queue(workspace: Workspace, project: Project, options: QueueOptions, progress: QueueProgress) -> Queue:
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
    return run.finish()


class _QueueRun:
    def __init__(
        self, workspace: Workspace, forge: Forge, standard: Standard, options: QueueOptions, cache: TriageCache
    ) -> None:
        self.workspace, self.forge, self.standard, self.options, self.cache = workspace, forge, standard, options, cache
        self.pulls: dict[str, Pull] = {}
        self.failed: dict[str, Triage] = {}
        self.left_out = Counter[str]()
        self.listed = False
        self.stopped = ""
        policy, pages = standard.rules.policy, standard.guide.pages if standard.guide else ()
        model = options.model and (options.model, workspace.user_settings.models[options.model])
        # Skipping one more label changes no answer, so it does not empty the cache.
        asked = (policy._replace(triage=policy.triage._replace(skip_labels=())), standard.rules.templates)
        self.basis = _digest(VERSION, forge.project.path, pages, asked, model)

    def list_pulls(self, progress: QueueProgress) -> None:
        for pull in self.forge.open_pulls():
            if reason := self._reason_to_skip(pull):
                self.left_out[reason] += 1
            else:
                self.pulls[self._key(pull)] = pull
            progress(0, None)
        self.listed = True
        self.cache.results = {key: result for key, result in self.cache.results.items() if key in self.pulls}

    def read_pulls(self, progress: QueueProgress) -> None:
        unread = [(key, pull) for key, pull in self.pulls.items() if key not in self.cache.results]
        saved_at, model = time.monotonic(), self.options.model
        for done, (key, pull) in enumerate(unread):
            progress(len(self.pulls) - len(unread) + done, len(self.pulls))
            frugal = self.forge.requests > done * _REQUESTS_PER_PULL + _SPARE_REQUESTS
            try:
                candidate = read_candidate(self.forge, pull, self.standard, for_model=bool(model), frugal=frugal)
                self.cache.results[key] = triage_candidate(self.workspace, candidate, model)
            except RateLimitError:
                raise
            except PrgateError as fault:
                self.failed[key] = Triage(heading_of(pull), UNKNOWN, "error", error=str(fault))
            if time.monotonic() - saved_at > _SECONDS_BETWEEN_SAVES:
                self._save()
                saved_at = time.monotonic()

    def finish(self) -> Queue:
        notes = (*notes_on(self.standard, self.options.model), *self._save())
        known = self.cache.results | self.failed
        triaged = tuple(known[key] for key in self.pulls if key in known)
        waiting = tuple(heading_of(pull) for key, pull in self.pulls.items() if key not in known)
        if self.stopped and not self.pulls:
            raise ForgeError(f"no pull request was listed: {self.stopped}")
        stopped = self.stopped + ("" if self.listed else "; the list of open pull requests is itself incomplete")
        return Queue(self.forge.project.path, triaged, notes, dict(self.left_out), waiting, stopped)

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

    def _reason_to_skip(self, pull: Pull) -> str:
        listed = {label.lower() for label in self.standard.rules.policy.triage.skip_labels}
        applies = (pull.by_maintainer, pull.draft, pull.by_bot, any(label.lower() in listed for label in pull.labels))
        reasons = (reason for reason, holds in zip(SKIPPABLE, applies, strict=True) if holds)
        return next((reason for reason in reasons if reason not in self.options.include), "")


def _digest(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()[:32]
