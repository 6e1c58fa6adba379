"""A time limit for the whole process. It costs nothing to set, since the agent hook sets one on every run."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_ends: list[float] = []


@contextmanager
def alarm(seconds: float, ring: Callable[[], object]) -> Iterator[None]:
    """Calls `ring` if the block lasts this long, in the middle of whatever it is doing. For the main thread."""
    stop = _start(seconds, ring)
    _ends.append(time.monotonic() + seconds)
    try:
        yield
    finally:
        stop()
        _ends.pop()


def seconds_left() -> float:
    """Until the alarm. A wait inside a C library cannot be interrupted, so it has to be shorter than this."""
    return max(0.0, _ends[-1] - time.monotonic()) if _ends else float("inf")


if sys.platform == "win32":

    def _start(seconds: float, ring: Callable[[], object]) -> Callable[[], object]:
        from threading import Timer

        timer = Timer(seconds, ring)
        timer.start()
        return timer.cancel

else:
    import _signal  # type: ignore[import-not-found]  # `signal` is this module, behind a slow import

    def _start(seconds: float, ring: Callable[[], object]) -> Callable[[], object]:
        _signal.signal(_signal.SIGALRM, lambda *_: ring())
        _signal.pthread_sigmask(_signal.SIG_UNBLOCK, [_signal.SIGALRM])  # a parent's mask is inherited
        _signal.setitimer(_signal.ITIMER_REAL, seconds)
        return lambda: _signal.setitimer(_signal.ITIMER_REAL, 0)
