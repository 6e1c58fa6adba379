"""The written cases, which are model-labelled."""

import json

from prgate.__main__ import may_concern_a_pr
from tests.hooks.asking import denial, payload
from tests.support.sandbox import GOOD, PROJECT


def test_every_case(box):
    box.start_feature()
    box.git("commit", "-q", "--amend", "-m", f"Move the night tariff\n\n{GOOD}")
    wrong = {}
    for case in map(json.loads, (PROJECT / "tests/cases/hook.jsonl").read_text().splitlines()):
        box.write(case.get("files", {}))
        reason = denial(box, case["command"])
        reaches_reader = may_concern_a_pr(json.dumps(payload(case["command"], "/")).encode())
        if bool(reason and reaches_reader) != (case["expect"] == "deny") or case.get("reason_has", "") not in reason:
            wrong[case["id"]] = reason
        for name in case.get("files", {}):
            (box.repo / name).unlink()
    assert not wrong
