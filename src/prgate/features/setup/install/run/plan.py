"""What an install will do to files. All of it is worked out first, so that a refusal leaves nothing half done."""

import os
import shutil
from hashlib import sha256
from typing import NamedTuple

from prgate.core.errors import PrgateError
from prgate.core.text import Saved, read_saved
from prgate.system.files import TEXT_LIMIT, is_within, read_bytes, replacing, write_bytes

_STAMP = "Written by `prgate install`, which leaves this file alone once you edit it."


class InstallFault(NamedTuple):
    problem: str
    remedy: str


class Installation(NamedTuple):
    """One target as it stands. `place` is the file that holds it; `faults` are what keeps it from working."""

    target: str
    installed: bool
    place: str
    faults: tuple[InstallFault, ...] = ()


class Plan:
    """The writes that an install will make.

    Paths are relative to `root`, or absolute. Reading gives a file as it will be once the plan is applied.
    A clone can hold symbolic links to anywhere, so a path in one of the folders in `bounds` must lead to one of them.
    With `is_home`, `root` is the user's home, whose links are their own.
    """

    def __init__(self, root: str, *, is_home: bool = False) -> None:
        self.root, self.is_home = root, is_home
        self.bounds = [] if is_home else [root, os.path.join(root, ".git")]
        self.notes: list[str] = []
        self.left_to_do: list[str] = []
        self._copies: dict[str, str] = {}
        self._moves: dict[str, str] = {}
        self._contents: dict[str, tuple[str, bytes | None]] = {}
        self._programs: set[str] = set()

    def identity(self, path: str) -> str:
        """One name for a file, since `.claude/skills` is often a link to `.agents/skills`."""
        folder, name = os.path.split(self._full(path))
        return os.path.join(os.path.realpath(folder), name)

    def read(self, path: str) -> bytes | None:
        if self.identity(path) in self._contents:
            return self._contents[self.identity(path)][1]
        return read_bytes(self._full(path), TEXT_LIMIT) if os.path.exists(self._full(path)) else None

    def saved(self, path: str) -> Saved:
        return read_saved(self.read(path) or b"", path)

    def write(self, path: str, data: bytes | None, *, program: bool = False) -> None:
        """Plans a file's new bytes. None removes the file. A program takes the place of a link, in one step."""
        if data != self.read(path) or (program and not os.access(self._full(path), os.X_OK)):
            self._confine(path, through_link=data is not None and not program)
            self._contents[self.identity(path)] = path, data
            if program:
                self._programs.add(path)

    def edit(self, path: str, text: str | None) -> None:
        """New text for a file of the user's, saved the way it was. None removes it, or empties it if it is a link."""
        text = "" if text is None and self.is_link(path) else text
        if text != self.saved(path).text:
            self.write(path, None if text is None else self.saved(path).encode(text))

    def is_link(self, path: str) -> bool:
        return os.path.islink(self._full(path))

    def copy(self, path: str, to: str) -> None:
        """Plans a copy with the same mode, made before any write. A link is copied as a link."""
        self._confine(to, through_link=False)
        self._copies[path] = to

    def move(self, path: str, to: str) -> None:
        self._confine(to, through_link=False)
        self._moves[path] = to

    def own(self, path: str, text: str | None) -> None:
        """Write or remove a file that is wholly prgate's, unless someone has made it theirs by editing it."""
        found = self.saved(path).text.replace("\r\n", "\n")
        if found and found != _stamped(found.rstrip("\n").rpartition("\n\n")[0], path):
            if text is None or not found.startswith(text.rstrip("\n")):
                self.notes.append(f"{path} is not as prgate wrote it, so it was left alone")
        elif text is None:
            self.write(path, None)
        elif found != _stamped(text, path):
            self.write(path, _stamped(text, path).encode())

    def apply(self) -> list[str]:
        """Makes the writes, and gives a line about each."""
        done = []
        try:
            for path, to in self._copies.items():
                with replacing(self._full(to), self.shown(to)) as scratch:
                    shutil.copy2(self._full(path), scratch, follow_symlinks=False)
                done.append(f"kept {self.shown(path)} as {self.shown(to)}")
            for path, to in self._moves.items():
                os.replace(self._full(path), self._full(to))
                done.append(f"moved {self.shown(path)} to {self.shown(to)}")
            for path, data in self._contents.values():
                done.append(f"{self._put(path, data)} {self.shown(path)}")
        except OSError as fault:
            raise PrgateError(f"cannot change {fault.filename}: {fault.strerror}", "check its permissions") from None
        return done

    def shown(self, path: str) -> str:
        return self._full(path) if self.is_home else self._full(path).removeprefix(self.root + os.sep)

    def _confine(self, path: str, *, through_link: bool) -> None:
        full = self._full(path)
        if not any(is_within(full, bound) for bound in self.bounds):
            return
        real = os.path.realpath(full) if through_link else self.identity(path)
        git = os.path.join(self.root, ".git")
        enters_git = is_within(real, os.path.realpath(git)) and not any(is_within(full, b) for b in self.bounds[1:])
        if enters_git or not any(is_within(real, os.path.realpath(bound)) for bound in self.bounds):
            remedy = "replace the link with a file or folder of its own"
            raise PrgateError(
                f"a symbolic link leads {self.shown(path)} out of the working tree, to {real}, so nothing was changed",
                remedy + (", or name its target in core.hooksPath" if os.path.isabs(path) else ""),
            )

    def _put(self, path: str, data: bytes | None) -> str:
        full = self._full(path)
        if data is None:
            os.remove(full)
            if self.is_home or not os.path.isabs(path):
                self._remove_empty_folders(os.path.dirname(full))
            return "removed"
        verb = "updated" if os.path.exists(full) else "wrote"
        if path in self._programs:
            with replacing(full, self.shown(path)) as scratch, open(scratch, "xb") as stream:
                stream.write(data)
                os.chmod(scratch, 0o755)
        else:
            write_bytes(full, data)
        return verb

    def _remove_empty_folders(self, folder: str) -> None:
        while folder != self.root and not os.path.islink(folder) and not os.listdir(folder):
            os.rmdir(folder)
            folder = os.path.dirname(folder)

    def _full(self, path: str) -> str:
        return os.path.normpath(os.path.join(self.root, path))


def _stamped(text: str, path: str) -> str:
    """A file's text with a stamp, which tells a file that prgate may replace from one that someone edited."""
    text = text.rstrip("\n")
    stamp = f"{_STAMP} {sha256(text.encode()).hexdigest()[:12]}"
    comment = {".md": "<!-- {} -->", ".js": "// {}"}.get(os.path.splitext(path)[1], "# {}")
    return f"{text}\n\n{comment.format(stamp)}\n"
