"""What prgate asks of a forge. Nothing here can write, and each failure is a ForgeError."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from prgate.core.diff import Diff
from prgate.core.forge import CiState, Issue, Project, Pull
from prgate.system.files import Tree

if TYPE_CHECKING:
    from prgate.core.activity import Activity, ListedPull, PullComment


class AccessToken(NamedTuple):
    """An access token. `source` names where it was found, for errors."""

    secret: str
    source: str

    def __repr__(self) -> str:
        return f"Token(from {self.source})"


class Patience(NamedTuple):
    """Seconds of silence that a request may take, its further tries, and the longest wait for a rate limit to end."""

    timeout: float
    retries: int
    longest_wait: float


PATIENT = Patience(timeout=20, retries=2, longest_wait=60)
# For one pull request, with a person or a job waiting.
BRISK = Patience(timeout=15, retries=2, longest_wait=10)
HURRIED = Patience(timeout=3, retries=0, longest_wait=0)


class Forge(Protocol):
    """One project on a forge. A method costs one request unless it says otherwise; lists cost one a page."""

    @property
    def project(self) -> Project: ...

    @property
    def requests(self) -> int:
        """How many requests have been sent, those of siblings included."""

    def sibling(self, path: str) -> "Forge":
        """Another project on the same host, such as the owner's `.github`, with the same token and cache."""

    def pull(self, number: int) -> Pull: ...

    def open_pulls(self) -> Iterator[Pull]:
        """The open PRs, newest first.

        To tell who is a maintainer, GitLab takes one more request a page, and Gitea one in all.
        """

    def queue(self) -> "Iterator[ListedPull]":
        """The open PRs, newest first, with as much of their activity and commits as comes with the list."""

    def activity(self, pull: Pull) -> "Activity":
        """The PR's reviews, checks and conflicts: one request on GitHub, and two or more elsewhere."""

    def comments(self, number: int) -> "list[PullComment]":
        """A PR's conversation, oldest first."""

    def account(self) -> str:
        """The login that the token belongs to, or "" when the forge will not say."""

    def squashes(self) -> bool:
        """Whether the project is set up to squash a PR's commits when it merges them."""

    def issues_in_bulk(self, numbers: Sequence[int]) -> Mapping[int, Issue | None]:
        """As `issue`, a hundred to a request. Empty where the forge has no such request."""

    def merged_pulls(self) -> Iterator[Pull]:
        """The merged PRs.

        The last updated first. Pages are fetched as they are used, so take only as many as you need.
        """

    def open_pull_of(self, branch: str, source: str) -> Pull | None:
        """The open PR from a branch of the project at the path `source`: this one, or a fork of it."""

    def diff(self, pull: Pull) -> Diff:
        """The PR's diff, which takes more requests past a forge's size limits.

        `complete` and each file's `has_patch` say what is missing.
        """

    def merge_base(self, pull: Pull) -> str:
        """The commit that the diff starts from. No request where the PR already tells."""

    def commit_messages(self, pull: Pull) -> list[str]:
        """Oldest first, without merge commits. GitHub gives the first 250."""

    def tip(self, branch: str = "") -> str:
        """A ref for `tree`: the last commit of a branch or of the default one, else the name as it was given."""

    def tree(self, ref: str) -> Tree:
        """The files at a ref. Each folder or file costs a request. What is read at a full commit id stays cached."""

    def issue(self, number: int) -> Issue | None:
        """The issue, or None when there is none, it was deleted, or the token may not see it."""

    def ci_state(self, pull: Pull) -> CiState:
        """The checks on the PR's head commit. Two requests or more."""
