"""Runs someone else's program within bounds: a deadline, a cap on its output, and nothing of it left running."""

import codecs
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from glob import glob
from typing import IO, NamedTuple

from prgate.core.text import decode_mixed
from prgate.system.deadline import TICK, Deadline
from prgate.system.environment import child_environment

OUTPUT_LIMIT = 16 << 20
STREAM_LIMIT = 256 << 20


class Finished(NamedTuple):
    """`stopped` says why the program did not run to its own end, and `code` is then None."""

    code: int | None
    stdout: str = ""
    stderr: str = ""
    stopped: str = ""

    @property
    def failure(self) -> str:
        """Why the run does not count, with its last words, or "" for exit code 0. Pass it through `without_keys`."""
        if self.stopped or self.code == 0:
            return self.stopped
        said = (self.stderr.strip() or self.stdout.strip()).rpartition("\n")[2]
        return f"it exited with code {self.code}" + (f": {said}" if said else "")


def run_program(
    argv: Sequence[str], deadline: Deadline, *, cwd: str, stdin: str = "", variables: Mapping[str, str] = {}
) -> Finished:
    """Never raises for the program's faults. git's repository variables are not passed on."""
    # Files rather than pipes: a program that never reads, or whose child keeps a stream open, cannot stall us.
    with tempfile.TemporaryFile() as feed, tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        feed.write(stdin.encode(errors="replace"))
        feed.seek(0)
        try:
            with _started(argv, cwd, {**child_environment(), **variables}, feed, out, err) as process:
                stopped = _wait(process, deadline, (out, err), OUTPUT_LIMIT)
        except (OSError, ValueError) as fault:
            return _not_started(argv[0], fault)
        return Finished(None if stopped else process.returncode, _text(out), _text(err), stopped)


def stream_program(
    argv: Sequence[str],
    deadline: Deadline,
    *,
    cwd: str,
    environment: Mapping[str, str],
    log: str,
    show: Callable[[str], None],
) -> Finished:
    """As `run_program`, for long work. Both streams go to the file `log`, to `show` as they come, and into `stdout`."""
    pieces: list[str] = []
    decoder = codecs.getincrementaldecoder("utf-8")("replace")
    with ExitStack() as files:
        # The reader is opened apart, so that it has a position of its own.
        out, reader = files.enter_context(open(log, "wb")), files.enter_context(open(log, "rb"))
        feed = files.enter_context(open(os.devnull, "rb"))

        def pass_on() -> None:
            if text := decoder.decode(reader.read(max(STREAM_LIMIT - reader.tell(), 0))):
                pieces.append(text)
                show(text)

        try:
            process = files.enter_context(_started(argv, cwd, environment, feed, out, out))
        except (OSError, ValueError) as fault:
            return _not_started(argv[0], fault)
        stopped = _wait(process, deadline, (out,), STREAM_LIMIT, pass_on)
    return Finished(None if stopped else process.returncode, "".join(pieces), stopped=stopped)


def _not_started(program: str, fault: Exception) -> Finished:
    return Finished(None, stopped=f"cannot run {program}: {getattr(fault, 'strerror', None) or fault}")


def _wait(
    process: "subprocess.Popen[bytes]",
    deadline: Deadline,
    outputs: Sequence[IO[bytes]],
    limit: int,
    each_tick: Callable[[], None] = lambda: None,
) -> str:
    while True:
        with suppress(subprocess.TimeoutExpired):
            process.wait(TICK)
        each_tick()
        if any(os.fstat(output.fileno()).st_size > limit for output in outputs):
            return f"it wrote more than {limit >> 20} MiB"
        if process.returncode is not None:
            return ""
        if reason := deadline.ended:
            return reason


@contextmanager
def _started(
    argv: Sequence[str], cwd: str, environment: Mapping[str, str], feed: IO[bytes], out: IO[bytes], err: IO[bytes]
) -> Iterator["subprocess.Popen[bytes]"]:
    program = os.path.expanduser(argv[0])
    # Windows finds `claude.cmd` only by its full name.
    argv = [program if os.path.dirname(program) else shutil.which(program) or program, *argv[1:]]
    with _process_group() as group:
        process = subprocess.Popen(
            argv, cwd=cwd, env=environment, stdin=feed, stdout=out, stderr=err, process_group=group
        )
        try:
            yield process
        finally:
            if process.poll() is None:
                _kill_tree(process.pid)
                process.kill()
            process.wait()


def _kill_tree(root: int) -> None:
    """Reaches the children that left the process group, as a detached child of a Node program does."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(root)], capture_output=True, check=False)
        return
    parents = dict(_parents())
    tree = [root]
    for pid in tree:
        tree += [child for child, parent in parents.items() if parent == pid]
    for pid in tree:
        with suppress(OSError):
            os.kill(pid, signal.SIGKILL)


def _parents() -> Iterator[tuple[int, int]]:
    """Each process with its parent. Slim Linux images have no `ps`, and macOS has no /proc."""
    if sys.platform == "linux":
        for path in glob("/proc/[0-9]*/stat"):
            with suppress(OSError, IndexError), open(path, "rb") as stat:
                yield int(path.split("/")[2]), int(stat.read().rpartition(b")")[2].split()[1])
    else:
        with suppress(OSError):
            ids = subprocess.run(
                ["ps", "-A", "-o", "pid=", "-o", "ppid="], capture_output=True, check=False
            ).stdout.split()
            yield from zip(map(int, ids[::2]), map(int, ids[1::2]), strict=False)


@contextmanager
def _process_group() -> Iterator[int | None]:
    """A group whose leader kills it when our end of a pipe closes, which happens even if prgate itself is killed."""
    if sys.platform == "win32":
        yield None
        return
    watch = ["/bin/sh", "-c", "trap '' HUP INT TERM TTIN TTOU; read line; kill -s KILL 0"]
    nowhere = subprocess.DEVNULL
    with subprocess.Popen(watch, stdin=subprocess.PIPE, stdout=nowhere, stderr=nowhere, process_group=0) as leader:
        try:
            yield leader.pid
        finally:
            with suppress(OSError):
                os.killpg(leader.pid, signal.SIGKILL)


def _text(output: IO[bytes]) -> str:
    output.seek(0)
    return decode_mixed(output.read(OUTPUT_LIMIT))
