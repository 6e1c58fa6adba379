"""A later round: which files a critic must read again, and which its earlier answer still covers."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from prgate.core.diff import Diff, FileChange, Hunk
from prgate.features.review import charter
from prgate.features.review.changed_names import ChangedNames
from prgate.features.review.coverage import Coverage
from prgate.features.review.evidence import ReviewFinding
from prgate.features.review.findings import is_open, state_of
from prgate.features.review.outline import language_of
from prgate.features.review.source import Source

_MOST_NAMED = 5


class Basis(NamedTuple):
    """A critic's last answer, on the diff `files` and the commit `source`.

    `since` is what has happened to the `touched_paths` from that commit to the one under review.
    """

    coverage: Coverage
    diff_id: str
    files: Sequence[FileChange]
    source: Source
    since: Sequence[FileChange]


class Round(NamedTuple):
    """How a critic's task differs from a first reading. With no fields set, it is one.

    `carried` are the files that its answer on the diff `carried_from` covers. `departed` have left the diff, and are
    shown as the edit that reverted them. `edits` are those to the other files since.
    `notes` say why each file is shown.
    """

    carried: frozenset[str] = frozenset()
    carried_from: str = ""
    departed: Sequence[FileChange] = ()
    edits: Sequence[FileChange] = ()
    notes: Mapping[str, str] = {}


def touched_paths(before: Sequence[FileChange], now: Sequence[FileChange]) -> set[str]:
    """The paths whose change differs between two diffs, those that only one has included."""
    old, new = ({Diff([file]).content_id: file for file in files} for files in (before, now))
    return _paths([file for id, file in (old | new).items() if (id in old) != (id in new)])


def later_round(
    basis: Basis,
    files: Sequence[FileChange],
    shown: set[str],
    source: Source,
    findings: Sequence[ReviewFinding],
    diff_id: str,
) -> Round:
    """`files` is the whole diff, and `shown` the paths in it that a first reading would show."""
    if _paths(basis.files).isdisjoint(_paths(files)):  # another change, under a branch name that was used before
        return Round()
    touched, covered = touched_paths(basis.files, files), {*basis.coverage.read, *basis.coverage.carried}
    since = {file.path: file for file in basis.since}
    gone = sorted(_paths([file for file in basis.files if file.path in covered]) - _paths(files))
    edits = [since[path] for path in sorted(shown & touched) if path in since]
    # Generated code is not shown, but a name can go from it all the same.
    unshown = (path for path in sorted(touched - shown) if path in gone or language_of(path))
    names = ChangedNames([*edits, *(since[path] for path in unshown if path in since)], basis.source, source, gone)
    unsettled = [each.remark for each in _unsettled(findings, basis.coverage, diff_id)]
    with_findings = {each.file for each in unsettled}

    notes = dict.fromkeys(gone, "has left the change")
    for file in files:
        if file.path not in shown:
            continue
        if file.path in touched or file.path not in covered:
            notes[file.path] = "changed since your answer"
        elif file.path in with_findings:
            notes[file.path] = "unchanged, and has an earlier finding"
        elif used := names.used_by(file):
            notes[file.path] = f"unchanged, and uses {', '.join(used[:_MOST_NAMED])}, which changed or went"
    departed = [_departed(since.get(path) or FileChange(path, "modified")) for path in gone]
    # A blocker that is placed outside the diff may be caused by any file in it.
    if not notes or not {each.file for each in unsettled if each.blocks} <= {*gone, *(file.path for file in files)}:
        return Round(departed=departed, edits=edits, notes=notes)
    carried = frozenset(shown - notes.keys())
    return Round(carried, basis.diff_id if carried else "", departed, edits, notes)


def settled(findings: Sequence[ReviewFinding], diff_id: str, seen_fixed: Sequence[str]) -> tuple[str, ...]:
    """The blockers that count as fixed once a critic has answered: it has read their files with that in mind."""
    blockers = (each for each in findings if each.remark.blocks)
    return tuple(_last_report(each) for each in blockers if each.id in seen_fixed or state_of(each, diff_id) == "fixed")


def _unsettled(findings: Sequence[ReviewFinding], coverage: Coverage, diff_id: str) -> Iterator[ReviewFinding]:
    """Open findings, and blockers that were called fixed since the critic last looked, for it may not agree."""
    for finding in findings:
        is_news = state_of(finding, diff_id) == "fixed" and _last_report(finding) not in coverage.settled
        if is_open(finding, diff_id) or (finding.remark.blocks and is_news):
            yield finding


def _last_report(finding: ReviewFinding) -> str:
    """Names a finding as it was last reported. After a repeat it has another name, so a new `fixed` is checked anew."""
    return f"{finding.id}@{finding.latest_diff[:12]}"


def _departed(undoing: FileChange) -> FileChange:
    return undoing._replace(hunks=(Hunk(0, 0, charter.DEPARTED, ()), *undoing.hunks))


def _paths(files: Sequence[FileChange]) -> set[str]:
    return {path for file in files for path in (file.path, file.old_path) if path}
