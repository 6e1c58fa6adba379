"""Gitea and Forgejo."""

from collections.abc import Iterator
from time import sleep

from msgspec import Struct

from prgate.core.activity import Activity
from prgate.core.diff import Diff
from prgate.core.forge import CiState, ForgeError, NotFoundError, Pull
from prgate.forges.client import Keep, RefusedError
from prgate.forges.gitea_activity import gitea_reviews
from prgate.forges.github_shapes import CommitId, EntryShape, UserShape
from prgate.forges.project_api import ci_state_of, with_query
from prgate.forges.repos_api import ReposApi
from prgate.forges.whole_diff import read_whole_diff

_SECONDS_TO_FIND_CONFLICTS = 2
_BARE_COMMITS = "stat=false&verification=false&files=false"
_MOST_STATUS_PAGES = 100


class _GiteaStatus(Struct):
    context: str
    status: str


class _GiteaStatuses(Struct):
    statuses: list[_GiteaStatus] | None = None


class _MergeStyle(Struct):
    default_merge_style: str = ""


class Gitea(ReposApi):
    page_size = "limit=50"
    _has_waited = False

    def open_pulls(self) -> Iterator[Pull]:
        writers = self._writers()
        for pull in self._pulls("state=open"):
            yield pull._replace(association="COLLABORATOR") if pull.author in writers else pull

    def activity(self, pull: Pull) -> Activity:
        return gitea_reviews(self, pull)._replace(ci=self.ci_state(pull).outcome, conflicts=self._conflicts(pull))

    def squashes(self) -> bool:
        return self._if_told(self.root, _MergeStyle) == _MergeStyle("squash")

    def merged_pulls(self) -> Iterator[Pull]:
        return (pull for pull in self._pulls("state=closed&sort=recentupdate") if pull.state == "merged")

    def open_pull_of(self, branch: str, source: str) -> Pull | None:
        # The list has no filter by head, so the likeliest come first.
        pulls = self._pulls("state=open&sort=recentupdate")
        return next((pull for pull in pulls if self._is_open_from(pull, branch, source)), None)

    def diff(self, pull: Pull) -> Diff:
        diff = read_whole_diff(self.client, f"{self.root}/pulls/{pull.number}.diff")
        if diff is None:
            cause = f"{self.project.host.name} sent something else in place of a diff"
            raise ForgeError(cause, "check the host's `kind`, and any proxy or login page")
        return diff

    def merge_base(self, pull: Pull) -> str:
        return pull.merge_base or self.pull(pull.number).merge_base

    def commit_messages(self, pull: Pull) -> list[str]:
        return self._messages(pull, f"?{_BARE_COMMITS}")[::-1]

    def last_commits(self, branch: str) -> list[str]:
        path = with_query(f"{self.root}/commits", limit=1, sha=branch)
        return [commit.sha for commit in self.client.json(f"{path}&{_BARE_COMMITS}", list[CommitId])]

    def ci_state(self, pull: Pull) -> CiState:
        # This list has no link to its next page, and a server may make its pages shorter than was asked.
        statuses: dict[str, str] = {}
        for page in range(1, _MOST_STATUS_PAGES + 1):
            path = f"{self.root}/commits/{pull.head_commit}/status?{self.page_size}&page={page}"
            listed = {one.context: one.status for one in self.client.json(path, _GiteaStatuses).statuses or ()}
            if listed.keys() <= statuses.keys():
                return ci_state_of(statuses.items(), ("success", "warning", "skipped"), ("pending",))
            statuses |= listed
        raise ForgeError(f"the statuses of {self.project.label(pull.number)} do not end", "check any proxy")

    def list_folder(self, ref: str, folder: str, keep: Keep) -> list[str]:
        shape: type[list[EntryShape] | EntryShape] = list[EntryShape] | EntryShape  # type: ignore[assignment]
        found = self.client.json(self._at("contents", folder, ref), shape, keep=keep)
        return [entry.listed for entry in found] if isinstance(found, list) else []

    def read_file(self, ref: str, path: str, keep: Keep) -> bytes | None:
        return self.client.get(self._at("raw", path, ref), keep=keep).body

    def _conflicts(self, pull: Pull) -> bool | None:
        """Gitea also calls a PR unmergeable when it is a draft, and for a moment after a push, so it is asked again."""
        if pull.mergeable:
            return False
        if pull.mergeable is None or pull.draft or pull.state != "open":
            return None
        if not self._has_waited:
            sleep(_SECONDS_TO_FIND_CONFLICTS)
            self._has_waited = True
        return not self.pull(pull.number).mergeable

    def _writers(self) -> set[str]:
        """Who may push to the project. Gitea's PRs do not say, but only writers can be assigned, and it lists those."""
        try:
            return {user.login for user in self.client.json(f"{self.root}/assignees", list[UserShape])}
        except (NotFoundError, RefusedError):
            return {self.project.owner}  # the list needs a token
