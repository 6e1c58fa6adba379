import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import prgate
from tests.support.diffs import diff_of

CLAIM_RULES = ("unsupported-claim", "tick-not-in-diff")
LOANS = {"library/loans.py": ("def run(loan):\n    due = loan.due\n", "def run(loan):\n    renew(loan)\n")}
NEW_DEPENDENCY = {"requirements.txt": ("click==8.1.7\n", "arrow==1.3.0\nclick==8.1.7\n")}
BEARS_OUT = {
    "tests": {"tests/test_loans.py": "def test_renewal():\n    assert renews()\n"},
    "docs": {"docs/loans.md": "Loans renew.\n"},
    "readme": {"README.md": ("Old.\n", "New.\n")},
    "changelog": {"CHANGELOG.md": ("# Changes\n", "# Changes\n- Loans renew.\n")},
    "migration": {"library/migrations/0002_renewals.py": "operations = []\n"},
    "ci": {".github/workflows/ci.yml": ("on: push\n", "on: pull_request\n")},
    "file": {
        "library/renewals.py": "DAYS = 21\n",
        "library/legacy.py": ("OLD = 1\n", None),
        "library/fines.py": ("RATE = 1\n", None),
        "library/fees.py": "RATE = 1\n",
        "library/holds.py": ("A = 1\n", "A = 2\n"),
    },
    "symbol": {
        "library/policy.py": (
            "def extend_loan(): ...\ndef fine_for(): ...\n",
            "class RenewalPolicy:\n    max_renewals = 2\ndef next_due_date(): ...\ndef fee_for(): ...\n",
        )
    },
    "dependency": {"requirements.txt": ("requests==2.31.0\nsix==1.16.0\n", "arrow==1.3.0\nrequests==2.32.3\n")},
}


def descriptions(name):
    group = ""
    for line in (Path(__file__).parent / name).read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            group = line.strip("[]")
        elif not line.startswith("# "):
            yield group, line.replace("\\n", "\n")


def accusations(body, files):
    diff = files if isinstance(files, str) else diff_of(files)
    return [finding for finding in prgate.check(body, diff=diff).findings if finding.rule in CLAIM_RULES]


@pytest.mark.parametrize(("group", "body"), list(descriptions("false_claims.txt")))
def test_a_claim_is_blocked_until_the_diff_bears_it_out(group, body):
    refuting = LOANS | NEW_DEPENDENCY if group == "no-dependency" else LOANS
    bearing = (
        BEARS_OUT["tests" if "test" in body.lower() else "readme"]
        if group == "scope"
        else LOANS | BEARS_OUT.get(group, {})
    )
    assert [finding.rule for finding in accusations(body, refuting)][:1] == ["unsupported-claim"]
    assert not accusations(body, bearing)


@pytest.mark.parametrize("body", [body for _, body in descriptions("innocent.txt")])
def test_what_is_not_a_claim_is_left_alone(body):
    assert not accusations(body, LOANS)


def test_a_finding_marks_the_claim_and_says_what_the_diff_holds():
    (finding,) = accusations("Loans renew.\n\nIt is simple. I added tests for it.", LOANS)
    assert (finding.line, finding.column, finding.severity) == (3, 17, "block")
    assert finding.message == (
        "the description says that tests are added, but the diff changes no test, only library/loans.py"
    )


@pytest.mark.parametrize(
    ("body", "held"),
    [
        ("Deleted `library/loans.py`.", "only modifies library/loans.py"),
        ("Created `loans.py`.", "only modifies library/loans.py"),
        ("Updated `desk/loans.py`.", "has no such file"),
        ("Removed the `renew` function.", "removes no line with `renew`"),
        ("Docs only.", "changes code in library/loans.py"),
    ],
)
def test_the_change_must_fit_the_claim(body, held):
    assert held in accusations(body, LOANS)[0].message


@pytest.mark.parametrize(
    ("body", "files"),
    [
        ("Added tests.", {"src/width.rs": "fn f() {}\n#[cfg(test)]\nmod tests {}\n"}),
        ("Added tests.", {"width.py": 'def f():\n    """\n    >>> f()\n    """\n'}),
        ("Updated the docs.", {"Loan.java": ("/**\n * Old.\n */\n", "/**\n * New.\n */\n")}),
        (
            "Updated the docs.",
            {"loan.go": ("// Renew does.\nfunc Renew() {}\n", "// Renew renews.\nfunc Renew() {}\n")},
        ),
        (
            "Docs only.",
            {"loan.py": ('def f():\n    """\n    Old.\n    """\n', 'def f():\n    """\n    New.\n    """\n')},
        ),
        ("Docs only.", {"loan.ts": ("run(); // old\n", "run(); // new\n")}),
        ("Tests only.", {"src/width.rs": ("mod tests {\n  a();\n}\n", "mod tests {\n  b();\n}\n")}),
        ("Added a `--dry-run` flag.", {"cli.rs": "struct Args { dry_run: bool }\n"}),
        ("Adds two sample tests to the README.", {"README.md": ("Old.\n", "New.\n")}),
        ("Added the `map-api` dependency.", {"build.gradle.kts": ("", "implementation(libs.map.api)\n")}),
        ("Updated __init__.py.", {"library/__init__.py": ("a\n", "b\n")}),
        ("Adds meta.json files for the dials.", {"src/dial/dial.meta.json": "{}\n"}),
        ("Updated `site/.python-version` to pin 3.12.2.", {"site/.python-version": ("3.11.4\n", "3.12.2\n")}),
        ("Updated `shop/cart.py`.", {"src/shop/core/cart.py": ("a\n", "b\n")}),
        ("Updated `acme/src/cart.py`.", {"src/cart.py": ("a\n", "b\n")}),
        ("Creates `report.json`.", {"export.py": 'write("report.json")\n'}),
        ("Bump Node to 22.1.0.", {"Dockerfile": ("FROM node:20\n", "FROM node:22.1.0\n")}),
        ("Updated the Jenkinsfile.", {"Jenkinsfile": ("a\n", "b\n")}),
        ("No new dependencies.", {"requirements.txt": ("click==8.0\n", "click==8.1\n")}),
        ("No new dependencies.", {"cli/Cargo.toml": ("[dependencies]\n", "[dependencies]\nserde.workspace = true\n")}),
        ("Added `library/loans.py` tests.", {"tests/test_loans.py": "def test_it(): ...\n"}),
        ("Split `loans.py` into `renew.py` and `due.py`.", LOANS | {"renew.py": "a\n", "due.py": "b\n"}),
        ("Added a `loans.js` script.", {"loans.js": ("a\n", "b\n")}),
        ("Updated `ci.yaml`.", {".github/workflows/ci.yml": ("a\n", "b\n")}),
        ("Updated `CHANGELOG.md`.", {".changeset/red-owls.md": "Loans renew.\n"}),
        ("`old.py` was deleted.", {"README.md": ("See old.py.\n", "\n")}),
        ("`fines.py` was renamed to `fees.py`.", {"desk.py": ("import fines\n", "import fees\n")}),
        ("Updated tests.", {"src/due.rs": ("mod due_tests {\n  a();\n", "mod due_tests {\n  b();\n")}),
        ("Added `isOverdue()`.", {"Loan.java": ("", "@Getter boolean overdue;\n")}),
        ("Added tests.", {"t/t4100-renew.sh": "check\n"}),
        ("Added tests.", {"regress/renew.sql": "select 1;\n"}),
        ("Added tests.", {"src/loan.erl": ("", "renew_test() -> ok.\n")}),
        ("Updated the docs.", {"vignettes/loans.Rmd": "Loans renew.\n"}),
        ("Updated the docs.", {"chart/values.yaml": ("days: 21\n", "# Days that a loan lasts\ndays: 21\n")}),
        ("Added release notes.", {"docs/releases/2.4.md": "Loans renew.\n"}),
        ("Added a changelog entry.", {"change/loans-1f2e.json": "{}\n"}),
        ("Added a migration.", {"db/versions/1f2e_renewals.py": 'down_revision = "9c1c"\n'}),
        ("Updated CI.", {".github/matrix.json": ("[]\n", "[1]\n")}),
        ("Add Buildkite.", {"detect.py": ("", 'env("BUILDKITE")\n')}),
        ("Removed the `circe` dependency.", {"project/Dependencies.scala": ("val circe = 1\n", "\n")}),
        ("Removed the `curl` dependency.", {"tests/Dockerfile": ("RUN apk add curl\n", "\n")}),
        ("Tests only.", {"tests/a.test.ts": "a\n", "vitest.config.ts": ("a\n", "b\n")}),
        ("Docs only.", {"a.py": ("The due date.\nif it is late\n", "The due date.\nif it is not\n")}),
        ("Docs only.", {"a.py": ('days : int\n"""\n', 'days : float\n"""\n')}),
        ("Docs only.", {"a.py": ('"""\nx = 1\n"""Old.\nold\n"""\n', '"""\nx = 1\n"""New.\nnew\n"""\n')}),
        ("Docs only.", {"a.c": ("old(text)\n*/\n", "new(text)\n*/\n")}),
    ],
)
def test_indirect_evidence_counts(body, files):
    assert not accusations(body, files)


@pytest.mark.parametrize("above", ['def f():\n    """\n    The due date.\n    """\n', 'The due date.\n"""\n'])
def test_code_after_a_docstring_is_code(above):
    assert accusations("Docs only.", {"loan.py": (f"{above}    days = 14\n", f"{above}    days = 21\n")})


def test_a_second_verb_has_its_own_object():
    (finding,) = accusations("Removed a branch and updated docs.", LOANS)
    assert "documentation is updated" in finding.message


def test_the_names_in_a_bump_are_the_new_versions():
    diff = diff_of({"requirements.txt": ("arrow==1.2.0\n", "arrow==1.3.0\n")})
    assert prgate.check("This adds `shift_weeks`.", title="Shift by weeks", diff=diff).findings
    assert not prgate.check("This adds `shift_weeks`.", title="Bump arrow", diff=diff).findings


def test_a_description_that_names_nothing_loads_no_reader():
    script = (
        f"import prgate, sys; prgate.check('Loans renew by themselves.', diff={diff_of(LOANS)!r}); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "prgate.features.check.rules.claims.unsupported" in loaded
    assert "prgate.features.check.rules.omissions.search" not in loaded
    assert not {f"prgate.features.check.rules.claims.{name}" for name in ("reading", "diff_index")} & set(loaded)


def test_an_ordinary_comment_is_not_documentation():
    assert accusations("Updated the docs.", {"loan.py": ("x = 1\n", "# a note\nx = 1\n")})


@pytest.mark.parametrize("body", ["Added `RenewalPolicy`.", "Docs only.", "Updated the docs.", "Deleted `loans.py`."])
def test_a_list_of_paths_refutes_nothing_about_contents(body):
    assert accusations(body, LOANS)
    assert not accusations(body, "library/loans.py\n")


def test_a_cut_off_diff_refutes_nothing_by_what_it_lacks():
    whole = diff_of(LOANS)
    assert not accusations("Added tests and updated `holds.py`.", whole[: whole.rindex("+    renew")])


def test_policy_can_name_more_tests():
    diff = diff_of({"checks/loans.py": "check()\n"})
    assert prgate.check("Added tests.", diff=diff).findings
    assert not prgate.check("Added tests.", diff=diff, config='[paths]\ntests = ["checks/"]').findings


@pytest.mark.parametrize(
    "box",
    [
        "I have added unit and/or end-to-end tests that cover this",
        "I have added tests that prove my fix is effective or that my feature works",
        "I have added/updated the documentation",
        "Changelog entry",
    ],
)
def test_a_tick_takes_the_place_of_a_claim(box):
    assert [finding.rule for finding in accusations(f"Loans renew.\n\n- [x] {box}", LOANS)] == ["tick-not-in-diff"]


@pytest.mark.parametrize(
    "note", [" (for bug fixes)", " (new features only)", " (doesn't apply)", " - N.A.", "\n  - N/A, config only"]
)
def test_a_box_with_a_reservation_asserts_nothing(note):
    assert not accusations(f"Loans renew.\n\n- [x] Added tests{note}", LOANS)


def test_a_box_under_a_condition_asserts_nothing():
    assert not accusations("Loans renew.\n\n## If you add a module\n\n- [x] I have added tests", LOANS)


def test_a_note_after_a_template_line_can_mark_it_not_applicable():
    line = "I have added tests that cover every part of this change"
    report = prgate.check(
        f"Loans renew.\n\n- [x] {line} (N/A, no logic)", diff=diff_of(LOANS), template=f"- [ ] {line}"
    )
    assert not report.findings


PIECES = (
    "added", "tests", "the", "new", "`a.py`", "`x_y`", "and", ",", ":", "(", ")", "to", "in", "is", "no", "only", "\n",
    "\n- [x] ", "\n- ", "\n## ", "renamed", "bump", "dependency", "on", "1.2.3", "~~", "|", "had to", "while here", ".",
)  # fmt: skip


@given(st.lists(st.sampled_from(PIECES), max_size=14))
@settings(max_examples=400)
def test_any_run_of_words_is_read_and_marked_inside_the_text(pieces):
    body = " ".join(pieces)
    for finding in accusations(body, LOANS):
        assert finding.excerpt in body.split("\n")[finding.line - 1]


def test_one_finding_names_every_false_claim_on_its_line():
    (finding,) = prgate.check("Added unit tests and updated the changelog.", diff="src/loans.py").findings
    assert "tests are added" in finding.message
    assert finding.message.endswith("nor does it show that the changelog is updated")


@pytest.mark.parametrize(
    ("body", "is_doubted"),
    [
        ("In `holds.py`, sorted the queue.", True),
        ("Swapped the list for the new WaitingQueue class.", True),
        ("Added a check for dueSoonLimit.", True),
        ('Changed the label from "Due" to "Due this week".', True),
        ("This PR does it by:\n\n1. Sorting the queue in `holds.py`\n2. Using `next_due_date`", True),
        ('### Added the "Holiday closures" note to the desk card\nIt is short.', True),
        ("Updated the `Desk` class to renew.", False),
        ('Added a flag to the "Build and test" step.', False),
        ("Changed `run` to call `renew`, as `extend_loan` did.", False),
        ("Prevents a `KeyError` on renewal.", False),
        ("Verified with `pytest_watch`.", False),
        ("## Problem\nThe job used `extend_loan`.", False),
        ("Moved the deadline to Friday.", False),
    ],
)
def test_what_is_doubted_without_a_repository(body, is_doubted):
    rules = {finding.rule for finding in prgate.check(body, diff=diff_of(LOANS)).findings}
    assert rules == ({"doubtful-claim"} if is_doubted else set())


@pytest.mark.parametrize(("title", "is_doubted"), [("fix: renew on holidays", True), ("fix: a flaky test", False)])
def test_a_fix_in_the_title_needs_product_code_unless_it_is_about_tests(title, is_doubted):
    report = prgate.check("Holidays count.", title=title, diff=diff_of(BEARS_OUT["tests"]))
    assert [(finding.rule, finding.place) for finding in report.findings] == [("doubtful-claim", "title")] * is_doubted
