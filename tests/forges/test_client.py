"""Paging, redirects, ETags, retries and rate limits."""

import pytest

from prgate.core.forge import ForgeError, NotFoundError, RateLimitError
from prgate.forges.cache import Cache
from prgate.forges.interface import Patience
from tests.support.forge_server import Reply
from tests.support.github import FakeGitHub


def fill_queue(server, count):
    for number in range(1, count + 1):
        server.add_pull(number, branch=f"b{number}", author=f"user{number}")


def test_every_page_is_read_though_next_is_not_the_first_link(server, connect):
    fill_queue(server, 250)
    assert [pull.number for pull in connect(server).open_pulls()] == list(range(250, 0, -1))


def test_gitlab_is_paged_by_its_header_when_there_is_no_link(gitlab, connect):
    fill_queue(gitlab, 101)
    newest = [gitlab.pull_json(gitlab.pulls[number]) for number in range(101, 1, -1)]
    gitlab.faults["merge_requests$"] = [Reply(200, newest, {"X-Next-Page": "2"})]
    assert len(list(connect(gitlab).open_pulls())) == 101


def test_a_pull_request_that_slides_onto_the_next_page_is_given_once(server, connect):
    fill_queue(server, 150)
    pulls = connect(server).open_pulls()
    first = next(pulls)
    server.add_pull(151)
    assert [pull.number for pull in (first, *pulls)] == list(range(150, 0, -1))


def test_pages_that_go_round_are_an_error(github, connect):
    again = {"Link": f'<{github.api_url}/repos/org/app/pulls?page=2>; rel="next"'}
    github.faults["pulls$"] = [Reply(200, [], again)] * 3
    with pytest.raises(ForgeError, match="do not end"):
        list(connect(github).open_pulls())


def test_a_queue_of_300_fits_the_quota_and_an_unchanged_one_costs_almost_nothing(server, connect):
    server.set_files({"CONTRIBUTING.md": "Be kind.\n", ".github/pull_request_template.md": "## Why\n"})
    fill_queue(server, 300)

    def survey(cache):
        forge = connect(server, cache=cache)
        tree = forge.tree(forge.tip())
        seen = tree.entries(["", ".github", "docs"]), tree.read("CONTRIBUTING.md"), tree.read("prgate.toml")
        return forge, list(forge.open_pulls()), seen

    forge, pulls, seen = survey(cache := Cache())
    assert all(forge.diff(pull).complete for pull in pulls)
    assert forge.requests == len(server.requests) == {"github": 309, "gitlab": 612}[server.kind]
    server.quota = 50
    forge, *same = survey(Cache(cache.dump()))
    assert same == [pulls, seen]
    assert forge.requests == {"github": 4, "gitlab": 7}[server.kind]
    assert server.quota == 50, "each of them was answered with 304"


def test_a_cached_answer_never_hides_an_edit(server, connect):
    pull = server.add_pull(7)
    connect(server, cache=(cache := Cache())).pull(7)
    pull.body = "Edited."
    assert connect(server, cache=Cache(cache.dump())).pull(7).body == "Edited."


@pytest.mark.parametrize("saved", [b"", b"\xff\x00", b"[]", b'{"version": 99, "answers": {}}', b'{"version": 1, "ans'])
def test_a_spoilt_cache_is_an_empty_one(saved):
    assert Cache(saved).dump() == Cache().dump()


def test_a_renamed_repository_is_followed_with_the_token(github, connect, monkeypatch):
    monkeypatch.setenv("FORGE_TOKEN", "secret")
    github.token, github.old_paths = "secret", ["old/name"]
    github.add_pull(7)
    forge = connect(github, f"{github.server_url}/old/name")
    assert forge.pull(7).number == 7
    assert forge.open_pull_of("feature", "old/name").number == 7


@pytest.mark.parametrize("header", ["Location", "Link"])
def test_the_token_does_not_follow_a_redirect_or_a_link_to_another_origin(server, connect, monkeypatch, header):
    monkeypatch.setenv("FORGE_TOKEN", "secret")
    with FakeGitHub() as other:
        other.faults[""] = [Reply(200, [])]
        target = f"{other.api_url}/elsewhere"
        away = (
            Reply(302, b"", {header: target})
            if header == "Location"
            else Reply(200, [], {header: f'<{target}>; rel="next"'})
        )
        server.faults[""] = [away]
        assert list(connect(server).merged_pulls()) == []
    assert "secret" in str(server.requests[0].headers)
    assert "secret" not in str(other.requests[0])


def test_endless_redirects_are_an_error(github, connect):
    github.faults[""] = [Reply(307, b"", {"Location": "/api/v3/again"})] * 10
    with pytest.raises(ForgeError, match="redirects without end"):
        connect(github).pull(7)


def test_a_server_error_is_tried_again_a_bounded_number_of_times(server, connect, waits):
    server.add_pull(7)
    server.faults[""] = [Reply(502, b"<html>")] * 2
    assert connect(server).pull(7).number == 7
    assert waits == [0.5, 1]
    server.faults[""] = [Reply(503, {"message": "Down"})] * 3
    with pytest.raises(ForgeError, match=r"HTTP 503 \(Down\)"):
        connect(server).pull(7)


@pytest.mark.parametrize(
    ("reply", "wait"),
    [
        (Reply(429, b"", {"Retry-After": "7"}), 7),
        (Reply(403, {"message": "slow down"}, {"Retry-After": "3", "x-ratelimit-remaining": "0"}), 3),
        (Reply(403, {"message": "You have exceeded a secondary rate limit"}), 60),
        (Reply(403, b"", {"x-ratelimit-remaining": "0", "x-ratelimit-reset": "1"}), 1),
    ],
)
def test_a_short_rate_limit_is_waited_out(github, connect, waits, reply, wait):
    github.add_pull(7)
    github.faults[""] = [reply]
    assert connect(github).pull(7).number == 7
    assert waits == [wait]


def test_a_spent_quota_ends_all_requests(server, connect, waits):
    server.quota = 0
    forge = connect(server)
    for project in (forge, forge.sibling("org/.github")):
        with pytest.raises(RateLimitError, match=r"try again at \d\d:\d\d UTC"):
            project.issue(1)
    assert (len(server.requests), waits) == (1, [])


def test_a_missing_permission_is_named_and_is_no_rate_limit(github, connect, monkeypatch, waits):
    monkeypatch.setenv("FORGE_TOKEN", "secret")
    headers = {"X-Accepted-GitHub-Permissions": "pull_requests=read", "x-ratelimit-remaining": "900"}
    github.faults[""] = [Reply(403, {"message": "Not accessible by secret"}, headers)]
    with pytest.raises(ForgeError, match="FORGE_TOKEN is valid and has pull_requests=read") as refusal:
        connect(github).pull(7)
    assert "secret" not in str(refusal.value)
    assert waits == []


def test_a_private_project_asks_for_a_token(server, connect):
    server.token = "secret"
    server.add_pull(7)
    with pytest.raises(NotFoundError, match="or is private; for a token, set FORGE_TOKEN"):
        connect(server).pull(7)


@pytest.mark.parametrize("body", [b"<html>Sign in</html>", b"", b"{}", b"[1]", b'{"number": "seven"}', b"\xff"])
def test_an_answer_of_another_shape_is_an_error(server, connect, body):
    server.faults[""] = [Reply(200, body)]
    with pytest.raises(ForgeError, match=f"did not answer as {server.kind} does"):
        connect(server).pull(7)


def test_silence_is_an_error(github, connect):
    github.hangs = True
    with pytest.raises(ForgeError, match="did not answer in time"):
        connect(github, patience=Patience(timeout=0.05, retries=2, longest_wait=0)).pull(7)


def test_the_servers_fail_a_test_that_writes():
    import httpx

    with pytest.raises(AssertionError, match="only reads"), FakeGitHub() as server:
        assert httpx.post(f"{server.api_url}/repos/org/app/issues").status_code == 405
