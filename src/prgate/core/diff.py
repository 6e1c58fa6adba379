"""What a change does to files, whichever source it came from."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal

from prgate.core.record import Record

FileStatus = Literal["added", "modified", "deleted", "renamed", "copied", "unknown"]


class Hunk(Record):
    """One stretch of changed lines with its context.

    Each line keeps its first column: a space, `+`, `-`, or a backslash for "no newline at end of file".
    """

    old_start: int
    new_start: int
    heading: str
    lines: tuple[str, ...]

    def numbered(self) -> Iterator[tuple[int | None, str]]:
        """Each line with its number on the new side, or None where it has none."""
        number = self.new_start
        for line in self.lines:
            if line[0] in " +":
                yield number, line
                number += 1
            else:
                yield None, line


class FileChange(Record):
    """One changed file. `path` is the new name, or the old one for a deletion; `old_path` is for renames and copies.

    `has_patch` is False when the hunks are missing or cut short: conclude nothing from what they lack.
    `before` and `after` hold the whole file where a workflow had both versions at hand (manifests), else None.
    """

    path: str
    status: FileStatus
    hunks: tuple[Hunk, ...] = ()
    old_path: str | None = None
    has_patch: bool = True
    binary: bool = False
    old_mode: str = ""
    new_mode: str = ""
    old_blob: str = ""
    new_blob: str = ""
    before: str | None = None
    after: str | None = None

    def added(self) -> list[str]:
        return [line[1:] for hunk in self.hunks for line in hunk.lines if line[0] == "+"]

    def removed(self) -> list[str]:
        return [line[1:] for hunk in self.hunks for line in hunk.lines if line[0] == "-"]


class Diff:
    """The changed files. `complete` is False when the source left some out, as forges do past their limits."""

    def __init__(self, files: Sequence[FileChange] = (), *, complete: bool = True) -> None:
        self.files = tuple(files)
        self.complete = complete

    @property
    def is_empty(self) -> bool:
        return self.complete and not self.files

    @cached_property
    def content_id(self) -> str:
        """A hash of the changes, to which receipts and reviews are tied.

        It ignores line numbers, so a rebase that touches nothing nearby keeps it.
        """
        from hashlib import sha256

        digest = sha256()
        for file in sorted(self.files, key=lambda file: (file.path, file.status)):
            blobs = (file.old_blob, file.new_blob) if file.binary else ("", "")
            head = (file.path, file.old_path or "", file.status, file.old_mode, file.new_mode, *blobs)
            for part in ("\0".join(head), *("\n".join(hunk.lines) for hunk in file.hunks)):
                data = part.encode("utf-8", "surrogatepass")
                digest.update(b"%d:%b" % (len(data), data))
            digest.update(b";")
        return digest.hexdigest()
