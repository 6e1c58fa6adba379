"""Which answers count toward the quorum."""

from prgate.core.policy import ReviewPolicy
from prgate.features.review.evidence import CriticAnswer, Evidence, Reviewed
from prgate.features.review.gate import Position, decide
from prgate.features.review.quorum import Panel

CHANGE = Reviewed("feature", "c0ffee", diff_id="d1", lane="full")


def verdict(answer, **policy):
    panel = Panel(ReviewPolicy(critics=("first",), **policy), {})
    return decide(panel, CHANGE, Evidence((answer,)), Position(CHANGE.commit)).verdict


def test_an_answer_from_another_lane_does_not_count():
    assert verdict(CriticAnswer("first", "full")) == "clean"
    assert verdict(CriticAnswer("first", "docs-audit")) == "not-reviewed"


def test_an_answer_from_an_excluded_tier_does_not_count():
    assert verdict(CriticAnswer("first", "full", tier="large"), tiers=("large",)) == "clean"
    assert verdict(CriticAnswer("first", "full", tier="small"), tiers=("large",)) == "not-reviewed"


def test_the_gate_takes_no_unknown_author_for_another_family():
    answer = CriticAnswer("first", "full", family="anthropic")
    assert verdict(answer, require_cross_model=True, author_family="gpt-5") == "clean"
    assert verdict(answer, require_cross_model=True, author_family="antropic") == "not-reviewed"
