"""A change in git, with the repository's files on both sides of it."""

import os
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from prgate.changes.kinds import is_instructions
from prgate.core.diff import Diff, FileChange
from prgate.core.errors import PrgateError
from prgate.core.text import decode_mixed
from prgate.features.guidelines.checkout import Checkout
from prgate.features.guidelines.run.checkouts import commit_checkout, working_checkout, working_diff
from prgate.git import Repository
from prgate.workspace import Workspace
from prgate.workspace.change import Change, change_between, change_in_git, find_base

if TYPE_CHECKING:
    from prgate.features.guidelines.library import Revision


class InstructionEdit:
    """A change to a repository, as its instruction files are checked against it. `after` is the edited checkout."""

    def __init__(self, repository: Repository, diff: Diff, after: Checkout, change: Change) -> None:
        self.repository = repository
        self.diff = _named_as_in(after, diff)
        self.after = after
        self.change = change

    @cached_property
    def before(self) -> Checkout:
        return commit_checkout(self.repository, self.change.merge_base)

    def changes_to(self, paths: Iterable[str]) -> list[FileChange]:
        wanted = set(paths)
        return [_as_agents_see(file) for file in self.diff.files if file.path in wanted and file.status != "deleted"]

    def revisions(self, paths: Iterable[str]) -> dict[str, "Revision"]:
        from prgate.features.guidelines.revisions import revision_between, revision_in

        return {
            file.path: revision_in(file) if self.has_lines(file) else revision_between(*self.versions(file))
            for file in self.changes_to(paths)
        }

    def has_lines(self, file: FileChange) -> bool:
        """Whether git's hunks count the file's lines as the rules do. A lone CR ends a line for the rules only."""
        return file.has_patch and "\r" not in (self.after.text(file.path) or "").replace("\r\n", "")

    def versions(self, file: FileChange) -> tuple[str | None, str]:
        before = None if file.status == "added" else self.before.text(file.old_path or file.path)
        return before, self.after.text(file.path) or ""


def _named_as_in(checkout: Checkout, diff: Diff) -> Diff:
    """A diff decodes a name that is not UTF-8 for people to read, and a checkout keeps its bytes to open it by."""
    if all(file.path.isascii() for file in diff.files):
        return diff
    names = {decode_mixed(os.fsencode(path)): path for path in checkout.files if not path.isascii()}
    files = [
        file if file.path in checkout.files else file._replace(path=names.get(file.path, file.path))
        for file in diff.files
    ]
    return Diff(files, complete=diff.complete)


def _as_agents_see(file: FileChange) -> FileChange:
    """An ordinary page that takes an instruction file's name is all new to them."""
    if file.old_path and is_instructions(file.path) and not is_instructions(file.old_path):
        return FileChange(file.path, "added", has_patch=False)
    return file


def committed_edit(repository: Repository, diff: Diff, change: Change) -> InstructionEdit:
    return InstructionEdit(repository, diff, commit_checkout(repository, change.head_commit), change)


def edit_by_hand(workspace: Workspace, base: str | None, head: str | None) -> InstructionEdit:
    """Up to `head`; without one, up to the files on the disk, since an edit is checked before it is committed."""
    repository = workspace.need_repository("--base, --head or --review")
    if head:
        change = change_in_git(workspace, base, head)
        if change.diff is None:
            raise PrgateError(change.why_no_diff)
        return committed_edit(repository, change.diff, change)
    found, tip = find_base(repository, base), repository.resolve("HEAD")
    if not found or not tip:
        raise PrgateError("there is no base to compare with", "make a first commit, and name the base with --base")
    change = change_between(repository, *found, tip)
    after = working_checkout(repository)
    edit = InstructionEdit(repository, working_diff(repository, change.merge_base), after, change)
    untracked = after.files - edit.before.files - {file.path for file in edit.diff.files}
    edit.diff = Diff([*edit.diff.files, *(FileChange(path, "added", has_patch=False) for path in sorted(untracked))])
    return edit
