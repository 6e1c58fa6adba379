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


@pytest.mark.parametrize("has_run", [False, True])
def test_the_common_folder_is_the_same_from_every_worktree(box, tmp_path, has_run):
    box.start_feature()
    box.git("worktree", "add", "-q", str(tmp_path / "second"), "main")
    for root in (box.repo, tmp_path / "second"):
        repository = Repository(str(root))
        if has_run:
            repository.resolve("HEAD")
        assert (box.repo / ".git").samefile(repository.common_dir)


def test_a_repository_that_git_refuses_has_no_common_folder(box, monkeypatch):
    box.start_feature()
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    with pytest.raises(PrgateError, match="dubious ownership"):
        _ = Repository(str(box.repo)).common_dir
