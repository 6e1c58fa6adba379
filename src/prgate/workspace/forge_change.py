"""A pull request's change as its forge gives it, for when no clone holds the commits."""

from collections.abc import Sequence
from functools import cached_property

from prgate.changes.instruction_files import edited_files
from prgate.core.diff import Diff
from prgate.core.forge import Pull
from prgate.core.policy import Policy
from prgate.core.text import decode_mixed
from prgate.forges.interface import Forge
from prgate.system.files import Tree
from prgate.workspace.change import Change, with_manifests

_MOST_WHOLE_FILES = 20  # each costs a request; the rest are read from their hunks


class TreeBefore:
    """The files that a PR's diff starts from. The forge is asked for that commit only once a file is wanted."""

    def __init__(self, forge: Forge, pull: Pull) -> None:
        self._forge = forge
        self._pull = pull

    @cached_property
    def _tree(self) -> Tree:
        return self._forge.tree(self._forge.merge_base(self._pull))

    def entries(self, folders: Sequence[str]) -> list[str]:
        return self._tree.entries(folders)

    def read(self, path: str) -> bytes | None:
        return self._tree.read(path)


def change_on_forge(forge: Forge, pull: Pull) -> Change:
    """A PR's change, read through the forge's API. An edited manifest costs further requests."""
    diff = with_manifests(forge.diff(pull), TreeBefore(forge, pull), forge.tree(pull.head_commit))
    return Change(diff, "", pull.base_branch)


def with_instruction_files(change: Change, head: Tree, policy: Policy) -> Change:
    """The change with each edited instruction file read whole.

    Hunks alone cannot tell a rule from an example in a code block.
    """
    diff = change.diff or Diff()
    edited = [file.path for file in edited_files(diff, policy) if file.status != "added" and file.hunks]
    texts = {path: decode_mixed(data) for path in edited[:_MOST_WHOLE_FILES] if (data := head.read(path)) is not None}
    files = [file._replace(after=texts.get(file.path, file.after)) for file in diff.files]
    return change._replace(diff=Diff(files, complete=diff.complete))
