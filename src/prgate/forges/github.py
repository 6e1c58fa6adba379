"""GitHub, in the cloud and as Enterprise Server."""

from base64 import b64decode
from collections.abc import Iterator, Mapping, Sequence
from urllib.parse import quote

from msgspec import Struct

from prgate.core.activity import Activity, ListedPull
from prgate.core.diff import Diff, FileChange, FileStatus
from prgate.core.forge import CiState, ForgeError, Issue, NotFoundError, Pull
from prgate.core.patch import read_hunks
from prgate.forges import github_graphql
from prgate.forges.client import Keep, RefusedError
from prgate.forges.github_checks import CommitChecks
from prgate.forges.github_shapes import CommitId, EntryShape, PullShape, RepositoryShape
from prgate.forges.project_api import with_query
from prgate.forges.repos_api import ReposApi
from prgate.forges.whole_diff import read_whole_diff

_NO_TOKEN = Activity(unread="on GitHub they take a token")
_MOST_FILES_IN_DIFF = 300
_MOST_FILES_LISTED = 3000
_MOST_ENTRIES_LISTED = 1000
_NO_WHOLE_DIFF = (406, 415, 422, 500, 502, 503, 504)
_STATUSES: Mapping[str, FileStatus] = {"added": "added", "removed": "deleted", "renamed": "renamed", "copied": "copied"}


class _GitHubFile(Struct):
    filename: str
    status: str
    additions: int = 0
    deletions: int = 0
    sha: str | None = None
    previous_filename: str | None = None
    patch: str | None = None

    def value(self) -> FileChange:
        hunks, whole = read_hunks(self.patch or "")
        status = _STATUSES.get(self.status, "modified")
        file = FileChange(self.filename, status, hunks, self.previous_filename, new_blob=self.sha or "")
        counted = len(file.added()) >= self.additions and len(file.removed()) >= self.deletions
        # A missing patch may be a binary, a large text or a pure rename, and nothing tells which.
        return file._replace(has_patch=bool(hunks) and whole and counted)


class _Content(Struct):
    type: str
    encoding: str = ""
    content: str = ""


class _GitTree(Struct):
    tree: list[EntryShape]
    truncated: bool = False


class _Comparison(Struct):
    merge_base_commit: CommitId


class _MergeMethods(Struct):
    allow_squash_merge: bool | None = None
    allow_merge_commit: bool | None = None
    allow_rebase_merge: bool | None = None


class GitHub(ReposApi):
    def open_pulls(self) -> Iterator[Pull]:
        return self._pulls("state=open")

    def queue(self) -> Iterator[ListedPull]:
        """Through GraphQL. Where that is not to be had, REST gives the list alone: the rest would spend the quota."""
        given, unknown = set[int](), _NO_TOKEN
        try:
            for listed in github_graphql.listed_pulls(self.client, self.project.path) if self.client.has_token else ():
                if listed.pull.number not in given:
                    given.add(listed.pull.number)
                    yield listed
            if self.client.has_token:
                return
        except ForgeError as fault:
            unknown = Activity(unread=fault.cause)
        yield from (ListedPull(pull, unknown) for pull in self.open_pulls() if pull.number not in given)

    def activity(self, pull: Pull) -> Activity:
        if not self.client.has_token:
            return _NO_TOKEN
        return github_graphql.activity_of(self.client, self.project.path, pull.number)

    def issues_in_bulk(self, numbers: Sequence[int]) -> Mapping[int, Issue | None]:
        try:
            return github_graphql.issues_numbered(
                self.client, self.project.path, numbers if self.client.has_token else ()
            )
        except ForgeError:
            return {}

    def account(self) -> str:
        # REST names no account for a job's or an App's token.
        try:
            return super().account() or github_graphql.viewer(self.client)
        except (NotFoundError, RefusedError):
            return ""

    def squashes(self) -> bool:
        # All three are allowed until someone chooses, so only squashing as the one way says anything.
        ways = self._if_told(self.root, _MergeMethods) or _MergeMethods()
        return bool(ways.allow_squash_merge) and not (ways.allow_merge_commit or ways.allow_rebase_merge)

    def merged_pulls(self) -> Iterator[Pull]:
        return (pull for pull in self._pulls("state=closed&sort=updated&direction=desc") if pull.state == "merged")

    def open_pull_of(self, branch: str, source: str) -> Pull | None:
        head = quote(f"{source.partition('/')[0]}:{branch}", safe="")
        answer = self.client.get(f"{self.root}/pulls?state=open&head={head}&{self.page_size}")
        pulls = (shape.value(self.project.path) for shape in self.client.decode(answer, list[PullShape]))
        found = next((pull for pull in pulls if self._is_open_from(pull, branch, source)), None)
        if not found and answer.moved and source == self.project.path:
            # The filter needs the present owner's name, and the remote still has an earlier one.
            path = self.client.json(self.root, RepositoryShape).full_name
            return self.sibling(path).open_pull_of(branch, path) if path and path != source else None
        return found

    def diff(self, pull: Pull) -> Diff:
        return self._whole_diff(pull) or self._listed_diff(pull)

    def merge_base(self, pull: Pull) -> str:
        path = f"{self.root}/compare/{pull.base_commit}...{pull.head_commit}?per_page=1"
        return self.client.json(path, _Comparison, keep="never").merge_base_commit.sha

    def commit_messages(self, pull: Pull) -> list[str]:
        return self._messages(pull)

    def last_commits(self, branch: str) -> list[str]:
        path = with_query(f"{self.root}/commits", per_page=1, sha=branch)
        return [commit.sha for commit in self.client.json(path, list[CommitId])]

    def ci_state(self, pull: Pull) -> CiState:
        return CommitChecks(self.client, self.root, pull.head_commit).state()

    def list_folder(self, ref: str, folder: str, keep: Keep) -> list[str]:
        try:
            found = self._contents(ref, folder, keep)
        except NotFoundError:
            if folder:
                raise
            return self._list_from_git(ref, folder, keep)
        entries = [entry.listed for entry in found] if isinstance(found, list) else []
        return entries if len(entries) < _MOST_ENTRIES_LISTED else self._list_from_git(ref, folder, keep)

    def read_file(self, ref: str, path: str, keep: Keep) -> bytes | None:
        # The raw media type alone would do for a file, but could not tell it from a folder's listing or a dead link.
        found = self._contents(ref, path, keep)
        if isinstance(found, list) or found.type != "file":
            return None
        if found.encoding == "base64":
            return b64decode(found.content)
        return self.client.get(
            self._at("contents", path, ref), accept="application/vnd.github.raw+json", keep=keep
        ).body

    def _whole_diff(self, pull: Pull) -> Diff | None:
        expected = pull.changed_files or 0
        if expected > _MOST_FILES_IN_DIFF:
            return None
        try:
            diff = read_whole_diff(self.client, f"{self.root}/pulls/{pull.number}", "application/vnd.github.diff")
        except RefusedError as refusal:
            if refusal.status in _NO_WHOLE_DIFF:
                return None
            raise
        return diff if diff and len(diff.files) >= expected else None

    def _listed_diff(self, pull: Pull) -> Diff:
        files = [file.value() for file in self._items(f"/pulls/{pull.number}/files", list[_GitHubFile], "never")]
        # GitHub gives up on a very large change by listing nothing, and counting it as 0 files.
        if not files or pull.changed_files is None:
            return Diff(files, complete=0 < len(files) < _MOST_FILES_LISTED)
        return Diff(files, complete=len(files) >= pull.changed_files)

    def _list_from_git(self, ref: str, folder: str, keep: Keep) -> list[str]:
        path = with_query(f"{self.root}/git/trees/{quote(ref or 'HEAD', safe='')}", recursive=int(bool(folder)))
        tree = self.client.json(path, _GitTree, keep=keep)
        if tree.truncated:
            raise ForgeError(f"{self.project.path} has more files than GitHub will list", "run prgate in a clone")
        return [entry.listed for entry in tree.tree if entry.path.rpartition("/")[0] == folder]

    def _contents(self, ref: str, path: str, keep: Keep) -> list[EntryShape] | _Content:
        shape: type[list[EntryShape] | _Content] = list[EntryShape] | _Content  # type: ignore[assignment]
        return self.client.json(self._at("contents", path, ref), shape, keep=keep)
