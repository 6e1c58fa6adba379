"""What the loopback GitHub and GitLab share: one project's state, and a server that fails on a write.

with FakeGitHub() as hub:
    hub.set_files({"CONTRIBUTING.md": "..."})
    hub.add_pull(7, title="...", body="...", files={"a.py": ("old\\n", "new\\n")})
    box.user_config(hub.config)
    box.prgate("check", "--pr", hub.pull_url(7))
    assert len(hub.requests) < 10
"""

import hashlib
import itertools
import json
import re
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlencode, urlsplit

from tests.support.diffs import diff_of


def commit_id(*parts):
    return hashlib.sha1(repr(parts).encode()).hexdigest()


def days_before_now(days):
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(time.time() - days * 86_400))


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: dict
    body: object = None

    @property
    def writes(self):
        is_query = self.path.endswith("/graphql") and self.body["query"].startswith("query ")
        return self.method != "GET" and not is_query

    def param(self, name, default=None):
        return self.query.get(name, [default])[0]


@dataclass
class Reply:
    """`body` is sent as JSON unless it is bytes."""

    status: int = 200
    body: object = b""
    headers: dict = field(default_factory=dict)


@dataclass
class FakePull:
    """`files` is as for `diff_of`. `checks` maps a name to a conclusion, or None while it runs.

    `fork` is the path of the head's repository when that is another. `raw` overrides keys of the forge's JSON.
    `events` holds what happened, oldest first: "approve", "request", "comment" or "push", who did it, and when.
    """

    number: int
    title: str = "Move the night tariff"
    body: str | None = "Night tariffs now start at 22:00 instead of 23:00."
    files: dict = field(default_factory=lambda: {"src/tariff.py": ("NIGHT_STARTS = 23\n", "NIGHT_STARTS = 22\n")})
    state: str = "open"
    draft: bool = False
    author: str = "visitor"
    association: str = "CONTRIBUTOR"
    labels: tuple = ()
    branch: str = "feature"
    fork: str = ""
    base: str = "main"
    head_commit: str = ""
    base_commit: str = ""
    commits: tuple = ("Move the night tariff",)
    checks: dict = field(default_factory=dict)
    updated_at: str = "2026-01-02T03:04:05Z"
    created_at: str = "2026-01-01T00:00:00Z"
    conflicts: bool | None = False
    events: list = field(default_factory=list)
    comments: list = field(default_factory=list)
    without_patch: tuple = ()
    raw: dict = field(default_factory=dict)

    def changes(self):
        """Each file's path, old text, new text and hunks."""
        for path, texts in self.files.items():
            old, new = (None, texts) if isinstance(texts, str) else texts
            patch = diff_of({path: (old, new)})
            yield path, old, new, patch[patch.find("@@ -") :] if "@@ -" in patch else ""


class FakeForge:
    """Set `token` to make the project private, `quota` to the requests that are left, and `hangs` to stop answering.

    `faults` maps a pattern of paths to replies that are given, one each time, before the real one. Any write
    fails the test unless `takes_writes` is set. `account` is whose the token is, or None where the forge will not say.
    """

    kind = api_path = ""
    routes = ()

    def __init__(self, path="org/app"):
        self.path = path
        self.pulls, self.issues, self.trees, self.branches, self.faults = {}, {}, {}, {}, {}
        self.requests = []
        self.token = self.quota = None
        self.hangs = self.takes_writes = self.squashes = False
        self.account = "gatekeeper"
        self._ids = itertools.count(1000)
        self._closing = threading.Event()
        self.set_files({"README.md": "# App\n"})

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.forge = self
        self._server.handle_error = lambda *_: None  # a client that gave up waiting
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        self.host = f"127.0.0.1:{self._server.server_port}"
        self.server_url = f"http://{self.host}"
        self.api_url = self.server_url + self.api_path
        self.url = f"{self.server_url}/{self.path}"
        self.config = f'[forges."{self.host}"]\nkind = "{self.kind}"\ntoken-env = "FORGE_TOKEN"\n'
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()
        writes = [f"{request.method} {request.path}" for request in self.requests if request.writes]
        assert self.takes_writes or not writes, f"prgate only reads, but sent {writes}"

    def set_files(self, files, *, branch="main", commit=None, project=None):
        """Move a branch to a commit that holds exactly these files. `project` is another, such as `org/.github`."""
        commit = commit or commit_id(files)
        self.trees[commit] = dict(files)
        self.branches[project or self.path, branch] = commit
        return commit

    def add_pull(self, number, **details):
        pull = self.pulls[number] = FakePull(number, **details)
        pull.base_commit = pull.base_commit or self.branches[self.path, pull.base]
        pull.head_commit = pull.head_commit or commit_id(number, pull.files)
        head = self.trees.get(pull.base_commit, {}) | {path: new for path, _, new, _ in pull.changes()}
        self.trees.setdefault(pull.head_commit, {path: text for path, text in head.items() if text is not None})
        return pull

    def act(self, number, what, who, days_ago=0):
        pull = self.pulls[number]
        pull.events.append((what, who, days_before_now(days_ago)))
        if what == "push":
            pull.head_commit = commit_id(pull.head_commit)

    def add_comment(self, number, author, body):
        comment = {"id": next(self._ids), "author": author, "body": body}
        self.pulls[number].comments.append(comment)
        return comment

    def change_comment(self, request, id):
        """Edits or deletes one, as the request asks."""
        pull, comment = next(((p, c) for p in self.pulls.values() for c in p.comments if c["id"] == int(id)), (0, 0))
        if not comment:
            raise KeyError(id)
        if request.method == "DELETE":
            pull.comments.remove(comment)
            return Reply(204)
        comment["body"] = request.body["body"]
        return {"id": comment["id"]}

    def add_issue(self, number, title="Night tariffs start late", body="", state="open", labels=()):
        self.issues[number] = {"title": title, "body": body, "state": state, "labels": labels}

    def host_repository(self, box):
        """Make this the forge of the box's `origin`, whose pushes still go to the bare repository."""
        box.user_config(self.config)
        box.git("remote", "set-url", "--push", "origin", box.git("remote", "get-url", "origin"))
        box.git("remote", "set-url", "origin", f"{self.url}.git")
        base = box.git("rev-parse", "origin/main")
        paths = box.git("ls-tree", "-r", "--name-only", base).split("\n")
        self.set_files({path: box.run("git", "show", f"{base}:{path}").stdout for path in paths}, commit=base)

    def answer(self, request):
        self.requests.append(request)
        if self.hangs:
            self._closing.wait()
        if request.writes and not self.takes_writes:
            return Reply(405, {"message": "this server only reads"})
        for pattern, replies in self.faults.items():
            if replies and re.search(pattern, request.path):
                return replies.pop(0)
        if self.quota == 0:
            return self.rate_limited(int(time.time()) + 1800)
        reply = self.refusal(request) or self._routed(request)
        data = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        etag = f'W/"{hashlib.sha1(data).hexdigest()}"'
        if reply.status == 200 and request.headers.get("if-none-match") == etag:
            return Reply(304, headers={"ETag": etag})
        if self.quota:
            self.quota -= 1
        return Reply(reply.status, data, reply.headers | ({"ETag": etag} if reply.status == 200 else {}))

    def _routed(self, request):
        for pattern, name in self.routes:
            if found := re.fullmatch(pattern if pattern.startswith("/api/") else self.api_path + pattern, request.path):
                try:
                    reply = getattr(self, name)(request, *(unquote(part or "") for part in found.groups()))
                except KeyError:
                    break
                return reply if isinstance(reply, Reply) else Reply(200, reply)
        return Reply(404, {"message": "Not Found"})

    def tree_at(self, project, ref):
        self.branches[project, "main"]
        return self.trees[self.branches.get((project, ref), ref)]

    def listing(self, project, ref, folder):
        """The paths directly inside a folder, each with whether it is a folder itself."""
        prefix = f"{folder}/" if folder else ""
        inside = (path[len(prefix) :].partition("/") for path in self.tree_at(project, ref) if path.startswith(prefix))
        return sorted({(prefix + name, bool(slash)) for name, slash, _ in inside})

    def page(self, request, items, default_size, path=None):
        """One page, linked to its neighbours with `next` not first."""
        size, number = min(100, int(request.param("per_page", default_size))), int(request.param("page", 1))
        near = {"prev": number - 1} if number > 1 else {}
        near |= {"next": number + 1} if number * size < len(items) else {}
        links = ", ".join(
            f'<{self.server_url}{path or request.path}?{urlencode(request.query | {"page": [to]}, True)}>; rel="{rel}"'
            for rel, to in near.items()
        )
        return Reply(200, items[(number - 1) * size : number * size], {"Link": links} if links else {})


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        url = urlsplit(self.path)
        headers = {name.lower(): value for name, value in self.headers.items()}
        body = json.loads(self.rfile.read(int(headers.get("content-length", 0))) or "null")
        reply = self.server.forge.answer(Request(self.command, url.path, parse_qs(url.query), headers, body))
        data = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        self.send_response(reply.status)
        for name, value in (reply.headers | {"Content-Length": len(data)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    do_POST = do_PUT = do_PATCH = do_DELETE = do_GET

    def log_message(self, *_):
        pass
