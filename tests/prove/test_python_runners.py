"""pytest, unittest and a JUnit command, each against the real program."""

import json

import pytest

from tests.support.proving import (
    FAILS,
    NEW,
    PINS,
    PINS_NOTHING,
    assert_line_holds,
    by_name,
    case,
    prove,
    python_project,
    sides,
)

PYTEST, UNITTEST = ("--", ".venv/bin/pytest"), ("--", ".venv/bin/python", "-m", "unittest")
BOTH = pytest.mark.parametrize("runner", [PYTEST, UNITTEST], ids=["pytest", "unittest"])


@BOTH
@pytest.mark.parametrize(
    ("test", "expected"),
    [
        (PINS_NOTHING, ("pass", "passes")),
        (FAILS, ("fail", "not-run")),
        (case("assert DAY_ENDS", "from tariff import DAY_ENDS"), ("pass", "errors")),
        (case("assert DAY_ENDS", "import tariff\nDAY_ENDS = tariff.DAY_ENDS"), ("pass", "errors")),
        (case("from tariff import DAY_ENDS", ""), ("pass", "errors")),
        (case("pass", "import absent_library"), ("unknown", "not-run")),
        (case("pass", "def ("), ("unknown", "not-run")),
        ("import unittest\n", ("unknown", "not-run")),
        (case("self.skipTest('later')"), ("unknown", "not-run")),
        (case("os._exit(0)", "import os"), ("unknown", "not-run")),
        (case("hasattr(tariff, 'DAY_ENDS') or self.skipTest('old')"), ("pass", "unknown")),
        (case("pass", ""), ("pass", "unknown")),
    ],
    ids=[
        *("passes", "fails", "import", "name", "import in body", "library", "syntax", "empty", "skipped", "exits 0"),
        *("skipped on base", "unrelated"),
    ],
)
def test_each_kind_of_result(box, runner, test, expected):
    python_project(box, test, change={"src/tariff.py": NEW + "DAY_ENDS = 22\n"})
    result = prove(box, *runner)
    assert sides(result) == expected, result
    assert bool(result["line"]) == (result["head"] != "unknown")


@pytest.mark.parametrize(("runner", "joint"), [(PYTEST, "::"), (UNITTEST, ".")], ids=["pytest", "unittest"])
def test_one_file_that_does_not_load_on_the_base_hides_no_other(box, runner, joint):
    more = {"src/zones.py": "", "tests/test_a_zones.py": case("pass", "import zones")}
    python_project(
        box, PINS + "    def test_day(self):\n        '''Noisy ... ok'''\n        print('x ... FAIL')\n", change=more
    )
    result = prove(box, *runner)
    assert by_name(result) == {
        ("tests/test_a_zones.py", f"Tariff{joint}test_night"): ("pass", "error"),
        ("tests/test_tariff.py", f"Tariff{joint}test_night"): ("pass", "fail"),
        ("tests/test_tariff.py", f"Tariff{joint}test_day"): ("pass", "pass"),
    }
    assert result["line"].endswith("tests/test_tariff.py`: 3 passed, of which 1 fails without this change.")
    assert_line_holds(box, result)


@BOTH
def test_subtests_count_once(box, runner):
    loop = "for hour in (22, 21, 20):\n            with self.subTest(hour):"
    python_project(box, case(f"{loop} assert tariff.NIGHT_STARTS == hour"))
    result = prove(box, *runner)
    assert (result["head"], result["passed"], result["failed"]) == ("fail", 0, 1)


@BOTH
def test_only_all_runs_the_tests_that_did_not_change(box, runner):
    python_project(box, PINS, base={"tests/test_old.py": case("assert tariff.NIGHT_STARTS == 23", name="test_old")})
    assert sides(prove(box, *runner)) == ("pass", "fails")
    whole = prove(box, "--all", *runner)
    assert (whole["head"], whole["passed"], whole["failed"], whole["all"]) == ("fail", 1, 1, True)


@BOTH
def test_a_changed_helper_is_no_test_that_was_left_out(box, runner):
    python_project(box, PINS, change={"tests/testutils.py": "LATE = 22\n"})
    result = prove(box, "--all", *runner)
    assert (result["all"], result["notes"]) == (True, [])


def test_pytest_names_with_parameters_and_a_failure_with_its_teardown(box):
    test = (
        "import pytest, tariff\n\n@pytest.fixture\ndef meter():\n    yield\n    assert tariff.NIGHT_STARTS == 22\n\n"
        "@pytest.mark.parametrize('zone', ['a::b', 'c.d'])\ndef test_zone(zone, meter):\n"
        "    assert tariff.NIGHT_STARTS == 22\n\n@pytest.mark.xfail\ndef test_later():\n    assert 0\n"
    )
    python_project(box, test, base={"pytest.ini": "[pytest]\naddopts = -x\n"})
    result = prove(box)
    assert result["command"] == "python -m pytest"
    assert {name: outcomes for (_, name), outcomes in by_name(result).items()} == {
        "test_zone[a::b]": ("pass", "fail"),
        "test_zone[c.d]": ("pass", "fail"),
        "test_later": ("skip", "not-run"),
    }
    assert (result["passed"], result["skipped_tests"]) == (2, 1)


@pytest.mark.parametrize(
    ("conftest", "expected"),
    [("from tariff import DAY_ENDS\n", ("pass", "errors")), ("import absent_library\n", ("unknown", "not-run"))],
)
def test_a_broken_conftest_leaves_no_report(box, conftest, expected):
    python_project(box, PINS, change={"src/tariff.py": NEW + "DAY_ENDS = 22\n", "tests/conftest.py": conftest})
    result = prove(box, *PYTEST)
    assert sides(result) == expected
    assert "conftest" in result["head_reason"] + result["base_reason"]


def test_passing_tests_with_a_failing_exit_code_are_no_pass(box):
    python_project(box, PINS, base={"conftest.py": "def pytest_sessionfinish(session):\n    session.exitstatus = 1\n"})
    assert "exited with code 1" in prove(box, *PYTEST, code=2)["head_reason"]


def test_unittest_is_found_and_discovers_in_a_folder_that_is_no_package(box):
    helper = {"checks/helper.py": "", "tests/hours.py": "LATE = 22\n"}
    python_project(box, case("assert tariff.NIGHT_STARTS == hours.LATE", "import hours, tariff"), base=helper)
    box.git("rm", "-q", "tests/__init__.py")
    box.git("commit", "-qm", "No package")
    result = prove(box)
    assert (result["command"], *sides(result)) == ("python -m unittest discover -s tests", "pass", "fails")
    assert_line_holds(box, result)


def junit_project(box, script, test=PINS):
    policy = f"[prove]\ncommand = {json.dumps(['sh', 'check.sh'])}\nreport = 'reports/*.xml'\n"
    stale = '<testsuite><testcase classname="old" name="test_old"/></testsuite>'
    python_project(box, test, base={"prgate.toml": policy, "check.sh": script, "reports/stale.xml": stale})


@pytest.mark.parametrize(("test", "base"), [(PINS, "fails"), (PINS_NOTHING, "passes")])
def test_any_command_that_writes_junit(box, test, base):
    junit_project(box, ".venv/bin/pytest --junitxml=reports/unit.xml\n", test)
    result = prove(box)
    assert (*sides(result), [test["file"] for test in result["tests"]]) == ("pass", base, ["tests/test_tariff.py"])
    assert_line_holds(box, result)


@pytest.mark.parametrize(
    ("script", "reason"), [("true\n", "reported no test"), ("echo '<testsuite>' > reports/unit.xml\n", "is not XML")]
)
def test_only_a_fresh_and_whole_report_counts(box, script, reason):
    junit_project(box, script)
    assert reason in prove(box, code=2)["head_reason"]
