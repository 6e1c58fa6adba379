"""Reads a critic's reply, in JSON or in Markdown. Whatever leaves doubt about a blocker is malformed."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import msgspec

from prgate.core.diff import FileChange
from prgate.core.regex import Regex
from prgate.features.review.evidence import Remark, RemarkSeverity
from prgate.models.question import MalformedReply, read_json, without_thinking

_SECTIONS: dict[str, RemarkSeverity] = {
    "Critical Issues": "critical", "Important Issues": "important", "Suggestions": "suggestion",
}  # fmt: skip
_HEADING = Regex(rf"## +({'|'.join(_SECTIONS)})\b(?: +\((\d{{1,6}}) found\)$)?")
_ANY_SECTION = Regex(r"(?im)^#{1,6} *(?:critical|important|suggestions)\b")
_BULLET = Regex(r"[-*] +\[[^\]]+\]: *(\S.*)")
_LINE = Regex(r"(\d{1,9})(?:[-–:]\d+)?")
_NOTHING = Regex(r"(?i)[-*_( ]*+(?:(?:none|no (?:\w+ )?(?:issues|suggestions))(?: found)?|n/a|)[.*_) ]*")


class ReportedFinding(msgspec.Struct):
    severity: RemarkSeverity
    file: str
    line: int | None
    issue: str
    quote: str | None = None


class CriticReply(msgspec.Struct, forbid_unknown_fields=True):
    """A critic's JSON. Unknown keys are refused, since one may hold an error or the real findings."""

    findings: list[ReportedFinding]
    fixed: list[str] = []


class Review(NamedTuple):
    remarks: tuple[Remark, ...]
    fixed: tuple[str, ...] = ()


def read_reply(text: str, *, markdown: bool) -> Review:
    text = without_thinking(text)
    if not text.startswith("{") and _ANY_SECTION.search(text):
        if not markdown:
            raise MalformedReply("it is Markdown, not the JSON object that was asked for")
        return Review(tuple(_read_markdown(text)))
    reply = read_json(text, CriticReply)
    if not all(finding.issue.strip() for finding in reply.findings):
        raise MalformedReply('a finding has an empty "issue"')
    remarks = (
        Remark(each.severity, each.file, each.line, each.issue.strip(), quote=each.quote or "")
        for each in reply.findings
    )
    return Review(tuple(remarks), tuple(reply.fixed))


def placed(remarks: Iterable[Remark], files: Sequence[FileChange]) -> tuple[Remark, ...]:
    """Each remark once, with its file spelt as the diff does, and marked if its place is not in the diff."""
    by_path = {file.old_path: file for file in files if file.old_path} | {file.path: file for file in files}

    @cache
    def shown_lines(path: str) -> set[int | None]:
        return {number for hunk in by_path[path].hunks for number, _ in hunk.numbered()}

    def shows(file: FileChange, line: int | None) -> bool:
        return line is None or file.status == "deleted" or not file.hunks or line in shown_lines(file.path)

    def place(remark: Remark) -> Remark:
        path = remark.file.strip().replace("\\", "/")
        spellings = (remark.file, path, *(path.removeprefix(prefix) for prefix in ("./", "a/", "b/")))
        file = next((by_path[name] for name in spellings if name in by_path), None)
        line = remark.line if remark.line and remark.line > 0 else None
        return remark._replace(file=file.path if file else path, line=line, in_diff=bool(file and shows(file, line)))

    return tuple(dict.fromkeys(map(place, remarks)))


def _read_markdown(text: str) -> list[Remark]:
    remarks = []
    sections = _sections(text)
    for title, severity in _SECTIONS.items():
        if title not in sections:
            raise MalformedReply(f"it lacks the heading '## {title} (N found)'")
        count, lines = sections[title]
        items = _items(lines)
        if severity == "suggestion":
            items = [item for item in items if item.startswith(("- ", "* "))]
        remarks += [_remark(severity, item) for item in items]
        if len(items) != count:
            raise MalformedReply(f"'{title}' says {count} found and lists {len(items)}")
    return remarks


def _sections(text: str) -> dict[str, tuple[int, list[str]]]:
    sections: dict[str, tuple[int, list[str]]] = {}
    outside: list[str] = []
    lines = outside
    for line in map(str.rstrip, text.split("\n")):
        if heading := _HEADING.match(line):
            if heading[1] in sections:
                raise MalformedReply(f"it has the heading '{heading[1]}' twice")
            if heading[2] is None:
                raise MalformedReply(f"the heading '{heading[1]}' lacks its count, as in '(0 found)'")
            lines = []
            sections[heading[1]] = int(heading[2]), lines
        elif _ANY_SECTION.match(line):
            raise MalformedReply(f"it has the unknown heading '{line[:80]}'")
        elif line.startswith(("# ", "## ")):
            lines = outside
        else:
            lines.append(line)
    if any(_BULLET.match(line.lstrip()) for line in outside):
        raise MalformedReply("it has a finding outside the three headings")
    return sections


def _items(lines: list[str]) -> list[str]:
    """Each line with the indented ones that continue it. Blank lines, rules and a lone "None" are no items."""
    items: list[list[str]] = []
    for line in lines:
        if _NOTHING.fullmatch(line):
            continue
        if items and line[0].isspace() and not _BULLET.match(line.lstrip()):
            items[-1].append(line.strip())
        else:
            items.append([line.strip()])
    return [" ".join(item) for item in items]


def _remark(severity: RemarkSeverity, item: str) -> Remark:
    bullet = _BULLET.fullmatch(item)
    issue, _, place = bullet[1].removesuffix(".").rpartition(" [") if bullet else ("", "", "")
    file, _, line = place.removesuffix("]").strip("`").partition(":")
    if issue and file and place.endswith("]") and (number := _LINE.fullmatch(line)):
        return Remark(severity, file, int(number[1]), issue.strip())
    if severity != "suggestion":
        raise MalformedReply(f"a {severity} item is not of the form '- [id]: issue [file:line]': {item[:80]}")
    return Remark(severity, "", None, bullet[1] if bullet else item[2:])
