"""The record of test runs for a change. It is bound to the head's tree, so a reworded commit keeps it."""

from prgate.core.proof import Proof
from prgate.store.proofs import add_proof, proofs_of
from prgate.workspace import Workspace
from prgate.workspace.change import Change
from prgate.workspace.state import open_state


def record_proof(workspace: Workspace, change: Change, proof: Proof) -> None:
    tree = _head_tree(workspace, change)
    with open_state(workspace).writing() as connection:
        add_proof(connection, tree, change.merge_base, proof)


def recorded_proofs(workspace: Workspace, change: Change) -> tuple[Proof, ...]:
    """Oldest first. There are none for a head that the clone lacks."""
    tree = _head_tree(workspace, change)
    if not tree:
        return ()
    with open_state(workspace).reading() as connection:
        return proofs_of(connection, tree, change.merge_base)


def _head_tree(workspace: Workspace, change: Change) -> str:
    repository = workspace.repository
    tree = repository.objects.read(f"{change.head_commit}^{{tree}}") if repository and change.head_commit else None
    return tree.id if tree else ""
