"""`prgate guidelines --review`: one pass of the blind review, and its place among the earlier ones."""

from collections.abc import Sequence
from difflib import unified_diff
from itertools import takewhile
from typing import NamedTuple

from prgate.changes.instruction_files import instruction_paths
from prgate.core.diff import FileChange, Hunk
from prgate.core.patch import read_hunks
from prgate.core.policy import Profile
from prgate.core.report import Report
from prgate.core.text import normalise
from prgate.features.guidelines.blind_review import (
    MOST_FAILING_PASSES,
    EditedFile,
    Reading,
    blind_question,
    criteria_in_force,
    decode_defects,
    encode_defects,
    findings_of,
    numbered_hunks,
    one_a_line,
)
from prgate.features.guidelines.run.by_hand import paths_in_edit
from prgate.features.guidelines.run.edit import InstructionEdit
from prgate.features.guidelines.run.passes import Pass, passes_on, record_pass
from prgate.models.question import Question
from prgate.workspace import Workspace
from prgate.workspace.state import open_state


class BlindReview(NamedTuple):
    """`failures` are the branch's passes since one last succeeded, newest first."""

    files: tuple[EditedFile, ...]
    question: Question[Reading]
    branch: str
    failures: tuple[Pass, ...]


class PassResult(NamedTuple):
    report: Report
    details: dict[str, object]


def prepare_review(
    workspace: Workspace, edit: InstructionEdit, named: Sequence[str], head: str | None, profile: Profile | None
) -> BlindReview | None:
    """None when no instruction file is edited."""
    policy = workspace.working_rules().policy
    changes = edit.changes_to(paths_in_edit(workspace, edit, named, policy))
    deleted = [] if named else [file for file in edit.diff.files if file.status == "deleted"]
    changes += [file for file in deleted if instruction_paths([file.path], policy.guidelines)]
    files = tuple(edited for file in changes if (edited := _edited(edit, file)).hunks)
    if not files:
        return None
    criteria = criteria_in_force(policy, profile or policy.profile, "edit")
    branch = _branch(edit, head)
    with open_state(workspace).reading() as connection:
        failing = list(takewhile(lambda made: made.failed, reversed(passes_on(connection, branch))))
    earlier = decode_defects(failing[0].defects) if failing else ()
    paths = {file.path for file in files}
    question = blind_question(files, criteria, [defect for defect in earlier if defect.path in paths])
    return BlindReview(files, question, branch, tuple(failing))


def conclude_review(
    workspace: Workspace, review: BlindReview, reading: Reading, reader: str, lint: Report
) -> PassResult:
    """Record the pass, and add its defects to what the rules found."""
    report = lint._replace(findings=one_a_line([*findings_of(reading, review.files), *lint.findings]))
    failed = any(defect.blocks for defect in reading.defects)
    with open_state(workspace).writing() as connection:
        record_pass(connection, review.branch, Pass(review.question.id, failed, encode_defects(reading.defects)))
    number = len(review.failures) + 1
    kinds = {hunk.id: hunk.kind for hunk in reading.hunks}
    hunks = [
        {"id": id, "path": file.path, "line": hunk.new_start, "kind": kinds[id]}
        for id, file, hunk in numbered_hunks(review.files)
    ]
    substantive = sum(kind == "substantive" for kind in kinds.values())
    notes = [f"blind review, pass {number}, by {reader}: {substantive} of {len(hunks)} hunks change what a reader does"]
    if not failed and any(made.edit == review.question.id for made in review.failures):
        notes.append("an earlier pass failed on this very text, so the two readers disagree")
    needs_person = failed and number >= MOST_FAILING_PASSES
    if needs_person:
        notes.append(f"{number} passes in a row have failed: stop editing, and ask a person to decide")
    return PassResult(
        report.noting(*notes), {"pass": number, "by": reader, "hunks": hunks, "needs_person": needs_person}
    )


def _branch(edit: InstructionEdit, head: str | None) -> str:
    """Passes on a detached head are told apart by where it left the base."""
    name = edit.repository.current_branch() if head in (None, "HEAD") else head
    return name or edit.change.merge_base


def _edited(edit: InstructionEdit, file: FileChange) -> EditedFile:
    text = normalise(edit.after.text(file.path) or "")
    return EditedFile(file.path, text, file.hunks if edit.has_lines(file) else _hunks_between(*edit.versions(file)))


def _hunks_between(before: str | None, after: str) -> tuple[Hunk, ...]:
    old, new = (normalise(text).removesuffix("\n").split("\n") if text else [] for text in (before, after))
    return read_hunks("\n".join(list(unified_diff(old, new, lineterm=""))[2:]))[0]
