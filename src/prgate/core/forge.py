"""What a forge knows, in the same words for GitHub, GitLab, Gitea and Forgejo."""

from typing import Literal, NamedTuple

from prgate.core.errors import PrgateError
from prgate.core.platform_names import ForgeKind
from prgate.core.regex import Regex

_MAINTAINERS = ("OWNER", "MEMBER", "COLLABORATOR")
_COMMIT_ID = Regex(r"[0-9a-f]{40}|[0-9a-f]{64}")


def is_commit_id(ref: str) -> bool:
    """Whether a ref is a full commit id, the only kind that means the same on the forge and in a clone."""
    return bool(_COMMIT_ID.fullmatch(ref))


class ForgeError(PrgateError):
    """The forge did not give what was asked for."""


class NotFoundError(ForgeError):
    """There is no such thing, or the token may not see it: forges answer both alike."""


class RateLimitError(ForgeError):
    """The quota is spent. Every later request raises this too, without reaching the forge."""


class Host(NamedTuple):
    """A forge's server. `name` has the port where there is one, and `token_env` is from the user's file."""

    name: str
    kind: ForgeKind
    api_url: str
    token_env: str = ""


class Project(NamedTuple):
    """A repository on a forge. `path` is `owner/repo`, with more levels on GitLab."""

    host: Host
    path: str

    @property
    def owner(self) -> str:
        return self.path.partition("/")[0]

    def label(self, number: int) -> str:
        return f"{self.path}{'!' if self.host.kind == 'gitlab' else '#'}{number}"


class Pull(NamedTuple):
    """A pull or merge request as its forge holds it. Text that the forge leaves out or gives as null is "".

    `association` is in GitHub's words. `base_commit` can lag the base branch, and `merge_base` is not always told.
    GitLab's lists have neither. `head_project` is the path of the branch's repository, where the forge tells it.
    """

    number: int
    title: str = ""
    body: str = ""
    state: Literal["open", "closed", "merged"] = "open"
    draft: bool = False
    author: str = ""
    by_bot: bool = False
    association: str = ""
    labels: tuple[str, ...] = ()
    head_branch: str = ""
    head_commit: str = ""
    head_project: str = ""
    from_fork: bool = False
    base_branch: str = ""
    base_commit: str = ""
    merge_base: str = ""
    changed_files: int | None = None
    url: str = ""
    updated_at: str = ""
    merged_at: str = ""
    opened_at: str = ""
    mergeable: bool | None = None

    @property
    def by_maintainer(self) -> bool:
        return self.association in _MAINTAINERS


class Issue(NamedTuple):
    """An issue on a forge. `is_pull` is for GitHub and Gitea, where issues and pull requests share their numbers."""

    number: int
    title: str = ""
    body: str = ""
    state: Literal["open", "closed"] = "open"
    author: str = ""
    labels: tuple[str, ...] = ()
    is_pull: bool = False
    url: str = ""


class CiState(NamedTuple):
    """The names of a commit's checks, by outcome. Skipped and neutral ones count as passed."""

    passed: tuple[str, ...] = ()
    running: tuple[str, ...] = ()
    failed: tuple[str, ...] = ()

    @property
    def outcome(self) -> Literal["failed", "running", "passed", "none"]:
        return "failed" if self.failed else "running" if self.running else "passed" if self.passed else "none"
