"""The receipts table. It holds hashes, never a description's text."""

from sqlite3 import Connection

from prgate.features.judge.receipt import Receipt

_COLUMNS = ", ".join(Receipt._fields)


def add(connection: Connection, receipt: Receipt) -> None:
    connection.execute(f"INSERT OR REPLACE INTO receipts ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?)", receipt)


def related(connection: Connection, wanted: Receipt) -> list[Receipt]:
    """Those for the same text, the same file or the same diff."""
    rows = connection.execute(
        f"SELECT {_COLUMNS} FROM receipts WHERE text_id = ? OR file_id = ? OR diff_id = ?",
        (wanted.text_id, wanted.file_id, wanted.diff_id),
    )
    return [Receipt(*row) for row in rows]


def drop_before(connection: Connection, moment: float) -> int:
    return connection.execute("DELETE FROM receipts WHERE written_at < ?", (moment,)).rowcount


def add_branch(connection: Connection, branch: str) -> None:
    """A branch is kept after its receipts expire, or waiting a week would let a stale description through."""
    connection.execute("INSERT OR IGNORE INTO receipt_branches (branch) VALUES (?)", (branch,))


def has_branch(connection: Connection, branch: str | None) -> bool:
    """With None, whether any branch has had a receipt."""
    query = "SELECT 1 FROM receipt_branches WHERE ? IS NULL OR branch = ? LIMIT 1"
    return connection.execute(query, (branch, branch)).fetchone() is not None
