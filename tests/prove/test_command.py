"""What `prgate prove` prints, what it leaves alone, and how it ends."""

import json
import os
import signal
import subprocess

import pytest

from tests.support.processes import eventually, has_ended
from tests.support.proving import FAILS, NEW, PINS, case, prove, python_project, sides
from tests.support.sandbox import BIN, GOOD

UNITTEST = ("--", ".venv/bin/python", "-m", "unittest")
POLICY = '[prove]\ncommand = [".venv/bin/python", "-m", "unittest"]\n'


def snapshot(box):
    """Every file of the checkout, with git's own, but for prgate's state."""
    files = (
        path for path in box.repo.rglob("*") if path.is_file() and "prgate" not in path.relative_to(box.repo).parts
    )
    return {path: (path.stat().st_mtime_ns, path.stat().st_size) for path in files}


def hanging(box, when="True"):
    """A test that starts a child, tells both ids, and waits."""
    tell = f"open('{box.home}/ids', 'w').write(f'{{os.getpid()}} {{subprocess.Popen([\"sleep\", \"300\"]).pid}}')"
    return case(f"if {when}: {tell}; time.sleep(300)", "import os, subprocess, time, tariff")


def test_the_text_report_with_the_runners_output_on_standard_error(box):
    python_project(box, case("print('\\x1b]0;title\\x07'); assert tariff.NIGHT_STARTS == 22"))
    done = box.run(BIN / "prgate", "prove", *UNITTEST, code=0)
    assert done.stdout == (
        "head: pass (1 passed)\nbase: fails (1 test pins the change)\n  tests/test_tariff.py::Tariff.test_night\n\n"
        "For the description:\n"
        "  `python -m unittest tests/test_tariff.py`: 1 passed, of which 1 fails without this change.\n"
    )
    assert "prove: the head, 1 changed test file\n" in done.stderr and "Ran 1 test" in done.stderr
    assert "\x1b" not in done.stderr


def test_the_checkout_is_untouched_and_no_hook_runs(box):
    python_project(box, case("open('litter', 'w'); assert tariff.NIGHT_STARTS == 22"))
    box.write({"hooks/post-checkout": f"#!/bin/sh\ntouch {box.home}/hooked\n", "tmp/.keep": ""}, under=box.home)
    (box.home / "hooks/post-checkout").chmod(0o755)
    box.git("config", "--global", "core.hooksPath", box.home / "hooks")
    box.write({"src/tariff.py": "unsaved"})
    before = snapshot(box)
    prove(box, "--", ".venv/bin/pytest", env={"TMPDIR": str(box.home / "tmp")}, code=0)
    assert snapshot(box) == before
    assert (os.listdir(box.home / "tmp"), (box.home / "hooked").exists()) == ([".keep"], False)


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT], ids=lambda blow: blow.name)
def test_a_kill_on_the_base_leaves_nothing_behind(box, blow):
    python_project(box, hanging(box, "tariff.NIGHT_STARTS == 23"))
    box.write({"src/tariff.py": "unsaved"})
    (box.home / "tmp").mkdir()
    before, ids = snapshot(box), box.home / "ids"
    environment = box.env | {"TMPDIR": str(box.home / "tmp")}
    with subprocess.Popen([BIN / "prgate", "prove", *UNITTEST], cwd=box.repo, env=environment) as running:
        started = eventually(lambda: ids.exists() and ids.read_text().split())
        running.send_signal(blow)
    eventually(lambda: all(map(has_ended, started)) and not os.listdir(box.home / "tmp"))
    assert snapshot(box) == before


def test_a_timeout_ends_the_whole_group(box):
    python_project(box, hanging(box), base={"prgate.toml": POLICY + "timeout = 3\n"})
    assert "timed out after 3 s" in prove(box, code=2)["head_reason"]
    eventually(lambda: all(map(has_ended, (box.home / "ids").read_text().split())))


def test_no_token_or_key_is_passed_on(box):
    python_project(box, case(f"json.dump(dict(os.environ), open('{box.home}/seen', 'w'))", "import json, os"))
    box.user_config(
        '[models.mine]\nkind = "openai"\napi-key-env = "MINE"\n[forges."git.example.invalid"]\nkind = "gitea"\n'
        'token-env = "OURS"\n'
    )
    names = (
        "GH_TOKEN",
        "GITLAB_TOKEN",
        "CI_JOB_TOKEN",
        "GITEA_TOKEN",
        "OPENAI_API_KEY",
        "GEMINI_API_KEY",
        "MINE",
        "OURS",
    )
    given = {name: f"made-up-secret-{name}" for name in names}
    prove(box, *UNITTEST, env=given | {"CLONE_URL": "https://ci:made-up-secret-CI_JOB_TOKEN@host", "DATABASE": "x"})
    seen = (box.home / "seen").read_text()
    assert "made-up-secret" not in seen and json.loads(seen)["DATABASE"] == "x"


def test_the_command_is_the_bases_and_not_the_branchs(box):
    python_project(box, FAILS, base={"prgate.toml": POLICY}, change={"prgate.toml": '[prove]\ncommand = ["true"]\n'})
    assert prove(box, cwd=box.repo / "src")["head"] == "fail"


def test_another_commit_than_the_one_checked_out(box):
    python_project(box, PINS)
    box.git("switch", "-q", "main")
    assert sides(prove(box, "--head", "feature", *UNITTEST)) == ("pass", "fails")


@pytest.mark.parametrize(
    ("change", "flags", "expected", "reason"),
    [
        ({"src/tariff.py": NEW}, (), ("unknown", "not-run"), "no test"),
        ({"src/tariff.py": NEW}, ("--all",), ("pass", "not-run"), "no test"),
        ({"tests/test_more.py": case("pass"), "README.md": "Hours.\n"}, (), ("pass", "not-run"), "no source"),
    ],
)
def test_a_change_without_tests_or_without_source(box, change, flags, expected, reason):
    box.start_feature({"tests/__init__.py": "", "tests/test_old.py": case("pass")}, change)
    result = prove(box, *flags, "--", "python", "-m", "unittest", env={"PYTHONPATH": "src"})
    assert (sides(result), reason in result["base_reason"]) == (expected, True)


@pytest.mark.parametrize(
    ("policy", "args", "said"),
    [
        ("", (), "cannot tell how this repository's tests are run"),
        ("", ("--", "make", "test"), "set `[prove] report`"),
        ("", ("--", "bin/pytest"), "no program in this checkout"),
        ("", ("--pr", "1"), "unrecognized arguments"),
        ("", ("--base", "absent"), "not a commit"),
        ('[prove]\ncommand = ["true"]\nreport = "../*.xml"\n', (), "inside the repository"),
    ],
)
def test_bad_usage_is_explained(box, policy, args, said):
    box.start_feature(
        {"prgate.toml": policy}, {"src/tariff.py": NEW, "tests/test_tariff.py": "def test_night(): ...\n"}
    )
    assert said in prove(box, *args, code=2)["error"]


def test_init_proposes_the_command_and_doctor_checks_it_and_neither_runs_it(box):
    python_project(box, case("pass", f"open('{box.home}/ran', 'w')"), base={"pytest.ini": ""})
    box.prgate("init", code=0)
    assert 'command = [".venv/bin/python", "-m", "pytest"]' in (box.repo / "prgate.toml").read_text()
    assert "`.venv/bin/python -m pytest`, read as pytest" in box.prgate("doctor", code=0).stdout
    box.prgate("check", "-", stdin=f"{GOOD}\nAll tests pass.\n", code=0)
    assert not (box.home / "ran").exists()
    (box.repo / ".venv/bin/python").unlink()
    assert "no program in this checkout" in box.prgate("doctor", code=1).stdout
