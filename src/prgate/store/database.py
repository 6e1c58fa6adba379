"""The SQLite file: its version, its migrations and its transactions.

It keeps SQLite's rollback journal rather than a write-ahead log, so that reading needs no right to write: an agent's
sandbox may protect `.git`.
"""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import NamedTuple

from prgate.core.errors import PrgateError
from prgate.system.alarm import seconds_left
from prgate.system.files import is_absent

VERSION = 3
APPLICATION_ID = int.from_bytes(b"prgt")
_BUSY_SECONDS = 30
_ELSEWHERE = "if a sandbox protects that folder, set `state-dir` in your own prgate/config.toml to one that it allows"


class StoreError(PrgateError):
    """The state cannot be read or written."""


class ProtectedError(StoreError):
    """The state may not be written, as in an agent's sandbox."""


class Database(NamedTuple):
    """The state file.

    Each block opens its own connection, so threads and processes may share one Database. Blocks must not nest.
    """

    path: str

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One consistent view. Where nothing is stored yet the tables are empty, and no file is made."""
        with self._explained("read"):
            if not is_absent(self.path):
                with closing(_connect(self.path)) as connection:
                    connection.execute("BEGIN")
                    if (version := self._version(connection)) == VERSION:
                        yield connection
                        return
                    # An older file is brought up to date in memory: only a writer changes the file itself.
                    copy = _connect(":memory:")
                    if version:
                        connection.backup(copy)
            else:
                copy, version = _connect(":memory:"), 0
            with closing(copy):
                _migrate(copy, version)
                yield copy

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction that shuts out other writers: on the disk when the block ends, and undone if it raises."""
        _create_private(self.path)
        with self._explained("write"), closing(_connect(self.path)) as connection:
            connection.execute("PRAGMA synchronous = EXTRA")
            connection.execute("BEGIN IMMEDIATE")
            _migrate(connection, self._version(connection))
            yield connection
            connection.execute("COMMIT")

    def _version(self, connection: sqlite3.Connection) -> int:
        """The file's format version. It is 0 for an empty file, which a kill before the first commit leaves."""
        owner = connection.execute("PRAGMA application_id").fetchone()[0]
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if (owner, version) == (0, 0) and not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            return 0
        if owner != APPLICATION_ID and version <= VERSION:
            raise StoreError(f"{self.path} is not a prgate state file", "move it aside, or set `state-dir`")
        if not 0 < version <= VERSION:
            raise StoreError(
                f"{self.path} has format version {version}, and this prgate reads up to {VERSION}", "upgrade prgate"
            )
        return version

    @contextmanager
    def _explained(self, verb: str) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as fault:
            remedy = _remedy(fault)
            error = ProtectedError if remedy == _ELSEWHERE else StoreError
            raise error(f"cannot {verb} {self.path}: {fault}", remedy) from None


def _connect(path: str) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=min(_BUSY_SECONDS, seconds_left() / 2), isolation_level=None)


def _create_private(path: str) -> None:
    try:
        os.makedirs(os.path.dirname(path), mode=0o700, exist_ok=True)
        # Closing any descriptor of a file drops this process's locks on it, so one that exists is not opened.
        with suppress(FileExistsError):
            os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
    except OSError as fault:
        error = ProtectedError if fault.errno in (errno.EROFS, errno.EACCES, errno.EPERM) else StoreError
        raise error(f"cannot write {path}: {fault.strerror}", _ELSEWHERE) from None


def _migrate(connection: sqlite3.Connection, version: int) -> None:
    if version == VERSION:
        return
    from prgate.store.migrations import STEPS

    # `executescript` would commit first, and a migration must be part of the caller's transaction.
    statement = ""
    for piece in "".join(STEPS[version:]).split(";"):
        statement += f"{piece};"
        if sqlite3.complete_statement(statement):
            connection.execute(statement)
            statement = ""
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {VERSION}")


def _remedy(fault: sqlite3.Error) -> str:
    name = getattr(fault, "sqlite_errorname", "")
    if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return "another program holds it, so try again when that has ended"
    if name.startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_PERM")):
        return _ELSEWHERE
    if name.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
        return "check the disk and its free space"
    return "it was left as it is: restore it from a backup, or move it aside to start with no receipts or reviews"
