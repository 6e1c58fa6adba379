"""A GitLab on loopback, built from the REST API's documented shapes and limits."""

import zlib

from tests.support.forge_server import FakeForge, Reply, commit_id

_PROJECT = r"/projects/([^/]+)"
_ONLY_ON_ONE = ("diff_refs", "changes_count", "head_pipeline", "first_contribution")
_MOST_FILES = 1000
_VARIABLE_LENGTH = 2700
_SYSTEM_NOTES = {
    "approve": "approved this merge request",
    "request": "requested changes",
    "push": "added 1 commit\n\n<ul><li>1a2b3c4d - More</li></ul>",
}


def _id(name):
    return zlib.crc32(name.encode())


class FakeGitLab(FakeForge):
    """A PR's `checks` give its pipeline's status. `job_token` may read only what a CI_JOB_TOKEN may."""

    kind = "gitlab"
    api_path = "/api/v4"
    job_token = "job-token"
    routes = (
        (_PROJECT, "_project"),
        (_PROJECT + r"/merge_requests", "_merge_requests"),
        (_PROJECT + r"/merge_requests/(\d+)", "_merge_request"),
        (_PROJECT + r"/merge_requests/(\d+)/diffs", "_diffs"),
        (_PROJECT + r"/merge_requests/(\d+)/commits", "_commits"),
        (_PROJECT + r"/members/all", "_members"),
        (_PROJECT + r"/repository/commits", "_history"),
        (_PROJECT + r"/repository/tree", "_tree"),
        (_PROJECT + r"/repository/files/([^/]+)/raw", "_raw"),
        (_PROJECT + r"/issues/(\d+)", "_issue"),
        (_PROJECT + r"/merge_requests/(\d+)/notes", "_notes"),
        (_PROJECT + r"/merge_requests/\d+/notes/(\d+)", "_note"),
        ("/user", "_user"),
    )

    def pull_url(self, number):
        return f"{self.url}/-/merge_requests/{number}"

    def pipeline_environment(self, number):
        """The variables of a merge request pipeline that starts now."""
        pull = self.pulls[number]
        of_request = {
            "IID": str(number),
            "PROJECT_PATH": self.path,
            "SOURCE_PROJECT_PATH": pull.fork or self.path,
            "TITLE": pull.title,
            "DESCRIPTION": (pull.body or "")[:_VARIABLE_LENGTH],
            "DESCRIPTION_IS_TRUNCATED": str(len(pull.body or "") > _VARIABLE_LENGTH).lower(),
            "DRAFT": str(pull.draft).lower(),
            "DIFF_BASE_SHA": pull.base_commit,
            "SOURCE_BRANCH_NAME": pull.branch,
            "TARGET_BRANCH_NAME": pull.base,
            "SOURCE_BRANCH_SHA": "",
            "TARGET_BRANCH_SHA": "",
            "EVENT_TYPE": "detached",
        }
        return {
            "GITLAB_CI": "true",
            "CI_SERVER_URL": self.server_url,
            "CI_API_V4_URL": self.api_url,
            "CI_PROJECT_PATH": pull.fork or self.path,
            "CI_COMMIT_SHA": pull.head_commit,
            "CI_JOB_TOKEN": self.job_token,
            **{f"CI_MERGE_REQUEST_{name}": value for name, value in of_request.items()},
        }

    def pull_json(self, pull):
        statuses = [{None: "running", "failure": "failed"}.get(state, state) for state in pull.checks.values()]
        return {
            "id": 9000 + pull.number,
            "iid": pull.number,
            "state": "opened" if pull.state == "open" else pull.state,
            "title": pull.title,
            "description": pull.body,
            "draft": pull.draft,
            "author": {"id": _id(pull.author), "username": pull.author},
            "first_contribution": pull.association == "FIRST_TIME_CONTRIBUTOR",
            "labels": list(pull.labels),
            "source_branch": pull.branch,
            "target_branch": pull.base,
            "source_project_id": _id(pull.fork or self.path),
            "target_project_id": _id(self.path),
            "sha": pull.head_commit,
            "diff_refs": {"base_sha": pull.base_commit, "start_sha": pull.base_commit, "head_sha": pull.head_commit},
            "changes_count": f"{_MOST_FILES}+" if len(pull.files) > _MOST_FILES else str(len(pull.files)),
            "head_pipeline": {"id": 5, "status": min(statuses)} if statuses else None,
            "web_url": self.pull_url(pull.number),
            "updated_at": pull.updated_at,
            "created_at": pull.created_at,
            "has_conflicts": bool(pull.conflicts),
            "merge_status": {None: "unchecked", True: "cannot_be_merged", False: "can_be_merged"}[pull.conflicts],
        } | pull.raw

    def rate_limited(self, reset):
        return Reply(429, b"Retry later\n", {"RateLimit-Reset": reset})

    def refusal(self, request):
        given = request.headers.get("authorization")
        if request.headers.get("job-token") == self.job_token:
            *_, kind, last = request.path.split("/")
            allowed = last in ("merge_requests", "raw") or kind == "merge_requests"
            return None if allowed and request.method == "GET" else Reply(401, {"message": "401 Unauthorized"})
        if self.token and given != f"Bearer {self.token}":
            return Reply(401, {"message": "401 Unauthorized"}) if given else Reply(404, {"message": "404 Not Found"})
        return None

    def _own(self, project):
        if project != self.path:
            raise KeyError(project)
        return self.pulls

    def _project(self, request, project):
        return {
            "id": _id(project),
            "path_with_namespace": project,
            "squash_option": "always" if self.squashes else "default_off",
        }

    def _merge_requests(self, request, project):
        order = (lambda p: (p.updated_at, p.number)) if request.param("order_by") else (lambda p: p.number)
        pulls = [
            {key: value for key, value in self.pull_json(pull).items() if key not in _ONLY_ON_ONE}
            for pull in sorted(self._own(project).values(), key=order, reverse=True)
            if request.param("source_branch") in (None, pull.branch)
        ]
        return self.page(request, [pull for pull in pulls if request.param("state") == pull["state"]], 20)

    def _merge_request(self, request, project, number):
        pull = self._own(project)[int(number)]
        if request.method == "PUT":
            added, removed = (request.body.get(key, "").split(",") for key in ("add_labels", "remove_labels"))
            pull.labels = tuple(name for name in dict.fromkeys((*pull.labels, *added)) if name and name not in removed)
        return self.pull_json(pull)

    def _diffs(self, request, project, number):
        pull = self._own(project)[int(number)]
        files = [
            {
                "old_path": path,
                "new_path": path,
                "diff": "" if path in pull.without_patch else hunks,
                "new_file": old is None,
                "renamed_file": False,
                "deleted_file": new is None,
                "a_mode": "0" if old is None else "100644",
                "b_mode": "0" if new is None else "100644",
                "collapsed": False,
                "too_large": path in pull.without_patch,
            }
            for path, old, new, hunks in pull.changes()
        ]
        return self.page(request, files[:_MOST_FILES], 20)

    def _commits(self, request, project, number):
        commits = [
            {
                "id": commit_id(message),
                "message": message,
                "parent_ids": ["1" * 40] * (1 + message.startswith("Merge ")),
            }
            for message in reversed(self._own(project)[int(number)].commits)
        ]
        return self.page(request, commits, 20)

    def _members(self, request, project):
        levels = {"OWNER": 50, "MEMBER": 40, "COLLABORATOR": 30, "CONTRIBUTOR": 10}
        members = {p.author: levels[p.association] for p in self._own(project).values() if p.association in levels}
        wanted = [name for name in members if str(_id(name)) in request.query["user_ids[]"]]
        return self.page(request, [{"id": _id(n), "username": n, "access_level": members[n]} for n in wanted], 20)

    def _history(self, request, project):
        return [{"id": self.branches[project, request.param("ref_name", "main")]}]

    def _tree(self, request, project):
        entries = self.listing(project, request.param("ref", "main"), request.param("path", ""))
        listed = [{"path": path, "type": "tree" if is_folder else "blob"} for path, is_folder in entries]
        return self.page(request, listed, 20) if listed else Reply(404, {"message": "404 Tree Not Found"})

    def _raw(self, request, project, path):
        return self.tree_at(project, request.param("ref", "main"))[path].encode()

    def _issue(self, request, project, number):
        self._own(project)
        issue = self.issues[int(number)]
        state = "opened" if issue["state"] == "open" else "closed"
        labels = list(issue["labels"])
        return {
            "iid": int(number),
            "title": issue["title"],
            "description": issue["body"],
            "state": state,
            "labels": labels,
        }

    def _notes(self, request, project, number):
        def note(id, author, body, at="2026-01-01T00:00:00.000Z", system=False):
            return {"id": id, "author": {"username": author}, "body": body, "created_at": at, "system": system}

        pull = self._own(project)[int(number)]
        if "authorization" not in request.headers:
            return Reply(401, {"message": "401 Unauthorized"})
        if request.method == "POST":
            # GitLab trims a note, so what it keeps is not always what was sent.
            comment = self.add_comment(pull.number, self.account or "hidden", request.body["body"].strip())
            return Reply(201, note(**comment))
        events = enumerate(pull.events)
        notes = [note(n, who, _SYSTEM_NOTES.get(what, "Hm."), at, what != "comment") for n, (what, who, at) in events]
        notes += [note(**comment) for comment in pull.comments]
        return self.page(request, notes if request.param("sort") == "asc" else notes[::-1], 20)

    def _note(self, request, project, id):
        return self.change_comment(request, id)

    def _user(self, request):
        return {"id": 1, "username": self.account} if self.account else Reply(403, {"error": "insufficient_scope"})
