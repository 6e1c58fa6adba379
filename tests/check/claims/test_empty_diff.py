import pytest

import prgate


def is_blocked(text):
    findings = prgate.check(f"I looked into the late fees. {text}", diff="").findings
    return "empty-diff" in [finding.rule for finding in findings]


@pytest.mark.parametrize(
    "text",
    [
        "No changes were needed.",
        "No code changes are required, as the fee is already capped.",
        "No change is necessary.",
        "No changes required.",
        "Nothing needed changing: the cap is there.",
        "Nothing had to change.",
        "Nothing needs to be changed.",
        "There is nothing to fix.",
        "There's nothing to do here.",
        "I did not need to change anything.",
        "I didn't make any changes.",
        "I made no changes.",
        "The cap is there, so no fix is needed.",
        "This PR changes no files.",
        "No files are changed.",
        "No file changes.",
        "This pull request is intentionally empty.",
        "An empty commit, to run the release job again.",
    ],
)
def test_saying_that_nothing_changes_is_no_account_of_work(text):
    assert not is_blocked(text)


@pytest.mark.parametrize(
    "text",
    [
        "They are capped now, with no API changes.",
        "No breaking changes.",
        "No changes to the schema were needed.",
        "No changes are needed in callers.",
        "No other changes were needed.",
        "Nothing else changes.",
        "Nothing crashes now.",
        "Changes were needed.",
        "If no changes are needed, the job exits.",
        "The job exits when nothing changes.",
        "This is not an empty commit.",
        "\n\n- [ ] No changes needed",
    ],
)
def test_a_denial_about_one_part_or_one_case_is_still_an_account_of_work(text):
    assert is_blocked(text)
