"""What shares a line with a disclosure is still the author's text."""

import pytest

import prgate
from tests.support.contributions import CODE
from tests.support.diffs import diff_of

DISCLOSURE = "An AI assistant helped write this change."


@pytest.mark.parametrize(
    ("body", "rules"),
    [
        (f"Added unit tests. {DISCLOSURE}", ["unsupported-claim"]),
        (f"{DISCLOSURE} Added unit tests.", ["unsupported-claim"]),
        ("Written with Claude Code. Days now start at four.", []),
        (f"Days now start at four, so that late sailings show on the day before.\n\n{DISCLOSURE} I checked it.", []),
    ],
)
def test_a_sentence_beside_it_is_read(body, rules):
    assert [finding.rule for finding in prgate.check(body, diff=diff_of(CODE), profile="strict").findings] == rules
