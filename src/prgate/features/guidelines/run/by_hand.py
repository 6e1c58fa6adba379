"""`prgate guidelines` at a terminal: whole files, or what a change brings to them."""

import os
from collections.abc import Iterator, Sequence

from prgate.core.errors import PrgateError
from prgate.core.policy import Policy, Profile
from prgate.core.report import Report, Skipped
from prgate.features.guidelines.checkout import Checkout
from prgate.features.guidelines.engine import check_files
from prgate.features.guidelines.library import Library
from prgate.features.guidelines.run.change import check_edit
from prgate.features.guidelines.run.checkouts import folder_checkout, working_checkout
from prgate.features.guidelines.run.edit import InstructionEdit
from prgate.system.files import STDIN, display_name, read_text
from prgate.workspace import Workspace
from prgate.workspace.change import policy_differs_from_base


def whole_files(workspace: Workspace, named: Sequence[str]) -> tuple[Library, list[str]]:
    """The files to check, in their library. A named file counts whatever it is called, and a folder is searched."""
    policy = workspace.working_rules().policy
    repository = workspace.repository
    checkout = working_checkout(repository) if repository else folder_checkout(workspace.root)
    found = [path for path in checkout.instruction_files(policy.guidelines) if repository or not checkout.ignores(path)]
    chosen = list(dict.fromkeys(_chosen(workspace, named, checkout, found))) if named else found
    unlisted = {display_name(path): _on_disk(workspace, path) for path in chosen if not checkout.real_path(path)}
    checkout = checkout.with_texts({name: read_text(place) for name, place in unlisted.items()})
    chosen = [display_name(path) for path in chosen]
    return Library(checkout, sorted({*found, *chosen})), chosen


def check_whole_files(library: Library, chosen: Sequence[str], policy: Policy, profile: Profile | None) -> Report:
    absent = [path for path in chosen if library.checkout.text(path) is None]
    report = check_files(library, chosen, policy, profile or policy.profile, alone=True)
    skipped = [Skipped("instruction files", f"{path} is not on the disk") for path in absent]
    if not chosen:
        skipped.append(Skipped("instruction files", "none was found; name one, or add it to `guidelines.include`"))
    source = chosen[0] if len(chosen) == 1 else f"{len(chosen)} instruction files"
    return report._replace(source=source, skipped=(*report.skipped, *skipped))


def check_edited_files(
    workspace: Workspace, edit: InstructionEdit, named: Sequence[str], profile: Profile | None
) -> Report:
    policy = workspace.working_rules().policy
    profile = profile or policy.profile
    only = paths_in_edit(workspace, edit, named, policy)
    report = check_edit(edit, policy, profile, alone=True, only=only)
    report = report._replace(source="the instruction files", base=edit.change.base, profile=profile)
    if policy_differs_from_base(workspace, edit.change):
        return report.noting(f"the working tree's policy was used, and the one on {edit.change.base} differs")
    return report


def paths_in_edit(workspace: Workspace, edit: InstructionEdit, named: Sequence[str], policy: Policy) -> list[str]:
    found = edit.after.instruction_files(policy.guidelines)
    chosen = list(dict.fromkeys(_chosen(workspace, named, edit.after, found))) if named else found
    for path in chosen:
        if path not in edit.after.files:
            raise PrgateError(f"{display_name(path)} is not a file that git sees", "check it without a base")
    return chosen


def _chosen(workspace: Workspace, named: Sequence[str], checkout: Checkout, found: Sequence[str]) -> Iterator[str]:
    """Paths from the root. A name counts from the current folder, or from `--repo` when only that has it."""
    for name in named:
        place = name if name == STDIN or os.path.lexists(name) else os.path.join(workspace.folder, name)
        folder, last = os.path.split(os.path.abspath(place))
        real = os.path.realpath(place) if os.path.isdir(place) else os.path.join(os.path.realpath(folder), last)
        path = os.path.relpath(real, os.path.realpath(workspace.root)).replace(os.sep, "/")
        if name == STDIN:
            yield STDIN
        elif not os.path.isdir(place):
            if not os.path.exists(place) and path not in checkout.files:
                raise PrgateError(f"{name} does not exist", "check the path")
            yield checkout.real_path(path) or path
        elif path.split("/")[0] == "..":
            raise PrgateError(f"the folder {name} is outside {workspace.root}", f"pass --repo {name}")
        else:
            yield from (inner for inner in found if path == "." or inner.startswith(f"{path}/"))


def _on_disk(workspace: Workspace, path: str) -> str:
    return path if path == STDIN else os.path.join(workspace.root, path)
