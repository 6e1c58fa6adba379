"""Time limits."""

import math
import time
from collections.abc import Callable
from threading import Thread

# How often a wait looks at its deadline, in seconds.
TICK = 0.02


class Deadline:
    """Ends after `seconds`, on `cancel()`, or with the deadline that it lies `within`, whichever is first."""

    def __init__(self, seconds: float = math.inf, within: "Deadline | None" = None) -> None:
        self._seconds = seconds
        self._end = time.monotonic() + seconds
        self._outer = within
        self._cancelled = False

    def cancel(self) -> None:
        self._cancelled = True

    @property
    def ended(self) -> str:
        """Why it has ended, or "" while there is time."""
        if self._cancelled:
            return "it was cancelled"
        if time.monotonic() >= self._end:
            return f"it timed out after {self._seconds:g} s"
        return self._outer.ended if self._outer else ""


def give_up_after(seconds: float, work: Callable[[], None]) -> None:
    """Wait for work at most this long. No timeout covers a name lookup, a keyring prompt and a slow answer at once."""
    worker = Thread(target=work, daemon=True)
    worker.start()
    worker.join(seconds)
