"""`prgate evaluate audit`."""

import json

from prgate.features.evaluation.run.audit import audit_cases
from tests.support.audits import FALSE, HOLIDAYS, TRUE, reply
from tests.support.diffs import diff_of
from tests.support.sandbox import GOOD

DIFF = diff_of({"src/tariff.py": "NIGHT_STARTS = 22\n", "src/fees.py": "FEE = 2\n"})
FILES = ("--pages", "pages.jsonl", "--labels", "labels.jsonl")


def jsonl(*rows):
    return "".join(f"{json.dumps(row)}\n" for row in rows)


def test_each_label_of_the_shipped_cases_is_on_a_statement_or_a_file():
    for given, _, labels in audit_cases().values():
        assert {false.line for false in labels.false} <= {statement.line for statement in given.statements}
        assert {omission.path for omission in labels.omitted} <= {file.path for file in given.diff.files}


def test_outside_pages_are_scored_by_their_labels(box):
    pages = [
        {"id": name, "body": body, "diff": DIFF} for name, body in (("a", HOLIDAYS), ("b", GOOD), ("c", "Unlabelled."))
    ]
    labels = [{"id": "a", "false": [{"line": 5}], "omitted": [{"path": "src/fees.py"}]}, {"id": "b", "false": []}]
    box.write({"pages.jsonl": jsonl(*pages), "labels.jsonl": jsonl(*labels)})
    assert box.json("evaluate", "audit", *FILES, "--write-prompts", "asked", code=0)["cases"] == 2
    for prompt in (box.repo / "asked").iterdir():
        given = (
            reply(TRUE, FALSE)
            if "Holidays" in prompt.read_text()
            else reply(TRUE | {"verdict": "false", "material": True})
        )
        prompt.with_suffix(".json").write_text(json.dumps(given))
    table = box.json("evaluate", "audit", *FILES, "--replies", "asked", code=0)["figures"]["by_label"]
    assert table["material false statements"] == table["true pages"] == {"labelled": 1, "found": 1, "blocked": 1}
    assert table["material omissions"] == {"labelled": 1, "found": 0, "blocked": 0}


def test_a_bad_row_is_named_by_its_line(box):
    box.write({"pages.jsonl": jsonl({"id": "a", "body": ""}), "labels.jsonl": jsonl({"id": "a", "false": []})})
    assert "pages.jsonl, line 1" in box.json("evaluate", "audit", *FILES, "--write-prompts", "asked", code=2)["error"]
