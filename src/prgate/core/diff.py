"""What a change does to files, whichever source it came from."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal

from prgate.core.record import Record

FileStatus = Literal["added", "modified", "deleted", "renamed", "copied", "unknown"]
# Rules take some 40 microseconds a line, so one file past these sizes would use up the agent hook's time.
_MOST_LINES, _MOST_CHARACTERS = 100_000, 8 << 20
_OPENING = 1_000  # how many lines, and characters of each, are kept of such a file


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
    `binary` says that it holds no text. `git_binary` says that git showed no lines of it, as it also does for UTF-16.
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
    git_binary: bool = False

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
    def abridged(self) -> "Diff":
        """The diff as rules read it: a huge file's patch is cut short."""
        if not any(map(_is_huge, self.files)):
            return self
        return Diff([_opening_of(file) if _is_huge(file) else file for file in self.files], complete=self.complete)

    @cached_property
    def content_id(self) -> str:
        """A hash of the changes, to which receipts and reviews are tied.

        It ignores line numbers, so a rebase that touches nothing nearby keeps it.
        """
        from hashlib import sha256

        digest = sha256()
        for file in sorted(self.files, key=lambda file: (file.path, file.status)):
            by_blob = file.binary or file.git_binary
            blobs, hunks = ((file.old_blob, file.new_blob), ()) if by_blob else (("", ""), file.hunks)
            head = (file.path, file.old_path or "", file.status, file.old_mode, file.new_mode, *blobs)
            for part in ("\0".join(head), *("\n".join(hunk.lines) for hunk in hunks)):
                data = part.encode("utf-8", "surrogatepass")
                digest.update(b"%d:%b" % (len(data), data))
            digest.update(b";")
        return digest.hexdigest()


def _is_huge(file: FileChange) -> bool:
    if sum(len(hunk.lines) for hunk in file.hunks) > _MOST_LINES:
        return True
    return sum(sum(map(len, hunk.lines)) for hunk in file.hunks) > _MOST_CHARACTERS


def _opening_of(file: FileChange) -> FileChange:
    first = file.hunks[0]
    lines = tuple(line[:_OPENING] for line in first.lines[:_OPENING])
    return file._replace(hunks=(first._replace(lines=lines),), has_patch=False)
