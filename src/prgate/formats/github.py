"""The log of a GitHub or Gitea Actions step: the text report, then workflow commands that annotate the run."""

from prgate.core.report import Finding, Report
from prgate.formats import text
from prgate.formats.plain import printable, printable_lines

_LEVELS = {"block": "error", "warn": "warning"}
_MOST_PER_LEVEL = 10  # the runner drops further annotations of a step; the text above them has all
_LONGEST_MESSAGE = 4096


def render(report: Report) -> str:
    commands = []
    for severity, level in _LEVELS.items():
        found = [_annotation(level, finding) for finding in report.findings if finding.severity == severity]
        if severity == "warn":
            found[:0] = [command(level, f"{check}: {reason}", title="Not checked") for check, reason in report.skipped]
        commands += found[:_MOST_PER_LEVEL]
    if report.next_steps:
        commands.append(command("notice", "\n".join(report.next_steps), title="What to do"))
    if report.exempt:
        commands.append(command("notice", report.exempt, title="Skipped"))
    return text.render(report) + "".join(commands)


def command(level: str, message: str, **properties: object) -> str:
    """One workflow command, in which no text can end the command or start another."""
    pairs = (f"{key}={_escape_property(printable(str(value)))}" for key, value in properties.items())
    return f"::{level} {','.join(pairs)}::{_escape(printable_lines(message)[:_LONGEST_MESSAGE])}\n"


def _annotation(level: str, finding: Finding) -> str:
    message = f"{finding.message}\nFix: {finding.fix}"
    if finding.path is not None:
        return command(level, message, file=finding.path, line=finding.line, col=finding.column, title=finding.rule)
    # A description is no file, so its line is quoted in the message.
    where = "The title" if finding.place else f"Line {finding.line} of the description"
    quoted = f"{where}: {finding.excerpt}\n" if finding.excerpt.strip() else ""
    return command(level, quoted + message, title=finding.rule)


def _escape(message: str) -> str:
    return message.replace("%", "%25").replace("\n", "%0A")


def _escape_property(value: str) -> str:
    return _escape(value).replace(":", "%3A").replace(",", "%2C")
