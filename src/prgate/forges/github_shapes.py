"""The JSON that GitHub and Gitea share, in their APIs and in their Actions events."""

from typing import Any

from msgspec import Struct, field

from prgate.core.activity import PullComment
from prgate.core.forge import Issue, Pull


class UserShape(Struct):
    login: str = ""
    type: str = ""


class LabelShape(Struct):
    name: str = ""


class RepositoryShape(Struct):
    full_name: str = ""
    fork: bool = False


class Side(Struct):
    ref: str = ""
    sha: str = ""
    repo: RepositoryShape | None = field(default_factory=RepositoryShape)  # null once a fork is deleted

    @property
    def path(self) -> str:
        return self.repo.full_name if self.repo else ""

    def is_outside(self, project: str) -> bool:
        if self.repo is None:
            return True
        return self.path.lower() != project.lower() if self.path and project else self.repo.fork


class PullShape(Struct):
    number: int
    head: Side = field(default_factory=Side)
    base: Side = field(default_factory=Side)
    state: str = "open"
    title: str | None = None
    body: str | None = None
    draft: bool | None = None
    user: UserShape | None = None
    author_association: str | None = None
    labels: list[LabelShape] | None = None
    merged: bool | None = None
    merged_at: str | None = None
    merge_base: str | None = None
    changed_files: int | None = None
    html_url: str | None = None
    updated_at: str | None = None
    created_at: str | None = None
    mergeable: bool | None = None

    def value(self, project: str) -> Pull:
        """`project` is the path that the PR was found under."""
        user = self.user or UserShape()
        return Pull(
            number=self.number,
            title=self.title or "",
            body=self.body or "",
            state="open" if self.state == "open" else "merged" if self.merged or self.merged_at else "closed",
            draft=bool(self.draft),
            author=user.login,
            by_bot=user.type == "Bot" or is_bot_name(user.login),
            association=self.author_association or "",
            labels=tuple(label.name for label in self.labels or ()),
            head_branch=self.head.ref,
            head_commit=self.head.sha,
            head_project=self.head.path,
            from_fork=self.head.is_outside(self.base.path or project),
            base_branch=self.base.ref,
            base_commit=self.base.sha,
            merge_base=self.merge_base or "",
            changed_files=self.changed_files,
            url=self.html_url or "",
            updated_at=self.updated_at or "",
            merged_at=self.merged_at or "",
            opened_at=self.created_at or "",
            mergeable=self.mergeable,
        )


class IssueShape(Struct):
    number: int
    state: str = "open"
    title: str | None = None
    body: str | None = None
    user: UserShape | None = None
    labels: list[LabelShape | str] | None = None
    pull_request: dict[str, Any] | None = None  # absent on GitHub's plain issues, and null on Gitea's
    html_url: str | None = None

    def value(self) -> Issue:
        return Issue(
            number=self.number,
            title=self.title or "",
            body=self.body or "",
            state="open" if self.state == "open" else "closed",
            author=self.user.login if self.user else "",
            labels=tuple(label if isinstance(label, str) else label.name for label in self.labels or ()),
            is_pull=self.pull_request is not None,
            url=self.html_url or "",
        )


class CommentShape(Struct):
    id: int
    body: str | None = None
    user: UserShape | None = None

    def value(self) -> PullComment:
        return PullComment(self.id, self.user.login if self.user else "", self.body or "")


class CommitId(Struct):
    sha: str


class _CommitText(Struct):
    message: str


class CommitShape(Struct):
    commit: _CommitText
    parents: list[Any] | None = None


class EntryShape(Struct):
    """A row of a folder's listing, or of a git tree; GitLab's have the same two keys."""

    path: str
    type: str

    @property
    def listed(self) -> str:
        return self.path + "/" * (self.type in ("dir", "tree"))


def is_bot_name(login: str) -> bool:
    """Whether a login looks like a bot's.

    Only GitHub marks its bots. Elsewhere the name is all there is, such as GitLab's `project_7_bot_3f2a`.
    """
    name = login.lower()
    token_user = name.startswith(("project_", "group_")) and "_bot" in name
    return token_user or name.endswith(("[bot]", "-bot", "_bot")) or name in ("renovate", "dependabot", "gitea-actions")
