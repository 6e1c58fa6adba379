"""What a CI run is about, from its variables and its event's payload."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec

from prgate.ci.signs import in_ci
from prgate.core.errors import PrgateError
from prgate.core.forge import Host, Pull
from prgate.forges.environment import ci_host, ci_path
from prgate.forges.github_shapes import PullShape, RepositoryShape
from prgate.system.files import Limit, read_text

_PAYLOAD_LIMIT = Limit(64, "an event's payload")
_GITLAB_DRAFTS = ("draft:", "[draft]", "(draft)")
_NOT_TOLD = "\0"  # a null description is an empty one, but a missing key says nothing


class CiRun(NamedTuple):
    """A CI run on a pull request. `pull` is the PR as it was when the run was first started, as far as the run tells.

    `why_unknown` is set when that lacks the description, and `exempt` when there is nothing to check. `commit` is the
    PR's head or its test merge, where the run checks one out. `remote` is the checkout's, if it is the base's.
    """

    format: str
    host: Host | None
    path: str
    pull: Pull = Pull(0)
    why_unknown: str = ""
    commit: str = ""
    remote: str = "origin"
    exempt: str = ""


class _EventPull(PullShape):
    number: int = 0
    body: str | None = _NOT_TOLD


class _EventIssue(msgspec.Struct):
    number: int
    pull_request: dict[str, Any] | None = None


class _EarlierRun(msgspec.Struct):
    head_sha: str


class _ActionsEvent(msgspec.Struct):
    number: int | None = None
    repository: RepositoryShape | None = None
    pull_request: _EventPull | None = None
    issue: _EventIssue | None = None
    workflow_run: _EarlierRun | None = None


def find_run(environ: Mapping[str, str]) -> CiRun | None:
    """The CI run that prgate is part of. None outside CI, and in a run that is not about a pull request."""
    if environ.get("GITLAB_CI") == "true":
        return _pipeline(environ)
    return _actions_run(environ) if in_ci(environ) else None


def commit_of_earlier_run(environ: Mapping[str, str]) -> str:
    """In a workflow that follows another, the head commit of that one, else "". For a fork it names no PR."""
    earlier = _event(environ.get("GITHUB_EVENT_PATH", "")).workflow_run if in_ci(environ) else None
    return earlier.head_sha if earlier else ""


def _actions_run(environ: Mapping[str, str]) -> CiRun | None:
    run = CiRun("github", ci_host(environ), ci_path(environ))
    name = environ.get("GITHUB_EVENT_NAME", "")
    if name == "merge_group":
        return run._replace(exempt="a merge queue's run has no description; each PR was checked before it was queued")
    if name in ("pull_request", ""):
        run = run._replace(commit=environ.get("GITHUB_SHA") or "HEAD")
    event = _event(environ.get("GITHUB_EVENT_PATH", ""))
    number = _number(event, environ.get("GITHUB_REF", ""))
    if not (event.pull_request or number or name.startswith("pull_request")):
        return None
    shape = event.pull_request or _EventPull()
    path = run.path or shape.base.path or (event.repository or RepositoryShape()).full_name
    pull = shape.value(path)._replace(
        number=number,
        base_branch=shape.base.ref or environ.get("GITHUB_BASE_REF", ""),
        head_branch=shape.head.ref or environ.get("GITHUB_HEAD_REF", ""),
    )
    why_unknown = "the event's payload does not hold the pull request's description" if pull.body == _NOT_TOLD else ""
    return run._replace(path=path, pull=pull, why_unknown=why_unknown)


def _number(event: _ActionsEvent, ref: str) -> int:
    """The pull request's number, or 0 when neither the event nor the ref has it."""
    if event.issue and event.issue.pull_request is not None:
        return event.issue.number
    in_ref = ref.removeprefix("refs/pull/").partition("/")[0]
    told = event.pull_request.number if event.pull_request else 0
    return told or event.number or (int(in_ref) if in_ref.isdecimal() else 0)


def _event(path: str) -> _ActionsEvent:
    try:
        return msgspec.json.decode(read_text(path, _PAYLOAD_LIMIT), type=_ActionsEvent) if path else _ActionsEvent()
    except (ValueError, RecursionError) as fault:
        raise PrgateError(f"the event's payload in {path} cannot be read: {fault}", "pass --pr NUMBER") from None


def _pipeline(environ: Mapping[str, str]) -> CiRun | None:
    def variable(name: str) -> str:
        return environ.get(f"CI_MERGE_REQUEST_{name}", "")

    if not variable("IID").isdecimal():
        return None
    # A fork's pipeline clones the fork, whose branches say nothing of the base's.
    in_fork = _is_other_project(environ, "CI_PROJECT")
    commit, title = environ.get("CI_COMMIT_SHA", ""), variable("TITLE")
    run = CiRun(
        "gitlab", ci_host(environ), ci_path(environ), commit=commit or "HEAD", remote="" if in_fork else "origin"
    )
    if variable("EVENT_TYPE") == "merge_train":
        return run._replace(exempt="a merge train's run; the merge request was checked before it joined")
    pull = Pull(
        number=int(variable("IID")),
        title=title,
        body=variable("DESCRIPTION"),
        draft=variable("DRAFT") == "true" or title.lower().startswith(_GITLAB_DRAFTS),
        labels=tuple(filter(None, variable("LABELS").split(","))),
        head_branch=variable("SOURCE_BRANCH_NAME"),
        head_commit=variable("SOURCE_BRANCH_SHA") or commit,
        from_fork=in_fork or _is_other_project(environ, "CI_MERGE_REQUEST_SOURCE_PROJECT"),
        base_branch=variable("TARGET_BRANCH_NAME"),
        base_commit=variable("TARGET_BRANCH_SHA") or variable("DIFF_BASE_SHA"),
        merge_base=variable("DIFF_BASE_SHA"),
    )
    if variable("DESCRIPTION_IS_TRUNCATED") == "true":
        run = run._replace(why_unknown="GitLab cut the description's variable at 2,700 characters")
    elif "CI_MERGE_REQUEST_DESCRIPTION" not in environ and not variable("DESCRIPTION_IS_TRUNCATED"):
        run = run._replace(why_unknown="this GitLab does not put the description in a variable")
    return run._replace(pull=pull)


def _is_other_project(environ: Mapping[str, str], prefix: str) -> bool:
    """Whether the variables with this prefix name a project other than the merge request's target."""
    for key in ("ID", "PATH"):
        named, target = environ.get(f"{prefix}_{key}"), environ.get(f"CI_MERGE_REQUEST_PROJECT_{key}")
        if named and target:
            return named != target
    return False
