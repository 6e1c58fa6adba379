import json

import pytest

from tests.support.contributions import CODE, FIX, GUIDE, SAID, SIGNED, WELCOME
from tests.support.diffs import diff_of
from tests.support.github import FakeGitHub


@pytest.fixture
def branch(box):
    box.start_feature({"CONTRIBUTING.md": GUIDE}, {"src/tariff.py": "NIGHT_STARTS = 22\n", "CONTRIBUTING.md": WELCOME})
    return box


def test_the_branch_is_held_to_the_bases_guide(branch):
    text = branch.prgate("triage", code=0).stdout
    assert "🔴 off-guidelines (needs-work)" in text
    assert "CONTRIBUTING.md:7: Every commit must carry a Signed-off-by line." in text
    branch.git("commit", "-q", "--amend", "-m", f"Fix the night tariff{SIGNED}")
    result = branch.json("triage", "--body", "-", stdin=SAID, code=0)
    assert (result["verdict"], result["has_description"], result["number"]) == ("🟢", "yes", None)


def test_a_branch_without_a_guide_uses_the_owners_or_says_that_it_could_not_look(box):
    box.start_feature()
    with FakeGitHub() as hub:
        hub.host_repository(box)
        hub.set_files({"CONTRIBUTING.md": GUIDE}, project="org/.github")
        assert box.json("triage", code=0)["evidence"][0]["guide"]["path"] == "org/.github/CONTRIBUTING.md"
        hub.quota = 0
        result = box.json("triage", code=0)
    assert (result["verdict"], result["lines"]) == ("❓", 2)
    assert "could not be searched" in result["notes"][0]


def test_the_calling_agent_stands_in_for_a_model(branch):
    asked = branch.json("triage", "--prompt", code=0)
    assert "NIGHT_STARTS = 22" in asked["prompt"]
    reply = {"on_topic": "no", "topic_reason": "A theme.", "topic_quote": "We do not accept new themes"}
    reply |= {"follows_process": "yes", "focused": "yes", "id": asked["id"]}
    result = branch.json("triage", "--verdict", "-", stdin=json.dumps(reply), code=0)
    assert (result["on_topic"], result["answered_by"]) == ("no", "the calling agent")
    stale = branch.json("triage", "--title", "Another", "--verdict", "-", stdin=json.dumps(reply), code=2)
    assert "another prompt" in stale["error"]


def test_explain(box):
    box.write({"G.md": GUIDE + "\nTry to keep PRs under 300 lines.\n"})
    text = box.prgate("triage", "--guidelines", "G.md", "--explain", code=0).stdout
    assert "An issue or discussion first, for features\n  G.md:5: Open an issue before" in text
    assert "at most 300 lines; advice only" in text
    read = box.json("triage", "--guidelines", "G.md", "--explain")["requirements"]
    assert [(r["kind"], r["line"]) for r in read[:4]] == [("accepts", 3), ("refuses", 9), ("issue", 5), ("size", 13)]


def test_jsonl_goes_on_after_a_bad_row(box):
    row = {"title": FIX["title"], "body": None, "diff": diff_of(CODE), "contributing": WELCOME}
    rows = [
        row | {"id": 1},
        row | {"id": 2, "diff": None},
        row | {"id": 3, "contributing": "# No CONTRIBUTING.md found\n"},
    ]
    done = box.prgate("triage", "--jsonl", "-", stdin="\n".join(map(json.dumps, rows)), code=2)
    results = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(result["id"], result["verdict"]) for result in results] == [(1, "🟢"), (2, "error"), (3, "❓")]


@pytest.mark.parametrize(
    ("args", "said"),
    [
        ([], "needs a git repository"),
        (["--explain"], "no contributing guide"),
        (["--explain", "--guidelines", "gone.md"], "gone.md does not exist"),
        (["--jsonl", "-", "--format", "html"], "do not go together"),
        (["--include-bots"], "for a queue"),
        (["--model", "nobody"], "no model 'nobody'"),
    ],
)
def test_bad_usage(box, args, said):
    assert said in box.prgate("triage", *args, code=2).stderr


def test_a_dot_is_this_clones_queue_and_the_base_branch_points_to_it(branch):
    branch.git("switch", "-q", "main")
    assert "`prgate triage .`" in branch.prgate("triage", "--format", "html", code=2).stderr
    assert "no remote" in branch.prgate("triage", ".", code=2).stderr
    with FakeGitHub() as hub:
        hub.host_repository(branch)
        hub.add_pull(7, **FIX)
        assert [result["number"] for result in branch.json("triage", ".", code=0)] == [7]
