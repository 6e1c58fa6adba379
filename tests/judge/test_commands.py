"""`judge` and `receipt`, in real repositories with scripted models."""

import json
import re
import shlex
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import pytest

from prgate.cli.main import run
from prgate.features.judge.receipt import LIFETIME
from tests.support.models import CRASH, Act, Models
from tests.support.sandbox import GOOD

FIRST = GOOD.split("\n")[0]
PASS = {"verdict": "pass", "rewrites": []}


def rewrite(now="Night tariffs start at 22:00 in every café."):
    return {"verdict": "rewrite", "rewrites": [{"fault": "wordy", "line": 1, "was": FIRST, "now": now}]}


class Ran(NamedTuple):
    code: int
    said: str

    @property
    def json(self):
        return json.loads(self.said)


@pytest.fixture
def prgate(box, capsys, monkeypatch):
    monkeypatch.chdir(box.repo)
    box.write({"body.md": GOOD})
    return lambda line: Ran(run(shlex.split(line)), "".join(capsys.readouterr()))


@pytest.fixture
def models(box):
    box.start_feature({"prgate.toml": 'judge = "voice"\n', "src/long.py": "a\n" * 30 + "end = 1\n"})
    return Models(box)


def status(prgate, arguments="body.md"):
    ran = prgate(f"receipt check {arguments} --json")
    assert ran.code == (ran.json["status"] != "valid")
    return ran.json["status"]


def test_a_rewrite_is_shown_and_the_file_left_alone(box, prgate, models):
    voice = models.define("voice", rewrite("Plain \x1b[2J words."))
    ran = prgate("judge body.md")
    assert ran.code == 1 and f"body.md:1\n  - {FIRST}\n  + Plain" in ran.said and "\x1b" not in ran.said
    assert "+NIGHT_STARTS = 22" in voice.prompts[0]
    assert (box.repo / "body.md").read_text() == GOOD


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_apply_keeps_the_way_the_file_was_saved(box, prgate, models, encoding):
    models.define("voice", rewrite())
    box.write({"body.md": GOOD.replace("\n", "\r\n").encode(encoding)})
    ran = prgate("judge body.md --apply --json")
    assert (ran.code, ran.json["verdict"], ran.json["applied"], ran.json["findings"]) == (1, "rewrite", True, [])
    expected = GOOD.replace(FIRST, rewrite()["rewrites"][0]["now"]).replace("\n", "\r\n")
    assert (box.repo / "body.md").read_bytes() == expected.encode(encoding)


def test_apply_runs_the_rules_on_the_new_text(prgate, models):
    models.define("voice", rewrite("Night tariffs start at 22:00 — an hour earlier than before."))
    assert [finding["rule"] for finding in prgate("judge body.md --apply --json").json["findings"]] == ["em-dash"]


def test_apply_does_not_overwrite_an_edit_made_meanwhile(box, prgate, models):
    models.define("voice", Act(f"echo Mine. >> {box.repo}/body.md; echo '{json.dumps(rewrite())}'"))
    ran = prgate("judge body.md --apply")
    assert ran.code == 2 and "changed while it was judged" in ran.said
    assert (box.repo / "body.md").read_text() == GOOD + "Mine.\n"


def test_the_judge_alone_does_not_vouch_for_the_rules(box, prgate, models):
    models.define("voice", PASS)
    box.write({"body.md": GOOD.replace("instead of", "— not")})
    ran = prgate("judge body.md")
    assert ran.code == 0 and "the rules" in ran.said and "prgate check" in ran.said
    assert [entry["check"] for entry in prgate("judge body.md --json").json["skipped"]] == ["the rules"]


def test_a_password_that_is_a_plain_word_does_not_garble_a_rewrite(box, prgate, models, monkeypatch):
    monkeypatch.setenv("DB_PASSWORD", "postgres")
    models.define("voice", rewrite("Night tariffs come from postgres."))
    prgate("judge body.md --apply")
    assert "from postgres." in (box.repo / "body.md").read_text()


def test_a_fallback_with_a_smaller_context_is_shown_less_of_the_diff(box, prgate, models):
    box.commit({"src/rates.py": "rate = 1\n" * 2000})
    models.define("voice", CRASH, fallback=["small"])
    small = models.define("small", PASS, context=9000)
    result = prgate("receipt write body.md --json").json
    assert result["judge"] == "small" and len(small.prompts[0]) <= 9000
    assert "not shown whole" in str(result["skipped"])


def test_a_fallback_is_named_as_the_judge(prgate, models):
    models.define("voice", CRASH, fallback=["spare"])
    models.define("spare", PASS)
    result = prgate("judge body.md --json").json
    assert (result["verdict"], result["judge"]) == ("pass", "spare") and "out of credit" in result["notes"][0]


def test_check_asks_the_judge_only_once_the_rules_pass(box, prgate, models):
    voice = models.define("voice", rewrite())
    box.write({"empty.md": ""})
    blocked = prgate("check empty.md --judge --json").json
    assert "the judge" in [entry["check"] for entry in blocked["skipped"]] and not voice.prompts
    ran = prgate("check body.md --judge --json")
    assert ran.code == 1 and [(f["rule"], f["line"]) for f in ran.json["findings"]] == [("voice", 1)]


@pytest.mark.parametrize(("reply", "code"), [(rewrite(), 1), ("Looks good!", 2), (CRASH, 2), (rewrite(FIRST), 2)])
def test_only_a_pass_earns_a_receipt(prgate, models, reply, code):
    models.define("voice", reply)
    assert prgate("receipt write body.md").code == code
    assert status(prgate) == "never-scored"


def test_the_hooks_profile_is_applied_before_any_model_is_called(box, prgate, models):
    voice = models.define("voice", PASS)
    box.write({"body.md": GOOD.replace("instead of", "— not")})
    ran = prgate("receipt write body.md")
    assert ran.code == 1 and "em-dash" in ran.said and not voice.prompts
    assert status(prgate) == "never-scored"


def test_a_receipt_follows_the_text_the_diff_and_the_policy(box, prgate, models):
    models.define("voice", PASS)
    box.commit({"src/long.py": "a\n" * 30 + "end = 2\n"})
    assert prgate("receipt write body.md --json").json["receipt"]
    box.git("switch", "-q", "main")
    assert status(prgate, "body.md --head feature") == "valid"
    box.commit({"src/long.py": "start = 0\n" + "a\n" * 30 + "end = 1\n"})
    box.git("push", "-q")
    box.git("rebase", "-q", "main", "feature")
    assert status(prgate) == "valid"
    box.write({"stricter.toml": "min-prose = 1\n"})
    assert status(prgate, "body.md --config stricter.toml") == "policy-changed"
    box.commit({"src/tariff.py": "NIGHT_STARTS = 21\n"})
    assert status(prgate) == "diff-changed"
    box.write({"body.md": GOOD.replace("22", "21")})
    assert status(prgate) == "edited"


@pytest.mark.parametrize("command", ["receipt prune", "receipt write other.md"])
def test_old_receipts_expire_and_are_pruned(box, prgate, models, monkeypatch, command):
    models.define("voice", PASS)
    box.write({"other.md": GOOD.replace("22", "21")})
    prgate("receipt write body.md")
    assert prgate("receipt prune --json").json == {"pruned": 0}
    later = time.time() + LIFETIME + 60
    monkeypatch.setattr(time, "time", lambda: later)
    assert status(prgate) == "expired"
    assert prgate(command).code == 0
    assert status(prgate) == "never-scored"


def test_an_agent_cannot_answer_for_the_model_that_policy_names(box, prgate, models):
    models.define("voice", rewrite())
    box.commit({"prgate.toml": 'judge = "agent"\n'})
    box.write({"verdict.json": json.dumps(PASS | {"id": prgate("judge body.md --prompt --json").json["id"]})})
    assert prgate("judge body.md --verdict verdict.json").code == 0
    assert prgate("receipt write body.md --verdict verdict.json").code == 2
    assert status(prgate) == "never-scored"


def test_a_rewrite_gives_no_receipt_and_the_whole_command_that_applies_it(box, prgate):
    box.start_feature({"prgate.toml": 'judge = "agent"\n'})
    asked = prgate("judge body.md --prompt --json").json
    box.write({"my reply.json": json.dumps(rewrite() | {"id": asked["id"]})})
    outcome = prgate("receipt write body.md --base main --verdict 'my reply.json'").said.splitlines()[-1]
    assert "no receipt was written" in outcome
    prgate(re.search("`prgate (.*?)`", outcome)[1])
    assert "café" in (box.repo / "body.md").read_text()


def test_the_steps_that_are_shown_earn_the_receipt(box, prgate):
    box.start_feature({"prgate.toml": 'judge = "agent"\n'})
    box.write({"my body.md": GOOD})
    refused = prgate("receipt write 'my body.md' --base main")
    ask, record = re.findall("`prgate (.*?)`", refused.said)
    assert refused.code == 2
    verdict = json.dumps(PASS | {"id": re.search('"id": "(.*)"', prgate(ask).said)[1]})
    box.prgate(*shlex.split(record), stdin=verdict, code=0)
    assert status(prgate, "body.md") == "valid"
    box.commit({"src/tariff.py": "NIGHT_STARTS = 21\n"})
    assert "answers another prompt" in box.prgate(*shlex.split(record), stdin=verdict, code=2).stderr


def test_outside_a_repository_the_rules_alone_earn_a_receipt(prgate):
    assert "the judge" in [entry["check"] for entry in prgate("receipt write body.md --json").json["skipped"]]
    assert status(prgate) == "valid"


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("judge body.md", "policy names no judge"),
        ("judge body.md --model absent", "no model 'absent'"),
        ("judge absent.md --prompt", "absent.md does not exist"),
        ("judge long.md --prompt", "over the limit"),
        ("judge body.md --prompt --apply", "do not go together"),
        ("judge - --verdict -", "standard input"),
        ("receipt", "ACTION"),
    ],
)
def test_bad_usage_is_an_error(box, prgate, line, error):
    box.write({"long.md": "word " * 14_000})
    ran = prgate(line)
    assert ran.code == 2 and error in ran.said


def test_eight_commands_at_once_all_keep_their_receipts(box, prgate, models):
    models.define("voice", PASS)
    bodies = {f"body{n}.md": GOOD.replace("22:00", f"22:0{n}") for n in range(8)}
    box.write(bodies)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda name: box.prgate("receipt", "write", name, code=0), bodies))
    assert [status(prgate, name) for name in bodies] == ["valid"] * 8
