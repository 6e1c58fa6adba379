import json

import pytest

from prgate.core.diff import Hunk
from prgate.features.guidelines.blind_review import EditedFile, blind_question
from prgate.features.guidelines.rules.criteria import CRITERIA
from prgate.models.question import MalformedReply
from tests.support.models import CRASH, Models

OLD = "# Rules\n\n" + "".join(f"- Keep rule {n}.\n" for n in range(12))
NEW = OLD + "- Handle retries the new way.\n"
HUNKS = [{"id": "h1", "kind": "substantive"}]
DEFECT = {
    "criterion": "gdl.self-contained",
    "path": "AGENTS.md",
    "line": 15,
    "severity": "high",
    "issue": "The new way is not described.",
    "direction": "Say what a retry does.",
}
CLEAN = {"hunks": HUNKS, "defects": []}


def faulting(**changes):
    return {"hunks": HUNKS, "defects": [DEFECT | changes]}


@pytest.fixture
def edited(box):
    box.start_feature(base={"AGENTS.md": OLD}, change={"AGENTS.md": NEW})
    return box


def review(box, *more, **options):
    return box.json("guidelines", "--review", *more, **options)


def test_the_prompt_holds_the_edit_and_no_commit_message_description_or_branch_name(edited):
    edited.git("branch", "-m", "zebra-branch")
    edited.git("branch", "walrus-base", "main")
    edited.commit(
        {"src/tariff.py": "# ocelot rationale\n", "body.md": "heron description\n"}, "quokka subject\n\nibex body"
    )
    edited.write({"event.json": json.dumps({"pull_request": {"title": "lemur title", "body": "heron"}})}, edited.home)
    env = {"GITHUB_EVENT_PATH": str(edited.home / "event.json"), "GITHUB_HEAD_REF": "zebra-branch"}
    model = Models(edited).define("reader", faulting())
    for _ in range(2):
        review(edited, "--base", "walrus-base", "--model", "reader", env=env, code=1)
    prompts = [*model.prompts, review(edited, "--base", "walrus-base", "--prompt", env=env)["prompt"]]
    assert len(prompts) == 3
    for prompt in prompts:
        assert [
            word for word in ("zebra", "walrus", "quokka", "ibex", "heron", "lemur", "ocelot") if word in prompt
        ] == []
        assert "   3 | - Keep rule 0." in prompt
        assert "\n+- Handle retries the new way." in prompt
        unasked = [one.rule.id for one in CRITERIA if f"{one.rule.id}: met when {one.met_when}" not in prompt]
        assert unasked == ["gdl.true-to-code", "gdl.consistent"]


def test_later_passes_get_earlier_findings_and_the_third_failure_asks_for_a_person(edited):
    model = Models(edited).define("reader", faulting(), faulting(), faulting(severity="critical"), CLEAN)
    reports = [review(edited, "--model", "reader") for _ in range(5)]
    assert [report["verdict"] for report in reports] == ["fail", "fail", "fail", "pass", "pass"]
    assert [report["review"]["pass"] for report in reports] == [1, 2, 3, 4, 1]
    assert [report["review"]["needs_person"] for report in reports] == [False, False, True, False, False]
    assert "ask a person" in reports[2]["notes"][-1]
    assert "disagree" in reports[3]["notes"][-1]
    assert [DEFECT["issue"] in prompt for prompt in model.prompts] == [False, True, True, True, False]


def test_the_calling_agent_answers_and_an_answer_about_other_text_is_refused(edited):
    asked = review(edited, "--prompt", code=0)
    for severity, code in (("high", 1), ("medium", 0)):
        reply = json.dumps(faulting(severity=severity) | {"id": asked["id"]})
        (finding,) = review(edited, "--verdict", "-", stdin=reply, code=code)["findings"]
        assert (finding["line"], finding["excerpt"], finding["fix"]) == (15, NEW.splitlines()[-1], DEFECT["direction"])
    edited.write({"AGENTS.md": NEW + "- Use tabs.\n"})
    assert "another prompt" in review(edited, "--verdict", "-", stdin=reply, code=2)["error"]


@pytest.mark.parametrize(("reply", "calls"), [(CRASH, 1), ({"hunks": [], "defects": []}, 2)])
def test_a_failed_model_is_not_a_pass(edited, reply, calls):
    model = Models(edited).define("reader", reply)
    assert review(edited, "--model", "reader", code=2)["verdict"] == "error"
    assert len(model.prompts) == calls


def test_a_review_needs_a_reader_and_an_edit(edited):
    assert "--model" in review(edited, code=2)["error"]
    assert review(edited, "--base", "HEAD", "--prompt", code=0)["skipped"][0]["check"] == "blind review"


def test_new_and_deleted_files_are_reviewed(edited):
    edited.git("rm", "-q", "AGENTS.md")
    edited.write({"web/CLAUDE.md": "Use tabs.\n"})
    prompt = review(edited, "--prompt")["prompt"]
    assert "h1: web/CLAUDE.md, from line 1\n+Use tabs." in prompt
    assert "h2: AGENTS.md, which is now empty or deleted" in prompt


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        ({"hunks": [], "defects": []}, "does not classify h1"),
        ({"hunks": HUNKS * 2, "defects": []}, "h1 twice"),
        ({"hunks": [*HUNKS, {"id": "h9", "kind": "invariant"}], "defects": []}, "h9"),
        ({"hunks": [{"id": "h1", "kind": "cosmetic"}], "defects": []}, "cosmetic"),
        ({"hunks": HUNKS}, "defects"),
        (faulting(criterion="gdl.taste"), "not one of the criteria"),
        (faulting(path="README.md"), "not one of the files under review"),
        (faulting(line=16), "no line 16"),
        (faulting(line=0), "no line 0"),
        (faulting(severity="fatal"), "fatal"),
        (faulting(issue=" "), "empty"),
        (faulting(direction="Write:\n- Retry twice."), "drafted"),
    ],
)
def test_a_malformed_reply(reply, fault):
    question = blind_question([EditedFile("AGENTS.md", NEW, (Hunk(14, 15, "", ("+x",)),))], CRITERIA, ())
    assert len(question.read(json.dumps(faulting())).defects) == 1
    with pytest.raises(MalformedReply, match=fault):
        question.read(json.dumps(reply))


@pytest.mark.parametrize(
    ("text", "criterion", "severity"),
    [
        ("You should probably rebase.", "gdl.normative-restraint", "high"),
        ("We chose Option B.", "gdl.no-deliberation-narrative", "low"),
    ],
)
def test_a_line_that_a_rule_and_the_reader_both_fault_gets_the_graver_finding(edited, text, criterion, severity):
    edited.write({"AGENTS.md": f"{OLD}- {text}\n"})
    Models(edited).define("reader", faulting(criterion=criterion, severity=severity))
    findings = review(edited, "--model", "reader", code=1)["findings"]
    assert [(finding["rule"], finding["severity"]) for finding in findings] == [(criterion, "block")]
