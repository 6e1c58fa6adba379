import os
import random
import sqlite3
import stat
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from prgate.core.errors import PrgateError
from prgate.features.judge.receipt import Receipt
from prgate.features.judge.run import receipt_table as receipts
from prgate.store import database, migrations
from prgate.store.database import Database, StoreError
from prgate.workspace import Workspace
from prgate.workspace.state import open_state

# Writes pairs of receipts, and prints each pair's name once it is stored. It can kill itself before its Nth statement.
WRITER = """
import itertools, os, sys
from prgate.store import database; from prgate.features.judge.run import receipt_table as receipts
from prgate.features.judge.receipt import Receipt

path, name, pairs, fatal = sys.argv[1:]
connect, statements = database._connect, itertools.count(1)

def watched(path):
    connection = connect(path)
    connection.set_trace_callback(lambda sql: next(statements) == int(fatal) and os.kill(os.getpid(), 9))
    return connection

database._connect = watched
for n in range(int(pairs)):
    with database.Database(path).writing() as connection:
        for half in "ab":
            receipts.add(connection, Receipt(f"{name}-{n}", half, "policy", "", 0))
    print(f"{name}-{n}", flush=True)
"""


@pytest.fixture
def store(tmp_path):
    return Database(str(tmp_path / "state" / "state.sqlite3"))


def start_writer(store, name, pairs, fatal=0):
    argv = [sys.executable, "-c", WRITER, store.path, name, str(pairs), str(fatal)]
    return subprocess.Popen(argv, stdout=subprocess.PIPE, text=True)


def stored(store):
    """The names of the stored pairs, of which none may be half there."""
    with store.reading() as connection:
        assert connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        counts = dict(connection.execute("SELECT text_id, count(*) FROM receipts GROUP BY text_id"))
    assert set(counts.values()) <= {2}
    return set(counts)


def add_pair(store, name):
    with store.writing() as connection:
        for half in "ab":
            receipts.add(connection, Receipt(name, half, "policy", "", 0))


def test_eight_writers_at_once_lose_nothing(store):
    writers = [start_writer(store, f"w{n}", 10) for n in range(8)]
    acknowledged = {name for writer in writers for name in writer.communicate()[0].split()}
    assert len(acknowledged) == 80 and stored(store) == acknowledged


def test_a_kill_before_any_statement_loses_nothing(tmp_path):
    """From the file's creation to the end of a second transaction, until the writer outlives the count."""
    for fatal in range(1, 200):
        store = Database(str(tmp_path / f"{fatal}.sqlite3"))
        writer = start_writer(store, "w", 2, fatal)
        acknowledged = set(writer.communicate()[0].split())
        assert stored(store) == acknowledged
        add_pair(store, "later")
        assert stored(store) == acknowledged | {"later"}
        if writer.returncode == 0:
            break
        assert writer.returncode == -9
    assert writer.returncode == 0 and fatal > 15


def test_a_kill_at_a_random_moment_loses_nothing(store):
    """A busy writer spends most of its time inside a commit, which the test above never interrupts."""
    chance, acknowledged = random.Random(1), set()
    for round in range(15):
        with start_writer(store, f"w{round}", 10**6) as writer:
            acknowledged.add(writer.stdout.readline().strip())
            time.sleep(chance.random() / 50)
            writer.kill()
            acknowledged.update(writer.stdout.read().split())
        assert acknowledged <= stored(store)


def test_a_block_that_raises_is_undone(store):
    add_pair(store, "kept")
    with pytest.raises(KeyError), store.writing() as connection:
        receipts.drop_before(connection, 1)
        raise KeyError
    assert stored(store) == {"kept"}


def test_reading_makes_no_file_and_writing_a_private_one(store):
    assert stored(store) == set() and not os.path.exists(os.path.dirname(store.path))
    add_pair(store, "first")
    assert [stat.S_IMODE(os.stat(path).st_mode) for path in (store.path, os.path.dirname(store.path))] == [0o600, 0o700]


def test_the_version_counts_the_steps():
    assert len(migrations.STEPS) == database.VERSION


def with_next_version(monkeypatch, step):
    monkeypatch.setattr(migrations, "STEPS", (*migrations.STEPS, step))
    monkeypatch.setattr(database, "VERSION", database.VERSION + 1)


def test_an_older_file_is_read_as_it_lies_and_migrated_by_a_writer(store, monkeypatch):
    add_pair(store, "old")
    before = Path(store.path).read_bytes()
    with_next_version(monkeypatch, "ALTER TABLE receipts ADD COLUMN note TEXT DEFAULT 'a;b';")
    with store.reading() as connection:
        assert connection.execute("SELECT note FROM receipts").fetchone() == ("a;b",)
    assert Path(store.path).read_bytes() == before
    add_pair(store, "new")
    assert stored(store) == {"old", "new"}
    with closing(sqlite3.connect(store.path)) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (database.VERSION,)


def test_a_failed_migration_changes_nothing(store, monkeypatch):
    add_pair(store, "old")
    before = Path(store.path).read_bytes()
    with_next_version(monkeypatch, "DROP TABLE receipts; DROP TABLE absent;")
    with pytest.raises(StoreError):
        add_pair(store, "new")
    assert Path(store.path).read_bytes() == before


def run_sql(sql):
    def spoil(path):
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(sql)

    return spoil


@pytest.mark.parametrize(
    ("spoil", "error"),
    [
        (run_sql("PRAGMA user_version = 99"), "format version 99.*upgrade prgate"),
        (run_sql("PRAGMA user_version = 0; PRAGMA application_id = 0"), "not a prgate state file"),
        (lambda path: path.write_text("Not a database, but somebody's notes.\n"), "left as it is"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "left as it is"),
    ],
)
def test_a_newer_or_unreadable_file_is_refused_untouched(store, spoil, error):
    add_pair(store, "old")
    spoil(Path(store.path))
    before = Path(store.path).read_bytes()
    for use in (stored, lambda store: add_pair(store, "new")):
        with pytest.raises(StoreError, match=error):
            use(store)
    assert Path(store.path).read_bytes() == before


def test_a_folder_that_cannot_be_made_points_to_state_dir(store):
    Path(store.path).parent.write_text("in the way")
    with pytest.raises(StoreError, match="state-dir"):
        add_pair(store, "new")


def test_worktrees_share_their_state_and_repositories_do_not(box):
    box.start_feature()
    box.git("worktree", "add", "-q", box.home / "second", "main")
    box.git("init", "-q", box.home / "other")

    def paths():
        return [Path(open_state(Workspace(str(box.home / name))).path) for name in ("repo", "second", "other", ".")]

    repo, second, other, outside = paths()
    assert repo == second != other and repo.is_relative_to(box.repo / ".git") and outside.is_relative_to(box.home)
    box.user_config('state-dir = "~/kept"\n')
    repo, second, other, outside = moved = paths()
    assert repo == second != other != outside and all(path.is_relative_to(box.home / "kept") for path in moved)
    box.user_config('state-dir = "kept"\n')
    with pytest.raises(PrgateError, match="relative path"):
        paths()
