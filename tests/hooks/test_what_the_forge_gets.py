"""A call is held to the branch and the repository that the forge will see."""

import json

import pytest

from tests.hooks.asking import FALSE_CLAIM, OPEN, denial, payload, tool_denial
from tests.support.sandbox import GOOD


def push_then_add_a_test(box, policy=None):
    box.start_feature(policy)
    box.git("push", "-q", "origin", "feature")
    box.commit({"tests/test_tariff.py": "def test_night(): ...\n"})


def test_a_commit_that_is_not_pushed_bears_out_nothing(box):
    push_then_add_a_test(box)
    box.write({"body.md": FALSE_CLAIM, "true.md": GOOD})
    for reason in (
        denial(box, f"{OPEN} --head feature"),
        denial(box, 'tea pr create -t T -d "$(cat body.md)"'),
        tool_denial(box, "create_pull_request", body=FALSE_CLAIM, head="feature", base="main"),
    ):
        assert "Push the branch" in reason
        assert "unsupported-claim" in reason
    assert not denial(box, "gh pr create -t T -F true.md --head feature")
    assert not denial(box, f"git push origin feature && {OPEN} --head feature")
    assert not denial(box, OPEN), "gh pushes, or refuses"


def test_a_fork_under_another_remotes_name(box):
    push_then_add_a_test(box)
    box.git("remote", "rename", "origin", "mine")
    box.git("config", "remote.pushDefault", "mine")
    box.write({"body.md": FALSE_CLAIM})
    assert "mine/feature" in denial(box, f"{OPEN} --head me:feature")


def test_a_receipt_for_the_local_branch_does_not_cover_the_pushed_one(box):
    push_then_add_a_test(box, {"prgate.toml": 'judge = "agent"\n'})
    box.write({"body.md": GOOD})
    assert "Push the branch" in denial(box, f"{OPEN} --head feature")


@pytest.mark.parametrize("url", ["https://forge.invalid/me/App.git", "git@forge.invalid:me/app"])
def test_another_repository_is_not_held_to_this_clones_diff(box, url):
    box.start_feature()
    box.git("remote", "set-url", "origin", url)
    box.write({"body.md": FALSE_CLAIM})
    for same in ("me/app", "org/app", "forge.invalid/org/app"):
        assert "unsupported-claim" in denial(box, f"{OPEN} --repo {same}")
    assert not denial(box, f"{OPEN} --repo me/shop")
    assert not denial(box, f"GH_REPO=me/shop {OPEN}")
    assert not tool_denial(box, "create_pull_request", body=FALSE_CLAIM, head="feature", repo="shop")
    box.write({"prgate.toml": 'judge = "agent"\n'})
    assert "no clone of me/shop" in denial(box, f"{OPEN} --repo me/shop")


def test_tea_is_gated_by_the_installed_command(box):
    box.start_feature({"prgate.toml": "[review]\n"})

    def answer(command):
        return box.prgate("hook", "claude", stdin=json.dumps(payload(command, box.repo)), code=0).stdout

    assert "empty-body" in answer("tea pulls create -t T")
    assert "review" in answer("tea pr merge")
    assert answer("tea pr list") == ""


def test_a_run_of_brackets_is_no_glob(box):
    """`fnmatch` would take hours over it."""
    assert "empty-body" in denial(box, f"echo {'[' * 500_000}; gh pr create -t T")
