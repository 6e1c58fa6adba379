"""Finds a repository's test command and its program. Nothing here runs it, so `init` and `doctor` may ask."""

import os
import shutil
from collections.abc import Sequence
from functools import cache

from prgate.core.errors import PrgateError
from prgate.core.policy import ProvePolicy
from prgate.core.text import decode_mixed
from prgate.features.prove.choice import Suite, choose_suite, usual_command
from prgate.features.prove.runners.runner import Argv, Codebase
from prgate.git import Repository
from prgate.git.scratch import tracked_files

ENVIRONMENT_FOLDERS = (".venv", "venv")
PROGRAMS_FOLDER = "Scripts" if os.name == "nt" else "bin"


def codebase_at(repository: Repository, commit: str) -> Codebase:
    paths, tree = tracked_files(repository, commit), repository.tree(commit)

    @cache
    def read(path: str) -> str:
        try:
            return decode_mixed(tree.read(path) or b"") if path in paths else ""
        except PrgateError:
            return ""  # too large to be a test or a manifest

    return Codebase(paths, read)


def proposed_command(repository: Repository) -> Argv:
    """What `prove` would run here with no policy, or nothing."""
    commit = repository.resolve("HEAD")
    return _in_own_environment(usual_command(codebase_at(repository, commit)), repository.root) if commit else ()


def find_suite(repository: Repository, given: Sequence[str], policy: ProvePolicy, codebase: Codebase) -> Suite:
    suite = choose_suite(given, policy, codebase)
    is_guessed = not (given or policy.command)
    return suite._replace(command=_in_own_environment(suite.command, repository.root)) if is_guessed else suite


def describe_suite(repository: Repository, policy: ProvePolicy) -> str:
    """The command and its runner, for `doctor`. Raises what `prove` would."""
    codebase = codebase_at(repository, "HEAD")
    suite = find_suite(repository, (), policy, codebase)
    find_program(suite.command[0], repository.root)
    return f"`{' '.join(suite.command).removesuffix(' --')}`, read as {suite.runner.name}"


def find_program(name: str, root: str) -> str:
    """Its absolute path. A relative one is looked for from the checkout's root, and then from the current folder."""
    name = os.path.expanduser(name)
    places = [os.path.join(folder, name) for folder in (root, os.getcwd())] if os.path.dirname(name) else [name]
    found = next(filter(None, map(shutil.which, places)), None)
    if not found:
        where = "no program in this checkout" if os.path.dirname(name) else "not on PATH"
        raise PrgateError(f"the test command {name} is {where}", "install it, or name the right one after `--`")
    return os.path.abspath(found)


def _in_own_environment(command: Argv, root: str) -> Argv:
    """`python` is the active environment's, else the checkout's, else whichever PATH has."""
    if command[:1] != ("python",) or os.environ.get("VIRTUAL_ENV"):
        return command
    own = (f"{folder}/{PROGRAMS_FOLDER}/python" for folder in ENVIRONMENT_FOLDERS)
    other = "python" if shutil.which("python") else "python3"
    return (next((path for path in own if shutil.which(os.path.join(root, path))), other), *command[1:])
