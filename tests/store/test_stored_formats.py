"""What an earlier release stored still means the same."""

import sqlite3
from contextlib import closing
from pathlib import Path

from tests.support.proving import case, checked, found, prove
from tests.support.sandbox import GOOD


def store_format_1(box):
    (box.repo / ".git/prgate").mkdir()
    with closing(sqlite3.connect(box.repo / ".git/prgate/state.sqlite3")) as connection:
        connection.executescript(Path(__file__).with_name("state-1.sql").read_text())
        connection.executescript("UPDATE receipts SET written_at = strftime('%s', 'now') - 60")


def test_format_1_keeps_its_receipt_marker_and_blocker(box):
    box.start_feature({"prgate.toml": "[review]\n"})
    store_format_1(box)
    assert box.json("receipt", "check", "-", stdin=GOOD)["status"] == "valid"
    status = box.json("review", "status")
    assert (status["pending"], status["responded"]) == (True, 1)
    assert [(finding["id"], finding["state"]) for finding in status["findings"]] == [("self-1", "open")]
    box.prgate("review", "clear", code=15)


def test_format_1_takes_a_run_of_the_tests_and_keeps_its_receipt(box):
    box.start_feature({"prgate.toml": "[review]\n", "test_hours.py": case("assert 0", "")})
    store_format_1(box)
    assert found(checked(box, "All tests pass.")) == []
    assert prove(box, "--all", "--", "python", "-m", "unittest")["head"] == "fail"
    assert found(checked(box, "All tests pass.")) == [("contradicted-by-run", "block")]
    assert box.json("receipt", "check", "-", stdin=GOOD)["status"] == "valid"
