"""Installs git's pre-push hook, which is the target `git`."""

import filecmp
import os
import shutil
import sys
from textwrap import indent

from prgate.core.errors import PrgateError
from prgate.features.setup.install.run.plan import Installation, InstallFault, Plan
from prgate.git import Repository
from prgate.git.hooks import (
    CALL,
    KEPT_SUFFIX,
    Manager,
    hook_manager,
    hook_path,
    hook_script,
    is_prgate_hook,
    is_unedited,
    without_prgate,
)

# The second is the hook's id in prgate's own `.pre-commit-hooks.yaml`.
_MENTIONS = (CALL.encode(), b"id: prgate")


def install(plan: Plan, repository: Repository) -> None:
    """The hook that was there is copied and then replaced, so that at no moment is git left without it."""
    path = _hook_in(plan, repository)
    found = plan.read(path)
    manager = hook_manager(repository)
    if manager and not is_prgate_hook(found):
        if not _managed_file(plan, manager):
            plan.left_to_do.append(_how_to_add(plan, manager))
        return
    if found and not is_prgate_hook(found) and CALL.encode() in found:
        return
    if os.path.dirname(path) == os.devnull:
        raise PrgateError("core.hooksPath switches git's hooks off", "run `git config --unset core.hooksPath`")
    if found and is_prgate_hook(found) and not is_unedited(found):
        plan.notes.append(f"{plan.shown(path)} is not as prgate wrote it, so it was left alone")
        return
    kept = plan.read(path + KEPT_SUFFIX)
    if os.path.lexists(path) and not is_prgate_hook(found):
        if os.path.lexists(path + KEPT_SUFFIX) and not _is_copied(path):
            raise PrgateError(
                f"{plan.shown(path)} is another program's, and {plan.shown(path + KEPT_SUFFIX)} holds an older hook",
                "merge the two, or remove one",
            )
        plan.copy(path, path + KEPT_SUFFIX)
        plan.notes.append("the pre-push hook that was there still runs, before prgate")
        kept = found
    # A hook outside the git folder may be committed, and a path of this machine has no place in it.
    private = path.startswith(repository.common_dir + os.sep)
    program = shutil.which("prgate", path=os.path.dirname(sys.executable)) or shutil.which("prgate")
    plan.write(path, hook_script(kept, program if private else None), program=True)
    if not private and not path.startswith(repository.root + os.sep):
        plan.notes.append("core.hooksPath is outside this repository, so every repository that uses it runs prgate")


def uninstall(plan: Plan, repository: Repository) -> None:
    path = _hook_in(plan, repository)
    hook, has_kept = plan.read(path) or b"", os.path.lexists(path + KEPT_SUFFIX)
    if not is_prgate_hook(hook):
        if (found := inspect(plan, repository)).installed:
            plan.left_to_do.append(f"take prgate's line out of {found.place}")
        elif _is_copied(path):
            plan.write(path + KEPT_SUFFIX, None)
    elif not is_unedited(hook):
        if rest := without_prgate(hook, has_kept=has_kept):
            plan.write(path, rest)
            plan.notes.append(f"{plan.shown(path)} stays, with the lines that were added to it")
        else:
            plan.left_to_do.append(f"take prgate's lines out of {plan.shown(path)}, where they have been edited")
    elif has_kept:
        plan.move(path + KEPT_SUFFIX, path)
    else:
        plan.write(path, None)


def inspect(plan: Plan, repository: Repository) -> Installation:
    path = hook_path(repository)
    found = plan.read(path) or b""
    runs = os.access(path, os.X_OK)
    if is_prgate_hook(found) or CALL.encode() in found:
        fault = InstallFault(
            "the pre-push hook is not executable, so git skips it", f"run `chmod +x {plan.shown(path)}`"
        )
        return Installation("git", True, plan.shown(path), () if runs else (fault,))
    manager = hook_manager(repository)
    if manager and (file := _managed_file(plan, manager)):
        fault = InstallFault(
            f"{manager.name} has no pre-push hook in this worktree", f"run `{manager.then or 'npx husky'}` here"
        )
        return Installation("git", True, file, () if runs else (fault,))
    return Installation("git", False, plan.shown(path))


def _hook_in(plan: Plan, repository: Repository) -> str:
    plan.bounds.append(repository.common_dir)
    return hook_path(repository)


def _is_copied(path: str) -> bool:
    """Whether the kept hook is a copy of this one, as an install that was cut short leaves it."""
    pair = path, path + KEPT_SUFFIX
    if any(map(os.path.islink, pair)):
        return all(map(os.path.islink, pair)) and os.readlink(pair[0]) == os.readlink(pair[1])
    return all(map(os.path.isfile, pair)) and filecmp.cmp(*pair, shallow=False)


def _managed_file(plan: Plan, manager: Manager) -> str | None:
    return next((file for file in manager.files if any(m in (plan.read(file) or b"") for m in _MENTIONS)), None)


def _how_to_add(plan: Plan, manager: Manager) -> str:
    file = next((file for file in manager.files if plan.read(file) is not None), manager.files[0])
    then = f", then run `{manager.then}`" if manager.then else ""
    return f"{manager.name} manages the hooks here, so add this to {file}{then}:\n\n{indent(manager.line, '    ')}\n"
