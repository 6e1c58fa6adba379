"""A GitHub Enterprise Server on loopback, built from the REST API's documented shapes and limits."""

import base64
import json

from tests.support.diffs import diff_of
from tests.support.forge_server import FakeForge, Reply, commit_id
from tests.support.github_graphql import answer_query

_REPO = r"/(?:repos/([^/]+/[^/]+)|repositories/42)"
_ONLY_ON_ONE = ("merged", "mergeable", "commits", "changed_files")


class FakeGitHub(FakeForge):
    """`statuses` maps a commit to its contexts' states, and `old_paths` holds the project's earlier names.

    With `is_job`, the token is an Actions job's, of which REST names no account.
    """

    kind = "github"
    api_path = "/api/v3"
    routes = (
        (_REPO, "_project"),
        (_REPO + r"/pulls", "_pulls"),
        (_REPO + r"/pulls/(\d+)", "_pull"),
        (_REPO + r"/pulls/(\d+)/files", "_files"),
        (_REPO + r"/pulls/(\d+)/commits", "_commits"),
        (_REPO + r"/commits", "_history"),
        (_REPO + r"/commits/(\w+)/check-runs", "_check_runs"),
        (_REPO + r"/commits/(\w+)/status", "_status"),
        (_REPO + r"/compare/(\w+)\.\.\.\w+", "_compare"),
        (_REPO + r"/contents(?:/(.*[^/]))?", "_contents"),
        (_REPO + r"/git/trees/([^/]+)", "_tree"),
        (_REPO + r"/issues/(\d+)", "_issue"),
        (_REPO + r"/issues/(\d+)/comments", "_comments"),
        (_REPO + r"/issues/comments/(\d+)", "_comment"),
        (_REPO + r"/issues/(\d+)/labels(?:/([^/]+))?", "_labels"),
        ("/user", "_user"),
        ("/api/graphql", "_graphql"),
    )

    def __init__(self, path="org/app"):
        super().__init__(path)
        self.statuses, self.old_paths = {}, []
        self.sees_checks, self.is_job = True, False

    def pull_url(self, number):
        return f"{self.url}/pull/{number}"

    def actions_environment(self, folder, number, event="pull_request", payload=None):
        """The variables of an Actions run, whose payload is the PR as it stands now. There is no token."""
        if payload is None:
            payload = {"action": "opened", "number": number, "pull_request": self.pull_json(self.pulls[number])}
        (folder / "event.json").write_text(json.dumps(payload))
        return {
            "GITHUB_ACTIONS": "true",
            "GITHUB_EVENT_NAME": event,
            "GITHUB_EVENT_PATH": str(folder / "event.json"),
            "GITHUB_REPOSITORY": self.path,
            "GITHUB_REF": f"refs/pull/{number}/merge",
            "GITHUB_SERVER_URL": self.server_url,
            "GITHUB_API_URL": self.api_url,
            "GITHUB_STEP_SUMMARY": str(folder / "summary.md"),
            "GITHUB_OUTPUT": str(folder / "outputs"),
        }

    def pull_json(self, pull):
        return {
            "number": pull.number,
            "state": "open" if pull.state == "open" else "closed",
            "draft": pull.draft,
            "title": pull.title,
            "body": pull.body,
            "user": {"login": pull.author, "type": "Bot" if pull.author.endswith("[bot]") else "User"},
            "author_association": pull.association,
            "labels": [{"name": name} for name in pull.labels],
            "head": {"ref": pull.branch, "sha": pull.head_commit, "repo": {"full_name": pull.fork or self.path}},
            "base": {"ref": pull.base, "sha": pull.base_commit, "repo": {"full_name": self.path}},
            "merged": pull.state == "merged",
            "merged_at": pull.updated_at if pull.state == "merged" else None,
            "mergeable": None,
            "commits": len(pull.commits),
            "changed_files": len(pull.files),
            "html_url": self.pull_url(pull.number),
            "updated_at": pull.updated_at,
            "created_at": pull.created_at,
        } | pull.raw

    def rate_limited(self, reset):
        headers = {"x-ratelimit-remaining": "0", "x-ratelimit-reset": reset}
        return Reply(403, {"message": "API rate limit exceeded"}, headers)

    def refusal(self, request):
        given = request.headers.get("authorization")
        if "user-agent" not in request.headers or request.headers.get("x-github-api-version") != "2022-11-28":
            return Reply(400, {"message": "Bad Request"})
        if self.token and given != f"token {self.token}":
            return Reply(401, {"message": "Bad credentials"}) if given else Reply(404, {"message": "Not Found"})
        for old in self.old_paths:
            if f"/repos/{old}/" in f"{request.path}/":
                query = "&".join(f"{name}={values[0]}" for name, values in request.query.items())
                moved = request.path.replace(f"/repos/{old}", "/repositories/42")
                return Reply(301, {"message": "Moved Permanently"}, {"Location": f"{self.server_url}{moved}?{query}"})
        return None

    def _own(self, project):
        if project not in ("", self.path):
            raise KeyError(project)
        return self.pulls

    def _page(self, request, items):
        return self.page(request, items, 30, request.path.replace(f"/repos/{self.path}/", "/repositories/42/"))

    def _project(self, request, project):
        self._own(project)
        ways = {"allow_squash_merge": True, "allow_merge_commit": not self.squashes, "allow_rebase_merge": False}
        return {"id": 42, "full_name": self.path, "default_branch": "main"} | ways

    def _pulls(self, request, project):
        state, head = request.param("state", "open"), request.param("head")
        order = (lambda p: (p.updated_at, p.number)) if request.param("sort") == "updated" else (lambda p: p.number)
        pulls = [
            {key: value for key, value in self.pull_json(pull).items() if key not in _ONLY_ON_ONE}
            for pull in sorted(self._own(project).values(), key=order, reverse=True)
            if (pull.state == "open") == (state == "open")
            and head in (None, f"{(pull.fork or self.path).partition('/')[0]}:{pull.branch}")
        ]
        return self._page(request, pulls)

    def _pull(self, request, project, number):
        pull = self._own(project)[int(number)]
        if request.headers["accept"] != "application/vnd.github.diff":
            return self.pull_json(pull)
        diff = diff_of(pull.files)
        if len(pull.files) > 300 or diff.count("\n") > 20_000:
            errors = [{"resource": "PullRequest", "field": "diff", "code": "too_large"}]
            return Reply(406, {"message": "Sorry, the diff exceeded the maximum", "errors": errors})
        return diff.encode()

    def _files(self, request, project, number):
        pull = self._own(project)[int(number)]
        reply = self._page(request, list(pull.files)[:3000])
        on_page = type(pull)(pull.number, files={path: pull.files[path] for path in reply.body})
        reply.body = [
            {
                "filename": path,
                "status": "added" if old is None else "removed" if new is None else "modified",
                "sha": commit_id(new),
                "additions": hunks.count("\n+"),
                "deletions": hunks.count("\n-"),
            }
            | ({"patch": hunks.removesuffix("\n")} if hunks and path not in pull.without_patch else {})
            for path, old, new, hunks in on_page.changes()
        ]
        return reply

    def _commits(self, request, project, number):
        commits = [
            {
                "sha": commit_id(message),
                "parents": [{"sha": "1" * 40}] * (1 + message.startswith("Merge ")),
                "commit": {"message": message, "author": None},
                "author": {},
            }
            for message in self._own(project)[int(number)].commits
        ]
        return self._page(request, commits[:250])

    def _history(self, request, project):
        return [{"sha": self.branches[project or self.path, request.param("sha", "main")]}]

    def _check_runs(self, request, project, commit):
        runs = [
            {"name": name, "status": "completed" if conclusion else "in_progress", "conclusion": conclusion}
            for pull in self._own(project).values()
            if pull.head_commit == commit
            for name, conclusion in pull.checks.items()
        ]
        reply = self._page(request, runs)
        reply.body = {"total_count": len(runs), "check_runs": reply.body}
        return reply

    def _status(self, request, project, commit):
        states = self.statuses.get(commit, {})
        combined = "success" if set(states.values()) == {"success"} else "pending"
        return {
            "state": "failure" if {"error", "failure"} & {*states.values()} else combined,
            "total_count": len(states),
            "statuses": [{"context": context, "state": state} for context, state in states.items()],
        }

    def _compare(self, request, project, base):
        return {"merge_base_commit": {"sha": base}}

    def _contents(self, request, project, path):
        project, ref = project or self.path, request.param("ref", "main")
        if entries := self.listing(project, ref, path):
            return [{"path": entry, "type": "dir" if is_folder else "file"} for entry, is_folder in entries[:1000]]
        data = self.tree_at(project, ref)[path].encode()
        if request.headers["accept"] == "application/vnd.github.raw+json":
            return data
        if len(data) > 1 << 20:
            return {"type": "file", "path": path, "encoding": "none", "content": ""}
        return {"type": "file", "path": path, "encoding": "base64", "content": base64.encodebytes(data).decode()}

    def _tree(self, request, project, ref):
        entries = self.listing(project or self.path, ref, "")
        if request.param("recursive"):
            entries += [(path, False) for path in self.tree_at(project or self.path, ref) if "/" in path]
        tree = [{"path": path, "type": "tree" if is_folder else "blob"} for path, is_folder in entries]
        return {"tree": tree, "truncated": False}

    def _issue(self, request, project, number):
        if pull := self._own(project).get(int(number)):
            return self.pull_json(pull) | {"pull_request": {"html_url": self.pull_url(number)}}
        issue = self.issues[int(number)]
        return issue | {"number": int(number), "user": None, "labels": [{"name": name} for name in issue["labels"]]}

    def _comments(self, request, project, number):
        def shown(comment):
            return {"id": comment["id"], "body": comment["body"], "user": {"login": comment["author"]}}

        if request.method != "POST":
            return self._page(request, list(map(shown, self._own(project)[int(number)].comments)))
        if len(request.body["body"]) > 65_536:
            return Reply(422, {"message": "Validation Failed"})
        return Reply(201, shown(self.add_comment(int(number), self.account or "hidden", request.body["body"])))

    def _comment(self, request, project, id):
        return self.change_comment(request, id)

    def _labels(self, request, project, number, name):
        pull = self._own(project)[int(number)]
        if request.method == "DELETE" and name not in pull.labels:
            raise KeyError(name)
        added = request.body["labels"] if request.method == "POST" else ()
        pull.labels = tuple(label for label in dict.fromkeys((*pull.labels, *added)) if label != name)
        return [{"name": label} for label in pull.labels]

    def _user(self, request):
        refused = Reply(403, {"message": "Resource not accessible by integration"})
        return refused if self.is_job or not self.account else {"login": self.account}

    def _graphql(self, request):
        if "authorization" not in request.headers:
            return Reply(401, {"message": "This endpoint requires you to be authenticated."})
        return answer_query(self, request.body["query"], request.body["variables"])
