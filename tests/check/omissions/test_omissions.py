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
        ({"db/migrate/1_add.rb": "x\n"}, "Migrates the database in `db/migrate/1_add.rb`", "Adds a column."),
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


ASSERTS = "def test_a():\n    assert fee(1) == 2\n    assert fee(2) == 4\n"
IGNORES = "".join(f"{name} = read()  # type: ignore\n" for name in "abc")
STEPS = "steps:\n  - run: make lint\n  - run: make test\n"


@pytest.mark.parametrize(
    ("path", "change", "message"),
    [
        (
            "test_a.py",
            (ASSERTS, "def test_a():\n    assert fee(1) == 2\ndef test_b():\n    assert 1\n"),
            "an assertion",
        ),
        ("test_a.py", (ASSERTS, f"@pytest.mark.skipif(CI)\n{ASSERTS}"), "skips a test"),
        ("library/read.py", ("a = 1\n", IGNORES), "3 lint or type checks"),
        (".eslintrc.json", ("{}\n", '{"rules": {"eqeqeq": "off"}}\n'), "a lint or type check"),
        (".github/workflows/a.yml", (STEPS, f"{STEPS}    continue-on-error: true\n"), "lets them fail"),
        ("RENEWAL_SUMMARY.md", "Done.\n", "scratch work"),
        ("pr_body.md", "Done.\n", "scratch work"),
        ("library/loans.bak.py", "a = 1\n", "scratch work"),
        ("debug_fees.py", "print(1)\nprint(2)\n", "scratch work"),
        ("library/__init__.py", ('__version__ = "1.0"\n', '__version__ = "1.1"\n'), "version to `1.1`"),
        ("go.mod", ("go 1.22\n", "go 1.23\n"), "toolchain"),
        ("Dockerfile", ("FROM debian:12\n", "FROM debian:13\n"), "toolchain"),
        ("web/drizzle/0003_fees.sql", "DROP TABLE fees;\n", "migrates"),
    ],
)
def test_what_else_is_notable(path, change, message):
    (finding,) = omissions("", CODE | {path: change})
    assert (message in finding.message, finding.files) == (True, (path,))


@pytest.mark.parametrize(
    "files",
    [
        {"test_a.py": (ASSERTS, ASSERTS.replace("== 4", "== 5"))},
        {"test_a.py": (ASSERTS, ASSERTS.replace("    assert fee(2)", "def test_b():\n    assert fee(2)"))},
        {"test_a.py": (ASSERTS, f"{ASSERTS}@pytest.mark.skipif(CI)\ndef test_b():\n    pass\n")},
        {"library/read.py": ("a = 1\n", "a = read()  # type: ignore\n")},
        {"tests/test_read.py": ("a = 1\n", IGNORES)},
        {"tests/data/server.log": "GET /\n"},
        {"library/backup.py": "a = 1\n", "docs/summary.md": "Loans\n"},
        {"library/migrations/views/swallows.py": ("a = 1\n", "a = 2\n")},
        {"library/fees.js": ("a = 1\n", None), "library/fees.ts": "a = 1\n"},
        {"Cargo.toml": ('[dependencies.url]\nversion = "1.0"\n', '[dependencies.url]\nversion = "2.0"\n')},
        {"flake.lock": ("a\n", "b\n"), "flake.nix": ("a\n", "b\n")},
        {"docs/loans.rst": ("Loans\n", "Loans\n=======\n")},
    ],
)
def test_a_near_miss_is_not_notable(files):
    assert not omissions("", CODE | files)


def test_a_review_bots_summary_is_not_the_authors_mention():
    assert omissions("\n\n## Summary by CodeRabbit\n\n- Adds a migration.", CODE | {"db/migrate/1_a.rb": "x\n"})


def test_a_fault_told_in_the_negative_is_a_mention():
    assert not omissions("The pipeline did not run on forks.", CODE | {".gitlab-ci.yml": ("a\n", "b\n")})


def test_no_word_is_missed_in_a_language_that_is_not_read():
    german = "Die Datenbank wird mit einer Spalte erweitert, und das ist nicht für die Ausleihe."
    assert not omissions(german, CODE | {"db/migrate/1_a.rb": "x\n"})
    assert omissions(german, CODE | {"library/loans.py.orig": "x\n"})


def test_a_revert_stands_for_all_that_it_undoes():
    files = CODE | {"test_a.py": (TWO_TESTS, None)}
    assert omissions("", files)
    assert not omissions("", files, title='Revert "Renew loans"')


def test_a_moved_test_is_not_an_added_one():
    moved = (
        "diff --git a/tests/a.py b/tests/b.py\nsimilarity index 100%\nrename from tests/a.py\nrename to tests/b.py\n"
    )
    report = prgate.check("Added tests for loans.", diff=diff_of(CODE) + moved)
    assert [finding.rule for finding in report.findings] == ["unsupported-claim"]
