"""How the record, a job's reports and a forge's checks reach `check`, the hook and CI."""

import json

import pytest

from tests.support.proving import FAILS, PINS, assert_line_holds, checked, found, prove, python_project
from tests.support.sandbox import BIN, GOOD

REQUIRED = {"prgate.toml": '[prove]\nrequired = true\ncommand = [".venv/bin/python", "-m", "unittest"]\n'}
CONTRADICTED, UNPROVEN = [("contradicted-by-run", "block")], [("unproven-claim", "block")]


def hook_says(box):
    call = {"cwd": str(box.repo), "hook_event_name": "PreToolUse", "tool_name": "Bash"}
    payload = call | {"tool_input": {"command": "gh pr create -t Fares -F body.md"}}
    return box.prgate("hook", "claude", stdin=json.dumps(payload), code=0).stdout


def test_a_record_is_bound_to_the_tree_and_the_merge_base(box):
    python_project(box, FAILS, base=REQUIRED)
    assert found(checked(box, "All tests pass.")) == UNPROVEN
    assert "prgate prove --all" in hook_says(box)
    prove(box, code=1)
    box.git("commit", "-q", "--amend", "-m", "Reworded")
    assert found(checked(box, "All tests pass.")) == CONTRADICTED
    assert "Tariff.test_night" in hook_says(box)
    assert ("contradicted-by-run", "block") not in found(checked(box, "All tests pass.", "--base", "HEAD"))
    box.commit({"tests/test_tariff.py": PINS})
    assert found(checked(box, "All tests pass.")) == UNPROVEN
    prove(box, "--all", code=0)
    assert checked(box, "All tests pass.")["coverage"]["supported"] == 1
    assert hook_says(box) == ""
    overcounted = checked(box, "All 9,999 tests pass.")
    assert (found(overcounted), hook_says(box)) == ([("contradicted-by-run", "warn")], "")
    assert "would block" not in json.dumps(overcounted)


@pytest.mark.parametrize("selection", [("-k", "test_night"), ("tests/test_tariff.py",), ("tests.test_tariff",)])
def test_all_with_a_selection_is_not_the_whole_suite(box, selection):
    python_project(box, PINS, base=REQUIRED | {"tests/test_old.py": FAILS.replace("test_night", "test_old")})
    result = prove(box, "--all", "--", ".venv/bin/python", "-m", "unittest", *selection, code=0)
    assert (result["all"], found(checked(box, "All tests pass."))) == (False, UNPROVEN)
    assert_line_holds(box, result)


@pytest.mark.parametrize(
    ("policy", "change", "gap"),
    [
        ('command = ["pytest"]', {}, "starts another runner"),
        ("", {"tests/test_zones.py": "def test_border():\n    assert 0\n"}, "ran nothing of tests/test_zones.py"),
        ("", {"web/fares.test.js": "test('night', () => {});\n"}, "ran nothing of web/fares.test.js"),
    ],
    ids=["not the policy's", "functions under unittest", "another language"],
)
def test_all_with_a_runner_that_misses_tests_is_not_the_whole_suite(box, policy, change, gap):
    python_project(box, PINS, base={"prgate.toml": f"[prove]\nrequired = true\n{policy}\n"}, change=change)
    result = prove(box, "--all", "--", ".venv/bin/python", "-m", "unittest", code=0)
    assert result["notes"][-1].endswith(gap)
    assert found(checked(box, "All tests pass.")) == UNPROVEN
    assert_line_holds(box, result)


def test_a_record_that_cannot_be_read_is_an_error_only_for_a_claim(box):
    box.start_feature()
    box.write({".git/prgate/state.sqlite3": "not a database " * 20})
    assert "move it aside" in checked(box, "All tests pass.", code=2)["error"]
    assert found(checked(box, "Nothing more.", code=0)) == []


def test_ci_has_no_record_so_it_skips_the_claim_whatever_policy_requires(box):
    box.start_feature(REQUIRED)
    report = checked(box, "All tests pass.", env={"GITHUB_ACTIONS": "true"})
    assert found(report) == [] and "--junit" in report["skipped"][0]["reason"]


@pytest.mark.parametrize(
    ("reports", "expected"),
    [
        (["<testcase name='a'/><testcase name='b'><skipped/></testcase>"], []),
        (["<testsuite><testcase name='a'/></testsuite><testcase name='b'><failure/></testcase>"], CONTRADICTED),
        (["<testcase name='a'><error message='collection failure'/></testcase>"], CONTRADICTED),
        (["<testcase name='a'/>", "<testcase name='a'><failure/></testcase>"], CONTRADICTED),
        (["<testcase name='a'><failure/></testcase><testcase name='a'/>"], UNPROVEN),
        (["<testcase name='a'><flakyFailure/></testcase>"], UNPROVEN),
        ([""], UNPROVEN),
    ],
    ids=["pass", "outside any suite", "error", "one job of two", "retried", "flaky", "nothing ran"],
)
def test_a_jobs_own_reports(box, reports, expected):
    box.start_feature(REQUIRED)
    files = {f"../{n}.xml": f"<testsuites tests='9'>{cases}</testsuites>" for n, cases in enumerate(reports)}
    box.write(files)
    report = checked(box, "All tests pass.", "--junit", *files, env={"GITHUB_ACTIONS": "true"})
    assert (found(report), report["coverage"]["supported"]) == (expected, not expected)


@pytest.mark.parametrize(
    ("data", "said"),
    [(b"", "not XML"), (b"<testsuites><test", "not XML"), (b"\xff\x00", "not XML"), (b"<html/>", "not a JUnit report")],
)
def test_a_report_that_cannot_be_read_is_an_error_with_or_without_a_claim(box, data, said):
    box.write({"junit.xml": data})
    assert said in checked(box, "Nothing more.", "--junit", "junit.xml", code=2)["error"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "iso-8859-1"])
def test_a_report_in_another_encoding(box, encoding):
    declared = encoding.removesuffix("-sig")
    suite = "<testsuite><testcase name='früh'><failure/></testcase></testsuite>"
    text = f"<?xml version='1.0' encoding='{declared}'?>\r\n{suite}"
    box.write({"junit.xml": text.encode(encoding)})
    assert "früh fails" in checked(box, "All tests pass.", "--junit", "junit.xml", code=1)["findings"][0]["message"]


def test_failed_checks_on_the_forge_draw_a_warning(box, server):
    box.start_feature(REQUIRED)
    server.host_repository(box)
    files = {"src/tariff.py": ("NIGHT_STARTS = 23\n", "NIGHT_STARTS = 22\n")}
    for number, sentence, state in (
        (1, "All tests pass.", "failure"),
        (2, "All tests pass.", "success"),
        (3, "", "failure"),
    ):
        server.add_pull(number, body=f"{GOOD}\n{sentence}\n", files=files, checks={"unit": state})
        report = box.json("check", "--pr", number, code=0)
        assert found(report) == [("contradicted-by-run", "warn")] * (number == 1)


def test_a_description_with_no_such_claim_loads_neither_the_reader_nor_sqlite(box):
    box.start_feature(REQUIRED)
    box.write({"body.md": f"{GOOD}\nTests pass.\n"})
    imports = box.run(BIN / "prgate", "check", "body.md", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "rules.runs" in imports and "sqlite3" not in imports  # there is no state file yet
    box.prgate("receipt", "prune", code=0)
    for sentence, is_loaded in (("The hour is passed to the meter, as the tests show.", False), ("Tests pass.", True)):
        box.write({"body.md": f"{GOOD}\n{sentence}\n"})
        imports = box.run(BIN / "prgate", "check", "body.md", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
        assert ["sqlite3" in imports, "rules.runs" in imports, "core.proof" in imports] == [is_loaded] * 3
        assert "features.prove" not in imports


def test_method_narration_offers_the_form_of_the_sentence(box):
    fix = checked(box, "I ran pytest and all 58 pass.", "--profile", "strict", code=1)["findings"][0]["fix"]
    assert found(checked(box, fix.split('"')[1], "--profile", "strict")) == []
