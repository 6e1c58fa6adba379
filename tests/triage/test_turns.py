"""Whose turn it is, what is related and what has changed, on the loopback forges."""

import json

import pytest

from prgate.cli.main import run
from tests.support.contributions import (
    FEATURE,
    FIX,
    GUIDE,
    SAID,
    SIGNED,
    TESTED,
    TYPO,
    fill_queue,
    fill_second_day,
    lines,
)
from tests.support.forge_server import Reply, days_before_now
from tests.support.github import FakeGitHub

ON_GITHUB = pytest.mark.parametrize("forge", [FakeGitHub], indirect=True)
STORIES = [
    ("", {}, "maintainer", "none"),
    ("approve", {}, "merge", "approved"),
    ("approve", {"checks": {"tests": None}}, "merge", "approved"),
    ("approve", {"checks": {"tests": "failure"}}, "author", "approved"),
    ("approve", {"conflicts": True}, "author", "approved"),
    ("approve push", {}, "maintainer", "none"),
    ("request", {}, "author", "changes-requested"),
    ("comment request", {}, "author", "changes-requested"),
    ("request comment:bystander", {}, "author", "changes-requested"),
    ("request comment", {}, "maintainer", "changes-requested"),
    ("request push", {}, "maintainer", "changes-requested"),
    ("request push approve", {}, "merge", "approved"),
    ("request push approve:other", {}, "maintainer", "changes-requested"),
    ("request push request", {}, "author", "changes-requested"),
]


def test_whose_turn_it_is(forge, by_number):
    for number, (story, details, _, _) in enumerate(STORIES, 1):
        forge.add_pull(number, **FIX | details)
        for at, event in enumerate(story.split()):
            what, _, who = event.partition(":")
            forge.act(number, what, who or ("keeper" if what in ("approve", "request") else "visitor"), 9 - at)
    queue = by_number("triage", forge.url)
    assert [(row["turn"], row["state"]["review"]) for _, row in sorted(queue.items())] == [s[2:] for s in STORIES]
    turns = [row["turn"] for row in queue.values()]
    assert turns == sorted(turns, key=["merge", "maintainer", "author"].index)
    assert queue[3]["state"] == {"review": "approved", "ci": "running", "conflicts": False, "waiting_days": 9}
    assert queue[10]["state"]["waiting_days"] == queue[11]["state"]["waiting_days"] == 8


def test_the_state_is_never_taken_from_the_cache_and_one_pull_request_has_it_too(forge, by_number, box):
    forge.add_pull(1, **FIX, checks={"tests": "failure"}, conflicts=None)
    assert by_number("triage", forge.url)[1]["turn"] == "author"
    forge.pulls[1].checks = {"tests": "success"}
    row = by_number("triage", forge.url)[1]
    assert (row["turn"], row["state"]["ci"], row["state"]["conflicts"]) == ("maintainer", "passed", None)
    forge.act(1, "approve", "keeper")
    assert box.json("triage", forge.pull_url(1), code=0)["turn"] == "merge"
    assert "approved, CI passes, conflicts not known" in box.prgate("triage", forge.url, code=0).stdout


def test_without_a_token_reviews_are_unknown_and_the_report_says_so(forge, box):
    forge.add_pull(1, **FIX)
    forge.act(1, "approve", "keeper")
    forge.token = None
    done = box.prgate("triage", forge.url, "--json", env={"FORGE_TOKEN": ""}, code=0)
    (row,) = json.loads(done.stdout)
    assert (row["turn"], row["state"]["review"]) == ("maintainer", None)
    assert "a turn may be wrong" in done.stderr


def test_an_approval_settles_discuss_first_until_the_next_push(forge, by_number):
    forge.set_files({"CONTRIBUTING.md": GUIDE})
    files = TESTED | {"requirements.txt": ("httpx\n", "httpx\nicalendar\n")}
    forge.add_pull(1, **FEATURE | {"files": files}, commits=(f"Export{SIGNED}",))
    assert by_number("triage", forge.url)[1]["group"] == "discuss"
    forge.act(1, "approve", "keeper")
    row = by_number("triage", forge.url)[1]
    assert (row["verdict"], row["group"], row["deps"]) == ("🟢", "ready", "yes")
    assert "issue" not in row["comment"]
    forge.act(1, "push", "visitor")
    assert by_number("triage", forge.url)[1]["group"] == "discuss"


def test_a_linked_issue_tests_and_a_long_wait_come_before_smallness(forge, by_number):
    large = TESTED | {"src/stops.py": lines(90)}
    forge.add_pull(1, **TYPO, created_at=days_before_now(90))
    forge.add_pull(2, **FIX | {"files": large}, created_at=days_before_now(1))
    forge.add_pull(3, **FIX, created_at=days_before_now(1))
    forge.add_pull(4, **FIX | {"files": large}, created_at=days_before_now(30))
    forge.add_pull(5, **FIX | {"files": large, "body": f"{SAID} Fixes #70."}, created_at=days_before_now(0))
    assert list(by_number("triage", forge.url)) == [5, 4, 3, 2, 1]


def test_copies_and_rivals_are_related(forge, by_number):
    bodies = {
        1: "Fixes #70.",
        2: f"Closes: {forge.url}/issues/70",
        3: "Resolves org/app#70",
        4: "See #70. It does not fix #70, and fixes other/app#70. <!-- Fixes #70 --> `Fixes #70`",
    }
    for number, body in bodies.items():
        forge.add_pull(number, body=f"{SAID} {body}", files={"a.py": lines(number)}, draft=number == 3)
    forge.add_pull(5, body=SAID, files={"a.py": lines(1)})
    for _ in range(2):
        related = {n: [tuple(o.values()) for o in row["related"]] for n, row in by_number("triage", forge.url).items()}
        assert related == {
            1: [(2, "same-issue"), (3, "same-issue"), (5, "same-diff")],
            2: [(1, "same-issue"), (3, "same-issue")],
            4: [],
            5: [(1, "same-diff")],
        }


def test_change_goes_by_head_title_and_description(forge, by_number):
    for number in range(1, 6):
        forge.add_pull(number, **FIX)
    assert {row["change"] for row in by_number("triage", forge.url).values()} == {"new"}
    forge.act(1, "push", "visitor")
    forge.pulls[2].title += "!"
    forge.pulls[3].body += "!"
    forge.pulls[4].labels = ("bug",)
    forge.act(5, "comment", "visitor")
    forge.add_pull(6, **FIX)
    forge.set_files({"CONTRIBUTING.md": GUIDE})
    changes = [row["change"] for _, row in sorted(by_number("triage", forge.url).items())]
    assert changes == ["updated"] * 3 + ["unchanged"] * 2 + ["new"]


def test_a_cache_of_the_first_release_still_opens(forge, by_number, box):
    forge.add_pull(1, **FIX)
    result = [["Fix", 1, "visitor", [], ""], "🟢", "lgtm", None, [], [], "rules", "CONTRIBUTING.md", "", [], False]
    saved = {"format": "prgate-triage-cache", "results": {"0" * 32: result}, "forge": {"version": 1, "answers": {}}}
    box.write({"old.json": json.dumps(saved, separators=(",", ":"))})
    changes = [by_number("triage", forge.url, "--cache", box.repo / "old.json")[1]["change"] for _ in range(2)]
    assert changes == ["new", "unchanged"]


def test_reports_lead_with_merge_and_fold_the_authors_turn(forge, capsys):
    fill_second_day(forge)
    for format in ("text", "markdown"):
        assert run(["triage", forge.url, "--format", format]) == 0
        report = capsys.readouterr().out
        assert report.rindex("Ready to merge") < report.rindex("Ready to review") < report.rindex("Author's turn")
        assert "then a linked issue, then tests, then the longest wait" in report
        assert "Closes the same issue as" in report
        assert "seat counts" not in report.partition("<details>")[0]
        assert "#190" in report.rpartition("Author's turn")[2]


@ON_GITHUB
def test_300_pull_requests_cost_at_most_330_requests_and_20_when_unchanged(forge, by_number):
    fill_queue(forge, 300)
    forge.pulls[7].body = "Exports a route. Closes #999"
    forge.pulls[8].body = "Exports a route. Closes #7"
    forge.pulls[9].commits = (f"Export{SIGNED}",) * 40 + ("Unsigned",)
    forge.pulls[10].commits += ("Merge branch 'main'",)
    queue = by_number("triage", forge.url)
    assert len(forge.requests) <= 330
    assert {n: row["group"] for n, row in queue.items() if row["group"] != "ready"} == {
        7: "discuss",
        8: "discuss",
        9: "off",
    }
    forge.requests.clear()
    assert len(by_number("triage", forge.url)) == 300
    assert len(forge.requests) <= 20


@ON_GITHUB
@pytest.mark.parametrize(
    "reply",
    [Reply(404), Reply(200, {"errors": [{"type": "RATE_LIMITED"}]}), Reply(200, {"errors": [{"message": "Broken"}]})],
)
def test_without_graphql_the_queue_is_still_whole(forge, box, reply):
    forge.add_pull(1, **FIX)
    forge.faults["graphql"] = [reply]
    done = box.prgate("triage", forge.url, "--json", code=0)
    assert [(row["group"], row["state"]["review"]) for row in json.loads(done.stdout)] == [("ready", None)]
    assert "GraphQL" in done.stderr


@ON_GITHUB
def test_a_slow_query_is_halved_and_hidden_checks_are_not_called_none(forge, by_number, monkeypatch):
    monkeypatch.setattr("prgate.forges.client.sleep", lambda _: None)
    forge.add_pull(1, **FIX, checks={"tests": "failure"})
    forge.add_pull(2, **FIX, author="renovate[bot]")
    forge.faults["graphql"], forge.sees_checks = [Reply(502)] * 3, False
    queue = by_number("triage", forge.url, "--include-bots")
    assert (queue[1]["state"]["review"], queue[1]["state"]["ci"], queue[2]["author"]) == ("none", None, "renovate[bot]")
    assert [request.body["variables"]["size"] for request in forge.requests if request.body] == [25, 25, 25, 12]
