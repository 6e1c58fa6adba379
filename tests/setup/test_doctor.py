import json
import sys

import pytest

from tests.support.github import FakeGitHub


def states(box, *args, code):
    checks = box.json("doctor", *args, code=code)["checks"]
    assert all(check["remedy"] for check in checks if check["state"] == "fault")
    return {(check["subject"], check["state"]): check["detail"] for check in checks}


def define(box, program):
    box.user_config(f'[models.mine]\nkind = "command"\ncommand = {json.dumps([sys.executable, "-c", program])}\n')


def test_nothing_set_up_is_no_fault_and_nothing_is_written(box):
    assert ("base", "off") in states(box, code=0)
    box.start_feature()
    found = states(box, code=0)
    assert (found["base", "ok"], ("policy", "off") in found) == ("origin/main", True)
    assert not (box.repo / ".git/prgate").exists()
    assert box.prgate("doctor", code=0).stdout.endswith("No faults.\n")


def test_what_is_installed_is_listed(box):
    box.start_feature()
    box.prgate("install", "git", "claude", code=0)
    found = states(box, code=0)
    assert "claude (.claude/settings.json)" in found["hooks", "ok"]
    assert found["judge", "ok"] == "the calling agent"
    assert "differs" in found["policy", "note"]
    (box.repo / ".git/hooks/pre-push").chmod(0o644)
    assert ("git", "fault") in states(box, code=1)


@pytest.mark.parametrize(
    ("files", "subject", "said"),
    [
        ({"prgate.toml": "profil = 1"}, "policy", "unknown key 'profil'"),
        ({"prgate.toml": 'judge = "voice"'}, "judge", "no model 'voice'"),
        ({"prgate.toml": '[review]\ncritics = ["a", "b"]\nquorum = 2'}, "review", "quorum of 2"),
        ({".git/prgate/state.sqlite3": "not a database" * 20}, "state", "state.sqlite3"),
        ({"../config/prgate/config.toml": '[models.a]\nkind = "command"\ncommand = ["absent"]'}, "models", "not found"),
    ],
)
def test_each_fault_is_named_once_and_the_rest_is_still_looked_at(box, files, subject, said):
    box.start_feature()
    box.write(files)
    found = states(box, code=1)
    assert [key for key in found if key[1] == "fault"] == [(subject, "fault")]
    assert said in found[subject, "fault"]
    assert ("forge", "off") in found


def test_an_unmerged_review_table_and_an_unknown_host_get_their_remedies(box):
    box.start_feature({"prgate.toml": ""})
    box.write({"prgate.toml": "[review]\n"})
    box.git("remote", "set-url", "origin", "https://git.example.invalid/team/app.git")
    assert "once it is merged" in states(box, code=0)["review", "off"]
    assert '[forges."git.example.invalid"]' in box.prgate("doctor", code=0).stdout
    assert '[forges."git.example.invalid"]' in box.prgate("calibrate", "--forge", code=2).stderr


def test_a_model_is_called_only_with_online(box):
    define(box, "print('hello')")
    assert ("models", "unchecked") in states(box, code=0)
    assert ("models", "fault") in states(box, "--online", code=1)
    define(box, """print('{"ready": true}')""")
    assert ("models", "ok") in states(box, "--online", code=0)


def test_the_forge_is_read_only_with_online(box):
    box.start_feature()
    with FakeGitHub() as hub:
        hub.host_repository(box)
        assert ("forge", "unchecked") in states(box, code=0)
        assert not hub.requests
        assert ("forge", "ok") in states(box, "--online", code=0)
        hub.token = "private"
        assert ("forge", "fault") in states(box, "--online", code=1)
