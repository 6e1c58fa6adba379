"""Finds the guide to compile, and writes its records into the policy."""

import os
from collections.abc import Sequence

from prgate.core.errors import PrgateError
from prgate.core.policy import POLICY_FILE
from prgate.core.requirement import Requirement
from prgate.core.text import read_saved
from prgate.features.guide.policy_text import as_toml, with_block
from prgate.features.triage.guide.model import Guide
from prgate.features.triage.run.guide import guide_at, guide_in
from prgate.requirements.sources import digest_of
from prgate.system.files import WorkingTree, write_bytes
from prgate.workspace import Workspace, policy_layer


class _Edited:
    """A tree with one file's new content."""

    def __init__(self, tree: WorkingTree, path: str, data: bytes) -> None:
        self._tree, self._path, self._data = tree, path, data

    def entries(self, folders: Sequence[str]) -> list[str]:
        return self._tree.entries(folders)

    def read(self, path: str) -> bytes | None:
        return self._data if path == self._path else self._tree.read(path)


def working_guide(workspace: Workspace, file: str | None) -> Guide:
    tree = WorkingTree(workspace.root)
    if file is None:
        guide = guide_in(tree)
    else:
        path = os.path.relpath(os.path.realpath(file), os.path.realpath(workspace.root))
        guide = guide_at(tree, path.replace(os.sep, "/"))
    if not guide:
        raise PrgateError(
            f"{file} is no guide in this repository" if file else "this repository has no contributing guide",
            "write CONTRIBUTING.md, or name a file of the repository with --guidelines FILE",
        )
    return guide


def policy_file(workspace: Workspace) -> str:
    tree = WorkingTree(workspace.root)
    layer = policy_layer(tree, tree.entries([""]))
    return layer.name if layer else POLICY_FILE


def block_for(records: Sequence[Requirement], guide: Guide, file: str) -> str:
    digests = {page.path: digest_of(page.text) for page in guide.pages}
    return as_toml(records, digests, "" if file == POLICY_FILE else "tool.prgate.")


def write_block(workspace: Workspace, file: str, block: str) -> bool:
    """Whether the file changed. It is left alone unless the result is a valid policy."""
    tree = WorkingTree(workspace.root)
    before = tree.read(file) or b""
    saved = read_saved(before, file)
    if saved.encoding == "cp1252":
        block = "".join(char if char.isascii() else f"\\U{ord(char):08x}" for char in block)
    after = saved.encode(with_block(saved.text, block, file))
    edited = _Edited(tree, file, after)
    try:
        workspace.policy_in(edited, policy_layer(edited, [file]))
    except PrgateError as fault:
        remedy = "write your own records as [[require]] tables, with ids of their own"
        workspace.working_rules()  # a fault that the policy had already is told as it is
        raise PrgateError(f"nothing was written, since with the new records {fault.cause}", remedy) from None
    if after != before:
        write_bytes(os.path.join(workspace.root, file), after)
    return after != before
