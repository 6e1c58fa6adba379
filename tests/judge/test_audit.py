"""`prgate audit` and `check --audit`, with scripted models and as the calling agent."""

import re

import pytest

from tests.support.audits import FALSE, HOLIDAYS, TRUE, answer, reply
from tests.support.github import FakeGitHub
from tests.support.models import CRASH, Models
from tests.support.sandbox import GOOD

FEE = {"path": "src/fees.py", "shows": "FEE = 2", "say": "The standing fee doubles."}
WITH_FEE = {"src/tariff.py": "NIGHT_STARTS = 22\n", "src/fees.py": "FEE = 2\n"}


@pytest.fixture
def models(box):
    box.start_feature(change=WITH_FEE)
    box.write({"body.md": HOLIDAYS})
    return Models(box)


def found(result):
    return [
        (finding["rule"], finding["severity"], finding.get("place") or finding["line"])
        for finding in result["findings"]
    ]


def test_a_cited_falsehood_blocks_with_its_reason_and_its_line(box, models):
    result = answer(box, "audit", TRUE, FALSE | {"now": "Holidays move too."}, code=1)
    assert found(result) == [("false-statement", "block", 5)]
    assert result["findings"][0]["message"] == 'No day is treated differently (the diff has no "holiday")'
    assert result["findings"][0]["fix"].endswith("write: Holidays move too.")
    assert result["coverage"] == {"statements": 2, "supported": 1, "refuted": 1, "unchecked": 0}


def test_the_title_is_a_statement_on_line_0(box, models):
    flags = ("--title", "Spare holidays")
    assert box.json("audit", "body.md", *flags, "--prompt")["statements"][0] == {
        "n": 1,
        "line": 0,
        "text": "Spare holidays",
    }
    result = answer(box, "audit", FALSE, TRUE, {"verdict": "other"}, flags=flags, code=1)
    assert found(result) == [("false-statement", "block", "title")] and result["coverage"]["statements"] == 2


def test_policy_can_make_an_omission_block(box, models):
    box.write({"prgate.toml": '[rules]\nunexplained-change = "block"\n'})
    result = answer(box, "audit", TRUE, {"verdict": "unknown"}, omitted=[FEE], code=1)
    assert found(result) == [("unexplained-change", "block", 1)] and result["findings"][0]["files"] == ["src/fees.py"]


def test_a_model_is_asked_once_more_about_a_citation_that_fails(box, models):
    model = models.define("m", reply(TRUE, FALSE | {"lacks": "hour of"}), reply(TRUE, FALSE))
    assert found(box.json("audit", "body.md", "--model", "m", code=1)) == [("false-statement", "block", 5)]
    assert len(model.prompts) == 2 and '"hour of" is not text of the statement' in model.prompts[1]


@pytest.mark.parametrize("second", [reply(TRUE | {"shows": "NIGHT_STARTS = 21"}, {"verdict": "unknown"}), CRASH])
def test_a_citation_that_fails_again_is_neither_finding_nor_support(box, models, second):
    model = models.define("m", reply(TRUE | {"shows": "NIGHT_STARTS = 21"}, {"verdict": "unknown"}), second)
    result = box.json("audit", "body.md", "--model", "m", code=0)
    assert (result["findings"], result["coverage"]["unchecked"], len(model.prompts)) == ([], 2, 2)
    assert "NIGHT_STARTS = 21" in result["skipped"][0]["reason"]


@pytest.mark.parametrize(
    "bad", [CRASH, "", "All true.", reply(TRUE), reply(TRUE, TRUE, TRUE), reply(TRUE, {"n": 1, **TRUE})]
)
def test_a_bad_reply_is_never_a_pass(box, models, bad):
    models.define("m", bad)
    assert box.json("audit", "body.md", "--model", "m", code=2)["verdict"] == "error"


def test_a_fallback_answers_and_is_named(box, models):
    models.define("spare", reply(TRUE, FALSE))
    models.define("m", reply(TRUE, TRUE), context=900, fallback=["spare"])
    assert "context is too small" in box.json("audit", "body.md", "--model", "m", code=1)["notes"][0]


def test_a_long_diff_is_split_with_no_line_cut_and_any_part_may_support(box, models):
    box.commit({f"src/zone{n}.py": "".join(f"rate_{n}_{m} = {m}\n" for m in range(150)) for n in range(4)})
    unknown = {"verdict": "unknown"}
    model = models.define(
        "m", reply(FALSE | {"lacks": None}, unknown), reply(TRUE, unknown), reply(unknown, FALSE), context=9000
    )
    result = box.json("audit", "body.md", "--model", "m", code=1)
    assert len(model.prompts) > 2 and max(map(len, model.prompts)) <= 9000
    assert len(re.findall(r"rate_\d_\d+ = ", "".join(model.prompts))) == 600
    assert result["coverage"] == {"statements": 2, "supported": 1, "refuted": 1, "unchecked": 0}


def test_the_prompt_names_a_lock_file_and_gives_the_rules_as_hints(box, models):
    box.commit({"uv.lock": "many = 'lines'\n"})
    box.write({"body.md": GOOD + "\nAdded unit tests.\n"})
    prompt = box.json("audit", "body.md", "--prompt")["prompt"]
    assert "=== uv.lock" in prompt and "many = " not in prompt and "line 5: the description says that tests" in prompt


def test_without_a_diff_nothing_is_audited(box, models):
    model = models.define("m", reply(TRUE, TRUE))
    skipped = box.json("check", "body.md", "--no-diff", "--audit", "--model", "m", code=0)["skipped"]
    box.git("switch", "-q", "main")
    assert "needs a diff" in box.json("audit", "body.md", "--model", "m", code=2)["error"]
    assert "the audit" in [entry["check"] for entry in skipped] and not model.prompts


def test_check_runs_the_rules_and_then_the_audit_which_cannot_overrule_them(box, models):
    box.write({"body.md": HOLIDAYS + "\nAdded unit tests.\n", "prgate.toml": 'audit = "m"\n'})
    model = models.define("m", reply(TRUE, FALSE, TRUE))
    assert not box.json("check", "body.md", code=1).get("auditor") and not model.prompts
    result = box.json("check", "body.md", "--audit", code=1)
    assert found(result) == [("unsupported-claim", "block", 7), ("false-statement", "block", 5)]
    assert result["coverage"] == {"statements": 3, "supported": 1, "refuted": 2, "unchecked": 0}


@pytest.mark.parametrize("command", ["audit", "check --audit"])
def test_a_pull_request_on_a_forge_is_audited(box, models, command):
    with FakeGitHub() as hub:
        hub.host_repository(box)
        hub.add_pull(7, body=HOLIDAYS, head_commit=box.git("rev-parse", "HEAD"))
        config = box.home / "config/prgate/config.toml"
        Models(box, config.read_text() if config.exists() else "").define("m", reply(TRUE, TRUE, FALSE))
        result = box.json(*command.split(), "--pr", "7", "--model", "m", code=1)
    assert found(result) == [("false-statement", "block", 5)] and result["source"].endswith("#7")


def test_apply_keeps_the_files_encoding_and_line_ends(box, models):
    box.write({"body.md": HOLIDAYS.replace("\n", "\r\n").encode("utf-16")})
    answer(box, "audit", TRUE, FALSE | {"now": "Holidays move too."}, omitted=[FEE], flags=["--apply"], code=1)
    first, disclosure = GOOD.split("\n\n")
    mended = f"{first}\n\nThe standing fee doubles.\n\n{disclosure}\nHolidays move too.\n"
    assert (box.repo / "body.md").read_bytes() == mended.replace("\n", "\r\n").encode("utf-16")
