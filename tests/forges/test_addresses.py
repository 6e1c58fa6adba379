"""Which host is meant, and which token is its own. Public hosts appear here only as values."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prgate.core.errors import PrgateError
from prgate.core.user_settings import ForgeSettings
from prgate.forges.address import find_host, named_host, project_at, read_reference
from prgate.forges.environment import ci_host, hosts_in
from prgate.forges.tokens import find_token
from prgate.workspace import Workspace
from prgate.workspace.forge import locate

NAMED = [
    named_host("ghes.example", ForgeSettings("github")),
    named_host("Tea.example:3000", ForgeSettings("gitea")),
    named_host("corp.example", ForgeSettings("gitlab", "https://corp.example/gitlab/api/v4/")),
]


@pytest.mark.parametrize(
    ("url", "api_url", "path"),
    [
        ("https://github.com/org/app.git", "https://api.github.com", "org/app"),
        ("git@github.com:org/app.git", "https://api.github.com", "org/app"),
        ("ssh://git@ssh.github.com:443/org/app.js", "https://api.github.com", "org/app.js"),
        ("https://x-access-token:p@ss@GitHub.com:443/org/.github/", "https://api.github.com", "org/.github"),
        ("https://acme.ghe.com/org/app", "https://api.acme.ghe.com", "org/app"),
        ("git@gitlab.com:group/sub/app.git", "https://gitlab.com/api/v4", "group/sub/app"),
        ("https://codeberg.org/org/app", "https://codeberg.org/api/v1", "org/app"),
        ("http://ghes.example/org/app", "https://ghes.example/api/v3", "org/app"),
        ("ssh://git@tea.example:2222/org/app.git", "https://tea.example:3000/api/v1", "org/app"),
        ("https://corp.example/gitlab/group/app.git", "https://corp.example/gitlab/api/v4", "group/app"),
        ("git@corp.example:gitlab/app.git", "https://corp.example/gitlab/api/v4", "gitlab/app"),
    ],
)
def test_a_remote_names_its_api_and_project(url, api_url, path):
    project = project_at(url, NAMED)
    assert (project.host.api_url, project.path) == (api_url, path)


@pytest.mark.parametrize(
    "url",
    [
        "/srv/git/app.git",
        "../app",
        "file:///srv/org/app.git",
        "C:/code/app",
        "https://github.com.other.example/org/app",
        "https://github.com@other.example/org/app",
        "https://other.example/github.com/org/app",
        "https://tea.example:3001/org/app",
        "https://github.com/org/..",
        "https://github.com/org",
    ],
)
def test_other_remotes_are_no_known_forge(url):
    assert project_at(url, NAMED) is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("7", ("", "", 7)),
        ("#7", ("", "", 7)),
        (" org/app#7\n", ("", "org/app", 7)),
        ("org/app2", ("", "org/app2", None)),
        ("group/sub/app!7", ("", "group/sub/app", 7)),
        ("https://github.com/org/app/pull/7/files#diff-1", ("github.com", "org/app", 7)),
        ("https://github.com/org/app/pull/7.diff", ("github.com", "org/app", 7)),
        ("https://github.com/org/app/pulls?q=is:open", ("github.com", "org/app", None)),
        ("https://github.com/org/pulls", ("github.com", "org/pulls", None)),
        ("github.com/org/app/pull/7", ("github.com", "org/app", 7)),
        ("ghes.example/org/app#7", ("ghes.example", "org/app", 7)),
        ("https://gitlab.com/a/b/c/-/merge_requests/7/diffs", ("gitlab.com", "a/b/c", 7)),
        ("http://localhost:3000/org/app/pulls/7", ("localhost:3000", "org/app", 7)),
        ("", None),
        ("feature", None),
        ("org/app#seven", None),
        ("../app#7", None),
    ],
)
def test_references(text, expected):
    reference = read_reference(text)
    assert (reference and reference[:3]) == expected


@given(st.lists(st.sampled_from([*"/:#!@.?7a ", "https://", "github.com", "/pull/", ".."])).map("".join))
def test_no_reference_can_climb_out_of_its_project(text):
    reference = read_reference(text)
    assert reference is None or not {".", ".."} & set(reference.path.split("/"))


def test_a_short_reference_is_on_the_host_of_the_remotes(box):
    box.user_config('[forges."ghes.example"]\nkind = "github"\n')
    assert locate(Workspace(), "org/app#7").project.host.name == "github.com"
    box.git("init", "-q")
    box.git("remote", "add", "origin", "git@ghes.example:me/app.git")
    box.git("remote", "add", "upstream", "git@ghes.example:org/app.git")
    project, number = locate(Workspace(str(box.repo)), "7")
    assert (project.host.name, project.path, number) == ("ghes.example", "org/app", 7)
    assert locate(Workspace(str(box.repo)), "other/lib#1").project.host.name == "ghes.example"


def test_a_host_that_nobody_named_is_refused():
    with pytest.raises(PrgateError, match=r'not a known forge; add \[forges."other.example"\]'):
        locate(Workspace(), "https://other.example/org/app")


def token_of(name, environ, named=NAMED):
    hosts = [*named, *hosts_in(environ)]
    token = find_token(find_host(name, hosts), hosts, environ | {"PATH": environ.get("PATH", "/nowhere")})
    return token and token.secret


HOSTS = ("github.com", "acme.ghe.com", "ghes.example", "gitlab.com", "corp.example", "tea.example:3000", "codeberg.org")


@pytest.mark.parametrize(
    ("variable", "setting", "owner"),
    [
        ("GH_TOKEN", {}, "github.com"),
        ("GITHUB_TOKEN", {"GH_TOKEN": ""}, "github.com"),
        ("GH_TOKEN", {"GH_HOST": "acme.ghe.com"}, "acme.ghe.com"),
        ("GH_TOKEN", {"GH_HOST": "ghes.example"}, "github.com"),
        ("GH_ENTERPRISE_TOKEN", {}, "ghes.example"),
        ("GITHUB_TOKEN", {"GITHUB_SERVER_URL": "https://ghes.example"}, "ghes.example"),
        (
            "GITHUB_TOKEN",
            {"GITHUB_SERVER_URL": "https://tea.example:3000", "GITEA_ACTIONS": "true"},
            "tea.example:3000",
        ),
        ("GITLAB_TOKEN", {}, "gitlab.com"),
        ("GITLAB_TOKEN", {"GITLAB_HOST": "https://corp.example/gitlab"}, "corp.example"),
        ("CI_JOB_TOKEN", {"GITLAB_CI": "true", "CI_SERVER_URL": "https://corp.example"}, "corp.example"),
        ("GITEA_TOKEN", {}, "tea.example:3000"),
    ],
)
def test_a_token_belongs_to_one_host(variable, setting, owner):
    assert [name for name in HOSTS if token_of(name, setting | {variable: "secret\n"}) == "secret"] == [owner]


def test_with_two_servers_of_a_kind_only_token_env_says_whose_a_token_is():
    named = [*NAMED, named_host("second.example", ForgeSettings("github", token_env="SECOND"))]
    environ = {"GH_ENTERPRISE_TOKEN": "either", "SECOND": "own"}
    assert [token_of(name, environ, named) for name in ("ghes.example", "second.example")] == [None, "own"]


def test_the_login_that_gh_keeps_is_asked_for_by_host_and_without_other_hosts_variables(box):
    box.write({"bin/gh": '#!/bin/sh\necho "${GH_TOKEN:-kept-for-$4}"\n'}, under=box.home)
    (box.home / "bin/gh").chmod(0o755)
    assert token_of("acme.ghe.com", {"PATH": box.env["PATH"], "GH_TOKEN": "public"}) == "kept-for-acme.ghe.com"


def test_a_garbled_token_is_refused_without_being_shown():
    with pytest.raises(PrgateError, match="GH_TOKEN") as refusal:
        token_of("github.com", {"GH_TOKEN": "first\nsecond"})
    assert "first" not in str(refusal.value)


def test_gitea_actions_is_told_from_github_actions():
    run = {"GITHUB_SERVER_URL": "https://tea.example", "GITHUB_API_URL": "https://tea.example/api/v1"}
    assert ci_host(run).kind == "gitea"
    assert ci_host({"GITHUB_SERVER_URL": "https://github.com"})[1:3] == ("github", "https://api.github.com")
    assert ci_host({"GITHUB_ACTIONS": "true"}) is None
