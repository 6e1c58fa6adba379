"""With a repository at hand, a name that the diff lacks is looked for in the tree and in the branch's commits."""

import pytest

CLOCK = {"src/clock.py": "class WallClock:\n    pass\n"}


def findings(box, body):
    found = box.json("check", "-", stdin=f"Night tariffs start an hour earlier.\n\n{body}\n")["findings"]
    return [(finding["rule"], finding["message"]) for finding in found]


def test_a_name_that_is_nowhere_was_invented(box):
    box.start_feature(CLOCK)
    assert findings(box, "Updated `WallClock` to tell the hour.") == []
    ((rule, message),) = findings(box, "Updated `SunDial` to tell the hour.")
    assert rule == "doubtful-claim" and message.endswith("(nor is it anywhere else in the repository)")


@pytest.mark.parametrize(
    ("body", "rule"),
    [
        ("Added a `round_hour` helper.", "unsupported-claim"),
        ("Created `src/hours.py`.", "unsupported-claim"),
        ("Changed the tariff to use `round_hour`.", "doubtful-claim"),
    ],
)
def test_what_the_branch_added_and_took_out_again_is_named_with_its_commits(box, body, rule):
    box.start_feature()
    added = box.commit({"src/hours.py": "def round_hour(): ...\n"})
    box.git("rm", "-q", "src/hours.py")
    removed = box.commit({"src/tariff.py": "NIGHT_STARTS = 21\n"})
    ((found, message),) = findings(box, body)
    assert found == rule and message.endswith(f"(commit {added[:7]} added it, and {removed[:7]} took it out)")


def test_the_users_grep_settings_change_nothing(box):
    box.start_feature(CLOCK)
    for key, value in (("grep.patternType", "perl"), ("grep.lineNumber", "true"), ("color.ui", "always")):
        box.git("config", key, value)
    assert findings(box, "Updated `WallClock` to tell the hour.") == []
