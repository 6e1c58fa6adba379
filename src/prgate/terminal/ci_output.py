"""The parts of a CI format that do not go to standard output."""

import sys

from prgate.ci.step import add_summary, set_output
from prgate.core.errors import PrgateError
from prgate.core.report import Report
from prgate.formats import markdown, text
from prgate.formats.plain import printable


def show_beside(report: Report, format: str) -> None:
    """`github` also writes the step's summary and `verdict` output. `gitlab` goes to a file, so the log gets text."""
    if format == "gitlab":
        sys.stderr.write(text.render(report))
    if format == "github":
        try:
            add_summary(markdown.render(report))
            set_output("verdict", report.verdict)
        except PrgateError as fault:
            # The verdict is in the log and the exit code all the same.
            print(printable(f"prgate: warning: {fault}"), file=sys.stderr)
