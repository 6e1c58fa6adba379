"""A loopback server that says just enough for gh, glab and tea to open a pull request, and keeps what they send."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

_REPOSITORY = {
    "id": "R1",
    "name": "app",
    "owner": {"login": "org"},
    "viewerPermission": "WRITE",
    "defaultBranchRef": {"name": "main"},
    "pullRequests": {"nodes": []},
}
_PROJECT = {
    "id": 1,
    "name": "app",
    "full_name": "org/app",
    "path_with_namespace": "org/app",
    "default_branch": "main",
    "merge_requests_enabled": True,
    "merge_requests_access_level": "enabled",
}
_SIDE = {"ref": "main", "label": "main", "repo": {"id": 1, "owner": {"login": "org"}}}
_DATES = dict.fromkeys(("created_at", "updated_at"), "2026-01-02T03:04:05Z")
_OPENED = {"number": 7, "iid": 7, "id": 7, "user": {"login": "org"}, "base": _SIDE, "head": _SIDE} | _DATES


class OpeningForge(ThreadingHTTPServer):
    """`opened` holds each new pull request's description. `origin` is a bare repository, which git can fetch."""

    def __init__(self, origin):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin, self.opened = origin, []
        self.host = f"127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def answer(self, method, path, sent):
        if found := re.search(r"\.git/(.+)", path):
            file = self.origin / found[1]
            return file.read_bytes() if file.is_file() else None
        if path.endswith("/graphql"):
            return {"data": self._graphql(sent)}
        if method == "POST" and path.endswith(("/pulls", "/merge_requests")):
            self.opened.append(sent.get("body") or sent.get("description") or "")
            return _OPENED
        if path.endswith(("/org/app", "/projects/1")):
            return _PROJECT | {"http_url_to_repo": f"http://{self.host}/org/app.git"}
        if "/repository/commits/" in path:
            return {"id": "0" * 40}
        return {"/api/v1/version": {"version": "1.25.5"}}.get(path, [] if path.endswith("s") else None)

    def _graphql(self, sent):
        if "createPullRequest" in sent["query"]:
            self.opened.append(sent["variables"]["input"]["body"])
            return {"createPullRequest": {"pullRequest": {"id": "P7", "url": "http://github.localhost/org/app/pull/7"}}}
        return {"repository": _REPOSITORY}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        sent = json.loads(self.rfile.read(int(self.headers.get("content-length", 0))) or "{}")
        body = self.server.answer(self.command, unquote(urlsplit(self.path).path), sent)
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(404 if body is None else 200)
        self.send_header("Content-Type", "text/plain" if isinstance(body, bytes) else "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    do_POST = do_GET

    def log_message(self, *_):
        pass
