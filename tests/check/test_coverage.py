"""Every report says how much of the description was checked, and a title is checked like the rest."""

import pytest

import prgate
from tests.support.diffs import diff_of

CODE = {"library/loans.py": "DAYS = 21\n"}
TESTED = diff_of(CODE | {"tests/test_loans.py": "def test_days(): ...\n"})


@pytest.mark.parametrize(
    ("body", "title", "counts"),
    [
        ("Loans last longer. Added tests.", "", (2, 1, 0, 1)),
        ("Added tests and updated the README.", "Lengthen loans", (2, 0, 1, 1)),
        ("## Done\n\n- Readers asked\n- [ ] Add docs\n- [x] Added tests\n\n> Added docs.", "", (2, 1, 0, 1)),
        ("| File | Note |\n|---|---|\n| loans | longer |\n| fines | same |", "", (2, 0, 0, 2)),
        ("Loans last longer.\n\nSigned-off-by: Test <test@example.com>", "Add tests", (2, 1, 0, 1)),
    ],
)
def test_statements_are_counted_by_how_they_stand(body, title, counts):
    coverage = prgate.check(body, title=title, diff=TESTED).to_json()["coverage"]
    assert coverage == dict(zip(("statements", "supported", "refuted", "unchecked"), counts, strict=True))


def test_without_a_diff_nothing_is_supported():
    assert prgate.check("Added tests.").coverage.to_json()["unchecked"] == 1


def test_the_last_line_says_it_in_words(box):
    box.write({"change.diff": TESTED})
    out = box.prgate("check", "-", "--diff", "change.diff", stdin="Loans last longer. Added tests.", code=0).stdout
    assert out.splitlines()[-1].endswith("2 statements: 1 supported, 1 not checked")


@pytest.mark.parametrize(
    ("body", "is_read"),
    [
        ("Die Leihfrist ist jetzt eine Woche länger, und das wird auf der Karte gezeigt.", False),
        ("Les prêts durent une semaine de plus pour les lecteurs qui le demandent.", False),
        ("貸出期間を一週間延長します。", False),
        ("- longer loans\n- fewer fines\n- new desk card", True),
        ("The card now says “Die Leihfrist ist um” in German, and the rest of it is as before.", True),
    ],
)
def test_another_language_is_listed_as_not_checked(body, is_read):
    skipped = prgate.check(body, diff=TESTED).skipped
    assert any("not in English" in entry.reason for entry in skipped) != is_read


def test_a_false_title_is_marked_in_the_title():
    (finding,) = prgate.check("Loans last longer.", title="feat(loans): add tests", diff=diff_of(CODE)).findings
    assert finding.to_json().items() >= {"rule": "unsupported-claim", "place": "title", "line": 1, "column": 14}.items()
    assert finding.message.startswith("the title says that tests are added")


@pytest.mark.parametrize(
    ("format", "shown"),
    [("text", "--> title:1:1"), ("markdown", ", title:"), ("github", "The title: "), ("sarif", "PULL_REQUEST_TITLE")],
)
def test_each_format_points_at_the_title(box, format, shown):
    box.write({"change.diff": diff_of(CODE)})
    flags = ("--diff", "change.diff", "--title", "Add tests", "--format", format)
    assert shown in box.prgate("check", "-", *flags, stdin="Loans last longer.", code=1).stdout
