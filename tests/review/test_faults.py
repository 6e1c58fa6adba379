"""Whatever breaks, the marker stays and nothing that was recorded is lost."""

import json
import os
import shlex
import signal
import sqlite3
import subprocess
from contextlib import closing
from itertools import count

import pytest

from prgate.store import database
from tests.review.desk import BLOCKER, CLEAN, finding
from tests.support.models import HANG, Act
from tests.support.processes import eventually, has_ended
from tests.support.sandbox import BIN

SAY_CLEAN = f"echo '{json.dumps(CLEAN)}'"


def on_connect(monkeypatch, prepare):
    connect = sqlite3.connect

    def prepared(*args, **options):
        connection = connect(*args, **options)
        prepare(connection)
        return connection

    monkeypatch.setattr(sqlite3, "connect", prepared)


def killed_at_write(nth, action):
    """Run the action in a copy of this process, and SIGKILL it at its nth write. False if it had fewer."""
    if child := os.fork():
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert code in (0, -signal.SIGKILL)
        return code != 0
    writes, code = count(1), 1

    def watch(connection):
        def trace(statement):
            if statement.startswith(("INSERT", "DELETE", "COMMIT")) and next(writes) == nth:
                os.kill(os.getpid(), signal.SIGKILL)

        connection.set_trace_callback(trace)

    try:
        on_connect(pytest.MonkeyPatch(), watch)
        action()
        code = 0
    finally:
        os._exit(code)


@pytest.mark.parametrize(("reply", "code"), [({"findings": [finding(), finding(issue="Also.")]}, 15), (CLEAN, 0)])
def test_a_kill_at_every_write(desk, reply, code):
    desk.start(a=reply)
    pushed = desk.state_file.read_bytes()
    for nth in count(1):
        desk.state_file.write_bytes(pushed)
        if not killed_at_write(nth, lambda: desk.text(code=code)):
            break
        status = desk.json("status", code=0)
        assert status["marker"]
        assert len(status["findings"]) == status["responded"] * len(reply["findings"])
        assert len(desk.json(code=code)["findings"]) == len(reply["findings"])
    assert nth > 5


def test_a_kill_during_a_push_leaves_review_pending(desk):
    desk.start(a=CLEAN)
    desk.text(code=0)
    desk.box.commit({"src/other.py": "x = 1\n"})
    for nth in count(1):
        if not killed_at_write(nth, desk.push):
            break
        assert desk.json("status", code=0)["pending"]
    assert nth > 3


def test_a_full_disk(desk, monkeypatch):
    desk.start(a=CLEAN, b={"findings": [finding(issue="Wrong hour. " * 2000)]})
    with monkeypatch.context() as patch:
        on_connect(patch, lambda connection: connection.execute("PRAGMA max_page_count = 1"))
        (reason,) = desk.json(code=14)["reasons"]
    assert "disk is full" in reason
    assert "Wrong hour." in reason
    assert desk.marker()
    desk.text(code=15)


def test_no_file_can_be_written(desk):
    (a,) = desk.start(a=CLEAN)
    desk.box.run("sh", "-c", "ulimit -f 0; prgate review", code=14)
    assert desk.marker()
    assert not a.prompts


@pytest.mark.parametrize("damage", [lambda data: b"garbage" * 999, lambda data: data[:4096] + b"\xff" * len(data)])
def test_a_corrupt_state_file_is_left_alone(desk, damage):
    desk.start(a=BLOCKER)
    desk.text(code=15)
    sound = desk.state_file.read_bytes()
    desk.state_file.write_bytes(damage(sound))
    for args in ([], ["clear"], ["status"], ["bypass", "--reason", "x"]):
        assert desk.json(*args, code=14)["pending"]
    desk.text("ledger", code=14)
    assert "pending" in desk.push()
    assert desk.state_file.read_bytes() == damage(sound)
    desk.state_file.write_bytes(sound)
    desk.text("clear", code=15)


@pytest.mark.parametrize("lock", ["IMMEDIATE", "EXCLUSIVE"])
def test_a_locked_state_file(desk, monkeypatch, lock):
    desk.start(a=CLEAN)
    monkeypatch.setattr(database, "_BUSY_SECONDS", 0.05)
    with closing(sqlite3.connect(desk.state_file, isolation_level=None)) as holder:
        holder.execute(f"BEGIN {lock}")
        assert "locked" in desk.text(code=14)
    assert desk.marker()
    desk.text(code=0)


def test_a_push_during_the_review(desk):
    repo = shlex.quote(str(desk.box.repo))
    meddle = f"(cd {repo} && echo x > late.py && git add late.py && git commit -qm Late && git push -q origin feature)"
    desk.start(a=Act(f"{meddle} >&2 && {SAY_CLEAN}"))
    desk.box.prgate("install", "git", code=0)
    assert desk.json(code=13)["responded"] == 1
    assert desk.marker()["commit"] == desk.box.git("rev-parse", "HEAD")
    desk.text("clear", code=14)


def start_review(box, cwd=None):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "stdin": subprocess.DEVNULL}
    return subprocess.Popen([BIN / "prgate", "review", "--json"], cwd=cwd or box.repo, env=box.env, **options)


def test_reviews_at_once_in_two_worktrees(desk):
    box = desk.box
    all_here = 'until [ "$(ls "$folder" | grep -c ^prompt)" = 3 ]; do sleep 0.02; done'
    desk.start("deadline = 120", a=Act(f"{all_here}; echo '{json.dumps(BLOCKER)}'"))
    box.git("switch", "-qc", "second", "main")
    box.commit({"src/tariff.py": "NIGHT_STARTS = 5\n"})
    desk.push()
    box.git("worktree", "add", "-q", box.home / "tree", "feature")
    runs = [start_review(box), start_review(box), start_review(box, box.home / "tree")]
    ids = [[each["id"] for each in json.loads(run.communicate()[0])["findings"]] for run in runs]
    assert [run.returncode for run in runs] == [15] * 3
    assert ids[0] == ids[1]
    assert sorted(ids[1] + ids[2]) == ["a-1", "a-2"]
    assert len(desk.rows("answer")) == 2
    assert desk.marker("--head", "feature")
    assert desk.marker("--head", "second")


DETACH = "import os, time; os.setsid(); time.sleep(600)"


@pytest.mark.parametrize("act", [HANG, Act(HANG.script.replace("sleep 600", f"python -c '{DETACH}'"))])
def test_a_critic_that_hangs_leaves_no_child(desk, act):
    desk.start(a=None)
    a = desk.define("a", act, timeout=2)
    assert "timed out" in desk.text(code=14)
    assert a.child
    eventually(lambda: has_ended(a.child))
    assert desk.marker()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_stopping_the_review_ends_its_critics_and_keeps_what_was_said(desk, stop):
    _, b = desk.start(a=BLOCKER, b=HANG)
    with start_review(desk.box) as run:
        eventually(lambda: b.child and desk.rows("answer"))
        run.send_signal(stop)
    eventually(lambda: has_ended(b.child))
    desk.text("clear", code=15)


def test_a_critic_that_prints_without_end(desk):
    desk.start(a=Act(f"{SAY_CLEAN}; yes ' '"))
    assert "wrote more than" in desk.text(code=14)
    assert desk.marker()
