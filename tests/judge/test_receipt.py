import pytest

from prgate.core.patch import read_diff
from prgate.core.policy import Policy
from prgate.features.judge.receipt import LIFETIME, receipt_for, status_of
from tests.support.diffs import diff_of

DIFF = read_diff(diff_of({"a.py": "x = 1\n"}))
RULES = {"em-dash": {"severity": "off"}, "emoji": {"severity": "warn"}}


def receipt(body="One.\n\nTwo.\n", diff=DIFF, rules=RULES, path="/body.md", now=0):
    return receipt_for(body, diff, Policy(rules=rules), path, now)


@pytest.mark.parametrize(
    ("wanted", "status"),
    [
        (receipt(now=LIFETIME), "valid"),
        (receipt("\ufeffOne.\r\n\r\nTwo. \r\n\r\n", path=""), "valid"),
        (receipt("One.\n\nTwo.", path="/copy.md"), "valid"),
        (receipt(rules=dict(reversed(RULES.items()))), "valid"),
        (receipt(now=LIFETIME + 1), "expired"),
        (receipt(now=-LIFETIME - 1), "expired"),
        (receipt("One.\nTwo.\n"), "edited"),
        (receipt("    One.\n\nTwo.\n"), "edited"),
        (receipt("Other.", path=""), "edited"),
        (receipt("Other.", path="/other.md"), "never-scored"),
        (receipt("Other.", None, path=""), "never-scored"),
        (receipt(diff=read_diff(diff_of({"a.py": "x = 2\n"}))), "diff-changed"),
        (receipt(diff=None), "diff-changed"),
        (receipt(rules={}), "policy-changed"),
    ],
)
def test_a_status_names_what_changed(wanted, status):
    assert status_of(wanted, [receipt()]) == status


def test_the_nearest_receipt_decides():
    held = [receipt("Earlier."), receipt(diff=None), receipt(now=-2 * LIFETIME)]
    assert status_of(receipt(), held) == "expired"
    assert status_of(receipt(), [*held, receipt()]) == "valid"
    assert status_of(receipt(), []) == "never-scored"


def test_an_unknown_diff_is_not_an_empty_one():
    assert status_of(receipt(diff=read_diff("")), [receipt(diff=None)]) == "diff-changed"
