import json

import pytest

from prgate.core.patch import read_diff
from prgate.core.policy import Policy
from prgate.features.triage.candidate import Candidate
from prgate.features.triage.guide.model import Page
from prgate.features.triage.guide_reader import read_guide
from prgate.features.triage.question import question_about, quoted
from prgate.features.triage.result import Contribution, Headline
from prgate.features.triage.run import triage_by_reply
from prgate.models.question import MalformedReply
from tests.support.contributions import FIX, GUIDE, SAID, SIGNED, TESTED, lines
from tests.support.diffs import diff_of

READ = read_guide(
    [Page("G.md", GUIDE + "\nChanges to **fares** need a word\nwith [the treasurer](a.md) beforehand.\n")]
)
FARES = "Changes to fares need a word with the treasurer"
FINE = {"on_topic": "yes", "follows_process": "yes", "focused": "yes"}


def case_of(files=TESTED, commit=f"Fix{SIGNED}"):
    return Candidate(Contribution(Headline(FIX["title"]), SAID, read_diff(diff_of(files)), (commit,)), READ, Policy())


def answered(case=None, **reply):
    case = case or case_of()
    question, left_out = question_about(case, READ)
    return triage_by_reply(case, READ, question.read(json.dumps(FINE | reply)), "reader", left_out)


def breach(step, quote):
    return {"follows_process": "no", "breaches": [{"step": step, "fact": "None.", "fix": "Ask.", "quote": quote}]}


def test_a_quotation_is_found_through_wrapping_and_markup():
    assert quoted(READ, FARES).line == 13
    assert quoted(READ, "Changes to fares are forbidden") is None
    assert quoted(READ, "new themes") is None


@pytest.mark.parametrize(("step", "verdict"), [("discussion", "🟡"), ("other", "🔴")])
def test_code_turns_a_quoted_breach_into_the_verdict(step, verdict):
    assert answered(**breach(step, FARES)).verdict == verdict


@pytest.mark.parametrize(
    "reply",
    [
        breach("other", "Only Tuesdays are allowed"),
        {"follows_process": "no"},
        {"on_topic": "no", "topic_reason": "No."},
    ],
)
def test_a_no_without_a_real_quotation_is_discarded_and_said_so(reply):
    result = answered(**reply)
    assert result.verdict == "🟢"
    assert "discarded" in result.skipped[0].reason


def test_a_model_cannot_wave_a_measured_breach_through():
    assert answered(case_of(commit="Fix")).verdict == "🔴"


def test_the_model_decides_focus_and_says_what_it_could_not_assess():
    result = answered(focused="no", focus_reason="Fares and maps.", unassessed=["the treasurer's word"])
    assert (result.verdict, result.evidence[0].fact) == ("⚠️", "Fares and maps.")
    assert "treasurer" in result.skipped[0].reason


@pytest.mark.parametrize("reply", [{"focused": "no"}, {"verdict": "🟢"}, {"on_topic": "maybe"}])
def test_a_malformed_reply_is_refused(reply):
    with pytest.raises(MalformedReply):
        answered(**reply)


def test_a_long_diff_is_cut_to_fit_and_reported():
    question, left_out = question_about(case_of({"a.py": lines(5000), "z.py": "last = 1\n"}), READ, 8000)
    assert len(question.prompt) <= 8000
    assert "+last = 1" in question.prompt
    assert [entry.check for entry in left_out] == ["diff"]
