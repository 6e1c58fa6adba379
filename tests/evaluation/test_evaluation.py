import json
from collections import Counter

from prgate.features.evaluation.run.judge import judge_cases, judge_questions
from prgate.features.judge.faults import FAULTS
from prgate.features.judge.verdict import lines_of
from tests.support.models import CRASH, Models
from tests.support.sandbox import PROJECT

CASES = judge_cases()
PASS = {"verdict": "pass", "rewrites": []}


def raising(case, at):
    places = [(number, line) for number, line in enumerate(lines_of(case.body), 1) if at and at in line]
    number, was = places[0] if at else (0, "")
    return {"verdict": "rewrite", "rewrites": [{"line": number, "was": was, "now": "Something else."}]}


def test_each_fault_has_three_cases_and_three_clean_neighbours():
    labels = Counter((case.fault, case.near) for case in CASES.values())
    assert labels == {label: 3 for fault in FAULTS for label in ((fault, ""), ("", fault))}
    for case in CASES.values():
        assert case.diff.files
        assert case.body.count(case.at) == 1 if case.at else case.fault in ("", "omission")


def test_no_case_is_an_example_of_the_prompt_and_each_prompt_shows_its_whole_diff():
    for name, question in judge_questions().items():
        assert not any(fault.before in CASES[name].body for fault in FAULTS.values())
        assert all(line in question.prompt for file in CASES[name].diff.files for line in file.hunks[0].lines)


def test_a_folder_of_replies_is_scored_against_the_labels(box):
    box.prgate("evaluate", "judge", "--write-prompts", "work", code=0)
    assert {path.name for path in (box.repo / "work").iterdir()} == {f"{name}.txt" for name in CASES}
    assert "holds no reply" in box.prgate("evaluate", "judge", "--replies", "work", code=2).stderr
    replies = {name: raising(case, case.at) if case.fault else PASS for name, case in CASES.items()}
    box.write({f"work/{name}.json": json.dumps(reply) for name, reply in replies.items()})
    figures = box.json("evaluate", "judge", "--replies", "work", code=0)["figures"]
    assert (figures["caught"], figures["passed"]) == (24, 24)

    tone = [name for name, case in CASES.items() if case.fault == "tone"]
    clean = [name for name, case in CASES.items() if case.near == "wordy"]
    spoilt = {tone[0]: PASS, tone[1]: raising(CASES[tone[1]], ""), clean[0]: raising(CASES[clean[0]], ""), clean[1]: {}}
    box.write({f"work/{name}.json": json.dumps(reply) for name, reply in spoilt.items()})
    (box.repo / f"work/{clean[2]}.json").unlink()
    result = box.json("evaluate", "judge", "--replies", "work", code=2)
    counts = {"caught": 22, "missed": 1, "denied_elsewhere": 1, "passed": 21, "wrongly_denied": 1, "unanswered": 2}
    assert counts.items() <= result["figures"].items() and set(result["unanswered"]) == set(clean[1:])
    assert result["figures"]["by_fault"]["tone"]["caught"] == 1


def test_the_published_figures_are_those_of_todays_prompt(box):
    """Replies are named after their prompts. When the prompt changes, run the evaluation again for docs/accuracy.md."""
    figures = box.json("evaluate", "judge", "--replies", PROJECT / "tests/evaluation/replies", code=0)["figures"]
    page = (PROJECT / "docs/accuracy.md").read_text("utf-8")
    assert f"| {figures['caught']} of {figures['faulty']} | {figures['wrongly_denied']} of {figures['clean']} |" in page


def test_a_model_that_passes_everything_catches_nothing(box):
    Models(box).define("lax", PASS)
    lines = box.prgate("evaluate", "judge", "--model", "lax", "--jobs", "4", code=0).stdout.split("\n")
    rows = [line.split() for line in lines]
    assert ["caught", "0"] in rows and ["passed", "24"] in rows and ["calls", "48"] in rows


def test_a_fallback_does_not_lend_its_score(box):
    models = Models(box)
    models.define("broken", CRASH, fallback=["spare"])
    spare = models.define("spare", {"findings": []})
    result = box.json("evaluate", "critic", "--model", "broken", "--jobs", "4", code=2)
    assert len(result["unanswered"]) == result["cases"] and result["figures"]["passed"] == 0 and not spare.prompts
    figures = box.json("evaluate", "critic", "--model", "spare", "--jobs", "4", code=0)["figures"]
    assert (figures["passed"], figures["caught"]) == (figures["clean"], 0)
