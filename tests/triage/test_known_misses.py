"""Demands that rules do not read. Missing one accuses nobody. When one is read, move it to the breaches."""

import pytest

from tests.support.contributions import BIG_FEATURE, FEATURE, FIX, THEME
from tests.triage.test_guides import missed

KNOWN_MISSES = [
    ("Include `Fixes #123` in every pull request.", FIX),
    ("No issue, no PR.", FIX),
    ("Undiscussed features will be closed.", FEATURE),
    ("Every change, however small, starts with an issue.", BIG_FEATURE),
    ("We have stopped accepting new themes.", THEME),
    ("We have no plans to accept new themes.", THEME),
]


@pytest.mark.parametrize(("text", "pr"), KNOWN_MISSES)
def test_a_known_miss_holds_nothing_against_a_pull_request(text, pr):
    assert missed(text, pr) == []
