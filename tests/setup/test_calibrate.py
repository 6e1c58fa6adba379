import json
from datetime import date, timedelta

from hypothesis import given
from hypothesis import strategies as st

from prgate.core.report import Finding
from prgate.features.setup.calibrate.periods import calendar_of
from prgate.features.setup.calibrate.rates import Replayed, calibrate
from tests.support.github import FakeGitHub
from tests.support.sandbox import GOOD, Sandbox

PLAIN = "Night tariffs now start at 22:00 instead of 23:00 in every zone."
RATED = f"{PLAIN} This is a minor change."


def by_rule(result):
    return {record["rule"]: record for record in result["rules"]}


def test_squash_commits_are_held_to_their_own_diffs(box):
    box.start_feature()
    box.git("switch", "-q", "main")
    box.commit({"src/a.py": "a = 1\n"}, f"False claim (#1)\n\n{GOOD}\nAdded unit tests for the hour.")
    box.commit(
        {"tests/test_a.py": "def test_a(): ...\n"}, f"True claim (#2)\n\n{PLAIN} — Added unit tests for the hour."
    )
    box.commit({"src/b.py": "b = 1\n"}, "Only a title (#3)\n\nCo-authored-by: Test <test@example.invalid>")
    box.commit({"src/c.py": "c = 1\n"}, "A list of commits (#4)\n\n* wip\n\n* more")
    box.commit({"src/d.py": "d = 1\n"}, "Pushed directly\n\nWIP")
    box.git("push", "-q")
    result = box.json("calibrate", code=0)
    assert (result["pull_requests"], result["blocked"], sum(result["left_out"].values())) == (2, 1, 2)
    claim = by_rule(result)["unsupported-claim"]
    assert (claim["agent_rate"], claim["other_rate"], claim["examples"][0]["id"]) == (1, 0, "#1")
    assert by_rule(result)["em-dash"]["severity"] == "off"
    assert "empty-body" in result["never_fired"]
    assert "would have blocked 1 (50%)" in box.prgate("calibrate", code=0).stdout


def test_a_history_without_descriptions_points_to_the_forge(box):
    box.start_feature()
    assert "--forge" in box.prgate("calibrate", code=2).stderr


def test_merged_pull_requests_on_a_forge_and_a_rate_limit_part_way(box):
    with FakeGitHub() as hub:
        hub.add_pull(1, body=RATED, state="merged", branch="copilot/tariff")
        hub.add_pull(2, body="wip", state="merged")
        hub.add_pull(3, body="wip", state="closed")
        box.user_config(hub.config)
        result = box.json("calibrate", "--forge", hub.url, code=0)
        assert (result["pull_requests"], result["blocked"], result["by_agents"]) == (2, 1, 1)
        hub.quota = len(hub.requests) - 1
        result = box.json("calibrate", "--forge", hub.url, code=2)
        assert (result["pull_requests"], len(result["unread"])) == (1, 1)


def test_labels_give_precision_recall_and_a_proposal_that_is_valid_policy(box):
    rows = (
        [{"body": RATED, "label": "bad"}] * 9
        + [{"body": RATED, "label": "good"}]
        + [{"body": PLAIN, "label": "bad"}] * 3
    )
    box.write({"rows.jsonl": "".join(json.dumps(row) + "\n" for row in rows)})
    record = by_rule(box.json("calibrate", "--jsonl", "rows.jsonl", code=0))["verdict-clause"]
    assert (record["precision"], record["recall"], record["proposal"]["severity"]) == (0.9, 0.75, "block")
    box.write({"prgate.toml": box.prgate("calibrate", "--jsonl", "rows.jsonl").stdout.partition("prgate.toml\n")[2]})
    box.prgate("check", "-", stdin=RATED, code=1)


def test_a_bad_row_is_reported_and_an_exempt_one_counted(box):
    rows = [{"body": PLAIN}, {"body": PLAIN, "label": "meh"}, {"body": "", "author": "bot"}]
    box.write({"rows.jsonl": "\n".join(map(json.dumps, rows)), "prgate.toml": '[exempt]\nauthors = ["bot"]'})
    result = box.json("calibrate", "--jsonl", "rows.jsonl", code=2)
    assert (result["pull_requests"], result["left_out"]) == (1, {"exempt by policy": 1})
    assert "line 2: the label 'meh'" in result["unread"][0]


def test_a_harsh_rule_is_softened_whoever_wrote_the_pull_requests():
    def proposal(fires, total, by_agent):
        found = (Finding("a", "block", None, 1, 1, "", "", ""),)
        pulls = [Replayed(str(n), found if n < fires else (), by_agent and n < fires) for n in range(total)]
        return calibrate("", pulls, {"a": "block"}).rules[0].proposal

    assert proposal(6, 100, by_agent=True) == proposal(6, 100, by_agent=False)
    assert proposal(6, 100, by_agent=True).level == "warn"
    assert proposal(5, 100, by_agent=False) is None
    assert proposal(6, 10, by_agent=False) is None


def squash(box, number, day, title="fix: move the hour"):
    box.env["GIT_COMMITTER_DATE"] = f"{day}T12:00:00Z"
    box.commit({f"src/zone{number}.py": "a = 1\n"}, f"{title} (#{number})\n\n{PLAIN}")


def test_several_clones_since_a_day_under_one_policy_that_only_advises(box):
    policy = 'mode = "advise"\n[[require]]\nkind = "title"\nformat = "conventional"\n[[require]]\nkind = "sign-off"\n'
    box.write({"prgate.toml": policy})
    for name, title in (("cli", "fix: move the hour"), ("web", "Move the hour")):
        clone = Sandbox(box.home / name)
        clone.git("init", "-q", "--initial-branch=main")
        for number, day in enumerate(("2025-01-01", "2025-03-02", "2025-03-03", "2025-03-18")):
            squash(clone, number, day, title)
    done = box.json("calibrate", "../cli/repo", "../web/repo", "../cli", "--since", "2025-03-03", code=2)
    assert [tuple(one.values()) for one in done["repositories"]] == [("../cli/repo", 2, 0), ("../web/repo", 2, 2)]
    assert [tuple(one.values()) for one in done["periods"]] == [
        ("2025-03-03", 2, 1),
        ("2025-03-10", 0, 0),
        ("2025-03-17", 2, 1),
    ]
    titles = by_rule(done)["require.title"]
    assert (titles["fired_by_period"], titles["examples"][0]["id"]) == ([1, 0, 1], "../web/repo #3")
    assert done["unchecked"] == {"require.sign-off": 4} and done["unread"][0].startswith("../cli: ")
    assert not [rule for rule in done["never_fired"] if rule.startswith("require.")]


def test_on_a_forge_the_day_of_merging_counts_and_commits_are_read(box, server):
    box.write({"prgate.toml": '[[require]]\nkind = "sign-off"\n'})
    box.user_config(server.config)
    for number, merged, updated in ((1, "01-05", "01-05"), (2, "01-06", "04-01"), (3, "03-01", "03-01")):
        dates = {"updated_at": f"2025-{updated}T10:00:00Z", "raw": {"merged_at": f"2025-{merged}T10:00:00Z"}}
        server.add_pull(number, state="merged", **dates)
    done = box.json("calibrate", server.url, "--since", "2025-02-01", code=0)
    assert [example["id"] for example in by_rule(done)["require.sign-off"]["examples"]] == ["#3"]


def test_rows_have_dates_and_a_wrong_date_is_refused(box):
    rows = [{"body": RATED, "date": day} for day in ("2024-01-31", "2024-06-01", "2025-05-31T23:30:00-02:00", None)]
    box.write({"rows.jsonl": "\n".join(map(json.dumps, rows))})
    done = box.json("calibrate", "--jsonl", "rows.jsonl", "--since", "2024-06-01", code=0)
    assert (done["period"], done["left_out"]) == ("month", {"the row has no date": 1})
    assert [one["pull_requests"] for one in done["periods"]] == [1, *[0] * 11, 1]
    assert "YYYY-MM-DD" in box.prgate("calibrate", "--since", "01/02/2025", code=2).stderr


@given(st.lists(st.dates(date(2018, 1, 1), date(2026, 1, 1)), min_size=1), st.integers(0, 2000))
def test_every_day_falls_in_one_period_of_the_calendar(days, span):
    for some in (days, [days[0], days[0] + timedelta(days=span)]):
        calendar = calendar_of(some)
        between = (min(some) + timedelta(days=n) for n in range((max(some) - min(some)).days + 1))
        assert list(calendar.starts) == sorted(set(map(calendar.start_of, between)))
