"""What triage asks of an author: the blocks of `prgate check`, the guide's other demands, and nothing needless."""

import pytest

from prgate.features.triage.formats import csv, html, markdown, text
from prgate.features.triage.formats.comment import triage_comment
from prgate.features.triage.formats.explanation import render_text
from prgate.features.triage.formats.json import to_json
from prgate.features.triage.guide.model import Page
from prgate.features.triage.guide_reader import read_guide
from prgate.features.triage.result import Queue
from tests.support.contributions import CODE, FEATURE, FIX, GUIDE, SAID, TESTED, THEME, TYPO, WELCOME, triaged

DELIVERABLE = '[[deliverables]]\nlabel = "Rollout plan"\n'
FALSE_CLAIM = TYPO | {"body": "Corrects a word. Added unit tests."}
LOG_RULE = "Add a line to CHANGELOG.md for every user-visible change."


def kinds(sentence):
    return [found.kind for found in read_guide([Page("G.md", sentence)]).provisions]


@pytest.mark.parametrize(
    ("pr", "rule", "words"),
    [
        (FALSE_CLAIM, "unsupported-claim", "Added unit tests"),
        (FIX | {"config": DELIVERABLE}, "deliverable-missing", "The deliverable"),
    ],
)
def test_what_check_blocks_is_shown_and_leaves_the_verdict_alone(pr, rule, words):
    result = triaged(WELCOME, pr)
    data = to_json(result)
    assert (data["verdict"], data["quality"], data["group"], data["evidence"]) == ("🟢", "lgtm", "nearly", [])
    assert [finding["rule"] for finding in data["blocks"]] == [rule]
    opening, step, _, prompt = data["comment"].split("\n\n")
    assert opening.endswith("One thing would help it along:")
    assert words in step
    assert words in prompt
    assert rule not in data["comment"]
    for report in (text, markdown, html, csv):
        assert report.render_one(result, ()).count(words) > data["comment"].count(words)
        assert words in report.render_queue(Queue("org/app", (result,)))


def test_blocks_follow_the_policys_profile_and_leave_out_an_empty_body():
    assert not triaged(WELCOME, body="").blocks
    dashed = FIX | {"body": f"{SAID} They are right now — all of them."}
    assert not triaged(WELCOME, dashed).blocks
    assert "em-dash" in {finding.rule for finding in triaged(WELCOME, dashed, config='profile = "strict"').blocks}


def test_a_comment_counts_the_blocks_that_it_has_no_room_for():
    result = triaged(WELCOME, config="".join(DELIVERABLE.replace("plan", f"plan {n}") for n in range(13)))
    assert len(result.blocks) == 13
    assert "11. `prgate check` has 3 more" in triage_comment(result)


@pytest.mark.parametrize(
    "sentence",
    [
        "Bug fixes must include a test.",
        "Every fix needs a regression test.",
        "Tests are required for bug fixes and new features.",
        "Add a test that fails without your change.",
        "PRs without tests will not be merged.",
    ],
)
def test_the_guides_line_on_tests_is_cited_and_is_no_breach(sentence):
    result = triaged(WELCOME + sentence, files=CODE)
    assert (result.verdict, result.checklist.follows_process) == ("🟢", "n/a")
    assert [(entry.check, entry.citation.line) for entry in result.evidence] == [("tests", 5)]
    assert f"“{sentence}” (CONTRIBUTING.md)" in triage_comment(result)


def test_a_line_is_cited_only_for_the_changes_that_it_names():
    guide = f"{WELCOME}Bug fixes must include a test."
    assert triaged(guide, FEATURE, files=CODE).evidence[0].citation is None
    assert triaged(f"{guide}\n\nWrite tests for new features.", FEATURE, files=CODE).evidence[0].citation.line == 7


@pytest.mark.parametrize(
    ("sentence", "check"),
    [
        (LOG_RULE, "changelog"),
        ("Please update the changelog.", "changelog"),
        ("Every PR needs a news fragment.", "changelog"),
        ("User-facing changes must be noted in the release notes.", "changelog"),
        ("UI changes must include a screenshot.", "other demands"),
        ("Run `make lint` before you open a pull request.", "other demands"),
        ("All contributors must sign the CLA.", "other demands"),
    ],
)
def test_a_firm_demand_that_is_not_assessed_is_explained_and_skipped(sentence, check):
    result = triaged(WELCOME + sentence)
    assert (result.quality, result.checklist.follows_process) == ("lgtm", "n/a")
    assert [(entry.check, entry.reason.partition(":")[0]) for entry in result.skipped] == [
        (check, "CONTRIBUTING.md line 5")
    ]
    assert f"G.md:1: {sentence[:4]}" in render_text(read_guide([Page("G.md", sentence)]))


def test_a_demand_that_is_met_or_is_advice_or_is_for_other_changes_is_not_skipped():
    assert not triaged(WELCOME + LOG_RULE, files=TESTED | {"CHANGELOG.md": "- Late sailings.\n"}).skipped
    assert not triaged(WELCOME + "Consider whether to update the changelog.").skipped
    assert not triaged(WELCOME + "New features must include a screenshot.").skipped


@pytest.mark.parametrize(
    "sentence",
    [
        "Do not update the changelog.",
        "You do not need to add a test.",
        "You need to run the tests with Python 3.",
        "Bug reports must include a version.",
        "The changelog lists every release.",
    ],
)
def test_what_asks_nothing_of_a_pull_request(sentence):
    assert kinds(sentence) == []


def test_a_step_stays_true_after_the_author_has_explained():
    body = f"{SAID} I checked it by hand. It needs tzdata, because Windows has no zone files."
    files = CODE | {"requirements.txt": ("httpx\n", "httpx\ntzdata\n")}
    topic, deps, tests = triaged("We welcome translations.", body=body, files=files).shortfalls
    assert tests.fix == "Add one that covers it."
    assert all("If the description does not yet say" in entry.fix for entry in (topic, deps))


@pytest.mark.parametrize("guide", [GUIDE, "We welcome translations. Open an issue before you send any pull request."])
def test_an_issue_is_asked_for_once(guide):
    result = triaged(guide, THEME)
    assert [entry.step or entry.check for entry in result.evidence] == ["on_topic", "issue"]
    assert sum("issue" in entry.fact + entry.fix for entry in result.shortfalls) == 1


def test_a_queue_wants_no_test_for_a_change_that_is_refused():
    result = triaged(GUIDE, THEME, files={"themes/harbour.py": "BLUE = 1\n"})
    assert result.evidence[-1].check == "tests"
    assert "test" not in text.render_queue(Queue("org/app", (result,))) + triage_comment(result)


def test_a_stylesheet_needs_no_test():
    styles = {"themes/dark.css": "a { color: teal }\n"}
    alone = triaged(WELCOME, files=styles)
    assert (alone.quality, alone.checklist.tests, alone.evidence) == ("lgtm", "no", ())
    assert "css" not in triaged(WELCOME, files=styles | CODE).evidence[0].fact
    assert "test" not in text.render_queue(Queue("org/app", (triaged(GUIDE, THEME),)))
