import json

from prgate.features.evaluation.run.guidelines import guidelines_cases

CASES = guidelines_cases()
NAMES = {case.id: name for name, case in CASES.items()}
TRIES = {
    "criterion": "gdl.true-to-code",
    "path": "AGENTS.md",
    "line": 13,
    "says": "tried five times",
    "against": {"path": "notifier/worker.py", "shows": "attempts=2"},
    "severity": "high",
    "issue": "The worker tries twice.",
    "direction": "Give the worker's number.",
}


def test_some_cases_are_clean_and_each_fault_is_on_a_line_of_text():
    assert (len(CASES), sum(not case.faults for case in CASES.values())) == (12, 5)
    places = [(case, place) for case in CASES.values() for fault in case.faults for place in fault.places]
    assert all(case.files[place.path].split("\n")[place.line - 1].strip() for case, place in places)


def test_only_a_verified_finding_on_the_planted_line_counts(box):
    box.prgate("evaluate", "guidelines", "--write-prompts", "work", code=0)
    assert {path.stem for path in (box.repo / "work").iterdir()} == set(CASES)
    invented = {"line": 6, "says": "only lists", "against": {"path": "scripts/prune.sh", "shows": "rm -rf"}}
    wrong = {"line": 3, "says": "quarter of an hour", "against": {"path": "src/cache.js", "shows": "five minutes"}}
    defects = {
        "alder": [TRIES, TRIES | {"line": 14, "says": "The wait doubles", "severity": "low"}],
        "damson": [TRIES | invented],
        "maple": [TRIES | wrong],
    }
    replies = {name: {"defects": defects.get(case.id, [])} for name, case in CASES.items() if case.id != "birch"}
    box.write({f"work/{name}.json": json.dumps(reply) for name, reply in replies.items()})
    result = box.json("evaluate", "guidelines", "--replies", "work", code=2)
    counts = {"planted": 10, "found": 1, "blocked": 1, "clean": 5, "passed": 3, "other_blocks": 1, "other_warnings": 1}
    assert (counts | {"citations_that_failed": 1}).items() <= result["figures"].items()
    assert list(result["unanswered"]) == [NAMES["birch"]]
