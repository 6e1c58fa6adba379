"""Reads many objects through one `git cat-file --batch`, since starting git costs twenty times what a read does."""

import os
import sys
from _thread import allocate_lock  # `threading.Lock` is this function, behind a slow import
from collections.abc import Callable, Iterator
from contextlib import suppress

from prgate.core.errors import PrgateError
from prgate.core.record import Record
from prgate.git.process import GitProcess
from prgate.system.files import TEXT_LIMIT

_TREE_MODE = b"40000"


class GitObject(Record):
    id: str
    kind: str
    data: bytes

    def entries(self) -> Iterator[str]:
        """A tree's names, with a final `/` on folders. Each is stored as a mode, a space, the name, NUL and an id."""
        at = 0
        while self.kind == "tree" and at < len(self.data):
            end = self.data.index(b"\0", at)
            mode, _, name = self.data[at:end].partition(b" ")
            yield os.fsdecode(name) + "/" * (mode == _TREE_MODE)
            at = end + 1 + len(self.id) // 2


class ObjectReader:
    """A running `git cat-file --batch`. The process ends when the reader is dropped, or prgate itself ends."""

    def __init__(self, process: GitProcess) -> None:
        self._process = process
        self._lock = allocate_lock()

    def read(self, name: str, *, cut: bool = False) -> GitObject | None:
        """One object.

        `name` is a revision or `COMMIT:PATH`, on one line. Links are followed. None when there is no such object.
        A file over the limit for texts is an error, or with `cut` is read up to that limit.
        """
        questions, answers = self._process.input, self._process.output
        assert questions
        with self._lock:
            with suppress(BrokenPipeError):
                os.write(questions.fileno(), os.fsencode(name) + b"\n")
            header = answers.readline().decode(errors="replace").split()
            if not header:
                raise PrgateError(f"git could not read {name}", "check the repository with `git fsck`")
            if not header[-1].isdecimal():
                return None
            if len(header) == 2:  # a link that leads nowhere or out of the tree; where it leads comes next
                answers.read(int(header[1]) + 1)
                return None
            id, kind, size = header
            if kind == "blob" and int(size) > TEXT_LIMIT.size:
                start = answers.read(TEXT_LIMIT.size)
                for left in range(int(size) + 1 - len(start), 0, -TEXT_LIMIT.size):
                    answers.read(min(left, TEXT_LIMIT.size))
                if cut:
                    return GitObject(id, kind, start)
                TEXT_LIMIT.enforce(int(size), name.partition(":")[2])
            return GitObject(id, kind, answers.read(int(size) + 1)[:-1])

    def __del__(self, is_finalizing: Callable[[], bool] = sys.is_finalizing) -> None:
        # As Python exits, what this needs may be gone. git then ends by itself, when its input closes.
        if not is_finalizing():
            with self._process:
                self._process.kill()
