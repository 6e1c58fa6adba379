"""The commands that triage suggests are run, on a branch that has merged its base."""

import re

import pytest

from tests.support.contributions import FIX, GUIDE, SIGNED, WELCOME, triaged
from tests.support.github import FakeGitHub


@pytest.fixture
def theirs(box):
    """Two unsigned commits around a merge of the base, and then one more on the base. Gives the commits merged in."""
    box.start_feature({"CONTRIBUTING.md": GUIDE})
    box.git("switch", "-q", "main")
    merged = [box.commit({f"src/{name}.py": "A = 1\n"}, f"Their {name}") for name in ("zones", "fares")]
    box.git("switch", "-q", "feature")
    box.git("merge", "-q", "--no-edit", "main")
    box.commit({"src/tariff.py": "NIGHT_STARTS = 21\n"}, "Move it again")
    box.git("switch", "-q", "main")
    box.commit({"src/later.py": "A = 1\n"}, "Their latest")
    box.git("push", "-q", "origin", "main")
    box.git("switch", "-q", "feature")
    return merged


def follow(box, result, theirs):
    tree = box.git("rev-parse", "HEAD^{tree}")
    (command,) = re.findall(r"`(git [^`]+)`", next(e["fix"] for e in result["evidence"] if e["step"] == "sign-off"))
    box.run("sh", "-c", command, code=0)
    own = box.git("log", "--format=%s: %(trailers:key=Signed-off-by,keyonly,separator=+)", "main..").split("\n")
    assert own == ["Move it again: Signed-off-by", "Move the night tariff: Signed-off-by"]
    assert set(theirs) < set(box.git("rev-list", "HEAD").split()) and box.git("rev-parse", "HEAD^{tree}") == tree


def test_sign_off_from_a_clone(box, theirs):
    follow(box, box.json("triage", code=0), theirs)


def test_sign_off_from_a_forge_that_names_no_merge_base(box, theirs):
    with FakeGitHub() as hub:
        box.user_config(hub.config)
        hub.set_files({"CONTRIBUTING.md": GUIDE})
        hub.add_pull(7, **FIX, commits=("Move the night tariff", "Merge branch 'main'", "Move it again"))
        result = box.json("triage", hub.pull_url(7), code=0)
    box.git("config", f"url.{box.home}/origin.git.insteadOf", f"{hub.url}.git")
    follow(box, result, theirs)


def test_a_branch_name_that_a_shell_would_read_is_left_out(box):
    with FakeGitHub() as hub:
        box.user_config(hub.config)
        hub.set_files({"CONTRIBUTING.md": GUIDE}, branch="a;b")
        hub.add_pull(7, **FIX, base="a;b")
        comment = box.json("triage", hub.pull_url(7), code=0)["comment"]
    assert "git rebase --signoff BASE" in comment and "a;b" not in comment


def test_a_fix_up_commit_is_no_breach_where_the_forge_squashes(forge, by_number):
    forge.set_files({"CONTRIBUTING.md": f"{WELCOME}Commit messages must follow Conventional Commits.\n"})
    forge.add_pull(7, **FIX | {"title": "fix: late sailings"}, commits=("fix: late sailings", "address review"))
    assert by_number("triage", forge.url)[7]["group"] == "off"
    forge.squashes = True
    assert by_number("triage", forge.url)[7]["group"] == "ready"


@pytest.mark.parametrize(
    ("link", "answer"),
    [
        ("https://discord.com/channels/1/22/333", "yes"),
        ("https://team.slack.com/archives/C01/p1700000000", "yes"),
        ("https://chat.example/#narrow/channel/3-dev/topic/export", "yes"),
        ("https://discord.gg/invite", "no"),
    ],
)
def test_a_thread_in_a_chat_is_a_discussion(link, answer):
    pr = {"title": "Add a calendar export", "body": f"Exports a route, as agreed in {link}", "commits": [f"A{SIGNED}"]}
    assert triaged(GUIDE, **pr).checklist.follows_process == answer
