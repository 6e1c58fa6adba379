"""`prgate post` on the loopback GitHub and GitLab."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from prgate.cli.main import run
from prgate.features.triage.post import run as posting
from prgate.features.triage.post.plan import MARKER
from prgate.forges import writing_client
from tests.support.contributions import CODE, FIX, GUIDE, SAID, WELCOME, fill_second_day
from tests.support.forge_server import Reply
from tests.support.github import FakeGitHub
from tests.support.gitlab import FakeGitLab

LABELS = '[post.labels]\nready = "ready"\nnearly = "nearly ready"\n'
UNTRUE = FIX | {"body": f"{SAID} Added unit tests.", "files": CODE}
ON_GITHUB = pytest.mark.parametrize("forge", [FakeGitHub], indirect=True)


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """The seconds that writes would have waited."""
    pauses = []
    monkeypatch.setattr(writing_client, "sleep", pauses.append)
    return pauses


@pytest.fixture
def hub(forge):
    """#1 is sound, and #2 claims tests that it lacks."""
    forge.takes_writes = True
    forge.set_files({"CONTRIBUTING.md": WELCOME, "prgate.toml": LABELS})
    forge.add_pull(1, **FIX)
    forge.add_pull(2, **UNTRUE, labels=("bug", "Ready"))
    return forge


def writes(hub):
    return [request for request in hub.requests if request.writes]


def texts(hub, number=2):
    return [comment["body"] for comment in hub.pulls[number].comments]


def intercept(hub, instead):
    """`instead(request, answer)` stands in for the server when a comment is created."""
    answer = hub.answer

    def intercepted(request):
        creates = request.method == "POST" and request.path.endswith(("/comments", "/notes"))
        return instead(request, answer) if creates else answer(request)

    hub.answer = intercepted


def failure(capsys, *args):
    assert run(["post", *args]) == 2
    return capsys.readouterr().err


def test_only_send_writes(hub, by_number, capsys):
    fill_second_day(hub)
    hub.set_files({"CONTRIBUTING.md": GUIDE, "prgate.toml": LABELS})
    by_number("triage", hub.url)
    assert run(["check", "--pr", hub.pull_url(2)]) == 1
    assert run(["triage", hub.pull_url(2)]) == run(["post", hub.url]) == 0
    shown = capsys.readouterr().out
    assert "#212: would create the comment" in shown and "Nothing was sent. With --send, " in shown
    planned = by_number("post", hub.url)
    assert not writes(hub)
    assert by_number("post", hub.url, "--send") == planned


def test_one_comment_follows_the_pull_request(hub, by_number):
    assert by_number("post", hub.url, "--send") == {
        1: {"number": 1, "comment": "none", "added": ["ready"], "removed": []},
        2: {"number": 2, "comment": "created", "added": ["nearly ready"], "removed": ["Ready"]},
    }
    (text,) = texts(hub)
    assert "“Added unit tests”" in text and "unsupported-claim" not in text and not texts(hub, 1)
    assert hub.pulls[2].labels == ("bug", "nearly ready")
    hub.requests.clear()
    assert by_number("post", hub.url, "--send")[2]["comment"] == "unchanged" and not writes(hub)
    hub.pulls[2].files = FIX["files"]
    hub.act(2, "push", "visitor")
    assert by_number("post", hub.pull_url(2), "--send")[2]["comment"] == "updated"
    (text,) = texts(hub)
    assert "has been answered" in text and hub.pulls[2].labels == ("bug", "ready")
    assert by_number("post", hub.url, "--send")[2]["comment"] == "unchanged"


def test_no_labels_and_the_marks_of_what_is_new(hub, by_number):
    by_number("post", hub.url, "--send", "--no-labels")
    assert (hub.pulls[1].labels, hub.pulls[2].labels) == ((), ("bug", "Ready"))
    assert by_number("triage", hub.url)[2]["change"] == "new"


def test_its_comment_is_known_by_marker_and_account_on_any_page(hub, by_number):
    hub.add_comment(2, "visitor", f"{MARKER}\nMine.")
    hub.add_comment(2, hub.account, f"A remark by hand, which quotes {MARKER}")
    for number in range(220):
        hub.add_comment(2, "bystander", f"Remark {number}")
    hub.add_comment(2, hub.account.upper(), f"{MARKER}\nOutdated.")
    before = texts(hub)
    assert by_number("post", hub.url, "--send")[2]["comment"] == "updated"
    assert texts(hub)[:-1] == before[:-1] and "Added unit tests" in texts(hub)[-1]


def test_an_account_that_the_forge_does_not_name(hub, by_number, capsys):
    hub.account = None
    assert "`account` under [post]" in failure(capsys, hub.url, "--send") and not writes(hub)
    hub.set_files({"CONTRIBUTING.md": WELCOME, "prgate.toml": '[post]\naccount = "another"\n'})
    assert "posts as 'hidden', not as 'another'" in failure(capsys, hub.url, "--send") and not texts(hub)
    hub.set_files({"CONTRIBUTING.md": WELCOME, "prgate.toml": '[post]\naccount = "hidden"\n'})
    assert [by_number("post", hub.url, "--send")[2]["comment"] for _ in range(2)] == ["created", "unchanged"]


def test_writes_are_paced_and_go_on_after_a_rate_limit(hub, by_number, pauses):
    limits = [Reply(429, {"message": "Slow down"}, {"Retry-After": 7})]
    intercept(hub, lambda request, answer: limits.pop() if limits else answer(request))
    by_number("post", hub.url, "--send")
    assert len(texts(hub)) == 1 and 7 in pauses
    assert len([pause for pause in pauses if 0 < pause <= 1]) >= 2


def test_a_long_rate_limit_stops_it_and_the_next_run_finishes(hub, by_number, capsys):
    hub.add_pull(3, **UNTRUE)
    limits = [Reply(429, {"message": "Slow down"}, {"Retry-After": 3000})]
    intercept(hub, lambda request, answer: limits.pop() if limits and "/2/" in request.path else answer(request))
    assert "is reached, after changes to 1 pull request; try again at" in failure(capsys, hub.url, "--send")
    again = by_number("post", hub.url, "--send")
    assert (again[3]["comment"], again[2]["comment"]) == ("unchanged", "created")


@pytest.mark.parametrize("status", [403, 404])
def test_a_refused_write_names_the_permission(hub, capsys, status):
    intercept(hub, lambda *_: Reply(status, {"message": "Not for you"}))
    needed = {"github": "`pull-requests: write`", "gitlab": "the scope `api`"}[hub.kind]
    assert needed in failure(capsys, hub.url, "--send")


@pytest.mark.parametrize("arrives", [True, False])
@pytest.mark.parametrize("fault", ["timeout", "502"])
def test_a_write_of_unknown_fate_is_not_repeated(hub, monkeypatch, fault, arrives):
    monkeypatch.setattr(posting, "PATIENT", posting.PATIENT._replace(timeout=1))
    tries = []

    def lost(request, answer):
        tries.append(answer(request) if arrives else None)
        return Reply(502) if fault == "502" else hub._closing.wait()

    intercept(hub, lost)
    assert run(["post", hub.pull_url(2), "--send", "--no-labels"]) == (0 if arrives else 2)
    assert (len(tries), len(texts(hub))) == (1, int(arrives))


def test_two_runs_at_once_leave_the_older_comment(box, hub):
    both = threading.Barrier(2, timeout=120)
    intercept(hub, lambda request, answer: (both.wait(), answer(request))[1])
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: box.prgate("post", hub.pull_url(2), "--send", "--no-labels", code=0), range(2)))
    assert [comment["id"] for comment in hub.pulls[2].comments] == [1000]


def test_a_result_for_an_earlier_commit_is_dropped(hub, by_number):
    answer = hub.answer

    def pushing(request):
        if request.path.endswith("/user"):
            hub.act(2, "push", "visitor")
        return answer(request)

    hub.answer = pushing
    assert by_number("post", hub.pull_url(2), "--send")[2]["comment"] == "none" and not writes(hub)


def test_a_pull_request_that_cannot_be_read_keeps_its_comment(hub, by_number):
    hub.add_comment(2, hub.account, f"{MARKER}\nPlease add tests.")
    hub.faults = {r"/2(/diffs)?$": [Reply(400, {"message": "No"})] * 3}
    assert by_number("post", hub.url, "--send", code=2)[2]["comment"] == "none"
    assert texts(hub) == [f"{MARKER}\nPlease add tests."]


def test_the_authors_text_mentions_nobody_and_gives_no_order(hub, by_number):
    title = "Fix\n/merge\r/close for @everyone <img src=x>"
    hub.add_pull(3, **UNTRUE | {"title": title, "body": "Added unit tests for @keeper and\n/approve."})
    by_number("post", hub.pull_url(3), "--send")
    (text,) = texts(hub, 3)
    assert "everyone" in text and "keeper" in text
    assert not any(part in text for part in ("@everyone", "@keeper", "<img"))
    assert not [line for line in text.splitlines() if line.lstrip().startswith("/")]


@pytest.mark.parametrize(
    "waiver", ['[exempt]\nlabels = ["Ready"]\n', '[[require]]\nkind = "issue"\nunless = {labels = ["ready"]}\n']
)
def test_a_label_that_it_sets_is_no_waiver(hub, capsys, waiver):
    hub.set_files({"CONTRIBUTING.md": WELCOME, "prgate.toml": LABELS + waiver})
    assert "is also a waiver" in failure(capsys, hub.url, "--send") and not writes(hub)


@ON_GITHUB
@pytest.mark.parametrize("event", ["workflow_run", "pull_request_target"])
def test_in_ci_it_posts_on_the_runs_pull_request(box, hub, event):
    hub.is_job, hub.account = True, "github-actions[bot]"
    hub.add_pull(3, **UNTRUE, fork="visitor/app")
    hub.add_pull(4, **UNTRUE, draft=True)
    for number, posted in ((3, [3]), (4, [])):
        earlier = {"workflow_run": {"head_sha": hub.pulls[number].head_commit, "pull_requests": []}}
        env = hub.actions_environment(box.home, number, event, earlier if event == "workflow_run" else None)
        env |= {"GITHUB_REF": "refs/heads/main", "GITHUB_TOKEN": hub.token}
        done = box.prgate("post", "--send", "--json", env=env, code=0)
        assert [row["number"] for row in json.loads(done.stdout)] == posted
    assert [len(texts(hub, number)) for number in (2, 3, 4)] == [0, 1, 0]


def test_it_needs_a_target_and_a_token(box):
    assert "nothing was named" in box.prgate("post", code=2).stderr
    with FakeGitLab() as lab:
        box.user_config(lab.config)
        assert "set FORGE_TOKEN" in box.prgate("post", lab.url, "--send", code=2).stderr


def test_a_queue_and_a_single_run_agree_on_another_base(hub, by_number):
    hub.set_files({"CONTRIBUTING.md": GUIDE}, branch="release")
    hub.add_pull(3, **FIX, base="release")
    assert by_number("post", hub.pull_url(3), "--send")[3]["comment"] == "created"
    assert by_number("post", hub.url, "--send")[3]["comment"] == "unchanged"


def test_what_was_not_checked_is_not_called_answered(hub, by_number):
    hub.set_files({"CONTRIBUTING.md": WELCOME, "prgate.toml": '[[require]]\nkind = "ask"\nquestion = "Is it safe?"\n'})
    hub.add_comment(1, hub.account, f"{MARKER}\nIt is not safe.")
    by_number("post", hub.pull_url(1), "--send")
    assert "could check this time" in texts(hub, 1)[0]
