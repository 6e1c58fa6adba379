"""A copy of the base that lags would put other people's commits in the diff."""

import pytest

from tests.hooks.asking import FALSE_CLAIM, OPEN, denial


@pytest.fixture
def behind(box):
    """`origin/main` has gained a test that `main` and `upstream/main` lack, and the branch starts from it."""
    box.start_feature(change={"tests/test_day.py": "def test_day(): ...\n"})
    box.git("push", "-q", "origin", "feature:main")
    box.git("update-ref", "refs/remotes/upstream/main", "main")
    box.commit({"src/tariff.py": "NIGHT_STARTS = 22\n"})
    box.write({"body.md": FALSE_CLAIM})
    return box


@pytest.mark.parametrize("flags", [[], ["--base", "main"], ["--base", "main", "--head", "feature"]])
def test_the_copy_that_is_further_on_is_the_base(behind, flags):
    assert "against origin/main" in behind.prgate("check", "body.md", *flags, code=1).stdout


@pytest.mark.parametrize("flags", ["", "--base main"])
def test_the_hook_takes_the_same(behind, flags):
    assert "unsupported-claim" in denial(behind, f"{OPEN} {flags}")


def test_a_local_base_that_went_its_own_way_yields(behind):
    behind.git("switch", "-q", "main")
    behind.commit({"notes.txt": "mine\n"})
    behind.prgate("check", "body.md", "--base", "main", "--head", "feature", code=1)


@pytest.mark.parametrize("base", ["upstream/main", "refs/heads/main", "HEAD~2"])
def test_a_base_that_is_spelled_out_is_kept(behind, base):
    behind.prgate("check", "body.md", "--base", base, code=0)


def test_work_on_a_forks_own_main_is_held_to_upstream(behind):
    behind.git("switch", "-qC", "main")
    assert "against upstream/main" in behind.prgate("check", "body.md", code=0).stdout
