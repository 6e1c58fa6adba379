"""Starts git. On POSIX it does without `subprocess`, whose import takes longer than two runs of git."""

import os
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress

STDOUT, STDERR = 1, 2
# The same on every POSIX system, and `signal` is slow to import too.
_SIGKILL, _SIGPIPE = 9, 13


class GitProcess:
    """A running git, with one of its streams in `output`. Leaving a `with` block closes the pipes and waits for it.

    `input` is None unless it is `interactive`. Raises OSError or ValueError when git cannot be started.
    """

    def __init__(
        self, args: Sequence[str], environment: Mapping[str, str], *, capture: int = STDOUT, interactive: bool = False
    ) -> None:
        self.returncode: int | None = None
        streams: dict[int, int] = {}
        self.input = None
        if interactive:
            streams[0], ours = os.pipe()
            self.input = os.fdopen(ours, "wb", buffering=0)
        ours, streams[capture] = os.pipe()
        self.output = os.fdopen(ours, "rb")
        try:
            self._child = _Child(["git", *args], environment, streams)
        except (OSError, ValueError):
            self._close()
            raise
        finally:
            for theirs in streams.values():
                os.close(theirs)

    def __enter__(self) -> "GitProcess":
        return self

    def __exit__(self, *_: object) -> None:
        self._close()
        if self.returncode is None:
            self.returncode = self._child.wait()

    def kill(self) -> None:
        if self.returncode is None:
            with suppress(ProcessLookupError):
                self._child.kill()

    def _close(self) -> None:
        self.output.close()
        if self.input:
            self.input.close()


if sys.platform == "win32":
    import subprocess

    class _Child(subprocess.Popen[bytes]):
        def __init__(self, argv: list[str], environment: Mapping[str, str], streams: Mapping[int, int]) -> None:
            stdin, stdout, stderr = (streams.get(number, subprocess.DEVNULL) for number in range(3))
            super().__init__(argv, env=environment, stdin=stdin, stdout=stdout, stderr=stderr)

else:

    class _Child:
        """`streams` maps a standard stream's number to its pipe. The others go to the null device."""

        def __init__(self, argv: list[str], environment: Mapping[str, str], streams: Mapping[int, int]) -> None:
            piped = [(os.POSIX_SPAWN_DUP2, pipe, number) for number, pipe in streams.items()]
            unused = [(os.POSIX_SPAWN_OPEN, number, os.devnull, os.O_RDWR, 0) for number in {0, 1, 2} - {*streams}]
            # Python ignores SIGPIPE, and git should still end when its reader does.
            self._id = os.posix_spawnp(argv[0], argv, environment, file_actions=[*piped, *unused], setsigdef=[_SIGPIPE])

        def kill(self) -> None:
            os.kill(self._id, _SIGKILL)

        def wait(self) -> int:
            try:
                return os.waitstatus_to_exitcode(os.waitpid(self._id, 0)[1])
            except ChildProcessError:  # whoever started prgate ignores SIGCHLD, so no exit code is kept
                return 0
