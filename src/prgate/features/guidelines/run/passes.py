"""The passes of the blind review, so that a later one can be given the earlier findings."""

from sqlite3 import Connection
from typing import NamedTuple


class Pass(NamedTuple):
    """`edit` identifies the text that was read, and `defects` is JSON."""

    edit: str
    failed: bool
    defects: str


def passes_on(connection: Connection, branch: str) -> list[Pass]:
    """Oldest first."""
    rows = connection.execute(
        "SELECT edit, failed, defects FROM blind_review_passes WHERE branch = ? ORDER BY id", [branch]
    )
    return [Pass(edit, bool(failed), defects) for edit, failed, defects in rows]


def record_pass(connection: Connection, branch: str, made: Pass) -> None:
    connection.execute(
        "INSERT INTO blind_review_passes (branch, edit, failed, defects) VALUES (?, ?, ?, ?)", [branch, *made]
    )
