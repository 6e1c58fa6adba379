"""Tables, half sentences and admissions, each beside the innocent wordings nearest to it. All are made up."""

import pytest

from tests.support.contributions import FEATURE, FIX, THEME, WELCOME, triaged
from tests.triage.test_guides import BY_AGENT, FRENCH, LONG, PLAIN, UNDESCRIBED, missed
from tests.triage.test_verdicts import BUNDLE

CORRECTION = {"title": "Fix a French plural", "body": "It was wrong.", "files": {"locales/fr.po": ("a\n", "b\n")}}
ACCEPTED = "| Kind | Accepted? |\n|---|---|\n| Bug fixes | ✅ |\n| New themes | No |\n| Features | No, unless agreed |"
ISSUE_FIRST = "| Change | Issue first? |\n|---|---|\n| Features | Required |\n| Bug fixes | No |"


@pytest.mark.parametrize(
    "text",
    [
        "We take bug fixes, not features.",
        "We do not accept features, only bug fixes.",
        "We don't accept anything but bug fixes.",
        "Bug fixes are welcome, but new features are not.",
        "Features are not accepted, bug fixes are welcome.",
        "The library is frozen: fixes are welcome, feature PRs will be declined.",
    ],
)
def test_a_sentence_that_welcomes_one_kind_and_refuses_another(text):
    assert [triaged(text, pr).checklist.on_topic for pr in (FIX, FEATURE)] == ["yes", "no"]


@pytest.mark.parametrize(
    "text",
    [
        ACCEPTED,
        "Good pull requests include bug fixes and tests.",
        "Pull requests are welcome for bug fixes.",
        "Bug fixes are a great way to contribute.",
        "We gladly merge bug fixes.",
        "Send us bug fixes or docs.",
    ],
)
def test_a_welcome(text):
    assert triaged(text).checklist.on_topic == "yes"


@pytest.mark.parametrize(
    "text", ["Send us bug reports.", "We encourage you to run the tests.", "Good pull requests include tests."]
)
def test_no_welcome(text):
    assert triaged(text).checklist.on_topic == "unclear"


@pytest.mark.parametrize(
    ("step", "text", "pr"),
    [
        ("on_topic", ACCEPTED, THEME),
        ("on_topic", "Please don't send new translations.", FRENCH),
        ("issue", ISSUE_FIRST, FEATURE),
        ("issue", "Feature work requires prior agreement from a maintainer in a GitHub Discussion.", FEATURE),
        ("issue", "Pitch your feature in an issue before you write it.", FEATURE),
        ("issue", "An issue must precede any feature pull request.", FEATURE),
        ("size", "PRs must be ≤ 20 lines.", LONG),
        ("size", "Additions plus deletions must total no more than 20 lines.", LONG),
        ("title", "The subject of a pull request must follow Conventional Commits.", PLAIN),
        ("sign-off", "End each commit message with a `Signed-off-by:` trailer.", PLAIN),
        ("description", "Always explain in the PR body what you changed and why.", UNDESCRIBED),
        ("description", "Each PR has to say what it changes and why.", UNDESCRIBED),
        ("ai-ban", "We only accept human-written code.", BY_AGENT),
        ("ai-ban", "Generative AI is off limits here.", BY_AGENT),
        ("ai-disclosure", "AI assistance is allowed, provided that the PR description says so.", BY_AGENT),
    ],
)
def test_a_rule_is_found(step, text, pr):
    assert missed(text, pr) == [step]


@pytest.mark.parametrize(
    ("text", "pr"),
    [
        ("Please don't send new translations.", CORRECTION),
        (ACCEPTED, FEATURE),
        (ISSUE_FIRST, FIX),
        ("| Label | Closes the issue? |\n|---|---|\n| Features | Yes |", FEATURE),
        ("We accept fixes, not just features.", FEATURE),
        ("We have no plans to accept features for old releases.", FEATURE),
        ("Every PR needs approval from a maintainer.", FIX),
        ("You may raise your idea in an issue first.", FEATURE),
        ("Run the example in an issue before you reply to it.", FIX),
        ("Tell us in the issue what you changed.", UNDESCRIBED),
        ("## Bug reports\n\nTell us what you changed in your configuration.", UNDESCRIBED),
        ("## Bug reports\n\nTell us what you changed.", UNDESCRIBED),
        ("Each commit has to say what it changes and why.", UNDESCRIBED),
        ("## Changelog\n\nThe description must explain the change.", UNDESCRIBED),
        ("We only accept human-reviewed code.", BY_AGENT),
        ("For good first issues, we only accept human-written code.", BY_AGENT),
        ("Never reveal AI provider keys.", BY_AGENT),
        ("Do not trust an AI tool because it says so.", BY_AGENT),
    ],
)
def test_a_near_miss_is_no_breach(text, pr):
    assert missed(text, pr) == []


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("These two changes aren't connected.", "no"),
        ("The timetable and banner changes are unrelated.", "no"),
        ("Also (unrelated): a teal banner.", "no"),
        ("\n\n### Unrelated\n\nA teal banner.", "no"),
        ("I also recoloured the banner, which has no bearing on the timetable fix.", "no"),
        ("The banner is a different topic but I included it here.", "no"),
        ("This mixes a timetable fix with an unrelated banner refresh.", "no"),
        ("Sorry for lumping these together.", "no"),
        ("These changes are unrelated to #12.", "yes"),
        ("\n\n### Unrelated failures\n\nLint is red.", "yes"),
        ("The order has no bearing on the fix.", "yes"),
        ("I also noticed a slow query, but that is a separate topic.", "yes"),
        ("I also saw a warning, which is unrelated to this change.", "yes"),
        ("Additionally, the red job has nothing to do with this change.", "yes"),
        ("Not related, but thanks for the library!", "yes"),
        ("Off topic, but is a release planned?", "yes"),
    ],
)
def test_an_admission_of_separate_changes(words, answer):
    pr = FIX | {"files": BUNDLE, "body": f"Fixes the day. {words}"}
    assert triaged(WELCOME, pr).checklist.focused == answer
