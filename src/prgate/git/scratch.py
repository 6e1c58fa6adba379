"""A scratch clone, in which files can be swapped without touching the user's checkout.

It is a new repository that borrows the checkout's objects. A worktree would run the `post-checkout` hook and stay
registered after a kill, and an archive would lack the `export-ignore` paths, which often hold the tests. It has the
tags, from which build tools take a version, and no remote.
"""

import os
import shutil
import subprocess
from collections.abc import Iterable, Sequence

from prgate.core.errors import PrgateError
from prgate.core.text import decode_mixed
from prgate.git import Repository
from prgate.system.environment import child_environment

_SUBMODULE_MODE = "160000"
_SHA1_LENGTH = 40


def tracked_files(repository: Repository, commit: str) -> dict[str, str]:
    """Each path in a commit, with the commit that it pins if it is a submodule, else ""."""
    entries = (entry.partition("\t") for entry in _listed(repository, "ls-tree", "-r", "-z", commit))
    return {path: about.split()[2] if about.startswith(_SUBMODULE_MODE) else "" for about, _, path in entries}


def ignored_files(repository: Repository) -> list[str]:
    """What git ignores in the checkout. A folder that holds nothing else is one entry, with a final `/`."""
    entries = _listed(repository, "status", "--porcelain", "-z", "--no-renames", "--ignored=matching", "-unormal")
    return [entry[3:] for entry in entries if entry.startswith("!!")]


def uncommitted_files(repository: Repository) -> list[str]:
    return [entry[3:] for entry in _listed(repository, "status", "--porcelain", "-z", "--no-renames", "-uno")]


def worktree_roots(repository: Repository) -> list[str]:
    """The checkout, and the other worktrees of its repository."""
    lines = repository.text("worktree", "list", "--porcelain").split("\n")
    others = (os.path.realpath(line.removeprefix("worktree ")) for line in lines if line.startswith("worktree "))
    return list(dict.fromkeys([repository.root, *others]))


class ScratchClone:
    """A checkout of `commit` at `root`, with those submodules that the user's checkout has."""

    def __init__(self, source: Repository, commit: str, root: str) -> None:
        self.root, self.commit = root, commit
        os.makedirs(root, exist_ok=True)
        self._git("init", "-q", "--template=", f"--object-format={'sha1' if len(commit) == _SHA1_LENGTH else 'sha256'}")
        self._borrow_from(source)
        self._git("checkout", "-q", "--detach", commit)
        self.files = tracked_files(source, commit)
        self.absent_submodules = []
        for path, pinned in self.files.items():
            module = Repository(os.path.join(source.root, path))
            if pinned and os.path.exists(os.path.join(module.root, ".git")) and module.resolve(pinned):
                ScratchClone(module, pinned, os.path.join(root, path))
            elif pinned:
                self.absent_submodules.append(path)

    def reset(self, keep: Iterable[str]) -> None:
        """Back to the commit, without anything that a run left behind. `keep` holds ignore patterns to spare."""
        self._git("reset", "-q", "--hard", self.commit)
        self._git("clean", "-qffdx", *(f"--exclude={pattern}" for pattern in keep))

    def restore(self, commit: str, paths: Sequence[str]) -> None:
        """Put these files as they are in another commit. Those that it lacks are removed."""
        if paths:
            self._git(
                *("--literal-pathspecs", "restore", f"--source={commit}", "--staged", "--worktree"),
                *("--pathspec-from-file=-", "--pathspec-file-nul"),
                feed=b"\0".join(map(os.fsencode, paths)),
            )

    def _borrow_from(self, source: Repository) -> None:
        own, theirs = os.path.join(self.root, ".git"), source.common_dir
        with open(os.path.join(own, "objects", "info", "alternates"), "wb") as alternates:
            alternates.write(os.fsencode(os.path.join(theirs, "objects")) + b"\n")
        if os.path.exists(os.path.join(theirs, "shallow")):
            shutil.copy(os.path.join(theirs, "shallow"), own)
        if tags := source.run("for-each-ref", "--format=create %(refname) %(objectname)", "refs/tags"):
            self._git("update-ref", "--stdin", feed=tags)

    def _git(self, *args: str, feed: bytes = b"") -> None:
        settings = ("-c", f"core.hooksPath={os.devnull}", "-c", "core.fsmonitor=false", "-c", "submodule.recurse=false")
        # Naming the git folder keeps git from finding another above it, should a test have removed this one.
        located = () if args[0] == "init" else ("--git-dir=.git", "--work-tree=.")
        done = subprocess.run(
            ["git", *settings, *located, *args],
            cwd=self.root,
            input=feed,
            env=child_environment() | {"GIT_TERMINAL_PROMPT": "0", "GIT_LFS_SKIP_SMUDGE": "1"},
            capture_output=True,
            check=False,
        )
        if done.returncode:
            said = " ".join(decode_mixed(done.stderr).split())
            raise PrgateError(
                f"git failed in the scratch clone: {said}", "fetch both commits in full, and check the free disk space"
            )


def _listed(repository: Repository, *args: str) -> list[str]:
    return [os.fsdecode(entry) for entry in (repository.run(*args) or b"").split(b"\0") if entry]
