"""The scratch folder, and the map from the user's checkout to the clone in it."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from prgate.core.errors import PrgateError

# Waits for our end of its pipe to close. The pause lets the tests be killed first.
_SWEEPER = 'trap "" HUP INT TERM; read line; sleep 1; chmod -R u+w "$1"; rm -rf "$1"'


class Places(NamedTuple):
    """`checkouts` are the user's checkout and then its sibling worktrees, at any of which an install may point."""

    checkouts: Sequence[str]
    scratch: str
    clone: str

    @property
    def output(self) -> str:
        """The file that holds what the running program prints."""
        return os.path.join(self.scratch, "output")

    def repoint(self, text: str, sparing: str = "") -> str:
        """The text with each path into a checkout turned to the clone, but for paths under `sparing`."""
        roots = sorted(filter(None, [*self.checkouts, sparing]), key=len, reverse=True)
        whole_name = rf"(?<![\w.-])(?:{'|'.join(map(re.escape, roots))})(?![^/\\'\"\s{os.pathsep}])"
        return re.sub(whole_name, lambda found: found[0] if found[0] == sparing else self.clone, text)


def is_inside(path: str, folder: str) -> bool:
    return (path + os.sep).startswith(folder.rstrip(os.sep) + os.sep)


@contextmanager
def scratch_places(checkouts: Sequence[str]) -> Iterator[Places]:
    """The folder is removed afterwards, also when prgate is killed."""
    parent = os.path.realpath(tempfile.gettempdir())
    if any(is_inside(parent, checkout) for checkout in checkouts):
        # Node and Cargo look in the folders above, and would find the checkout's own packages.
        raise PrgateError(f"the temporary folder {parent} is inside the checkout", "set TMPDIR to one outside it")
    scratch = tempfile.TemporaryDirectory(prefix="prgate-prove-", dir=parent, ignore_cleanup_errors=True)
    with _swept_after_a_kill(scratch.name), scratch:
        yield Places(checkouts, scratch.name, os.path.join(scratch.name, "clone", os.path.basename(checkouts[0])))


@contextmanager
def _swept_after_a_kill(folder: str) -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    nowhere = subprocess.DEVNULL
    argv = ["/bin/sh", "-c", _SWEEPER, "sh", folder]
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=nowhere, stderr=nowhere, process_group=0) as sweeper:
        try:
            yield
        finally:
            sweeper.kill()
