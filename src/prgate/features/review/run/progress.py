"""What each critic is doing, on standard error: a live row each on a terminal, and a line for each step elsewhere."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from prgate.features.review.run.panel import CriticProgress
from prgate.formats.plain import printable
from prgate.terminal.output import say


@contextmanager
def panel_progress() -> Iterator[CriticProgress]:
    lock = Lock()
    if not sys.stderr.isatty():

        def log(critic: str, doing: str, ended: bool) -> None:
            with lock:
                say(f"prgate: {critic}: {doing}")

        yield log
        return
    from rich import progress
    from rich.console import Console

    text = progress.TextColumn("{task.description}", markup=False)
    columns = (progress.SpinnerColumn(), progress.TimeElapsedColumn(), text)
    rows: dict[str, progress.TaskID] = {}
    with progress.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as live:

        def draw(critic: str, doing: str, ended: bool) -> None:
            with lock:
                if critic not in rows:
                    rows[critic] = live.add_task("", total=1)
                live.update(rows[critic], description=printable(f"{critic}: {doing}"), completed=int(ended))

        yield draw
