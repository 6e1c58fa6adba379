"""Runners that set few variables, payloads with few keys, and servers with only the commonest endpoints.

Local runners, API proxies and old servers are like this. Nothing here uses the fuller servers in tests/support.
"""

import base64
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

import pytest

from tests.support.doors import CHANGELOG, MISSING, POLICY, TICKED, blocks_in

HUNK = "@@ -1 +1 @@\n-NIGHT_STARTS = 23\n+NIGHT_STARTS = 22\n"
GUIDE = "# Contributing\n\nEvery change needs tests.\n"


class Answers(BaseHTTPRequestHandler):
    """Answers by path alone, whatever the query and the media type."""

    def do_GET(self):
        self.server.headers_seen.append(str(self.headers))
        answer = self.server.answers.get(unquote(urlsplit(self.path).path))
        self.send_response(404 if answer is None else 200)
        self.end_headers()
        self.wfile.write(answer.encode() if isinstance(answer, str) else json.dumps(answer).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def api(box):
    with ThreadingHTTPServer(("127.0.0.1", 0), Answers) as server:
        server.answers, server.headers_seen = {}, []
        server.host = f"127.0.0.1:{server.server_port}"
        server.url = f"http://{server.host}"
        box.env["HTTPS_PROXY"] = server.url  # it tunnels nothing, so a request for a public host ends here
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def on_github(api, prefix="", **keys):
    pull = {"number": 7, "body": TICKED, "head": {"ref": "feature", "sha": "b" * 40}}
    pull |= {"base": {"ref": "main", "sha": "a" * 40}} | keys
    files = {"prgate.toml": POLICY, "CONTRIBUTING.md": GUIDE}
    answers = {
        "pulls": [pull],
        "pulls/7": pull,
        "pulls/7/files": [{"filename": "src/tariff.py", "status": "modified", "patch": HUNK}],
        "pulls/7/commits": [{"commit": {"message": "Move the night tariff"}}],
        "contents": [{"path": path, "type": "file"} for path in files],
    }
    for path, text in files.items():
        content = base64.b64encode(text.encode()).decode()
        answers[f"contents/{path}"] = {"type": "file", "encoding": "base64", "content": content}
    api.answers |= {f"{prefix}/repos/org/app/{path}": answer for path, answer in answers.items()}


def on_gitlab(api, project="org/app"):
    request = {"iid": 7, "description": TICKED, "source_branch": "feature", "target_branch": "main"}
    answers = {
        "merge_requests": [request],
        "merge_requests/7": request,
        "merge_requests/7/diffs": [{"old_path": "src/tariff.py", "new_path": "src/tariff.py", "diff": HUNK}],
        "repository/tree": [{"path": "prgate.toml", "type": "blob"}],
        "repository/files/prgate.toml/raw": POLICY,
    }
    api.answers |= {f"/api/v4/projects/{project}/{path}": answer for path, answer in answers.items()}


def on_gitea(api):
    on_github(api, "/api/v1")
    diff = f"diff --git a/src/tariff.py b/src/tariff.py\n--- a/src/tariff.py\n+++ b/src/tariff.py\n{HUNK}"
    api.answers |= {"/api/v1/repos/org/app/pulls/7.diff": diff, "/api/v1/repos/org/app/raw/prgate.toml": POLICY}


def actions(box, pull, **variables):
    box.write({"event.json": json.dumps({"number": 7, "pull_request": pull})}, under=box.home)
    event = {"GITHUB_EVENT_NAME": "pull_request", "GITHUB_EVENT_PATH": str(box.home / "event.json")}
    return {"GITHUB_ACTIONS": "true"} | event | variables


def pipeline(**variables):
    named = {f"CI_MERGE_REQUEST_{name}": value for name, value in variables.items()}
    return {"GITLAB_CI": "true", "CI_MERGE_REQUEST_IID": "7", "CI_MERGE_REQUEST_TARGET_BRANCH_NAME": "main"} | named


def merge_checkout(box, depth):
    """A runner's checkout of the test merge. The base has since got a changelog, and the PR drops the policy."""
    box.start_feature({"prgate.toml": POLICY})
    lagging, head = box.git("rev-parse", "main"), box.commit({"prgate.toml": ""})
    box.git("switch", "-q", "main")
    box.commit(CHANGELOG)
    box.git("switch", "-q", "-c", "merge")
    box.git("merge", "-q", "--no-edit", "feature")
    box.git("clone", "-q", f"--depth={depth}", f"file://{box.repo}", box.home / "run")
    pull = {"body": TICKED, "base": {"ref": "main", "sha": lagging}, "head": {"sha": head}}
    return {"cwd": box.home / "run", "env": actions(box, pull)}


@pytest.mark.parametrize("depth", [2, 50])
def test_a_test_merge_and_its_parents_are_enough(box, depth):
    assert blocks_in(box.prgate("check", code=1, **merge_checkout(box, depth))) == MISSING


def test_a_test_merge_without_its_parents_is_not(box):
    assert "fetch-depth" in box.json("check", code=2, **merge_checkout(box, 1))["error"]


def test_a_payload_with_only_a_description_is_about_the_checkout(box):
    box.start_feature({"prgate.toml": POLICY})
    assert blocks_in(box.prgate("check", env=actions(box, {"body": TICKED}), code=1)) == MISSING


def test_a_checkout_of_the_base_is_not_taken_for_the_pull_request(box):
    box.start_feature()
    box.git("switch", "-q", "main")
    for head in ({}, {"sha": "b" * 40}):
        environment = actions(box, {"body": TICKED, "head": head}, GITHUB_EVENT_NAME="pull_request_target")
        assert "lacks the commits" in box.json("check", env=environment, code=2)["error"]


@pytest.mark.parametrize(
    ("head", "verdict"),
    [
        ({}, "skipped"),
        ({"repo": {"full_name": "org/app"}}, "skipped"),
        ({"repo": {"full_name": "visitor/app"}}, "fail"),
        ({"repo": {"fork": True}}, "fail"),
        ({"repo": None}, "fail"),
    ],
)
def test_only_a_sign_of_a_fork_takes_away_a_titles_exemption(box, head, verdict):
    box.start_feature({"prgate.toml": POLICY})
    environment = actions(box, {"title": "[release] 2", "body": TICKED, "head": head}, GITHUB_REPOSITORY="org/app")
    assert box.json("check", env=environment)["verdict"] == verdict


@pytest.mark.parametrize(
    ("variables", "verdict"),
    [
        ({"DESCRIPTION": TICKED}, "fail"),
        ({"DESCRIPTION": ""}, "fail"),
        ({}, "error"),
        ({"DESCRIPTION": TICKED, "TITLE": "[release] 2"}, "skipped"),
        ({"DESCRIPTION": TICKED, "TITLE": "[release] 2", "PROJECT_ID": "1", "SOURCE_PROJECT_ID": "2"}, "fail"),
        ({"DESCRIPTION_IS_TRUNCATED": "true", "DRAFT": "true"}, "skipped"),
    ],
)
def test_a_pipeline_with_few_variables(box, variables, verdict):
    box.start_feature({"prgate.toml": POLICY})
    assert box.json("check", env=pipeline(**variables))["verdict"] == verdict


def test_a_cut_description_is_read_by_the_projects_number(box, api):
    box.start_feature({"prgate.toml": POLICY})
    on_gitlab(api, "42")
    environment = pipeline(PROJECT_ID="42", DESCRIPTION_IS_TRUNCATED="true") | {"CI_API_V4_URL": f"{api.url}/api/v4"}
    assert blocks_in(box.prgate("check", env=environment, code=1)) == MISSING


def test_a_pull_requests_address_tells_its_forge_and_gets_no_other_hosts_token(box, api):
    on_github(api, "/api/v3"), on_gitlab(api), on_gitea(api)
    tokens = dict.fromkeys(["GH_TOKEN", "GH_ENTERPRISE_TOKEN", "GITLAB_TOKEN", "GITEA_TOKEN"], "secret")
    for page in ("pull/7", "-/merge_requests/7", "pulls/7"):
        done = box.prgate("check", "--pr", f"{api.url}/org/app/{page}", "--json", env=tokens, code=1)
        assert (blocks_in(done), json.loads(done.stdout)["skipped"]) == (MISSING, [])
    assert "secret" not in str(api.headers_seen)


def test_a_short_reference_is_on_the_host_that_the_environment_names(box, api):
    on_github(api), on_github(api, "/api/v3"), on_gitlab(api)
    for reference, variables in (
        ("org/app#7", {"GITHUB_API_URL": api.url}),
        ("org/app#7", {"GH_HOST": api.host}),
        ("org/app#7", {"CI_API_V4_URL": f"{api.url}/api/v4"}),
        ("org/app!7", {"GITLAB_HOST": api.url}),
    ):
        assert blocks_in(box.prgate("check", "--pr", reference, env=variables, code=1)) == MISSING


def test_a_local_main_does_not_stand_in_for_the_forges(box, api):
    box.start_feature()
    on_github(api)
    assert blocks_in(box.prgate("check", "--pr", "org/app#7", env={"GITHUB_API_URL": api.url}, code=1)) == MISSING


def test_a_base_that_cannot_be_listed_gives_its_policy_and_the_report_says_what_is_missing(box, api):
    on_github(api)
    del api.answers["/repos/org/app/contents"]
    done = box.prgate("check", "--pr", "org/app#7", env={"GITHUB_API_URL": api.url}, code=1)
    assert blocks_in(done) == MISSING
    assert "not checked: the template" in done.stdout


def test_triage_needs_no_list_of_commits_and_no_comparison(box, api):
    on_github(api)
    patch = '@@ -9,2 +9,3 @@\n     "a": "1",\n+    "left": "^1.0.0",\n     "z": "1",'
    api.answers["/repos/org/app/pulls/7/files"] += [{"filename": "package.json", "status": "modified", "patch": patch}]
    for target in ("org/app#7", "org/app"):
        assert (
            "CONTRIBUTING.md" in box.prgate("triage", target, "--json", env={"GITHUB_API_URL": api.url}, code=0).stdout
        )


def push_hook(box, variables, *, stdin=None):
    line = f"refs/heads/feature {box.git('rev-parse', 'HEAD')} refs/heads/feature {'0' * 40}\n"
    url = box.git("remote", "get-url", "origin")
    return box.prgate("hook", "pre-push", "origin", url, stdin=line if stdin is None else stdin, env=variables)


@pytest.mark.parametrize("host", ["github.com", "gitlab.com"])
def test_a_proxy_on_loopback_serves_a_remote_that_git_rewrites(box, api, host):
    box.start_feature({"prgate.toml": POLICY})
    on_github(api), on_gitlab(api)
    box.git("remote", "set-url", "origin", f"https://{host}/org/app.git")
    box.git("config", f"url.{box.home}/origin.git.insteadOf", f"https://{host}/org/app.git")
    proxy = {"GITHUB_API_URL": api.url} if host == "github.com" else {"CI_API_V4_URL": f"{api.url}/api/v4"}
    assert (
        blocks_in(push_hook(box, proxy | {"GH_TOKEN": "for github.com", "GITLAB_TOKEN": "for gitlab.com"})) == MISSING
    )
    assert all(f"for {host}" in headers for headers in api.headers_seen)


def test_the_hook_with_no_fetched_base_with_pre_commits_variables_and_with_a_closed_pull_request(box, api):
    box.start_feature({"prgate.toml": POLICY})
    box.git("remote", "set-url", "origin", f"{api.url}/org/app.git")
    box.git("update-ref", "-d", "refs/remotes/origin/main")
    box.env["GH_HOST"] = api.host
    on_github(api, "/api/v3")
    assert blocks_in(push_hook(box, {})) == MISSING
    variables = {"PRE_COMMIT_LOCAL_BRANCH": "refs/heads/feature", "PRE_COMMIT_REMOTE_BRANCH": "refs/heads/feature"}
    assert blocks_in(push_hook(box, variables, stdin="")) == MISSING
    on_github(api, "/api/v3", state="closed")
    assert "no open pull request" in push_hook(box, {}).stderr


def test_a_null_description_is_empty_and_a_missing_one_is_unknown(box):
    box.start_feature()
    assert blocks_in(box.prgate("check", env=actions(box, {"body": None}), code=1)) == [("empty-body", 1)]
    assert "does not hold" in box.json("check", env=actions(box, {}), code=2)["error"]
