"""What every benchmark shares. A benchmark is a module here whose `measure()` yields Ratios."""

import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tests.support.sandbox import Sandbox


class Ratio(NamedTuple):
    """`value` is a multiple of `baseline`, and must stay at or under `limit` if there is one."""

    name: str
    value: float
    baseline: str
    limit: float | None = None


@contextmanager
def sandbox() -> Iterator[Sandbox]:
    with tempfile.TemporaryDirectory(prefix="prgate-bench-") as folder:
        yield Sandbox(Path(folder).resolve())


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def fastest(action: Callable[[], object], runs: int = 3) -> float:
    return min(seconds(action) for _ in range(runs))


def peak_bytes(action: Callable[[], object]) -> int:
    """The most that Python had allocated at once during an in-process action."""
    tracemalloc.start()
    try:
        action()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
