"""What a change brings to the instruction files. Every check comes this way, so the rules load only when needed."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from prgate.changes.instruction_files import CODEX_FILES, edited_files
from prgate.core.diff import Diff, FileChange
from prgate.core.errors import PrgateError
from prgate.core.policy import Policy, Profile
from prgate.core.regex import Regex
from prgate.core.report import Report, Skipped
from prgate.workspace import Workspace
from prgate.workspace.change import Change

if TYPE_CHECKING:
    from prgate.features.guidelines.checkout import Checkout
    from prgate.features.guidelines.run.edit import InstructionEdit

_TASK_FILES = ("Makefile", "makefile", ".mk", "package.json")
_NAME = Regex(r"[\w-]+")


def check_guidelines_change(workspace: Workspace, change: Change, policy: Policy, profile: Profile) -> Report:
    diff = change.diff or Diff()
    touched = edited_files(diff, policy)
    if not touched and not any(map(_takes_away, diff.files)):
        return Report()
    if not (change.merge_base and change.head_commit and workspace.repository):
        if not touched:
            return Report()
        from prgate.features.guidelines.run.hunks import check_hunks

        return check_hunks(touched, policy, profile)
    from prgate.features.guidelines.run.edit import committed_edit

    try:
        return check_edit(committed_edit(workspace.repository, diff, change), policy, profile, alone=False)
    except PrgateError as fault:
        if touched:
            raise
        # An unreadable file that the change left alone is no reason to refuse to check the change.
        return Report(skipped=(Skipped("references in instruction files", fault.cause),))


def check_edit(
    edit: "InstructionEdit", policy: Policy, profile: Profile, *, alone: bool, only: Iterable[str] | None = None
) -> Report:
    """`only` narrows the report to some of the instruction files, and may name others."""
    paths = edit.after.instruction_files(policy.guidelines, only or ())
    touched = {file.path for file in edit.diff.files}
    lost = _lost_names(edit.diff, edit.after)
    grown = any(path.endswith(CODEX_FILES) for path in touched)
    # Any edit can take away a name, a line or a version. Looking for that would slow each plain check.
    is_code_edited = alone and any(file.status == "modified" and file.path not in paths for file in edit.diff.files)
    chosen = [
        path
        for path in (paths if only is None else only)
        if path in touched
        or is_code_edited
        or (grown and path.endswith(CODEX_FILES))
        or (lost and not lost.isdisjoint(_NAME.findall(edit.after.text(path) or "")))
    ]
    if not chosen:
        return Report()
    from prgate.features.guidelines.engine import check_files
    from prgate.features.guidelines.library import Library

    library = Library(edit.after, paths, revisions=edit.revisions(paths), before=lambda: edit.before)
    return check_files(library, chosen, policy, profile, alone=alone)


def _takes_away(file: FileChange) -> bool:
    return file.status in ("deleted", "renamed") or (file.path.endswith(_TASK_FILES) and bool(file.removed()))


def _lost_names(diff: Diff, after: "Checkout") -> set[str]:
    """Words, one of which a text must hold if the change breaks a reference in it."""
    from prgate.features.guidelines.checkout import folders_above

    names: set[str] = set()
    for file in filter(_takes_away, diff.files):
        old = file.old_path or file.path
        if old.endswith(_TASK_FILES):
            names.update(("make", "gmake", "npm", "pnpm", "yarn", "bun"))
        for path in (old, *folders_above(old)):
            if after.has(path):
                break
            names.update(_NAME.findall(path.rpartition("/")[2])[:1])
    return names
