"""The record of test runs for a change. It is bound to the head's tree, so a reworded commit keeps it."""

from typing import TYPE_CHECKING

from prgate.core.proof import Proof
from prgate.workspace import Workspace
from prgate.workspace.change import Change
from prgate.workspace.state import recorded, recording

if TYPE_CHECKING:
    from sqlite3 import Connection


def record_proof(workspace: Workspace, change: Change, proof: Proof) -> None:
    from prgate.store.proofs import add_proof

    tree = _head_tree(workspace, change)
    with recording(workspace) as connection:
        add_proof(connection, tree, change.merge_base, proof)


def recorded_proofs(workspace: Workspace, change: Change) -> tuple[Proof, ...]:
    """Oldest first, and those made in a sandbox last. There are none for a head that the clone lacks."""
    tree = _head_tree(workspace, change)
    if not tree:
        return ()

    def read(state: "Connection") -> tuple[Proof, ...]:
        from prgate.store.proofs import proofs_of  # a check loads this only where there is a state file

        return proofs_of(state, tree, change.merge_base)

    return tuple(proof for proofs in recorded(workspace, read) for proof in proofs)


def _head_tree(workspace: Workspace, change: Change) -> str:
    repository = workspace.repository
    tree = repository.objects.read(f"{change.head_commit}^{{tree}}") if repository and change.head_commit else None
    return tree.id if tree else ""
