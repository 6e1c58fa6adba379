"""Which diff a call is held to, and what receipts and review add."""

import json
import os
import re
import shlex

import pytest

from tests.hooks.asking import BAD, FALSE_CLAIM, OPEN, denial, tool_denial
from tests.support.github import FakeGitHub
from tests.support.sandbox import GOOD

JUDGED = {"prgate.toml": 'judge = "agent"\n'}
REVIEWED = {"prgate.toml": "[review]\n"}
DOUBTFUL = {
    f"git commit -am more && {OPEN}": "separate call",
    f"git switch other; {OPEN}": "separate call",
    f"{OPEN} --head nowhere": "--head",
    f"{OPEN} --head $BRANCH": "--head",
    f"{OPEN} --base nowhere": "git fetch origin nowhere",
    'cd "$ELSEWHERE" && gh pr create -t T -F ~/repo/body.md': "`cd`",
    "gh pr edit 41 -F body.md": "branch's name",
}


def earn_receipt(box, reason):
    """Do what a denial says, word for word."""
    *_, ask, write = (shlex.split(command)[1:] for command in re.findall(r"`(prgate [^`]+)`", reason))
    box.prgate(*write, stdin=json.dumps({"id": box.json(*ask)["id"], "verdict": "pass", "rewrites": []}), code=0)


def test_base_and_head_come_from_the_flags(box):
    box.start_feature()
    box.git("switch", "-qc", "tested")
    box.commit({"tests/test_tariff.py": "def test_night():\n    assert True\n"})
    box.git("switch", "-qc", "stacked")
    box.commit({"src/day.py": "DAY_STARTS = 7\n"})
    box.write({"body.md": FALSE_CLAIM})
    assert not denial(box, OPEN)
    assert not denial(box, "gh pr edit tested -F body.md")
    for command in (f"{OPEN} -H me:feature", f"{OPEN} -B tested", "gh pr edit feature -F body.md"):
        assert "unsupported-claim" in denial(box, command)
    assert "unsupported-claim" in tool_denial(box, "create_pull_request", body=FALSE_CLAIM, head="feature", base="main")
    box.git("config", "branch.stacked.gh-merge-base", "tested")
    assert "unsupported-claim" in denial(box, OPEN)


def test_the_root_and_the_branch_are_looked_up_and_nothing_is_run(box):
    box.start_feature()
    box.write({"body.md": FALSE_CLAIM})
    command = f'touch ran; cd "$(git rev-parse --show-toplevel)" && {OPEN} -H "$(git branch --show-current)"'
    assert "unsupported-claim" in denial(box, command, box.repo / "src")
    assert not list(box.repo.rglob("ran"))


def test_a_diff_in_doubt_skips_only_the_rules_that_need_it(box):
    box.start_feature()
    for command in DOUBTFUL:
        box.write({"body.md": FALSE_CLAIM})
        assert not denial(box, command)
        box.write({"body.md": BAD})
        assert "em-dash" in denial(box, command)


def test_with_a_judge_a_diff_in_doubt_is_denied(box):
    box.start_feature(JUDGED)
    box.write({"body.md": GOOD})
    for command, remedy in DOUBTFUL.items():
        assert remedy in denial(box, command)


def test_a_denial_says_that_earlier_steps_did_not_run(box):
    assert "No part of the command" in denial(box, f"git commit -am more && {OPEN}")
    assert "No part of the command" not in denial(box, OPEN)


def test_a_second_worktree_does_not_hide_the_diff(box):
    box.start_feature()
    box.write({"body.md": FALSE_CLAIM})
    assert denial(box, OPEN, agent="codex")
    box.git("worktree", "add", "-q", "../other", "main")
    assert "unsupported-claim" in denial(box, OPEN, agent="codex")


def test_a_number_is_looked_up_on_the_repository_s_own_forge(box):
    box.start_feature()
    box.git("switch", "-q", "main")
    box.write({"body.md": FALSE_CLAIM})
    with FakeGitHub() as hub:
        hub.host_repository(box)
        hub.add_pull(7)
        for selector in ("7", hub.pull_url(7)):
            assert "unsupported-claim" in denial(box, f"gh pr edit {selector} -F body.md")
        assert "unsupported-claim" in tool_denial(box, "update_pull_request", pullNumber=7, body=FALSE_CLAIM)
        assert not denial(box, "gh pr edit 8 -F body.md")
        asked = len(hub.requests)
        assert not denial(box, "gh pr edit 7 -R other/project -F body.md")
        assert len(hub.requests) == asked


def test_fill_is_checked_as_gh_would_make_it(box):
    box.start_feature()
    box.git("commit", "-q", "--amend", "-m", f"Move the tariff\n\n{GOOD}")
    box.commit({"src/day.py": "DAY = 7\n"}, "Add the day")
    assert not denial(box, "gh pr create --fill-first")
    assert "ai-disclosure-missing" in denial(box, "gh pr create --fill")
    assert "--body-file" in denial(box, "git commit -am more; gh pr create --fill-first")


def test_the_commands_in_a_denial_earn_the_receipt(box):
    box.start_feature(JUDGED)
    box.git("branch", "release", "main")
    box.git("switch", "-q", "main")
    box.write({"my body.md": GOOD})
    command = "gh pr create -t T -F 'my body.md' -B release -H feature"
    reason = denial(box, command)
    assert "never scored" in reason and "--base release --head feature" in reason
    earn_receipt(box, reason)
    assert not denial(box, command)
    assert not tool_denial(box, "create_pull_request", body=GOOD.strip(), head="feature", base="release")
    box.write({"my body.md": GOOD.replace("22", "21")})
    assert "edited since" in denial(box, command)


def test_the_steps_of_a_denial_need_no_file_but_the_description(box):
    box.start_feature(JUDGED)
    command = shlex.join(["gh", "pr", "create", "-t", "T", "-b", GOOD])
    reason = denial(box, command)
    (box.repo / re.search("save the description as (.*),", reason)[1]).write_text(GOOD)
    earn_receipt(box, reason)
    assert not denial(box, command) and box.git("status", "--porcelain") == "?? pr-body.md"


def test_review_is_named_before_the_receipt_that_its_fix_would_void(box):
    box.start_feature({"prgate.toml": 'judge = "agent"\n[review]\n'})
    box.write({"body.md": GOOD})
    reason = denial(box, OPEN)
    assert reason.index("prgate review") < reason.index("receipt write")
    assert "prgate review" not in denial(box, f"{OPEN} --draft")
    earn_receipt(box, reason)
    assert "prgate review" in denial(box, OPEN) and "receipt" not in denial(box, OPEN)


def test_a_receipt_for_the_branch_at_hand_serves_an_edit_by_number(box):
    box.start_feature(JUDGED)
    box.write({"body.md": GOOD})
    earn_receipt(box, denial(box, OPEN))
    assert not denial(box, "gh pr edit 41 -F body.md")


def test_pending_review_stops_what_reaches_reviewers(box):
    box.start_feature(REVIEWED)
    box.write({"body.md": GOOD})
    reaching = (OPEN, "gh pr ready", "gh pr merge feature -s", "glab mr update --ready")
    assert all("prgate review" in denial(box, command) for command in reaching)
    assert "branch's name" in denial(box, "gh pr merge 41")
    assert tool_denial(box, "update_pull_request", pullNumber=41, draft=False)
    for command in (f"{OPEN} -d", f"git commit -am x && {OPEN} -d", "gh pr edit -F body.md", "gh pr ready --undo"):
        assert not denial(box, command)
    assert "only a person" in denial(box, "prgate review bypass --reason outage")
    box.prgate("review", "bypass", "--reason", "Every provider is down.", code=0)
    assert not any(denial(box, command) for command in reaching)


def test_a_broken_policy_denies_only_what_writes_a_description(box):
    box.start_feature({"prgate.toml": "profil = 1\n"})
    box.write({"body.md": GOOD})
    assert all(part in denial(box, OPEN) for part in ("unknown key 'profil'", "--body-file"))
    assert not any(denial(box, command) for command in ("gh pr view", "gh pr edit --add-label a", "gh pr merge"))


def test_a_crash_is_a_denial(box, monkeypatch):
    box.write({"body.md": GOOD})
    monkeypatch.setattr("prgate.features.check.run.check_change", lambda *_, **__: 1 / 0)
    assert "unexpected ZeroDivisionError" in denial(box, OPEN)


def test_a_repository_without_commits_or_a_merge_base_has_no_diff(box):
    box.write({"body.md": FALSE_CLAIM})
    assert not denial(box, OPEN)
    box.git("init", "-q", "-b", "main")
    assert not denial(box, OPEN)
    box.commit({"a": "a"})
    assert not denial(box, OPEN)
    box.git("switch", "-q", "--orphan", "apart")
    box.commit({"b": "b"})
    assert not denial(box, OPEN)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_body_file_is_decoded_by_its_content(box, encoding):
    box.write({"body.md": BAD.replace("\n", "\r\n").encode(encoding)})
    assert "em-dash" in denial(box, OPEN)


def test_a_pipe_is_never_opened(box):
    os.mkfifo(box.repo / "body.md")
    assert "no plain file" in denial(box, OPEN)


def test_a_long_denial_stays_short_enough_to_be_shown(box):
    box.write({"body.md": BAD * 400})
    reason = denial(box, OPEN)
    assert len(reason) < 10_000 and re.search(r"and \d+ more", reason)
