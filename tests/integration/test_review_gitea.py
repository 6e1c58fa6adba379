"""The gate's comparison with the open PR, against a real Gitea."""

import pytest

from tests.review.desk import CLEAN, Desk
from tests.support.models import Models


@pytest.fixture
def hosted(box, gitea, monkeypatch):
    desk = Desk(box)
    desk.start(a=None)
    path = gitea.host_repository(box)
    monkeypatch.setenv("GITEA_TOKEN", box.env["GITEA_TOKEN"])
    desk.models = Models(box, gitea.config)
    desk.define("a", CLEAN)
    box.git("push", "-q", "-u", "origin", "feature")
    return desk, path


def test_a_pr_at_another_head(hosted, gitea):
    desk, path = hosted
    number = gitea.open_pull(path)
    commit = desk.box.commit({"src/other.py": "x = 1\n"})
    desk.push()  # the hook has run, and the commit has not reached the forge
    assert f"#{number} is at" in desk.json(code=16)["reasons"][0]
    assert desk.marker()
    desk.box.git("push", "-q")
    gitea.wait_for_head(path, number, commit)
    desk.text("clear", code=0)


def test_ci_must_have_passed(hosted, gitea):
    desk, path = hosted
    gitea.open_pull(path)
    statuses = f"/repos/{path}/statuses/{desk.box.git('rev-parse', 'HEAD')}"
    for state, words in (("pending", "still running"), ("failure", "has failed")):
        gitea.api("POST", statuses, {"state": state, "context": "tests"})
        assert words in desk.text(code=16)
        assert desk.marker()
    gitea.api("POST", statuses, {"state": "success", "context": "tests"})
    desk.text("clear", code=0)
    assert desk.marker() is None


def test_a_forge_that_cannot_be_read_is_no_pass(hosted, gitea, monkeypatch):
    desk, path = hosted
    gitea.open_pull(path)
    gitea.api("PATCH", f"/repos/{path}", {"private": True})
    desk.box.git("remote", "set-url", "origin", f"{gitea.server_url}/{path}.git")
    monkeypatch.delenv("GITEA_TOKEN")
    assert "cannot be read" in desk.text(code=16)


def test_a_branch_named_42_is_not_pr_42(hosted, gitea):
    desk, path = hosted
    for _ in range(41):
        gitea.api("POST", f"/repos/{path}/issues", {"title": "Filler"})
    assert gitea.open_pull(path) == 42
    desk.box.git("switch", "-qc", "42")
    desk.box.commit({"src/other.py": "x = 1\n"})
    desk.push()
    desk.box.git("push", "-q", "-u", "origin", "42")
    desk.text("clear", "42", code=14)
    desk.text(code=0)
    assert desk.marker() is None
