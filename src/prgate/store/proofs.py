"""The table of test runs. `prgate prove` writes it, and the checks read it."""

import json
from sqlite3 import Connection

from prgate.core.proof import Proof, ProvedTest

_DAYS_KEPT = 30


def add_proof(connection: Connection, tree: str, merge_base: str, proof: Proof) -> None:
    """A run is added and never overwrites, so that no later one can hide a failure. Old runs of other trees go."""
    connection.execute("DELETE FROM proofs WHERE tree != ? AND at < datetime('now', ?)", (tree, f"-{_DAYS_KEPT} days"))
    connection.execute(
        "INSERT INTO proofs (tree, merge_base, command, whole, head, base, tests, left_out) VALUES (?,?,?,?,?,?,?,?)",
        (
            *(tree, merge_base, json.dumps(proof.command), proof.whole, proof.head, proof.base),
            *(json.dumps(proof.tests), json.dumps(proof.left_out)),
        ),
    )


def proofs_of(connection: Connection, tree: str, merge_base: str) -> tuple[Proof, ...]:
    """Oldest first."""
    rows = connection.execute(
        "SELECT head, base, tests, command, whole, left_out FROM proofs WHERE tree = ? AND merge_base = ? ORDER BY id",
        (tree, merge_base),
    )
    return tuple(
        Proof(
            head,
            base,
            tuple(ProvedTest(*test) for test in json.loads(tests)),
            json.loads(command),
            bool(whole),
            tuple(json.loads(left_out)),
        )
        for head, base, tests, command, whole, left_out in rows
    )
