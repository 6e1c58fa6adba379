"""One policy, at `check`, the two hooks, CI and triage."""

import json
import sys

import pytest

from tests.hooks.asking import denial, payload
from tests.support.models import Models
from tests.support.sandbox import BIN, GOOD

TITLES = '[[require]]\nkind = "title"\nformat = "conventional"\n'
SIGN_OFF = '[[require]]\nkind = "sign-off"\n'
CHANGELOG = '[[require]]\nkind = "changed"\nwhat = "changelog"\nunless = { labels = ["no-news"] }\n'
NEXT = '[[require]]\nkind = "base"\nbranch = "next"\n'
GUIDE = "# Contributing\n\nWe welcome fixes and features. Sign off every commit.\n\nLarge ideas start\nin an issue.\n"
QUOTED = 'source = { path = "CONTRIBUTING.md", quote = "Large ideas start in an issue." }\n'


def start(box, policy, base=None, change=None):
    box.start_feature({"prgate.toml": policy} | (base or {}), change)
    box.write({"body.md": GOOD})


def blocked(report):
    return [finding["rule"] for finding in report["findings"] if finding["severity"] == "block"]


def test_every_door_finds_the_same_breaches(box, github):
    start(box, TITLES + SIGN_OFF + NEXT)
    rules = ["require.title", "require.sign-off", "require.base"]
    assert blocked(box.json("check", "body.md", "--title", "Move it", code=1)) == rules
    denied = denial(box, "gh pr create -t 'Move it' -F body.md")
    assert all(f"[{rule}]" in denied for rule in rules) and "--title 'Move it'" in denied
    github.host_repository(box)
    github.add_pull(7, body=GOOD, head_commit=box.git("rev-parse", "HEAD"))
    assert blocked(box.json("check", env=github.actions_environment(box.home, 7), code=1)) == rules
    assert blocked(box.json("check", "--pr", github.pull_url(7), cwd=box.home, code=1)) == rules
    triaged = box.json("triage", github.pull_url(7), code=0)
    assert [f"require.{entry['step']}" for entry in triaged["evidence"] if entry["step"]] == rules
    assert triaged["verdict"] == "🔴"
    box.prgate("install", "git", code=0)
    pushed = box.run("git", "push", "origin", "feature", code=1).stdout
    assert all(f"block[{rule}]" in pushed for rule in rules)


def test_the_hook_checks_an_edit_of_the_title_alone(box):
    start(box, TITLES + SIGN_OFF)
    denied = denial(box, "gh pr edit --title 'Move it'")
    assert "the title needs these changes" in denied and "> Move it" in denied and "sign-off" not in denied
    assert "require.title" in denial(box, "glab mr update --title 'Move it'")
    assert not denial(box, "gh pr edit --title 'fix: move it'")
    assert not denial(box, "gh pr edit --add-label bug")


def test_without_a_record_on_titles_an_edit_of_the_title_is_left_alone(box):
    start(box, 'audit = "agent"\n[review]\n' + SIGN_OFF)
    assert not denial(box, "gh pr edit --title 'Move it'")


def test_labels_block_only_where_they_are_known(box, server):
    start(box, CHANGELOG)
    assert not denial(box, "gh pr create -t 'Move it' -F body.md")
    assert "labels are not known" in box.prgate("check", "body.md", code=0).stdout
    server.host_repository(box)
    pull = server.add_pull(7, head_commit=box.git("rev-parse", "HEAD"))
    box.prgate("check", "--pr", 7, code=1)
    pull.labels = ("no-news",)
    box.prgate("check", "--pr", 7, code=0)


@pytest.mark.parametrize("details", [{"labels": ("waived",), "fork": "visitor/app"}, {"author": "tidy[bot]"}])
def test_a_label_or_a_pattern_of_authors_exempts(box, github, details):
    start(box, '[exempt]\nlabels = ["waived"]\nauthors = ["*[bot]"]\n' + TITLES)
    github.host_repository(box)
    github.add_pull(7, head_commit=box.git("rev-parse", "HEAD"), **details)
    assert box.json("check", env=github.actions_environment(box.home, 7), code=0)["verdict"] == "skipped"


def test_ci_tells_a_newcomer_what_to_edit_and_where(box, github):
    start(box, TITLES + SIGN_OFF + CHANGELOG)
    github.host_repository(box)
    github.add_pull(7, head_commit=box.git("rev-parse", "HEAD"))
    log = box.prgate("check", env=github.actions_environment(box.home, 7), code=1).stdout
    assert "::error title=require.title::The title: Move the night tariff" in log
    for shown in (log, log.partition("::notice title=What to do::")[2], (box.home / "summary.md").read_text()):
        assert "choose Edit beside the title" in shown and "commit to the branch feature" in shown
        assert "rewrite them" in shown and "first comment" not in shown


def test_gitlab_adds_that_an_edit_starts_no_pipeline(box, gitlab):
    start(box, "")
    gitlab.host_repository(box)
    gitlab.add_pull(7, body="", head_commit=box.git("rev-parse", "HEAD"))
    log = box.prgate("check", env=gitlab.pipeline_environment(7), code=1).stderr
    assert "To change the description, open the merge request and choose Edit. Then retry this job" in log


@pytest.mark.parametrize(
    ("record", "verdict", "on_topic"),
    [
        ('kind = "refused"', "🔴", "no"),
        ('kind = "issue"', "🟡", "yes"),
        ('kind = "changed"\nwhat = "docs"', "🔴", "yes"),
        ('kind = "refused"\nseverity = "warn"', "🟢", "yes"),
    ],
)
def test_compiled_records_stand_for_the_guides_steps_in_triage(box, record, verdict, on_topic):
    start(box, f"[[require]]\n{record}\n{QUOTED}", {"CONTRIBUTING.md": GUIDE})
    result = box.json("triage", "--body", "body.md", "--title", "Fix the hour", code=0)
    assert (result["verdict"], result["on_topic"]) == (verdict, on_topic)
    assert [entry["guide"]["line"] for entry in result["evidence"] + result["warnings"] if entry["step"]] == [5]


def test_records_with_no_source_add_to_the_guides_steps(box):
    start(box, TITLES, {"CONTRIBUTING.md": GUIDE})
    evidence = box.json("triage", "--body", "body.md", code=0)["evidence"]
    assert [entry["step"] for entry in evidence if entry["step"]] == ["title", "sign-off"]


def test_a_question_goes_to_triages_model(box):
    start(box, '[[require]]\nkind = "ask"\nquestion = "Does it name the zone?"\n')
    answer = {"number": 1, "answer": "no", "fact": "It names no zone.", "fix": "Name it."}
    reply = {"on_topic": "yes", "follows_process": "n/a", "focused": "yes", "answers": [answer]}
    model = Models(box).define("reader", reply)
    assert "require.ask" in [entry["check"] for entry in box.json("triage", "--body", "body.md", code=0)["skipped"]]
    result = box.json("triage", "--body", "body.md", "--model", "reader", code=0)
    assert (result["verdict"], "1. Does it name the zone?" in model.prompts[0]) == ("🔴", True)
    assert "It names no zone." in result["comment"]


def test_a_policy_below_the_root_gets_a_note(box):
    start(box, "", change={"libs/cli/prgate.toml": TITLES})
    for command in (("check", "body.md"), ("doctor",)):
        assert "libs/cli/prgate.toml is not read" in box.prgate(*command, code=0).stdout


@pytest.mark.parametrize("door", [["check", "body.md"], ["hook", "claude"]])
def test_a_policy_without_these_keys_loads_none_of_their_code(box, door):
    start(box, '[rules]\nem-dash = "warn"\n[[patterns]]\nid = "x"\npattern = "xx"\nmessage = "no"\n')
    call = json.dumps(payload("gh pr create -t 'Move it' -F body.md", box.repo))
    loaded = box.run(sys.executable, "-X", "importtime", BIN / "prgate", *door, stdin=call, code=0).stderr
    assert "prgate.features.check.engine" in loaded
    new = ("requirement", "breaches", "policy_notes", "next_steps", "shared_policy", "guide_sources", "packaging")
    assert [name for name in new if name in loaded] == []
