"""Whether the guide in a tree is still the one that the policy's requirements were compiled from."""

from prgate.core.policy import Policy
from prgate.core.text import decode
from prgate.requirements.sources import RECOMPILE, out_of_date, source_pages
from prgate.system.files import Tree, read_inside


def faults_in_sources(policy: Policy, tree: Tree) -> list[str]:
    found = {path: read_inside(tree, path) for path in source_pages(policy)}
    return out_of_date(policy, {path: None if data is None else decode(data, path) for path, data in found.items()})


def notes_on_sources(policy: Policy, tree: Tree) -> tuple[str, ...]:
    return tuple(f"{fault}; {RECOMPILE}." for fault in faults_in_sources(policy, tree))
