"""The disk and standard input."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import IO, BinaryIO, Protocol

from prgate.core.errors import PrgateError
from prgate.core.record import Record
from prgate.core.text import decode

STDIN = "-"


class Limit(Record):
    mebibytes: int
    what: str

    @property
    def size(self) -> int:
        return self.mebibytes << 20

    def enforce(self, size: int, name: str) -> None:
        if size > self.size:
            raise PrgateError(f"{name} is over the {self.mebibytes} MiB limit for {self.what}", "give a smaller one")


TEXT_LIMIT = Limit(4, "an instruction file, guide, template or policy")
DIFF_LIMIT = Limit(256, "a diff")
# Far above `max-chars`, so that a long description is a finding and only an endless one is an error.
BODY_LIMIT = Limit(256, "a description")


class Tree(Protocol):
    """A repository's files at one point: in the working tree, in a commit, or on a forge. Paths use `/`."""

    def entries(self, folders: Sequence[str]) -> list[str]:
        """The paths directly inside the folders ("" is the root), with a final `/` on those that are folders."""

    def read(self, path: str) -> bytes | None:
        """The file's bytes, or None when there is no such file."""


class WorkingTree(Record):
    root: str

    def entries(self, folders: Sequence[str]) -> list[str]:
        paths = []
        for folder in folders:
            try:
                with os.scandir(os.path.join(self.root, folder)) as found:
                    paths += [f"{folder}/{entry.name}".lstrip("/") + "/" * entry.is_dir() for entry in found]
            except OSError:
                continue
        return sorted(paths)

    def read(self, path: str) -> bytes | None:
        full = os.path.join(self.root, path)
        return read_bytes(full, TEXT_LIMIT) if os.path.isfile(full) else None


def is_inside(path: str) -> bool:
    """Whether a path that a repository's file gives names a file of that repository, and none of git's own."""
    parts = path.lower().split("/")
    return path.isprintable() and not {"", "..", ".git"} & set(parts) and "\\" not in path and ":" not in path


def read_inside(tree: Tree, path: str) -> bytes | None:
    """As `tree.read`, but a path or a link that leads out of the repository is no file."""
    if not is_inside(path):
        return None
    if isinstance(tree, WorkingTree):
        root = os.path.join(os.path.realpath(tree.root), "")
        real = os.path.realpath(os.path.join(root, path))
        if not real.startswith(root) or not is_inside(real.removeprefix(root).replace(os.sep, "/")):
            return None
    return tree.read(path)


def display_name(path: str) -> str:
    return "standard input" if path == STDIN else path


def read_bytes(path: str, limit: Limit) -> bytes:
    """A file's bytes, or standard input's for `-`."""
    with _open(path) as stream:
        return read_stream(stream, limit, display_name(path))


def read_stream(stream: IO[bytes], limit: Limit, name: str) -> bytes:
    """All of it, without ever holding much more than the limit allows."""
    chunks, size = [], 0
    while chunk := stream.read(1 << 16):
        chunks.append(chunk)
        size += len(chunk)
        limit.enforce(size, name)
    return b"".join(chunks)


def read_text(path: str, limit: Limit = TEXT_LIMIT) -> str:
    return decode(read_bytes(path, limit), display_name(path))


def read_lines(path: str) -> Iterator[bytes]:
    """A file's lines as they arrive. One saved as UTF-16 is given as UTF-8."""
    with _open(path) as stream:
        first = stream.readline()
        if first.startswith((b"\xff\xfe", b"\xfe\xff")):
            yield from decode(first + stream.read(), display_name(path)).encode().splitlines()
        else:
            yield from first.splitlines()
            for line in stream:
                yield from line.splitlines()


def write_bytes(path: str, data: bytes) -> None:
    """Replace a file whole or not at all, keeping its mode and any link to it. Missing folders are made."""
    target = os.path.realpath(path)
    with replacing(target, path) as scratch:
        with open(scratch, "xb") as stream:
            stream.write(data)
        if os.path.exists(target):
            os.chmod(scratch, os.stat(target).st_mode)


@contextmanager
def replacing(target: str, name: str) -> Iterator[str]:
    """A free path beside `target`. What the block makes there then takes the place of `target`, in one step."""
    scratch = f"{target}.{os.getpid()}.tmp"
    try:
        os.makedirs(os.path.dirname(target), exist_ok=True)
        if os.path.lexists(scratch):
            os.remove(scratch)
        yield scratch
        os.replace(scratch, target)
    except OSError as fault:
        if os.path.lexists(scratch):
            os.remove(scratch)
        raise PrgateError(
            f"cannot write {name}: {fault.strerror}", "check its permissions and the free space"
        ) from None


def is_absent(path: str) -> bool:
    """Whether the file surely does not exist. One that cannot be looked at may well be there."""
    try:
        os.lstat(path)
    except OSError as fault:
        return isinstance(fault, FileNotFoundError)
    return False


def is_within(path: str, folder: str) -> bool:
    return os.path.join(path, "").startswith(os.path.join(folder, ""))


def user_config_path() -> str:
    # The hook comes this way, and importing platformdirs costs as much as starting Python.
    if folder := os.environ.get("XDG_CONFIG_HOME") or (sys.platform == "linux" and os.path.expanduser("~/.config")):
        return os.path.join(folder, "prgate", "config.toml")
    from platformdirs import user_config_dir

    return os.path.join(user_config_dir("prgate", appauthor=False), "config.toml")


def _open(path: str) -> BinaryIO:
    try:
        if path != STDIN:
            return open(path, "rb")
        if sys.stdin is None:
            raise PrgateError("standard input is closed", "pipe the text in, or name a file")
        return open(sys.stdin.fileno(), "rb", closefd=False)
    except FileNotFoundError:
        raise PrgateError(f"{path} does not exist", "check the path") from None
    except IsADirectoryError:
        raise PrgateError(f"{display_name(path)} is a folder", "name a file") from None
    except OSError as fault:
        raise PrgateError(f"cannot read {path}: {fault.strerror}", "check the path and its permissions") from None
