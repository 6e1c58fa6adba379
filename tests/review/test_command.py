"""`prgate review` over real git repositories."""

import json
import sqlite3
from contextlib import closing

import pytest

from prgate.features.review.run.marker import note_push
from prgate.workspace import Workspace
from tests.review.desk import BLOCKER, CLEAN, finding
from tests.support.models import CRASH, HANG, Act

FIX = {"src/tariff.py": "NIGHT_STARTS = 21\n"}
OTHER = {"src/other.py": "x = 1\n"}
LARGE = {f"src/zone{n}.py": "".join(f"rate_{n}_{m} = {m}\n" for m in range(200)) for n in range(3)}


def test_a_push_is_cleared_by_one_review(desk):
    a, b = desk.start(a=CLEAN, b=CRASH)
    assert "0 of 2 critics answered\n" in desk.text("clear", code=14)
    text = desk.text(code=0)
    assert "clean: 1 of 2 critics answered" in text
    assert "out of credit" in text
    assert "a: answered" in desk.stderr
    assert desk.json("status")["pending"] is False
    desk.text(code=0)
    assert (len(a.prompts), len(b.prompts)) == (1, 2)
    assert desk.rows("answer")[0]["usage"]["calls"] == 1
    assert desk.push() == ""
    assert desk.marker() is None


def test_critics_run_side_by_side(desk):
    def meets(me, other):
        return Act(f"touch ~/{me}; until [ -e ~/{other} ]; do sleep 0.02; done; echo '{json.dumps(CLEAN)}'")

    desk.start("quorum = 2\ndeadline = 60", a=meets("a", "b"), b=meets("b", "a"))
    desk.text(code=0)


def test_a_blocker_survives_a_commit_a_rebase_and_a_new_name(desk):
    box = desk.box
    desk.start(a=BLOCKER)
    desk.text(code=15)
    desk.define("a", CLEAN)
    box.commit(OTHER)
    box.git("switch", "-qc", "renamed")
    assert [each["id"] for each in desk.json(code=15)["findings"]] == ["a-1"]
    box.git("switch", "-qc", "squashed", "main")
    box.commit(OTHER | {"src/tariff.py": "NIGHT_STARTS = 22\n"})
    desk.text("resolve", "a-1", "--agreed", "--reason", "True.", code=0)
    assert desk.json(code=15)["findings"][0]["state"] == "agreed"
    desk.text("resolve", "a-1", "--deferred", "T-7", "--reason", "Next week.", code=0)
    assert desk.json(code=0)["findings"][0]["ticket"] == "T-7"


def test_a_fix_that_is_undone_is_no_fix(desk):
    desk.start(a=BLOCKER)
    desk.text(code=15)
    desk.text("resolve", "a-1", "--fixed", "--reason", "Nothing changed.", code=2)
    desk.box.commit(FIX)
    a = desk.define("a", CLEAN | {"fixed": ["a-1"]})
    assert "push this commit" in desk.text(code=13)
    assert "Wrong hour." in a.prompts[-1]
    desk.push()
    assert desk.marker() is None
    desk.box.git("revert", "--no-edit", "HEAD")
    desk.text(code=15)


def test_verdicts_that_lack_something_are_refused(desk):
    desk.start(a=BLOCKER)
    desk.text(code=15)
    for args in (
        ["a-1", "--disproved"],
        ["a-1", "--disproved", "--reason", " "],
        ["a-1", "--deferred", "", "--reason", "x"],
        ["a-1", "--reason", "x"],
        ["a-2", "--disproved", "--reason", "x"],
    ):
        desk.text("resolve", *args, code=2)
    assert not desk.rows("verdict")
    desk.text("resolve", "a-1", "--disproved", "--reason", "The ticket says 22.", code=0)
    desk.text("clear", "--dry-run", code=0)
    assert desk.marker()
    desk.box.git("switch", "-q", "main")
    desk.text("clear", "feature", code=0)
    assert desk.marker("--head", "feature") is None


def test_evidence_follows_a_rebase(desk):
    (a,) = desk.start(a=CLEAN)
    desk.text(code=0)
    desk.box.git("switch", "-q", "main")
    desk.box.commit(OTHER)
    desk.box.git("push", "-q")
    desk.box.git("rebase", "-q", "main", "feature")
    desk.push()
    assert (desk.json("status")["pending"], len(a.prompts)) == (False, 1)


def test_three_blocked_rounds_ask_for_a_person(desk):
    desk.start(a=BLOCKER)
    for hour in (21, 20):
        assert "ask a person" not in desk.text(code=15) + desk.text(code=15)
        desk.box.commit({"src/tariff.py": f"NIGHT_STARTS = {hour}\n"})
    assert "ask a person" in desk.text(code=15)


def test_a_fallback_in_the_authors_family_does_not_shut_the_door(desk):
    desk.start("require-cross-model = true", b=None)
    desk.define("b", CRASH, CLEAN, fallback=["acme"])
    desk.define("acme", CLEAN, family="Acme")
    desk.text(code=2)
    result = desk.json("--author-family", "acme", code=14)
    assert (result["responded"], result["critics"][0]["model"]) == (1, "acme")
    desk.text(code=0)
    assert desk.push() == ""


def test_an_unknown_family_is_not_another_one(desk):
    desk.start('require-cross-model = true\nauthor-family = "anthropic"', b=None)
    desk.define("b", CLEAN, family="")
    desk.text(code=14)


def test_tiers_keep_critics_and_fallbacks_out(desk):
    desk.start('tiers = ["free"]', a=None, paid=None)
    desk.define("a", CRASH, tier="free", fallback=["paid"])
    paid = desk.define("paid", CLEAN, tier="paid")
    assert [each["status"] for each in desk.json(code=14)["critics"]] == ["unavailable", "excluded"]
    assert not paid.prompts


def test_a_blocker_in_one_part_is_kept_when_another_fails(desk):
    desk.start(change=LARGE, a=None)
    bad = {"findings": [finding(file="src/zone0.py")]}
    desk.define("a", bad, CRASH, context=9000)
    assert desk.json(code=15)["responded"] == 0
    desk.text("resolve", "a-1", "--disproved", "--reason", "It is a table.", code=0)
    desk.text("clear", code=14)
    desk.define("a", bad, context=9000)
    assert len(desk.json(code=0)["findings"]) == 1


def test_the_diff_is_split_again_for_a_smaller_fallback(desk):
    desk.start(change=LARGE, a=None)
    desk.define("a", CRASH, fallback=["small"])
    small = desk.define("small", CLEAN, context=9000)
    desk.text(code=0)
    assert max(map(len, small.prompts)) <= 9000
    assert "".join(small.prompts).count("+rate_") == 600


def test_the_deadline_covers_the_panel(desk):
    desk.start("deadline = 1", a=HANG)
    assert "timed out after 1 s" in desk.json(code=14)["critics"][0]["reason"]


def answer_as_self(desk, reply, code):
    desk.box.write({"reply.json": json.dumps(reply | {"id": desk.json("--prompt")["id"]})}, under=desk.box.home)
    return desk.json("--verdict", "reply.json", code=code)


def test_self_counts_only_when_nobody_else_is_there(desk):
    desk.start(a=None)
    assert desk.json(code=14)["critics"][0]["status"] == "absent"
    assert answer_as_self(desk, CLEAN, 0)["responded"] == 1
    desk.define("a", CRASH)
    assert desk.json(code=14)["critics"][1]["status"] == "not-counted"
    desk.box.commit(FIX)
    desk.text("--verdict", "reply.json", code=2)
    answer_as_self(desk, BLOCKER, 15)


def test_after_a_fix_a_self_reviewer_is_shown_the_way_on(desk):
    desk.start(a=None)
    assert "--fixed" not in " ".join(answer_as_self(desk, BLOCKER, 15)["next"])
    desk.box.commit(FIX)
    desk.push()
    said = desk.text("--base", "main", code=15)
    assert "`prgate review --prompt --base main`" in said and "resolve self-1 --fixed" in said
    assert "--prompt" in desk.text("resolve", "self-1", "--fixed", "--reason", "The hour is mended.", code=0)
    answer_as_self(desk, CLEAN, 0)


def test_a_review_table_that_the_base_lacks_must_be_merged(desk):
    desk.box.start_feature({"prgate.toml": 'profile = "strict"\n'})
    assert "add a [review] table" in desk.json(code=2)["error"]
    desk.box.write({"prgate.toml": "[review]\n"})
    assert "merge it" in desk.json(code=2)["error"]


def test_self_is_never_another_family(desk):
    desk.start('require-cross-model = true\nauthor-family = "acme"', b=None)
    answer_as_self(desk, CLEAN, 14)


def test_the_docs_lane_needs_one_answer(desk):
    a, _ = desk.start("quorum = 2", change={"README.md": "Hello.\n"}, a=CLEAN, b=CRASH)
    assert desk.marker()["lane"] == "docs-audit"
    desk.text(code=0)
    assert "change to documentation" in a.prompts[0]


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"prgate.toml": "[review]\ncritics = ['a']\n"}, 14),
        ({"pyproject.toml": "[tool.prgate]\nprofile = 'strict'\n"}, 14),
        ({"pyproject.toml": "[tool.ruff]\nline-length = 99\n"}, 0),
    ],
)
def test_a_change_to_policy_is_protected_by_the_bases_policy(desk, change, code):
    desk.start("protected-quorum = 2", change=change, a=CLEAN, b=CRASH)
    desk.text(code=code)


def test_an_impossible_quorum_calls_nobody(desk):
    (a,) = desk.start("quorum = 2", a=CLEAN)
    assert "can never be met" in desk.json(code=2)["error"]
    assert not a.prompts


def test_an_empty_diff_is_not_reviewed(desk):
    (a,) = desk.start(a=CLEAN)
    desk.box.git("revert", "--no-edit", "HEAD")
    assert "is empty" in desk.text(code=14)
    assert not a.prompts


def test_a_slice_of_the_branch_does_not_clear_it_and_a_stack_can(desk):
    desk.start(a=CLEAN)
    desk.box.git("branch", "parent")
    desk.box.commit(OTHER)
    desk.push()
    desk.text("--base", "HEAD~1", code=2)
    assert desk.marker()
    desk.text("--base", "parent", code=0)
    assert desk.json("status", "--base", "parent")["pending"] is False
    assert desk.json("status")["pending"] is True


def test_attributes_cannot_hide_source_and_what_is_left_out_is_listed(desk):
    change = FIX | {".gitattributes": "*.py -diff\n", "new.py": "hidden = 1\n", "logo.png": "\0", "uv.lock": "pinned\n"}
    change |= {"wide.ps1": "Remove-Item\n".encode("utf-16"), "nul.js": "/*\0*/ steal()\n"}
    (a,) = desk.start(change=change, a=CLEAN)
    assert {each["path"] for each in desk.json(code=0)["left_out"]} == {"logo.png", "uv.lock"}
    assert "+NIGHT_STARTS = 21" in a.prompts[0]
    assert all(text in a.prompts[0] for text in ("+hidden = 1", "Remove-Item", "steal()"))
    assert "pinned" not in a.prompts[0]


def test_a_bypass_is_for_one_commit_and_is_never_called_clean(desk):
    desk.start(a=CRASH)
    desk.text("bypass", "--reason", "", code=2)
    result = desk.json("bypass", "--reason", "Outage.", code=0)
    assert "warning" in desk.stderr
    assert (result["verdict"], result["responded"], result["pending"]) == ("bypassed", 0, False)
    assert [row["verdict"] for row in desk.rows("cleared")] == ["bypassed"]
    desk.box.git("commit", "-q", "--amend", "-m", "Reworded")
    assert desk.json("status")["pending"] is True
    assert "still pending" in desk.text("clear", code=0)


def install_coderabbit(desk, script):
    desk.box.write({"bin/coderabbit": f"#!/bin/sh\n{script}\n"}, under=desk.box.home)
    (desk.box.home / "bin/coderabbit").chmod(0o755)


RABBIT_DONE = """echo '{"type": "complete", "status": "review_completed", "findings": 0}'"""


def test_coderabbit_is_no_part_of_the_quorum(desk):
    desk.start("coderabbit = true", a=CRASH)
    install_coderabbit(desk, f"""[ "$3" = --type ] || {{ echo "unknown option '$3'" >&2; exit 1; }}; {RABBIT_DONE}""")
    result = desk.json(code=14)
    assert (result["responded"], result["coderabbit"]["status"]) == (0, "answered")


def test_coderabbit_missing_or_failing(desk):
    desk.start("coderabbit = true", a=CLEAN)
    assert "did not run" in desk.text(code=0)
    install_coderabbit(desk, """echo '{"type": "error", "message": "Rate limit exceeded"}'""")
    assert "Rate limit exceeded" in desk.text(code=14)
    (desk.box.home / "bin/coderabbit").unlink()
    assert desk.json("status")["pending"] is True
    desk.box.commit({".github/workflows/ci.yml": "on: push\n"})
    assert "protected diff needs CodeRabbit" in desk.text(code=14)


def test_coderabbit_does_not_vouch_for_a_branch_that_is_not_checked_out(desk):
    desk.start("coderabbit = true", a=CLEAN)
    install_coderabbit(desk, RABBIT_DONE)
    desk.box.git("switch", "-q", "main")
    desk.text("--head", "feature", code=14)


def test_a_findings_text_stays_text(desk):
    desk.start(a={"findings": [finding(file="\x1b[2Jx", issue="\x1b[31mred\n::error::forged")]})
    text = desk.text(code=15)
    assert "place not in the diff" in text
    assert "\x1b" not in text
    assert "::error" not in text


def test_the_ledger_only_grows(desk):
    desk.start(a=CLEAN)
    with closing(sqlite3.connect(desk.state_file)) as db:
        for statement in ("DELETE FROM review_ledger", "UPDATE review_ledger SET kind = 'answer'"):
            with pytest.raises(sqlite3.IntegrityError, match="append-only"):
                db.execute(statement)


def test_without_a_review_table(desk):
    desk.box.start_feature()
    assert desk.push() == ""
    assert "not configured" in desk.json(code=2)["error"]
    assert desk.json("status", code=0)["pending"] is False


def test_a_second_run_asks_only_for_the_parts_without_an_answer(desk):
    desk.start(change=LARGE, a=None)
    a = desk.define("a", CLEAN, CLEAN, CRASH, CLEAN, context=9000)
    assert desk.json(code=14)["responded"] == 0
    desk.text(code=0)
    assert [prompt.count("+rate_") for prompt in a.prompts] == [200] * 4
    assert a.prompts[3] == a.prompts[2]


def test_parts_are_not_kept_for_another_diff_or_another_family(desk):
    desk.start(change=LARGE, a=None)
    a = desk.define("a", CLEAN, CRASH, context=9000)
    desk.text(code=14)
    desk.define("a", CLEAN, CRASH, context=9000, family="other")
    desk.text(code=14)
    desk.box.commit({"src/zone2.py": "x = 1\n"})
    desk.define("a", CLEAN, context=9000, family="other")
    desk.text(code=13)
    assert sum("+rate_0_0 " in prompt for prompt in a.prompts) == 3


def test_a_fix_seen_in_one_part_holds_once_all_are_answered(desk):
    desk.start(a={"findings": [finding(file="src/zone0.py")]})
    desk.text(code=15)
    desk.box.commit(LARGE)
    desk.push()
    desk.define("a", CLEAN | {"fixed": ["a-1"]}, CRASH, CLEAN, context=10_000)
    desk.text(code=15)
    assert desk.json(code=0)["findings"][0]["state"] == "fixed"


def push_past_the_hook(desk):
    desk.box.prgate("install", "git", code=0)
    desk.box.commit(FIX)
    desk.box.git("push", "-q", "-u", "--no-verify", "origin", "feature")


def test_a_push_with_nothing_to_send_moves_a_marker_that_was_left_behind(desk):
    desk.start(a=CLEAN)
    push_past_the_hook(desk)
    desk.text(code=13)
    desk.box.git("push")
    assert desk.json("status")["pending"] is False


def test_a_push_with_nothing_to_send_clears_nothing_unreviewed_or_unpushed(desk):
    desk.start(a=CLEAN)
    push_past_the_hook(desk)
    desk.box.git("push")
    assert desk.marker()["commit"] == desk.box.git("rev-parse", "HEAD")
    desk.box.commit(OTHER)
    desk.text(code=13)
    desk.box.git("push", "origin", "main")
    desk.text("clear", code=13)


def test_a_bypass_is_not_held_up_by_a_marker_that_was_left_behind(desk):
    desk.start(a=CRASH)
    push_past_the_hook(desk)
    assert desk.json("bypass", "--reason", "Outage.", code=0)["pending"] is False


@pytest.mark.parametrize(("author", "family"), [("Claude", "anthropic"), ("openai", "codex"), ("gemini", "google")])
def test_a_model_and_its_maker_are_one_family(desk, author, family):
    desk.start("require-cross-model = true", b=None)
    desk.define("b", CLEAN, family=family)
    desk.text("--author-family", author, code=14)


def test_self_review_is_offered_only_where_it_is_enough(desk):
    desk.start("quorum = 2", a=None, b=None)
    assert "--prompt" not in desk.text(code=14)


def test_text_that_git_calls_binary_is_shown_whatever_its_name(desk):
    change = FIX | {"requirements.txt": "reqeusts\n".encode("utf-16"), "deploy": "#!/bin/sh\n#\0\nwipe\n"}
    (a,) = desk.start(change=change | {"a.mp3": b"\xff\xfe\0\0\0\xd8\0\0"}, a=CLEAN)
    assert [each["path"] for each in desk.json(code=0)["left_out"]] == ["a.mp3"]
    assert all(text in a.prompts[0] for text in ("reqeusts", "+wipe"))


def test_a_key_in_a_coderabbit_finding_is_withheld(desk, monkeypatch):
    monkeypatch.setenv("CODERABBIT_API_KEY", "not-a-real-key-0123")
    desk.start("coderabbit = true", a=CLEAN)
    found = json.dumps({"type": "finding", "severity": "major", "comment": "It logs not-a-real-key-0123."})
    install_coderabbit(desk, f"echo '{found}'; {RABBIT_DONE.replace('0}', '1}')}")
    assert "not-a-real-key" not in desk.text(code=15) + desk.text("ledger")


def test_the_base_of_the_last_push_outlives_its_marker(desk):
    box = desk.box
    (a,) = desk.start(a=CLEAN)
    box.git("branch", "release")
    note_push(Workspace(str(box.repo)), "feature", box.commit(OTHER), "release")
    desk.text(code=0)
    assert (desk.json(code=0)["base"], len(a.prompts)) == ("release", 1)
