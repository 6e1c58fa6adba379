import json

import pytest

from prgate.features.triage.formats.json import to_json
from prgate.features.triage.result import Checklist
from prgate.features.triage.run import candidate_in_row, triage_candidate
from prgate.features.triage.verdict import quality_of, verdict_of
from prgate.workspace import Workspace
from prgate.workspace.batch import Row
from tests.support.contributions import CODE, FIX, TESTED, WELCOME, triaged
from tests.support.sandbox import PROJECT

# The expected answers in these files are model-labelled.
CASES = [
    json.loads(line)
    for path in sorted(PROJECT.glob("tests/cases/triage-*.jsonl"))
    for line in path.read_bytes().splitlines()
]
FINE = Checklist("yes", "yes", "yes", "no", "yes", "yes", 10)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_cases(case):
    workspace = Workspace()
    result = to_json(triage_candidate(workspace, candidate_in_row(Row(case, workspace))))
    assert {key: result[key] for key in case["expect"]} == case["expect"]


@pytest.mark.parametrize(
    ("answers", "steps", "verdict"),
    [
        ({}, set(), "🟢"),
        ({"deps": "yes"}, set(), "🟡"),
        ({"on_topic": "unclear"}, set(), "🟡"),
        ({"follows_process": "no"}, {"issue"}, "🟡"),
        ({"focused": "no", "deps": "yes"}, {"issue"}, "⚠️"),
        ({"focused": "no", "follows_process": "no"}, {"issue", "size"}, "🔴"),
        ({"focused": "no", "on_topic": "no"}, set(), "🔴"),
    ],
)
def test_the_first_row_that_applies_wins(answers, steps, verdict):
    assert verdict_of(FINE._replace(**answers), missed_steps=steps, unclear_counts=True) == verdict


def test_spam_needs_all_three_signs():
    bare = FINE._replace(has_description="no")
    assert quality_of("🔴", bare, names_a_change=False, changes_code=True) == "spam"
    for verdict, checklist, named in (("🟡", bare, False), ("🔴", FINE, False), ("🔴", bare, True)):
        assert quality_of(verdict, checklist, names_a_change=named, changes_code=True) == "needs-work"


@pytest.mark.parametrize(
    ("title", "is_spam"),
    [("Update README.md", True), ("patch-1", True), ("asdfgh", True), ("My first PR", True), ("", True),
     ("Add files via upload", True), ("Fix typo", False), ("Bump httpx", False), ("修复夜间航班的日期", False)],
)  # fmt: skip
def test_a_title_that_names_no_change(title, is_spam):
    assert (triaged("A description is required.", title=title, body="").quality == "spam") == is_spam


def test_policy_can_excuse_an_unclear_topic():
    assert triaged("Be kind.").verdict == "🟡"
    excused = triaged("Be kind.", config="[triage]\nunclear-needs-discussion = false")
    assert (excused.verdict, excused.quality, excused.checklist.on_topic) == ("🟢", "lgtm", "unclear")


def test_only_a_change_to_code_needs_tests():
    assert triaged(WELCOME, files=CODE).quality == "needs-work"
    assert triaged(WELCOME, files={"src/a.py": ("# teh day\nA = 1\n", "# the day\nA = 1\n")}).quality == "lgtm"


@pytest.mark.parametrize(
    ("body", "answer"),
    [
        ("Fixes a typo.", "yes"),
        ("Raises `LIMIT`.", "yes"),
        ("修复夜间航班的日期。", "yes"),
        ("## Why\n\nLate ferries vanished.\n\n## Testing\n\nBy hand.", "yes"),
        ("See title.", "no"),
        ("Closes #12", "no"),
        ("Please merge this, thanks!", "no"),
        ("## Summary\n\nN/A\n\n## Testing\n\nRan the whole suite.", "no"),
        ("**What does this change?**\n\n_Describe your change here._\n\n- [x] I ran the linter", "no"),
        ("<!-- Late ferries vanished. -->\n\nGenerated with Claude Code", "no"),
    ],
)
def test_description(body, answer):
    assert triaged(WELCOME, body=body).checklist.has_description == answer


def test_a_templates_words_are_not_the_authors():
    template = "Every change needs a reason that users understand.\n"
    assert triaged(WELCOME, body=template, template=template).checklist.has_description == "no"


BUNDLE = TESTED | {"web/banner.css": ".banner { color: teal }\n"}


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ({"body": "This PR contains a couple of unrelated fixes."}, "no"),
        ({"body": "Fixes the day. Unrelated, but the banner is teal now."}, "no"),
        ({"body": "Fixes the day and the banner. The two changes are independent of each other."}, "no"),
        ({"body": "Fixes the day. It also recolours the banner, which is unrelated."}, "no"),
        ({"body": "Fixes the day. The banner change has nothing to do with it."}, "no"),
        ({"body": "Fixes the day. While I was at it I recoloured the banner."}, "no"),
        ({"body": "This PR does two things that are not connected: the day and the banner."}, "no"),
        ({"title": "Fix the timetable and restyle the banner"}, "no"),
        ({"title": "Fix the timetable and add tests"}, "yes"),
        ({"body": "Fixes the day. The CI failure is unrelated to this change."}, "yes"),
        ({"body": "Fixes the day. There are no unrelated changes."}, "yes"),
        ({"body": "Fixes the day.\n\n- [x] This has two unrelated changes at most"}, "yes"),
        ({"body": "Merges two separate caches into one."}, "yes"),
        ({"body": "The two timers are now independent of each other."}, "yes"),
    ],
)
def test_focus(words, answer):
    assert triaged(WELCOME, FIX | {"files": BUNDLE} | words).checklist.focused == answer
