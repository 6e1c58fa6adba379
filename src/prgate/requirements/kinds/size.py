"""A limit on the lines or files that a pull request changes."""

from prgate.core.globs import matches_any
from prgate.core.requirement import Requirement
from prgate.requirements.case import Case
from prgate.requirements.kind import NO_DIFF, Breach, Held, requirement_kind


@requirement_kind(
    "size",
    usage="""it stays within "max-lines" or "max-files". Use it only for a number that the guide gives as a limit.
      "not-counting" (globs) and "not-counting-kinds" ("test", "docs", "lock", "generated") leave files out.""",
    keys=("max_lines", "max_files", "not_counting", "not_counting_kinds"),
    needs=("max_lines", "max_files"),
    place="files",
    needs_commits=False,
    if_missed="off-guidelines",
)
def size(case: Case, record: Requirement) -> Held:
    """The change is over the limit that policy sets.

    Lines are additions plus deletions.
    """
    files = [
        file
        for file in case.diff.files
        if case.facts.kinds[file.path].isdisjoint(record.not_counting_kinds)
        and not matches_any(file.path, record.not_counting)
    ]
    lines = sum(len(file.added()) + len(file.removed()) for file in files)
    for unit, count, limit in (("lines", lines, record.max_lines), ("files", len(files), record.max_files)):
        if limit and count > limit:
            return Breach(
                f"It changes {count:,} {unit}, and the limit is {limit:,}.",
                f"Split it into pull requests that each stay within {limit:,} {unit}.",
            )
    is_counted = not record.max_lines or all(file.has_patch or file.binary for file in files)
    return (case.diff.complete and is_counted) or NO_DIFF
