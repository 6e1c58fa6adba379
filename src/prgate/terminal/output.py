"""Standard output and standard error."""

import io
import os
import sys
from collections.abc import Iterable, Mapping
from importlib import import_module
from typing import TextIO

from prgate.core.report import Report
from prgate.formats.plain import printable

COULD_NOT_CHECK = 2
REPORT_FORMATS = ("text", "json", "markdown", "github", "gitlab", "sarif")


def prepare_streams() -> None:
    """Files and pipes get UTF-8 whatever the locale. A terminal keeps its encoding, and shows `?` for the rest."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def use_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def say(message: str) -> None:
    """One line for the person, kept off standard output."""
    try:
        print(printable(message), file=sys.stderr, flush=True)
    except OSError:  # nobody can be told, and the exit code still has to be right
        discard(sys.stderr)


def discard(stream: TextIO) -> None:
    """Gives up on a stream that cannot be written. Python would try it again on its way out, and exit with 120."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def show_json(value: object) -> None:
    from prgate.formats.json import dump

    sys.stdout.write(dump(value))


def show_report(report: Report, format: str | None) -> int:
    """Print a report, and give its exit code."""
    if format in ("github", "gitlab"):
        from prgate.terminal.ci_output import show_beside

        show_beside(report, format)
    render = import_module(f"prgate.formats.{format or 'text'}").render
    sys.stdout.write(render(report, colour=use_colour()) if format in (None, "text") else render(report))
    return int(report.verdict == "fail")


def show_results(results: Iterable[Mapping[str, object]]) -> int:
    """Print `--jsonl` results as they come. Only a row that could not be checked spoils the exit code."""
    from prgate.formats.json import dump

    code = 0
    for result in results:
        print(dump(result, one_line=True), end="", flush=True)
        if result.get("verdict") == "error":
            code = COULD_NOT_CHECK
    return code
