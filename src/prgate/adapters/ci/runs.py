"""What a CI run is about, from its variables and its event's payload."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec

from prgate.adapters.ci.hosts import ci_host
from prgate.adapters.files import Limit, read_text
from prgate.adapters.forges.github_shapes import PullShape
from prgate.core.errors import PrgateError
from prgate.core.forge import Host, Pull

_PAYLOAD_LIMIT = Limit(64, "an event's payload")
_SIGNS = ("GITHUB_ACTIONS", "GITEA_ACTIONS", "FORGEJO_ACTIONS", "GITLAB_CI")
_GITLAB_DRAFTS = ("draft:", "[draft]", "(draft)")


class Run(NamedTuple):
    """`pull` is the PR as it was when the run was first started, or None with the reason in `why_unknown`.

    `remote` is the checkout's remote if that is the base's repository. `exempt` says why there is nothing to check.
    """

    format: str
    host: Host | None = None
    path: str = ""
    number: int = 0
    pull: Pull | None = None
    why_unknown: str = ""
    remote: str = "origin"
    exempt: str = ""


class _Issue(msgspec.Struct):
    number: int
    pull_request: dict[str, Any] | None = None


class _Event(msgspec.Struct):
    pull_request: PullShape | None = None
    issue: _Issue | None = None


def in_ci(environ: Mapping[str, str]) -> bool:
    return any(environ.get(name) == "true" for name in _SIGNS)


def find_run(environ: Mapping[str, str]) -> Run | None:
    """None outside CI, and in a run that is not about a pull request."""
    if environ.get("GITLAB_CI") == "true":
        return _pipeline(environ)
    return _actions_run(environ) if in_ci(environ) else None


def _actions_run(environ: Mapping[str, str]) -> Run | None:
    run = Run("github", ci_host(environ), environ.get("GITHUB_REPOSITORY", ""))
    name = environ.get("GITHUB_EVENT_NAME", "")
    if name == "merge_group":
        return run._replace(exempt="a merge queue's run has no description; each PR was checked before it was queued")
    event = _event(environ.get("GITHUB_EVENT_PATH", ""))
    if event.pull_request:
        pull = event.pull_request.value()
        return run._replace(path=run.path or event.pull_request.base.path, number=pull.number, pull=pull)
    run = run._replace(why_unknown="the event's payload does not hold the pull request")
    if event.issue and event.issue.pull_request is not None:
        return run._replace(number=event.issue.number)
    number = environ.get("GITHUB_REF", "").removeprefix("refs/pull/").partition("/")[0]
    if number.isdecimal():
        return run._replace(number=int(number))
    if name.startswith("pull_request"):
        raise PrgateError(run.why_unknown, "pass --pr NUMBER")
    return None


def _event(path: str) -> _Event:
    try:
        return msgspec.json.decode(read_text(path, _PAYLOAD_LIMIT), type=_Event) if path else _Event()
    except (ValueError, RecursionError) as fault:
        raise PrgateError(f"the event's payload in {path} cannot be read: {fault}", "pass --pr NUMBER") from None


def _pipeline(environ: Mapping[str, str]) -> Run | None:
    def variable(name: str) -> str:
        return environ.get(f"CI_MERGE_REQUEST_{name}", "")

    if not variable("IID").isdecimal():
        return None
    number, path, title = int(variable("IID")), variable("PROJECT_PATH"), variable("TITLE")
    # A fork's pipeline clones the fork, whose branches say nothing of the base's.
    remote = "origin" if environ.get("CI_PROJECT_PATH", path) == path else ""
    run = Run("gitlab", ci_host(environ), path, number, remote=remote)
    if variable("EVENT_TYPE") == "merge_train":
        return run._replace(exempt="a merge train's run; the merge request was checked before it joined")
    pull = Pull(
        number=number,
        title=title,
        body=variable("DESCRIPTION"),
        draft=variable("DRAFT") == "true" or title.lower().startswith(_GITLAB_DRAFTS),
        head_branch=variable("SOURCE_BRANCH_NAME"),
        head_commit=variable("SOURCE_BRANCH_SHA") or environ.get("CI_COMMIT_SHA", ""),
        from_fork=variable("SOURCE_PROJECT_PATH") != path,
        base_branch=variable("TARGET_BRANCH_NAME"),
        base_commit=variable("TARGET_BRANCH_SHA") or variable("DIFF_BASE_SHA"),
    )
    if variable("DESCRIPTION_IS_TRUNCATED") == "true":
        return run._replace(why_unknown="GitLab cut the description's variable at 2,700 characters")
    if not (pull.body or variable("DESCRIPTION_IS_TRUNCATED")):
        return run._replace(why_unknown="this GitLab does not put the description in a variable")
    return run._replace(pull=pull)
