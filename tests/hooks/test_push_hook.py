"""The pre-push hook, run by git."""

import pytest

from prgate.features.hooks.push.refs import pushed_under_pre_commit, read_pushed
from tests.support.doors import CHANGELOG, MISSING, POLICY, TICKED, blocks_in, open_ticked_pull

A, Z = "a" * 40, "0" * 40


def push(box, *refs, code=0, **options):
    box.write({".git/hooks/pre-push": '#!/bin/sh\nexec prgate hook pre-push "$@"\n'})
    (box.repo / ".git/hooks/pre-push").chmod(0o755)
    done = box.run("git", "push", "-q", "origin", *refs, code=code, **options)
    assert "Traceback" not in done.stderr
    return done


def test_the_lines_that_git_sends():
    lines = [
        f"refs/heads/f {A} refs/heads/g {Z}",
        f"HEAD@{{0 minutes ago}} {A} refs/heads/h {A}\r",
        f"(delete) {Z} refs/heads/i {A}",
        f"(delete) {'0' * 64} refs/heads/i {'a' * 64}",
        f"refs/tags/v1 {A} refs/tags/v1 {Z}",
        "",
    ]
    assert read_pushed("\n".join(lines)) == [("g", "refs/heads/f", A), ("h", "HEAD@{0 minutes ago}", A)]


def test_pre_commit_names_no_commit_for_a_push_of_the_root():
    variables = {"PRE_COMMIT_LOCAL_BRANCH": "HEAD", "PRE_COMMIT_REMOTE_BRANCH": "refs/heads/f"}
    assert pushed_under_pre_commit(variables) == [("f", "HEAD", "HEAD")]


def test_a_block_stops_the_push_until_it_is_mended(box, server):
    open_ticked_pull(box, server)
    assert blocks_in(push(box, "feature", code=1)) == MISSING
    assert "feature" not in box.git("branch", "--remotes")
    box.commit(CHANGELOG)
    assert "pass: " in push(box, "feature").stdout


def test_the_pushed_commit_is_checked_not_head(box, github):
    open_ticked_pull(box, github)
    box.git("switch", "-q", "-c", "other")
    box.commit(CHANGELOG)
    box.git("tag", "v1")
    assert blocks_in(push(box, "v1", "other", "HEAD~:refs/heads/feature", code=1)) == MISSING


def test_a_branch_cannot_loosen_its_own_policy(box, github):
    open_ticked_pull(box, github, {"prgate.toml": ""})
    assert blocks_in(push(box, "feature", code=1)) == MISSING


def test_a_push_from_a_linked_worktree(box, github):
    open_ticked_pull(box, github)
    box.git("worktree", "add", "-q", "--detach", box.home / "linked")
    assert blocks_in(push(box, "HEAD:refs/heads/feature", cwd=box.home / "linked", code=1)) == MISSING


@pytest.mark.parametrize(
    ("details", "why"),
    [
        ({"branch": "another"}, "no open pull request"),
        ({"state": "merged"}, "no open pull request"),
        ({"draft": True}, "is a draft"),
        ({"body": None}, "no description"),
        ({"title": "[release] 1.2"}, "exempts its title"),
    ],
)
def test_a_push_that_goes_unchecked_says_why_in_a_line(box, github, details, why):
    open_ticked_pull(box, github, **details)
    done = push(box, "feature")
    (line,) = (done.stdout + done.stderr).splitlines()
    assert why in line


def test_tags_deletions_and_the_default_branch_ask_nothing(box, github):
    open_ticked_pull(box, github)
    box.git("push", "-q", "origin", "feature")
    box.git("tag", "-a", "-m", "One", "v1")
    done = push(box, "v1", ":feature", "HEAD:main")
    assert (done.stdout + done.stderr, github.requests) == ("", [])


def test_a_forge_that_hangs_or_is_spent_is_not_waited_for(box, github):
    open_ticked_pull(box, github)
    github.hangs = True
    assert push(box, "feature", "feature:second").stderr.count("did not answer in time") == 2
    github.hangs, github.quota = False, 0
    assert "rate limit" in push(box, "feature:third").stderr


def test_a_broken_policy_on_the_base_does_not_stop_the_push_that_mends_it(box, github):
    box.start_feature({"prgate.toml": "profil = 1\n"}, {"prgate.toml": POLICY})
    github.host_repository(box)
    github.add_pull(7, body=TICKED)
    assert "feature was not checked: prgate.toml" in push(box, "feature").stderr


def test_only_a_push_that_goes_through_sets_the_review_marker(box, github):
    box.start_feature({"prgate.toml": POLICY + "[review]\n"})
    github.host_repository(box)
    github.add_pull(7, body=TICKED)
    assert "review" not in push(box, "HEAD", code=1).stderr
    box.commit(CHANGELOG)
    assert "review of feature is pending" in push(box, "HEAD").stderr
