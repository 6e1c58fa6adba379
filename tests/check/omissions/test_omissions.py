import pytest

import prgate
from tests.support.diffs import diff_of

CODE = {"library/loans.py": ("a = 1\n", "a = 2\n")}
TWO_TESTS = "def test_a():\n    pass\ndef test_b():\n    pass\n"


def omissions(body, files, **inputs):
    report = prgate.check(f"Loans renew. {body}", diff=diff_of(files), **inputs)
    return [finding for finding in report.findings if finding.rule == "unmentioned-change"]


@pytest.mark.parametrize(
    ("files", "line", "mention"),
    [
        ({"Gemfile": ("", 'gem "money"\n')}, "Adds a dependency on `money`", "Amounts use Money."),
        ({"db/migrate/1_add.rb": "x\n"}, "Adds a database migration in `db/migrate/1_add.rb`", "Adds a column."),
        ({".gitlab-ci.yml": ("a\n", "b\n")}, "Changes CI in `.gitlab-ci.yml`", "The pipeline caches gems."),
        ({"CLAUDE.md": ("a\n", "b\n")}, "Changes agent instructions in `CLAUDE.md`", "See `CLAUDE.md`."),
        ({"LICENSE": ("MIT\n", "GPL\n")}, "Changes the licence in `LICENSE`", "Relicensed."),
        (
            {"pyproject.toml": ("[tool.prgate]\n", '[tool.prgate]\nprofile = "strict"\n')},
            "Changes prgate's policy in `pyproject.toml`",
            "prgate is strict now.",
        ),
        ({"test_a.py": (TWO_TESTS, "def test_a():\n    pass\n")}, "Deletes a test in `test_a.py`", "Drops a test."),
        ({"a.test.js": ('it("a", f)\n', 'it.skip("a", f)\n')}, "Skips a test in `a.test.js`", "One test is disabled."),
    ],
)
def test_a_surprise_needs_a_mention_and_the_offered_line_is_one(files, line, mention):
    (finding,) = omissions("", CODE | files)
    assert line in finding.fix
    assert not omissions(mention, CODE | files)
    assert not omissions(finding.fix.partition('"')[2], CODE | files)


@pytest.mark.parametrize(
    "files",
    [
        {"LICENSE": ("Copyright 2025 Acme\n", "Copyright 2025-2026 Acme\n")},
        {"test_a.py": (TWO_TESTS, TWO_TESTS.replace("test_b", "test_c"))},
        {"test_a.py": (TWO_TESTS, None), "unit/test_b.py": TWO_TESTS},
        {"a_test.go": ("x()\n", 'x()\nif short {\n\tt.Skip("slow")\n}\n')},
        {"tests/fixtures/app/package.json": '{"dependencies": {"left-pad": "1.0.0"}}\n'},
        {"pyproject.toml": ("[tool.ruff]\n", "[tool.ruff]\nline-length = 99\n")},
    ],
)
def test_what_would_surprise_nobody(files):
    assert not omissions("", CODE | files)


def test_denials_and_the_template_are_no_mention():
    files = CODE | {"app/migrations/0002_a.py": "x\n"}
    assert omissions("No migration is needed.", files)
    assert omissions("\n\n- [ ] Has a migration", files)
    assert omissions("\n\nList any migration.", files, template="List any migration.")


def test_a_workflow_edit_alone_must_be_what_the_description_is_about():
    files = {".github/workflows/a.yml": ("timeout: 5\n", "timeout: 9\n")}
    assert omissions("", files)
    assert not omissions("The timeout is longer.", files)


def test_an_empty_description_or_diff_gives_one_finding():
    assert [finding.rule for finding in prgate.check("", diff="LICENSE").findings] == ["empty-body"]
    assert [finding.rule for finding in prgate.check("", diff="").findings] == ["empty-body"]
    assert [finding.rule for finding in prgate.check("Added tests for loans.", diff="").findings] == ["empty-diff"]


@pytest.mark.parametrize(
    ("files", "mention", "no_mention"),
    [
        ({"COPYING": ("GPL\n", "Apache\n")}, "We move to Apache-2.0.", "Events go to Apache Kafka."),
        ({".github/copilot-instructions.md": ("a\n", "b\n")}, "Copilot may push.", "Written with Copilot."),
        (
            {"src/test/java/FeeTest.java": ("@Test\nvoid a() {}\n", "@Disabled\n@Test\nvoid a() {}\n")},
            "FeeTest is disabled.",
            "The fee is disabled.",
        ),
    ],
)
def test_a_thing_is_mentioned_by_its_own_name(files, mention, no_mention):
    assert not omissions(mention, CODE | files)
    assert omissions(no_mention, CODE | files)
