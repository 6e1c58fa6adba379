"""With an audit in policy: one denial, one question, and no stale description at ready or merge."""

import pytest

from tests.hooks.asking import BAD, OPEN, denial
from tests.hooks.test_push_hook import push
from tests.support.audits import FALSE, HOLIDAYS, TRUE, answer, reply
from tests.support.models import Models
from tests.support.sandbox import GOOD

AUDITED = 'audit = "agent"\n'
VOICE = {"verdict": "pass", "rewrites": []}


@pytest.fixture
def audited(box):
    box.start_feature({"prgate.toml": AUDITED})
    box.write({"body.md": GOOD})
    answer(box, "receipt write", TRUE, code=0)


def test_one_denial_lists_the_faults_the_review_and_the_steps(box):
    box.start_feature({"prgate.toml": f"{AUDITED}[review]\n"})
    box.write({"body.md": BAD})
    reason = denial(box, "gh pr create -t 'Add tests' -F body.md")
    places = [reason.index(part) for part in ("] title:", "em-dash", "prgate review", "--prompt", "--verdict -")]
    assert places == sorted(places)


def test_one_question_covers_truth_and_voice(box):
    box.start_feature({"prgate.toml": f'judge = "agent"\n{AUDITED}'})
    box.write({"body.md": HOLIDAYS})
    assert answer(box, "receipt write", TRUE, FALSE, **VOICE, code=1)["verdict"] == "fail"
    box.write({"body.md": GOOD})
    rewrite = {"line": 1, "was": GOOD.split("\n")[0], "now": "Night starts at 22:00."}
    assert answer(box, "receipt write", TRUE, verdict="rewrite", rewrites=[rewrite], code=1)["verdict"] == "rewrite"
    assert "verdict" in answer(box, "receipt write", TRUE, code=2)["error"]
    assert "= 21" in answer(box, "receipt write", TRUE | {"shows": "= 21"}, **VOICE, code=2)["error"]
    assert denial(box, OPEN)
    assert answer(box, "receipt write", TRUE, **VOICE, code=0)["coverage"]["supported"] == 1
    assert not denial(box, OPEN)


def test_the_rules_are_shown_in_place_of_a_prompt_that_a_fix_would_void(box):
    box.start_feature({"prgate.toml": AUDITED})
    box.write({"body.md": BAD})
    assert box.json("receipt", "write", "body.md", "--prompt", code=1)["findings"][0]["rule"] == "em-dash"


def test_a_model_audits_and_the_agent_judges(box):
    box.start_feature({"prgate.toml": 'judge = "agent"\naudit = "m"\n'})
    box.write({"body.md": HOLIDAYS})
    Models(box).define("m", reply(TRUE, FALSE), reply(TRUE, {"verdict": "unknown"}))
    asked = box.json("receipt", "write", "body.md", "--prompt")
    voice = f'{{"id": "{asked["id"]}", "verdict": "pass"}}'
    assert "statements" not in asked
    for code in (1, 0):
        assert box.json("receipt", "write", "body.md", "--verdict", "-", stdin=voice, code=code)["auditor"] == "m"


@pytest.mark.parametrize("command", ["gh pr merge", "gh pr ready feature", "glab mr merge"])
def test_a_commit_makes_the_description_stale_until_it_is_audited_again(box, audited, command):
    assert not denial(box, command)
    box.commit({"src/zones.py": "ZONES = 2\n"})
    assert "receipt write pr-body.md" in denial(box, command)
    answer(box, "receipt write", TRUE, code=0)
    assert not denial(box, command)


def test_a_commit_in_the_same_command_cannot_slip_through(box, audited):
    assert "separate call" in denial(box, "git commit -am more && gh pr merge")


def test_the_branch_is_remembered_after_its_receipts_are_gone(box, audited):
    box.run(
        "python",
        "-c",
        "import sqlite3; sqlite3.connect('.git/prgate/state.sqlite3').executescript('DELETE FROM receipts')",
        code=0,
    )
    assert denial(box, "gh pr merge")


def test_other_peoples_pull_requests_need_no_receipt(box, audited, github):
    box.git("switch", "-q", "-c", "theirs")
    box.commit({"src/zones.py": "ZONES = 2\n"})
    github.host_repository(box)
    github.add_pull(8, branch="not-fetched")
    assert not denial(box, "gh pr merge") and not denial(box, "gh pr merge 8")


@pytest.mark.parametrize("command", ["gh pr merge", "gh pr merge 7"])
@pytest.mark.parametrize(("live", "is_denied"), [(GOOD.replace("\n", "\r\n"), False), (HOLIDAYS, True)])
def test_the_live_description_is_the_one_that_needs_the_receipt(box, audited, github, command, live, is_denied):
    github.host_repository(box)
    github.add_pull(7, body=live, head_commit=box.git("rev-parse", "HEAD"))
    assert bool(denial(box, command)) == is_denied


def test_a_push_that_voids_the_receipt_says_so(box, audited):
    assert "no receipt" not in push(box, "feature").stderr
    box.commit({"src/zones.py": "ZONES = 2\n"})
    assert "feature has no receipt for this diff" in push(box, "feature").stderr
