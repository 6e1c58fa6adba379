"""Prepares what each critic is given: the files that it must read, and their context."""

import json
from collections.abc import Collection
from contextlib import suppress
from functools import cache, cached_property
from hashlib import sha256
from threading import Lock

from prgate.core.diff import FileChange
from prgate.core.errors import PrgateError
from prgate.core.forge import ForgeError
from prgate.core.user_settings import ModelSettings
from prgate.features.review.context.gathering import Context, gather
from prgate.features.review.coverage import Coverage
from prgate.features.review.evidence import Evidence
from prgate.features.review.questions import CriticBrief
from prgate.features.review.rounds import Basis, Round, later_round, touched_paths
from prgate.features.review.run.record import last_coverage
from prgate.features.review.run.source import source_at
from prgate.features.review.run.target import Target
from prgate.features.review.scope import left_out
from prgate.workspace.ask import family_of
from prgate.workspace.forge import open_pull_of_branch

_MOST_PATHSPEC_CHARACTERS = 20_000  # a command line has a limit, which is 32,767 on Windows
_PATHSPEC_COST = len(":(top,literal) ")


class Briefing:
    """One run's briefs. Critics ask from their own threads, and those with the same task share the work.

    With `full`, every critic reads the whole diff.
    """

    def __init__(self, target: Target, evidence: Evidence, *, full: bool = False) -> None:
        self._target, self._full = target, full
        self._lock = Lock()
        self._brief = cache(self._build)
        reviewed, diff = target.reviewed, target.readable_diff()
        self.source = source_at(target.repository, reviewed.commit)
        self.bare = CriticBrief(
            diff.files, reviewed.lane, reviewed.diff_id, left_out(diff, target.policy), evidence.findings, self.source
        )

    def whole(self) -> CriticBrief:
        with self._lock:
            return self._brief(None)

    def for_model(self, critic: str, settings: ModelSettings) -> CriticBrief:
        with self._lock:
            if self._full:
                return self._brief(None)
            with self._target.state.reading() as db:
                earlier = last_coverage(db, self._target.reviewed, critic, self._reader(settings))
            # Without the reader, critics that have covered the same share one brief.
            return self._brief(earlier and (*earlier[:2], earlier[2]._replace(reader="")))

    def coverage(self, brief: CriticBrief, settings: ModelSettings, seen_fixed: tuple[str, ...]) -> Coverage:
        return brief.coverage(self._reader(settings), self._target.change.merge_base, seen_fixed)

    def _reader(self, settings: ModelSettings) -> str:
        """Stands for the model, its family and the lane. It is a hash, since a command or a URL may hold a key."""
        model = (settings.kind, settings.base_url, settings.model, settings.command)
        return sha256(json.dumps([*model, family_of(settings), self.bare.lane]).encode()).hexdigest()[:16]

    def _build(self, earlier: tuple[str, str, Coverage] | None) -> CriticBrief:
        brief, round = self.bare, Round()
        if earlier and (basis := self._basis(*earlier)):
            shown = {file.path for file in brief.to_read}
            round = later_round(basis, brief.files, shown, self.source, brief.findings, brief.diff_id)
        brief = brief._replace(round=round)
        wants_context = self._target.panel.policy.context
        return brief._replace(
            context=gather(self.source, brief.to_read, self._description) if wants_context else Context()
        )

    def _basis(self, commit: str, diff_id: str, coverage: Coverage) -> Basis | None:
        """None when git can no longer show what was answered for, as after a rebase and a clean-up."""
        repository = self._target.repository
        try:
            before = repository.diff(coverage.merge_base, commit)
            since = self._since(commit, touched_paths(before.files, self.bare.files))
        except PrgateError:
            return None
        if before.content_id != diff_id:
            return None
        return Basis(coverage, diff_id, before.files, source_at(repository, commit), since)

    def _since(self, commit: str, paths: Collection[str]) -> list[FileChange]:
        """What happened to some files from a commit to the reviewed one. A rename is a deletion and an addition."""
        are_few = sum(len(path) + _PATHSPEC_COST for path in paths) <= _MOST_PATHSPEC_CHARACTERS
        # A name that is not ASCII may have been decoded from other bytes than those that git would get.
        named = sorted(paths) if are_few and all(map(str.isascii, paths)) else ()
        diff = self._target.repository.diff(commit, self._target.reviewed.commit, named, renames=False)
        return [file for file in diff.files if file.path in paths]

    @cached_property
    def _description(self) -> str:
        """The open PR's title and description, else the commit messages."""
        target = self._target
        with suppress(ForgeError):
            found = open_pull_of_branch(target.workspace, target.reviewed.branch) if target.reviewed.branch else None
            if found:
                return f"{found.pull.title}\n\n{found.pull.body}"
        commits = target.repository.commits(target.change.merge_base, target.reviewed.commit)
        return "\n\n".join(f"{each.subject}\n{each.body}".strip() for each in commits if len(each.parents) < 2)
