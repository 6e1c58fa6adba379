"""GitLab, in the cloud and self-managed."""

from collections.abc import Iterator, Sequence
from urllib.parse import quote

from msgspec import Struct

from prgate.core.activity import Activity, PullComment
from prgate.core.diff import Diff, FileChange, FileStatus
from prgate.core.forge import CiState, ForgeError, Issue, NotFoundError, Pull
from prgate.core.patch import is_never_text, read_hunks
from prgate.forges.client import Keep, RefusedError
from prgate.forges.github_shapes import EntryShape, is_bot_name
from prgate.forges.gitlab_notes import NoteShape, reviews_in
from prgate.forges.project_api import ProjectApi, ci_state_of, once_each, with_query

_DEVELOPER = 30  # the lowest access level that may push
_MOST_DIFFS_A_PAGE = 30  # some servers, 17.9 among them, answer 500 when asked for more
_PASSED = ("success", "skipped")
_RUNNING = (
    "created", "waiting_for_resource", "waiting_for_callback", "preparing", "pending", "running", "manual", "scheduled",
)  # fmt: skip


class _GitLabUser(Struct):
    id: int = 0
    username: str = ""
    bot: bool = False
    access_level: int = 0


class _Refs(Struct):
    base_sha: str | None = None
    start_sha: str | None = None


class _GitLabPipeline(Struct):
    status: str
    id: int | None = None
    sha: str | None = None
    ref: str | None = None


class _MergeRequest(Struct):
    iid: int
    state: str = "opened"
    source_branch: str = ""
    target_branch: str = ""
    title: str | None = None
    description: str | None = None
    draft: bool | None = None
    work_in_progress: bool | None = None  # the name of `draft` on older servers
    author: _GitLabUser | None = None
    first_contribution: bool | None = None
    labels: list[str] | None = None
    sha: str | None = None
    source_project_id: int | None = None
    target_project_id: int | None = None
    diff_refs: _Refs | None = None
    changes_count: str | None = None
    head_pipeline: _GitLabPipeline | None = None
    web_url: str | None = None
    updated_at: str | None = None
    merged_at: str | None = None
    created_at: str | None = None
    has_conflicts: bool | None = None
    merge_status: str | None = None

    def value(self) -> Pull:
        author, refs, count = self.author or _GitLabUser(), self.diff_refs or _Refs(), self.changes_count or ""
        return Pull(
            number=self.iid,
            title=self.title or "",
            body=self.description or "",
            state="merged" if self.state == "merged" else "closed" if self.state == "closed" else "open",
            draft=bool(self.draft or self.work_in_progress),
            author=author.username,
            by_bot=author.bot or is_bot_name(author.username),
            association="FIRST_TIME_CONTRIBUTOR" if self.first_contribution else "",
            labels=tuple(self.labels or ()),
            head_branch=self.source_branch,
            head_commit=self.sha or "",
            from_fork=self.source_project_id != self.target_project_id,
            base_branch=self.target_branch,
            base_commit=refs.start_sha or "",
            merge_base=refs.base_sha or "",
            # "1000+" says that there are more than GitLab will list.
            changed_files=int(count.rstrip("+")) + count.endswith("+") if count.rstrip("+").isdecimal() else None,
            url=self.web_url or "",
            updated_at=self.updated_at or "",
            merged_at=self.merged_at or "",
            opened_at=self.created_at or "",
            mergeable=self._mergeable(),
        )

    def _mergeable(self) -> bool | None:
        """`has_conflicts` is also false until GitLab has looked."""
        is_unchecked = "check" in (self.merge_status or "")
        return None if is_unchecked or self.has_conflicts is None else not self.has_conflicts


class _GitLabFile(Struct):
    old_path: str
    new_path: str
    diff: str | None = None
    new_file: bool = False
    renamed_file: bool = False
    deleted_file: bool = False
    a_mode: str | None = None
    b_mode: str | None = None
    collapsed: bool | None = None
    too_large: bool | None = None

    def value(self) -> FileChange:
        text = self.diff or ""
        hunks, whole = read_hunks(text[max(0, text.find("@@ -")) :])
        # Servers before 18.4 leave a large diff empty without saying so; later ones vouch for an empty one.
        known = bool(hunks) or (not text and self.collapsed is False and self.too_large is False)
        status: FileStatus = "added" if self.new_file else "deleted" if self.deleted_file else "modified"
        return FileChange(
            self.new_path,
            "renamed" if self.renamed_file else status,
            hunks,
            self.old_path if self.renamed_file else None,
            has_patch=known and whole and not self.collapsed and not self.too_large,
            binary=text.startswith("Binary files ") and is_never_text(self.new_path),
            old_mode=(self.a_mode or "").lstrip("0"),
            new_mode=(self.b_mode or "").lstrip("0"),
        )


class _GitLabCommit(Struct):
    id: str = ""
    message: str = ""
    parent_ids: list[str] | None = None


class _GitLabIssue(Struct):
    iid: int
    state: str = "opened"
    title: str | None = None
    description: str | None = None
    author: _GitLabUser | None = None
    labels: list[str] | None = None
    web_url: str | None = None


class _ProjectId(Struct):
    id: int


class _SquashOption(Struct):
    squash_option: str | None = None


class GitLab(ProjectApi):
    @property
    def root(self) -> str:
        return f"/projects/{_encoded(self.project.path)}"

    def pull(self, number: int) -> Pull:
        return self._merge_request(number).value()

    def open_pulls(self) -> Iterator[Pull]:
        pages = self._pages("/merge_requests?state=opened", list[_MergeRequest])
        return once_each(pull for page in pages for pull in self._with_members(page))

    def activity(self, pull: Pull) -> Activity:
        try:
            reviews = reviews_in(self._notes(pull.number), pull.author)
        except (NotFoundError, RefusedError) as refusal:
            reviews = Activity(unread=refusal.cause)  # notes need a token, also in a public project
        conflicts = None if pull.mergeable is None else not pull.mergeable
        return reviews._replace(ci=self.ci_state(pull).outcome, conflicts=conflicts)

    def comments(self, number: int) -> list[PullComment]:
        return [note.value() for note in self._notes(number, "never") if not note.system]

    def account(self) -> str:
        return (self._if_told("/user", _GitLabUser) or _GitLabUser()).username

    def squashes(self) -> bool:
        return (self._if_told(self.root, _SquashOption) or _SquashOption()).squash_option in ("always", "default_on")

    def merged_pulls(self) -> Iterator[Pull]:
        merged = self._items("/merge_requests?state=merged&order_by=updated_at", list[_MergeRequest])
        return once_each(shape.value() for shape in merged)

    def open_pull_of(self, branch: str, source: str) -> Pull | None:
        query = f"/merge_requests?state=opened&source_branch={_encoded(branch)}"
        listed = self._items(query, list[_MergeRequest])
        found = [shape for shape in listed if shape.source_branch == branch and shape.value().state == "open"]
        if found and source.lower() != self.project.path.lower():
            fork = self.client.json(self.sibling(source).root, _ProjectId).id
            found = [shape for shape in found if shape.source_project_id == fork]
        else:
            found = [shape for shape in found if not shape.value().from_fork]
        return self.pull(found[0].iid) if found else None

    def diff(self, pull: Pull) -> Diff:
        """The merge request's diff.

        One from a list takes two requests: only the count on the merge request itself shows that files were left out.
        """
        path = f"{self.root}/merge_requests/{pull.number}/diffs?per_page={_MOST_DIFFS_A_PAGE}"
        files = [file.value() for page in self.client.pages(path, list[_GitLabFile], keep="never") for file in page]
        count = self.pull(pull.number).changed_files if pull.changed_files is None else pull.changed_files
        # Just after a push there is no count and there are no files, which is not an empty diff.
        return Diff(files, complete=bool(files) if count is None else len(files) >= count)

    def merge_base(self, pull: Pull) -> str:
        if found := pull.merge_base or self.pull(pull.number).merge_base:
            return found
        raise ForgeError(f"GitLab has yet to work out the diff of {self.project.label(pull.number)}", "try again")

    def commit_messages(self, pull: Pull) -> list[str]:
        commits = self._items(f"/merge_requests/{pull.number}/commits", list[_GitLabCommit], "never")
        return [commit.message for commit in commits if len(commit.parent_ids or ()) < 2][::-1]

    def last_commits(self, branch: str) -> list[str]:
        path = with_query(f"{self.root}/repository/commits", per_page=1, ref_name=branch)
        return [commit.id for commit in self.client.json(path, list[_GitLabCommit])]

    def issue(self, number: int) -> Issue | None:
        try:
            found = self.client.json(f"{self.root}/issues/{number}", _GitLabIssue)
        except NotFoundError:
            return None
        return Issue(
            number=found.iid,
            title=found.title or "",
            body=found.description or "",
            state="closed" if found.state == "closed" else "open",
            author=found.author.username if found.author else "",
            labels=tuple(found.labels or ()),
            url=found.web_url or "",
        )

    def ci_state(self, pull: Pull) -> CiState:
        pipeline = self._merge_request(pull.number).head_pipeline
        if pipeline and not self._has_tested(pipeline, pull.head_commit):
            return CiState(running=(f"a pipeline for {pull.head_commit[:12]}",))
        checks = [(f"pipeline {pipeline.id or ''}".rstrip(), pipeline.status)] if pipeline else []
        return ci_state_of(checks, _PASSED, _RUNNING)

    def list_folder(self, ref: str, folder: str, keep: Keep) -> list[str]:
        path = with_query("/repository/tree", ref=ref, path=folder)
        return [entry.listed for entry in self._items(path, list[EntryShape], keep)]

    def read_file(self, ref: str, path: str, keep: Keep) -> bytes | None:
        address = with_query(f"{self.root}/repository/files/{_encoded(path)}/raw", ref=ref or "HEAD")
        return self.client.get(address, keep=keep).body

    def _has_tested(self, pipeline: _GitLabPipeline, commit: str) -> bool:
        """`head_pipeline` stays an earlier commit's until the new one starts. It may also be a test merge's."""
        if not pipeline.sha or pipeline.sha == commit:
            return True
        if not (pipeline.ref or "").endswith(("/merge", "/train")):
            return False
        merge = self.client.json(f"{self.root}/repository/commits/{_encoded(pipeline.sha)}", _GitLabCommit)
        return commit in (merge.parent_ids or ())

    def _notes(self, number: int, keep: Keep = "while unchanged") -> Iterator[NoteShape]:
        return self._items(f"/merge_requests/{number}/notes?sort=asc&order_by=created_at", list[NoteShape], keep)

    def _merge_request(self, number: int) -> _MergeRequest:
        return self.client.json(f"{self.root}/merge_requests/{number}", _MergeRequest)

    def _with_members(self, page: Sequence[_MergeRequest]) -> list[Pull]:
        """Merge requests with their authors' roles, which GitLab gives only in the list of members."""
        authors = "&".join(f"user_ids[]={id}" for id in sorted({shape.author.id for shape in page if shape.author}))
        try:
            members = list(self._items(f"/members/all?{authors}", list[_GitLabUser])) if authors else []
        except (NotFoundError, RefusedError):
            members = []  # the list needs a token
        writers = {member.username for member in members if member.access_level >= _DEVELOPER}
        pulls = (shape.value() for shape in page)
        return [pull._replace(association="MEMBER") if pull.author in writers else pull for pull in pulls]


def _encoded(text: str) -> str:
    return quote(text, safe="")
