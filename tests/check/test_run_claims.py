"""Which sentences claim a run of the tests, and how runs bear on them."""

import pytest

from prgate.core.patch import read_diff
from prgate.core.policy import Policy, ProvePolicy
from prgate.core.proof import KnownRuns, Proof, ProvedTest
from prgate.descriptions.reader import read_description
from prgate.features.check.engine import Submission, check_submission, may_claim_run
from prgate.features.check.rules.runs import RULES
from prgate.features.check.rules.runs.claim import RunClaim
from prgate.features.check.rules.runs.reading import read_run_claims
from prgate.rules.explanation import explain
from tests.support.english import negated

ALL, NEW_PIN = RunClaim("pass"), RunClaim("pin", age="new")
PLAIN = {
    "All tests pass.": ALL,
    "The test suite passes.": ALL,
    "The tests are passing locally with this change.": ALL,
    "All 9,999 tests pass.": ALL._replace(number=9999),
    "58 tests pass.": ALL._replace(number=58, is_all=False),
    "The payroll tests pass.": ALL._replace(names=("payroll",)),
    "The new tests pass.": ALL._replace(age="new"),
    "The existing tests still pass.": ALL._replace(age="existing"),
    "The unit tests pass.": ALL._replace(is_vague=True),
    "The tests pass on Windows.": ALL._replace(is_limited=True),
    "`npm test` passes.": ALL._replace(command="npm test"),
    "The new test fails without this change.": NEW_PIN,
    "The regression tests fail on main.": NEW_PIN,
}
CLAIMS = PLAIN | {
    "Tests pass (58 tests).": ALL._replace(number=58),
    "**Testing:** all tests pass.": ALL,
    "It builds, and the tests pass.": ALL,
    "Confirmed that the whole suite is green.": ALL,
    "Our tests continue to pass.": ALL,
    "- [x] Make sure the tests pass": ALL,
    "Backend: all tests pass.": ALL._replace(is_vague=True),
    "- Parser\n  - All tests pass": ALL._replace(is_vague=True),
    "The tests in `tests/test_fares.py` pass.": ALL._replace(names=("tests/test_fares.py",)),
    "I ran pytest and all 58 pass.": ALL._replace(number=58, command="pytest"),
    "`pytest -q`: 58 passed, 0 failed.": ALL._replace(number=58, command="pytest -q"),
    "`./check.sh`: 58 passed.": ALL._replace(number=58, command="./check.sh"),
    "- ✅ `go test ./...`": ALL._replace(command="go test ./..."),
    "- `go test ./...` passes.": ALL._replace(command="go test ./..."),
    "- `go vet` is clean.\n- All tests pass.": ALL,
    "Tested with `pytest -q` (3 passed).": ALL._replace(number=3, command="pytest -q"),
    "Full suite: 58 passed, 4 skipped.": ALL._replace(number=58),
    "All tests pass. Two known failures are unrelated.": ALL._replace(is_all=False),
    "Added a test that fails without the fix.": NEW_PIN,
    "Add a test for the night fare, which fails on main and passes with this change.": NEW_PIN,
    "The new test fails before and passes after.": NEW_PIN,
    "`test_night` fails when the fix is reverted.": RunClaim("pin", names=("test_night",)),
}
NO_CLAIMS = [
    *("Not all tests pass.", "Most tests pass.", "All tests should pass.", "Do the tests pass?", "Tests pass: no"),
    *("Merge once the tests pass.", "If the tests pass, it deploys.", "Make sure the tests pass."),
    *("Make sure that it builds and the tests pass.", "It is published only when lint and tests pass."),
    *("The job waits until the tests pass.", "This makes the tests pass.", "The tests pass `None` to the parser."),
    *("The tests passed before this change.", "Previously the tests passed.", "All tests pass on main."),
    *("The tests passed, although the fare was wrong.", "All tests pass except the slow one.", "Tests pass (57/58)."),
    *("`pytest`: 57 passed, 1 failed.", 'It checks the claim "all tests pass".', "~~All tests pass.~~"),
    *("- [ ] All tests pass", "- [x] Tests pass (if applicable)", "> All tests pass.", "```\nAll tests pass.\n```"),
    *("## Acceptance criteria\n\n- All tests pass", "Expected: all tests pass.", "- `pytest`", "`ruff` passes."),
    *("- Go to the folder\n- All tests pass", "Not tested with `pytest` (3 passed).", "Test with `pytest` (3 pass)."),
    *("Three tests fail on main too.", "The new test would fail without this change.", "It fails without this change."),
]


def claims_in(text):
    description, _ = read_description(text, ())
    claims = [claim for claim, _ in read_run_claims(description)]
    assert may_claim_run(description) or not claims
    return claims


@pytest.mark.parametrize(("text", "claim"), CLAIMS.items())
def test_a_claim_is_read(text, claim):
    assert claims_in(text) == [claim]


@pytest.mark.parametrize("text", [*NO_CLAIMS, *map(negated, PLAIN)])
def test_what_claims_no_run(text):
    assert claims_in(text) == []


DIFF = read_diff(
    "diff --git a/tests/test_fares.py b/tests/test_fares.py\n--- a/tests/test_fares.py\n+++ b/tests/test_fares.py\n"
    "@@ -1 +1,2 @@\n def test_day(): ...\n+def test_night(): ...\n"
)
REQUIRED = Policy(prove=ProvePolicy(required=True))


def run(night="pass", day="pass", zones=None, base="not-run", **more):
    """A run of the changed file, which holds a new and an old test. With `zones`, of the whole suite."""
    on_base = {"fails": "fail", "passes": "pass", "errors": "error"}.get(base, base)
    tests = [ProvedTest("tests/test_fares.py", "test_night", night, on_base)]
    tests += [ProvedTest("tests/test_fares.py", "test_day", day, "pass" if base == "fails" else on_base)]
    tests += [ProvedTest("tests/test_zones.py", "test_fares_differ", zones)] if zones else []
    outcomes = {test.head for test in tests}
    head = "fail" if "fail" in outcomes else "pass" if outcomes == {"pass"} else "unknown"
    return Proof(head, base, tuple(tests), "python -m pytest", bool(zones))._replace(**more)


def outcome(text, *proofs):
    submission = Submission(text, diff=DIFF, runs=KnownRuns(proofs, can_require=True))
    report = check_submission(submission, REQUIRED, "standard")
    names = {"contradicted-by-run": "", "unproven-claim": "unproven"}
    found = [names[finding.rule] or finding.severity for finding in report.findings if finding.rule in names]
    assert report.coverage.refuted == (found == ["block"])
    return found[0] if found else "supported" if report.coverage.supported else "unchecked"


@pytest.mark.parametrize(
    ("text", "proofs", "expected"),
    [
        ("`python -m pytest tests/test_fares.py`: 20 passed.", [run()], "warn"),
        ("All tests pass.", [], "unproven"),
        ("All tests pass.", [run()], "unproven"),
        ("All tests pass.", [run(zones="pass")], "supported"),
        ("All tests pass.", [run(night="fail")], "block"),
        ("All tests pass.", [run(zones="flaky")], "unproven"),
        # What a later run can and cannot answer
        ("All tests pass.", [run(night="fail", zones="pass"), run()], "block"),
        ("All tests pass.", [run(zones="fail"), run(whole=True)], "block"),
        ("All tests pass.", [run(zones="fail"), Proof("unknown", "not-run", whole=True)], "block"),
        ("All tests pass.", [run(zones="pass"), run(night="fail")], "block"),
        ("All tests pass.", [run(zones="fail"), run(zones="pass")], "supported"),
        # Counts
        ("All 9,999 tests pass.", [run(zones="pass")], "warn"),
        ("All 9,999 tests pass.", [run(zones="fail")], "block"),
        ("All 3 tests pass.", [run(zones="pass")], "supported"),
        ("All 2 tests pass.", [run(zones="fail")], "unproven"),
        ("58 tests pass.", [run()], "unchecked"),
        ("58 tests pass.", [run(zones="fail")], "warn"),
        ("2 tests pass.", [run()], "supported"),
        # Some of the tests
        ("The zone tests pass.", [run(zones="fail")], "block"),
        ("The fare tests pass.", [run(zones="fail")], "supported"),
        ("The browser tests pass.", [run(zones="pass")], "unchecked"),
        ("The unit tests pass.", [run(zones="fail")], "unproven"),
        ("The tests pass on Windows.", [run(zones="fail")], "unchecked"),
        ("The new tests pass.", [run(night="fail")], "block"),
        ("The new tests pass.", [run(day="fail")], "supported"),
        ("The existing tests pass.", [run(day="fail")], "block"),
        ("The existing tests pass.", [run(night="fail", zones="pass")], "supported"),
        ("`uv run pytest -q tests/test_fares.py`: 2 passed.", [run(zones="fail")], "supported"),
        ("`pytest tests/test_fares.py`: 2 passed.", [run(day="fail")], "block"),
        ("`pytest tests/test_fares.py`: 2 passed.", [run()], "supported"),
        ("`pytest -k night` passes.", [run(day="fail")], "unproven"),
        ("`npm test` passes.", [run(zones="fail")], "unproven"),
        # Without the change
        ("The new test fails without this change.", [run(base="fails")], "supported"),
        ("The new test fails without this change.", [run(base="passes")], "block"),
        ("The new test fails without this change.", [run(base="passes", left_out=("a.test.js",))], "unproven"),
        ("The new test fails without this change.", [run(base="errors")], "unproven"),
        ("The new test fails without this change.", [run(base="unknown")], "unproven"),
        ("Two new tests fail without this change.", [run(base="fails")], "unchecked"),
        ("`test_night` fails without this change.", [run(base="passes")], "block"),
        ("The browser tests fail without this change.", [run(base="passes")], "unchecked"),
    ],
)
def test_how_runs_bear_on_a_claim(text, proofs, expected):
    assert outcome(text, *proofs) == expected


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
def test_a_rule_fires_on_its_bad_example_alone(rule):
    examples = explain(rule).examples
    tests = tuple(ProvedTest(*line.replace("::", " ").split()) for line in examples["Run"].split("\n"))
    runs = KnownRuns((Proof("fail" if "fail" in examples["Run"] else "pass", "not-run", tests),), can_require=True)
    for label in ("Bad", "Good"):
        report = check_submission(Submission(examples[label], runs=runs), REQUIRED, "standard")
        assert any(finding.rule == rule.id for finding in report.findings) == (label == "Bad")
