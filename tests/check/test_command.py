"""`prgate check` as a process."""

import json
import os
import pty
import subprocess

import pytest

from tests.support.sandbox import BIN, GOOD

DASH = GOOD.replace(" instead of", " — not")


def rules_of(result):
    return [finding["rule"] for finding in result["findings"]]


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["check", "absent.md"], "absent.md does not exist; check the path"),
        (["check", "src"], "src is a folder; name a file"),
        (["check", "logo.png"], "logo.png is binary"),
        (["check", "body.md", "--config", "broken.toml"], "broken.toml is not valid TOML"),
        (["check", "body.md", "--base", "nowhere"], "the base 'nowhere' is not a commit"),
        (["check", "body.md", "--base", "unrelated"], "no merge base with unrelated"),
        (["check", "body.md", "--diff", "logo.png"], "neither a unified diff nor a list of paths"),
        (["check", "body.md", "--template", "huge.md"], "over the 4 MiB limit"),
        (["check", "body.md", "--no-diff", "--base", "main"], "do not go together"),
        (["check", "body.md", "--repo", "absent"], "absent is not a folder"),
        (["check", "body.md", "--frobnicate"], "see `prgate check --help`"),
        (["check"], "there is no description to check"),
        (["rules", "em-dsah"], "the nearest valid name is 'em-dash'"),
        (["chekc"], "the nearest valid name is 'check'"),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, list) else "",
)
def test_bad_input_gets_one_line_and_exit_2(box, args, said):
    box.start_feature()
    box.git("branch", "unrelated", box.git("commit-tree", "-m", "Other", "HEAD^{tree}"))
    box.write({"body.md": GOOD, "logo.png": b"\x89PNG\0\0", "broken.toml": "a = ", "huge.md": "x" * (5 << 20)})
    done = box.prgate(*args, code=2)
    assert (done.stdout, done.stderr.count("\n")) == ("", 1)
    assert said in done.stderr


def test_an_error_is_json_when_json_is_asked_for(box):
    assert box.json("check", "absent.md", code=2) == {
        "verdict": "error",
        "error": "absent.md does not exist; check the path",
    }


def test_a_closed_pipe(box):
    box.write({"body.md": GOOD})
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [BIN / "prgate", "check", "body.md"],
        cwd=box.repo,
        stdout=writer,
        stderr=subprocess.PIPE,
        text=True,
        check=False,
    )
    os.close(writer)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "cannot write the output" in done.stderr


def test_a_shallow_clone_is_told_how_to_deepen(box):
    box.start_feature()
    box.git("push", "-q", "origin", "feature")
    clone = box.home / "clone"
    box.git("clone", "-q", "--depth=1", "--no-single-branch", "-b", "feature", f"file://{box.home}/origin.git", clone)
    assert "git fetch --unshallow" in box.prgate("check", "-", stdin=GOOD, cwd=clone, code=2).stderr


def test_standard_input_is_read_only_when_asked_for(box):
    assert "prgate check -" in box.prgate("check", stdin=GOOD, code=2).stderr
    ascii_only = {"LANG": "C", "LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    assert "22:00 — not" in box.prgate("check", "-", "--profile", "strict", stdin=DASH, env=ascii_only, code=1).stdout


def test_with_no_description_the_commit_message_is_checked(box):
    box.start_feature()
    box.git("commit", "-q", "--amend", "-m", "Move the tariff\n\nMinor fixes.")
    result = box.json("check", code=1)
    assert (rules_of(result), result["base"]) == (["vacuous-opener"], "origin/main")
    assert "commit messages" in result["source"]


def test_the_default_branch_is_the_remotes_whatever_its_name(box):
    box.start_feature()
    box.git("push", "-q", "origin", "main:trunk")
    box.git("remote", "set-head", "origin", "trunk")
    assert box.json("check", "-", stdin=GOOD)["base"] == "origin/trunk"


def test_what_needs_a_diff_is_listed_as_skipped(box):
    assert box.json("check", "-", stdin=GOOD)["skipped"] == [{"check": "claims", "reason": "not in a git repository"}]
    box.start_feature()
    assert box.json("check", "-", stdin=GOOD)["skipped"] == []
    box.git("switch", "-q", "main")
    assert "base branch" in box.json("check", "-", stdin=GOOD)["skipped"][0]["reason"]
    box.commit({"src/more.py": "x = 1\n"})
    assert box.json("check", "-", "--base", "origin/main", stdin=GOOD)["skipped"] == []


def test_a_policy_that_cannot_be_read_is_not_taken_for_none(box):
    (box.repo / "prgate.toml").symlink_to("gone.toml")
    assert "prgate.toml is listed but cannot be read" in box.prgate("check", "-", stdin=GOOD, code=2).stderr


def test_it_says_when_the_hook_or_ci_would_differ(box):
    box.start_feature()
    box.write({"pyproject.toml": '[tool.prgate.rules]\nemoji = "warn"\n'})
    policy, hook = box.json("check", "-", stdin=DASH, code=0)["notes"]
    assert "origin/main, which differs" in policy
    assert "the agent hook would block this (em-dash)" in hook


def test_config_adds_to_the_repositorys_policy(box):
    box.write({"prgate.toml": 'profile = "strict"\n', "mine.toml": '[rules]\nem-dash = "warn"\n'})
    result = box.json("--config", "mine.toml", "check", "-", stdin=DASH, code=0)
    assert (result["profile"], rules_of(result)) == ("strict", ["em-dash"])


@pytest.mark.parametrize(
    "path",
    [
        "pull-request-template.txt",
        ".gitea/PULL_REQUEST_TEMPLATE.md",
        "docs/PULL_REQUEST_TEMPLATE/b.md",
        ".gitlab/merge_request_templates/B.md",
    ],
)
def test_of_several_templates_the_one_followed_is_used(box, path):
    template = "## Release\n\nName the version.\n"
    box.write({".github/pull_request_template.md": "## Change\n", path: "---\nname: Release\n---\n" + template})
    assert rules_of(box.json("check", "-", stdin=template)) == ["empty-body"]


def test_jsonl_goes_on_after_a_bad_row(box):
    rows = [
        {"id": 1, "body": "wip", "extra": 1},
        {"id": 2, "body": 7},
        {"id": 3, "body": None},
        {"id": 4, "body": GOOD, "diff": ""},
    ]
    box.write({"prgate.toml": "broken", "rows.jsonl": "\ufeff" + "\r\n".join(map(json.dumps, rows)) + "\r\n\r\n{"})
    results = [json.loads(line) for line in box.prgate("check", "--jsonl", "rows.jsonl", code=2).stdout.splitlines()]
    assert [(row["id"], row.get("findings") and rules_of(row)) for row in results] == [
        (1, ["vacuous-opener"]),
        (2, None),
        (3, ["empty-body"]),
        (4, ["empty-diff"]),
        (None, None),
    ]
    box.prgate("check", "--jsonl", "-", stdin=json.dumps(rows[0]), code=0)


@pytest.mark.parametrize(("variables", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_on_a_terminal(box, variables, coloured):
    box.write({"body.md": GOOD})
    ours, theirs = pty.openpty()
    subprocess.run(
        [BIN / "prgate", "check", "body.md"], cwd=box.repo, env=box.env | variables, stdout=theirs, check=True
    )
    assert (b"\x1b[" in os.read(ours, 4096)) == coloured
    os.close(ours), os.close(theirs)


def test_a_plain_check_loads_nothing_slow(box):
    box.start_feature({"prgate.toml": '[rules]\nem-dash = "warn"\n'})
    log = box.prgate("check", "-", stdin=GOOD, env={"PYTHONPROFILEIMPORTTIME": "1"}, code=0).stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "pyromark" in loaded
    assert not loaded & {"dataclasses", "pathlib", "msgspec", "httpx", "rich", "jinja2", "sqlite3"}
