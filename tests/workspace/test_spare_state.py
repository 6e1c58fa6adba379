"""Receipts and runs of tests where the state may not be written. tests/clients tries real sandboxes."""

import errno
import os

import pytest

from prgate.features.judge.run import receipt_table
from prgate.features.judge.run.receipts import had_receipt
from prgate.store.database import ProtectedError
from prgate.workspace import Workspace
from prgate.workspace.state import open_state, recording


@pytest.fixture
def spare(box, monkeypatch):
    """The spare folder's path, in a repository whose `.git` is read-only."""
    box.start_feature()
    make = os.makedirs

    def refusing(path, *args, **options):
        if "/.git/" in str(path):
            raise OSError(errno.EROFS, "Read-only file system")
        make(path, *args, **options)

    monkeypatch.setattr(os, "makedirs", refusing)
    monkeypatch.setenv("TMPDIR", str(box.home))
    return box.home / f"prgate-state-{os.getuid()}"


def record(box):
    with recording(Workspace(str(box.repo))) as connection:
        receipt_table.add_branch(connection, "feature")


def test_what_is_recorded_there_counts_for_that_repository_alone(box, spare):
    record(box)
    box.git("init", "-q", "../other")
    assert had_receipt(Workspace(str(box.repo)), "feature")
    assert not had_receipt(Workspace(str(box.home / "other")), "feature")
    with pytest.raises(ProtectedError), open_state(Workspace(str(box.repo))).writing():
        pass


def test_a_folder_that_others_can_write_is_neither_read_nor_written(box, spare):
    record(box)
    spare.chmod(0o777)
    assert not had_receipt(Workspace(str(box.repo)), "feature")
    with pytest.raises(ProtectedError, match="state-dir"):
        record(box)
