import json

from prgate.core.report import Finding
from prgate.features.setup.calibrate.rates import Replayed, calibrate
from tests.support.github import FakeGitHub
from tests.support.sandbox import GOOD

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
