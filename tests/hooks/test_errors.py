"""Whatever goes wrong, the hook does not let a guarded call through."""

import json
import sqlite3
import sys
from contextlib import closing

import pytest

from tests.hooks.asking import FALSE_CLAIM, OPEN, denial, payload
from tests.support.sandbox import BIN, GOOD

MERGE = "gh pr merge"
HURRIED_HOOK = """
import sys
from prgate.features.hooks.agent import command
command.DEADLINE_SECONDS = 3
sys.exit(command.answer("claude", sys.stdin.buffer.read()))
"""


def hurried(box, command):
    done = box.run(sys.executable, "-c", HURRIED_HOOK, stdin=json.dumps(payload(command, box.repo)), code=0)
    return json.loads(done.stdout)["hookSpecificOutput"]["permissionDecisionReason"] if done.stdout else ""


@pytest.mark.parametrize(
    "policy",
    [
        {"prgate.toml": "[review]\nquorom = 1\n"},
        {"prgate.toml": "[reveiw]\n"},
        {"prgate.toml": 'audit = "agent"\nprofile = '},
        {"pyproject.toml": "[tool.prgate.review]\n[oops\n"},
    ],
)
def test_a_broken_policy_that_may_guard_a_merge_denies_it(box, policy):
    box.start_feature(policy, dict.fromkeys(policy, ""))
    assert "could not check it" in denial(box, MERGE)
    assert not denial(box, "gh pr view")


def test_a_broken_policy_with_no_such_guard_does_not(box):
    box.start_feature({"prgate.toml": "# no review yet\nprofil = 1\n"})
    assert not denial(box, MERGE)


def test_a_repository_that_git_refuses(box, monkeypatch):
    box.start_feature()
    box.write({"body.md": GOOD})
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    assert "dubious ownership" in denial(box, MERGE)
    assert "dubious ownership" in denial(box, OPEN)


@pytest.mark.parametrize("narrow", ["--depth=1", "--single-branch"])
def test_a_clone_without_the_base_earns_nothing_until_it_is_fetched(box, narrow):
    box.start_feature({"prgate.toml": "[review]\n"}, {"prgate.toml": ""})
    box.git("push", "-q", "origin", "feature")
    clone = box.home / "clone"
    box.git("clone", "-q", narrow, "-b", "feature", f"file://{box.home}/origin.git", clone)
    box.write({"body.md": FALSE_CLAIM}, under=clone)
    for command in (OPEN, f"{OPEN} --base main", MERGE):
        assert "lacks the default branch" in denial(box, command, clone)
    remedy = box.prgate("receipt", "write", "body.md", cwd=clone, code=2).stderr.split("`")[1]
    box.run("sh", "-c", remedy, cwd=clone, code=0)
    assert "unsupported-claim" in denial(box, OPEN, clone)


def test_a_shallow_clone_without_the_merge_base(box):
    box.start_feature()
    box.git("push", "-q", "origin", "feature")
    clone = box.home / "clone"
    box.git("clone", "-q", "--depth=1", "--no-single-branch", "-b", "feature", f"file://{box.home}/origin.git", clone)
    box.write({"body.md": FALSE_CLAIM}, under=clone)
    assert "--unshallow" in denial(box, OPEN, clone)


def test_a_git_that_hangs_is_denied_at_the_deadline(box):
    box.start_feature()
    # It ends when the hook does, since nothing then reads what it prints.
    box.write({"bin/git": "#!/bin/sh\nwhile printf .; do sleep 1; done\n"}, under=box.home)
    (box.home / "bin/git").chmod(0o755)
    assert "within 3 s" in hurried(box, MERGE)
    assert hurried(box, "gh pr view") == ""


def test_a_locked_state_file_is_denied_before_the_deadline(box):
    box.start_feature({"prgate.toml": 'judge = "agent"\n'})
    box.write({"body.md": GOOD, ".git/prgate/state.sqlite3": ""})
    with closing(sqlite3.connect(box.repo / ".git/prgate/state.sqlite3", isolation_level=None)) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        assert "another program holds it" in hurried(box, OPEN)


def test_a_pattern_that_never_ends_is_denied_at_the_deadline(box):
    box.start_feature(
        {"prgate.toml": "[[patterns]]\nid = 'own'\npattern = '(a+)+b'\nmessage = 'no'\nseverity = 'block'\n"}
    )
    assert "within 3 s" in hurried(box, f"gh pr create -t T -b {'a' * 80}")


@pytest.mark.parametrize("redirect", [">&-", ">/dev/full"])
def test_a_denial_that_cannot_be_printed_is_a_blocking_exit(box, redirect):
    asked = json.dumps(payload("gh pr create -t T -b ''", box.repo))
    done = box.run("sh", "-c", f"{BIN}/prgate hook claude {redirect}", stdin=asked, code=2)
    assert done.stderr.startswith("prgate denied")


@pytest.mark.parametrize("arguments", ["check - --no-diff", "check missing.md", "check --no-such-flag", "rules"])
def test_a_command_that_can_write_nowhere_could_not_check(box, arguments):
    box.run("sh", "-c", f"{BIN}/prgate {arguments} >/dev/full 2>&1", stdin=GOOD, code=2)


def test_under_pre_commit_a_tag_that_comes_first_is_not_a_silent_pass(box):
    box.start_feature()
    variables = dict.fromkeys(("PRE_COMMIT_LOCAL_BRANCH", "PRE_COMMIT_REMOTE_BRANCH"), "refs/tags/v1")
    assert "no branch was checked" in box.prgate("hook", "pre-push", env=variables, code=0).stderr
