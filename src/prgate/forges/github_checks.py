"""What CI says of one commit on GitHub: check runs, or workflow runs in their place, and statuses."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from prgate.core.forge import CiState, ForgeError, NotFoundError
from prgate.forges.client import Client, RefusedError
from prgate.forges.project_api import ci_state_of

_PASSED = ("success", "neutral", "skipped")
_PAGE = "per_page=100"


class _Numbered(Struct):
    id: int = 0


class _Run(Struct):
    """A check run or a workflow run. Each has two of the last four fields."""

    status: str | None = None
    name: str | None = None
    id: int = 0
    conclusion: str | None = None
    app: _Numbered | None = None
    check_suite: _Numbered | None = None
    workflow_id: int = 0
    check_suite_id: int = 0

    @property
    def state(self) -> str:
        return (self.conclusion or "") if self.status == "completed" else "pending"

    @property
    def suite(self) -> int:
        return self.check_suite.id if self.check_suite else self.check_suite_id


class _CheckRuns(Struct):
    check_runs: list[_Run]


class _WorkflowRuns(Struct):
    workflow_runs: list[_Run]


class _GitHubStatus(Struct):
    context: str
    state: str


class _GitHubStatuses(Struct):
    statuses: list[_GitHubStatus]


class CommitChecks(NamedTuple):
    client: Client
    root: str
    commit: str

    def state(self) -> CiState:
        runs = [(run.name or "a workflow", run.state) for run in self._current_runs()]
        # The combined `state` is "pending" for a commit with no CI at all, so only the items are read.
        pages = self.client.pages(f"{self.root}/commits/{self.commit}/status?{_PAGE}", _GitHubStatuses)
        statuses = [(status.context, status.state) for page in pages for status in page.statuses]
        return ci_state_of(runs + statuses, _PASSED, ("pending",))

    def _current_runs(self) -> list[_Run]:
        try:
            pages = self.client.pages(f"{self.root}/commits/{self.commit}/check-runs?{_PAGE}", _CheckRuns)
            runs = [run for page in pages for run in page.check_runs]
        except RefusedError as refusal:
            if refusal.status != 403:
                raise
            return _newest(self._in_place_of_checks(refusal), ())
        newest = _newest(runs, ())
        if _not_passed(newest) == _not_passed(runs):
            return newest
        # Two workflows may each have a job of one name, and then neither run replaces the other.
        try:
            return _newest(runs, self._workflow_runs())
        except (NotFoundError, RefusedError):
            return newest

    def _in_place_of_checks(self, refusal: RefusedError) -> list[_Run]:
        """A fine-grained token may not read check runs, but can be allowed to read the runs of Actions."""
        try:
            return self._workflow_runs()
        except (NotFoundError, RefusedError):
            remedy = "give a fine-grained token read access to Actions and commit statuses, or use `gh auth login`"
            raise ForgeError(refusal.cause, remedy) from None

    def _workflow_runs(self) -> list[_Run]:
        pages = self.client.pages(f"{self.root}/actions/runs?head_sha={self.commit}&{_PAGE}", _WorkflowRuns)
        return [run for page in pages for run in page.workflow_runs]


def _newest(runs: Sequence[_Run], workflows: Sequence[_Run]) -> list[_Run]:
    """Each check's runs in its last suite. An edit of the description starts a new suite, and the old one stays."""
    workflow_of = {run.suite: run.workflow_id for run in workflows}

    def check(run: _Run) -> tuple[object, ...]:
        return (run.workflow_id,) if run.workflow_id else (run.name, run.app and run.app.id, workflow_of.get(run.suite))

    last = {check(run): run.suite or run.id for run in sorted(runs, key=lambda run: run.id)}
    return [run for run in runs if (run.suite or run.id) == last[check(run)]]


def _not_passed(runs: Sequence[_Run]) -> int:
    return sum(run.state not in _PASSED for run in runs)
