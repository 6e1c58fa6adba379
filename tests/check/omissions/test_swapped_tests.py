"""A suite can lose checks and stay as long as it was."""

import pytest

import prgate
from tests.support.diffs import diff_of

OLD = "it('refuses an overdue loan', () => {});\nit('charges the daily fine', () => {});\n"


@pytest.mark.parametrize(
    ("before", "after", "message"),
    [
        (OLD, "it('shows a cover', () => {});\nit('sorts by author', () => {});\n", "deletes 2 tests"),
        (OLD, "it('refuses overdue loans', () => {});\nit('charges a fine each day', () => {});\n", None),
        ("open();\nif (!desk) throw new Error('no desk');\n", "open();\n", "removes an assertion"),
    ],
)
def test_what_a_suite_no_longer_checks_is_named(before, after, message):
    diff = diff_of({"src/loans.test.js": (before, after), "src/loans.js": ("a();\n", "b();\n")})
    messages = [finding.message for finding in prgate.check("Loans last three weeks.", diff=diff).findings]
    assert [message in found for found in messages] == ([True] if message else [])
