"""Running git, and the short cut to a merge base."""

import itertools

import pytest

from prgate.core.errors import PrgateError
from prgate.git import Repository


def test_the_merge_base_is_gits_own_for_every_pair_of_commits(box):
    box.start_feature()
    box.git("switch", "-q", "main")
    box.commit({"other.txt": "1\n"})
    box.git("switch", "-q", "feature")
    box.git("merge", "-q", "--no-edit", "main")
    box.commit({"later.txt": "1\n"})
    repository = Repository(str(box.repo))
    for base, head in itertools.product(repository.text("rev-list", "--all").split(), repeat=2):
        assert repository.merge_base(base, head) == repository.text("merge-base", base, head)


def test_a_failure_carries_gits_message(box):
    box.start_feature()
    with pytest.raises(PrgateError, match="no-such-ref"):
        Repository(str(box.repo)).run("log", "no-such-ref")


def test_a_missing_git_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(PrgateError, match="cannot run git"):
        Repository(str(tmp_path)).run("status")
