"""The blind review of an edit to instruction files: what its reader is shown, and what counts as an answer.

The prompt is made of files, hunks and earlier defects alone. Nothing here can be handed a description, a commit message
or a branch's name, since the edit's future readers will have none of them.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import msgspec

from prgate.core.diff import Hunk
from prgate.core.document import Document
from prgate.core.policy import Policy, Profile
from prgate.core.report import Finding
from prgate.core.rule import Hit
from prgate.features.guidelines.rules.criteria import CRITERIA, Criterion, Review
from prgate.models.question import FENCE_NOTICE, MalformedReply, Question, fence, read_json, schema_of
from prgate.rules.findings import finding_at

MOST_FAILING_PASSES = 3
_LONGEST_SENTENCE = 400

_TASK = """\
You are reading an edit to the files that coding agents load as instructions. Read it as a later agent will: with the \
files alone, and no word on why the edit was made. If you took part in making it, hand this prompt to an agent \
that did not. Use no tools.

1. Classify every hunk. It is "substantive" if a reader would now act differently, and "invariant" if not.
2. Hold what the edit wrote, and what it did to the text around it, to the criteria below. Report a defect only \
when you can name the criterion, the line and what a reader would get wrong. A matter of taste is no defect, and \
neither is an old fault that the edit leaves as it was. You cannot see the rest of the repository, so \
do not guess that a path is missing, a claim false or a rule unenforced. Having no defects is a fine result.

Severity: "critical" if a reader would do harm, "high" if a reader would act wrongly or could not act, "medium" if a \
reader would have to guess, "low" if the text only wastes their attention."""
_REPLY = """\
Reply with one JSON object and nothing else:

{"hunks": [{"id": "h1", "kind": "substantive or invariant"}],
 "defects": [{"criterion": "an id from the criteria", "path": "the file", "line": 1, "severity": "critical, \
high, medium or low", "issue": "one sentence", "direction": "one sentence"}]}

List each of these hunks once: %s. "line" is a number from the margin of the file as edited. "direction" says \
which way to go; do not draft the new text."""
_EARLIER = "The last pass found these defects. Report one again, at its line of today, only if it is still there."


class EditedFile(NamedTuple):
    """`text` is the whole file as edited, with LF line ends. It is empty for a deleted file."""

    path: str
    text: str
    hunks: tuple[Hunk, ...]

    @property
    def lines(self) -> list[str]:
        return self.text.removesuffix("\n").split("\n")


class HunkKind(msgspec.Struct, frozen=True):
    id: str
    kind: Literal["substantive", "invariant"]


class Defect(msgspec.Struct, frozen=True):
    criterion: str
    path: str
    line: int
    severity: Literal["critical", "high", "medium", "low"]
    issue: str
    direction: str

    @property
    def blocks(self) -> bool:
        return self.severity in ("critical", "high")


class Reading(msgspec.Struct, frozen=True):
    hunks: tuple[HunkKind, ...]
    defects: tuple[Defect, ...]


class _AboutAnEdit(Question[Reading]):
    """Its id leaves out the earlier defects, so that a reply stays valid for as long as the text stays the same."""

    @property
    def id(self) -> str:
        return self.bound_to


def criteria_in_force(policy: Policy, profile: Profile, review: Review) -> list[Criterion]:
    asked = (criterion for criterion in CRITERIA if review in criterion.reviews)
    return [criterion for criterion in asked if criterion.rule.level(policy, profile) != "off"]


def criteria_list(criteria: Sequence[Criterion]) -> str:
    return "Criteria:\n" + "\n".join(f"- {criterion.rule.id}: met when {criterion.met_when}." for criterion in criteria)


def blind_question(
    files: Sequence[EditedFile], criteria: Sequence[Criterion], earlier: Sequence[Defect]
) -> Question[Reading]:
    ids = [id for id, _, _ in numbered_hunks(files)]
    parts = [
        _TASK,
        criteria_list(criteria),
        FENCE_NOTICE,
        *(fence("file", _with_margin(file)) for file in files if file.text),
        *(fence("hunk", _shown(id, file, hunk)) for id, file, hunk in numbered_hunks(files)),
    ]
    edit_id = Question("\n\n".join(parts), {}, str).id
    parts += [_EARLIER, fence("defects", encode_defects(earlier))] if earlier else []
    parts.append(_REPLY % ", ".join(ids))

    def read(reply: str) -> Reading:
        reading = read_json(reply, Reading)
        _check_hunks(reading, ids)
        lengths = {file.path: len(file.lines) for file in files}
        for defect in reading.defects:
            check_defect(defect, lengths, criteria)
        return reading

    return _AboutAnEdit("\n\n".join(parts) + "\n", schema_of(Reading), read, edit_id)


def numbered_hunks(files: Sequence[EditedFile]) -> Iterator[tuple[str, EditedFile, Hunk]]:
    hunks = ((file, hunk) for file in files for hunk in file.hunks)
    return ((f"h{number}", file, hunk) for number, (file, hunk) in enumerate(hunks, 1))


def findings_of(reading: Reading, files: Sequence[EditedFile]) -> Iterator[Finding]:
    documents = {file.path: Document(file.text) for file in files}
    for defect in reading.defects:
        document = documents[defect.path]
        hit = Hit(document.line_span(defect.line), f"{defect.issue} ({defect.severity})", defect.direction)
        yield finding_at(document, hit, defect.criterion, "block" if defect.blocks else "warn", defect.path)


def one_a_line(findings: Sequence[Finding]) -> tuple[Finding, ...]:
    """Where a rule and the reader fault one line under one criterion, the graver finding stands, else the first."""
    kept: dict[tuple[str, int, str], Finding] = {}
    for finding in sorted(findings, key=lambda finding: finding.severity != "block"):
        kept.setdefault((finding.path or "", finding.line, finding.rule), finding)
    return tuple(kept[place] for place in sorted(kept))


def encode_defects(defects: Sequence[Defect]) -> str:
    return msgspec.json.encode(defects).decode()


def decode_defects(text: str) -> tuple[Defect, ...]:
    return msgspec.json.decode(text, type=tuple[Defect, ...])


def _with_margin(file: EditedFile) -> str:
    return "\n".join([f"path: {file.path}", *(f"{number:>4} | {line}" for number, line in enumerate(file.lines, 1))])


def _shown(id: str, file: EditedFile, hunk: Hunk) -> str:
    place = f"from line {hunk.new_start}" if file.text else "which is now empty or deleted (its only line is 1)"
    return "\n".join([f"{id}: {file.path}, {place}", *(line.rstrip("\r") for line in hunk.lines)])


def _check_hunks(reading: Reading, ids: Sequence[str]) -> None:
    given, wanted = Counter(hunk.id for hunk in reading.hunks), Counter(ids)
    if missing := wanted - given:
        raise MalformedReply(f"it does not classify {', '.join(missing)}")
    if extra := given - wanted:
        raise MalformedReply(f"it lists {', '.join(extra)} twice, or there is no such hunk")


def check_defect(defect: Defect, lengths: dict[str, int], criteria: Sequence[Criterion]) -> None:
    """`lengths` has the number of lines of each file under review."""
    if all(defect.criterion != criterion.rule.id for criterion in criteria):
        raise MalformedReply(f"'{defect.criterion}' is not one of the criteria")
    if defect.path not in lengths:
        raise MalformedReply(f"'{defect.path}' is not one of the files under review")
    if not 1 <= defect.line <= lengths[defect.path]:
        raise MalformedReply(f"{defect.path} has no line {defect.line}")
    if not defect.issue.strip() or not defect.direction.strip():
        raise MalformedReply('a defect has an empty "issue" or "direction"')
    if "\n" in defect.direction.strip() or len(defect.direction) > _LONGEST_SENTENCE:
        raise MalformedReply('a "direction" must be one sentence, and not drafted text')
