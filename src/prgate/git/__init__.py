"""The one package that talks to git. It uses plumbing commands, which the user's diff settings do not touch."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from prgate.core.diff import Diff
from prgate.core.errors import PrgateError
from prgate.core.record import Record
from prgate.core.text import decode_mixed
from prgate.system.environment import child_environment
from prgate.system.files import DIFF_LIMIT, TEXT_LIMIT, Limit, read_stream

if TYPE_CHECKING:
    from prgate.git.objects import ObjectReader
    from prgate.git.process import GitProcess

DIFF_SETTINGS = (
    "-c", "diff.suppressBlankEmpty=false", "-c", "core.quotePath=true", "-c", f"core.attributesFile={os.devnull}",
)  # fmt: skip
DIFF_FLAGS = ("-U3", "--no-color", "--no-ext-diff", "--no-textconv", "--diff-algorithm=myers", "--indent-heuristic")
DIFF_COMMAND = (
    *DIFF_SETTINGS, "diff-tree", "-r", "-p", "-M", "-l0", "--full-index", "--ignore-submodules=none", *DIFF_FLAGS,
)  # fmt: skip
# git takes `.gitattributes` from the working tree and the index, and both are the branch's to write. So a diff runs
# with this folder as its working tree, which has no such file, and with an index that does not exist.
_NEUTRAL_FOLDER = os.path.dirname(os.path.abspath(__file__))
_NO_INDEX = {"GIT_INDEX_FILE": os.path.join(_NEUTRAL_FOLDER, "no-index")}
BASE_REMOTES = ("upstream", "origin")  # where pull requests usually go, the likelier first
_LONGEST_MESSAGE = 300
# Reading this many commits costs a fraction of starting `git merge-base`.
_MOST_COMMITS_WALKED = 12


class Commit(Record):
    """`time` is when it was committed, in seconds since 1970."""

    id: str
    subject: str
    body: str
    author: str
    parents: tuple[str, ...]
    time: int


def find_repository(folder: str) -> "Repository | None":
    """The working tree that holds a folder. No git is started, so a check that needs none stays quick."""
    folder = os.path.realpath(folder)
    while not os.path.exists(os.path.join(folder, ".git")):
        if folder == os.path.dirname(folder):
            return None
        folder = os.path.dirname(folder)
    return Repository(folder)


class Repository:
    def __init__(self, root: str, variables: Mapping[str, str] | None = None) -> None:
        self.root = root
        self._variables = variables or {}
        self._is_accepted = False  # by git, which refuses a checkout of another user's, for one

    def run(
        self, *args: str, limit: Limit = DIFF_LIMIT, missing: Sequence[int] = (), fine: Sequence[int] = (0,)
    ) -> bytes | None:
        """git's output, for an exit code in `fine`. One in `missing` means "no such thing" and gives None."""
        with self._start(args) as process:
            output = _read_within(process, limit)
        if process.returncode in missing:
            return None
        if process.returncode not in fine:
            # Reading both streams at once takes a thread, and every command here is safe to run again for its message.
            with self._start(args, errors=True) as again:
                said = " ".join(decode_mixed(again.output.read()).split())[:_LONGEST_MESSAGE]
            raise PrgateError(f"git failed in {self.root}: {said}", "check that `git status` works there")
        self._is_accepted = True
        return output

    def _start(self, args: Sequence[str], *, errors: bool = False, interactive: bool = False) -> "GitProcess":
        from prgate.git.process import STDERR, STDOUT, GitProcess

        capture = STDERR if errors else STDOUT
        try:
            return GitProcess(["-C", self.root, *args], self._environment, capture=capture, interactive=interactive)
        except (OSError, ValueError) as fault:
            raise PrgateError(f"cannot run git: {fault}", "install git, or pass --diff FILE or --no-diff") from None

    @cached_property
    def _environment(self) -> dict[str, str]:
        return child_environment() | {"GIT_TERMINAL_PROMPT": "0", "GIT_OPTIONAL_LOCKS": "0", **self._variables}

    @cached_property
    def objects(self) -> "ObjectReader":
        from prgate.git.objects import ObjectReader

        return ObjectReader(self._start(["cat-file", "--batch", "--follow-symlinks"], interactive=True))

    def warm_up(self) -> None:
        """Starts the object reader, so that it gets ready while another git command runs."""
        _ = self.objects

    def text(self, *args: str, missing: Sequence[int] = ()) -> str:
        """git's output as text without its final line end, or "" for an exit code in `missing`."""
        return decode_mixed(self.run(*args, missing=missing) or b"").removesuffix("\n")

    def resolve(self, ref: str) -> str | None:
        """The full id of the commit that a ref names."""
        return self.text("rev-parse", "-q", "--verify", "--end-of-options", f"{ref}^{{commit}}", missing=[1]) or None

    def config(self, key: str) -> str:
        return self.text("config", "--get", key, missing=[1])

    def current_branch(self) -> str | None:
        # Every check asks, and in a plain checkout the answer is in a file. A reftable's HEAD holds a stand-in.
        with suppress(OSError), open(os.path.join(self.root, ".git", "HEAD"), "rb") as head:
            text = decode_mixed(head.read()).strip()
            if text.startswith("ref: refs/heads/") and not text.endswith("/.invalid"):
                return text.removeprefix("ref: refs/heads/")
        return self.text("symbolic-ref", "-q", "HEAD", missing=[1]).removeprefix("refs/heads/") or None

    def default_branch(self, head: str = "HEAD") -> tuple[str, str] | None:
        """The default branch's short ref and commit.

        It is a remote's HEAD, else `main`, else `master`, with a remote's copy before the local one. Of
        `upstream` and `origin`, the one that is further on is taken.
        """
        wanted = ("refs/remotes/*/HEAD", "refs/remotes/*/main", "refs/remotes/*/master")
        listing = self.text(
            "for-each-ref",
            "--format=%(refname) %(objectname) %(symref)",
            *wanted,
            "refs/heads/main",
            "refs/heads/master",
        )
        rows = [line.split(" ") for line in listing.split("\n") if line]
        refs = {name: (target or name, commit) for name, commit, target in rows}
        others = sorted({name.split("/")[2] for name in refs if name.startswith("refs/remotes/")} - {*BASE_REMOTES})
        for remotes in (BASE_REMOTES, others):
            names = [f"refs/remotes/{remote}/{name}" for remote in remotes for name in ("HEAD", "main", "master")]
            for name in (*names, *(("refs/heads/main", "refs/heads/master") if remotes is others else ())):
                if name in refs:
                    ref, commit = refs[name]
                    found = ref.split("/", 2)[2], commit
                    if not ref.startswith("refs/remotes/upstream/"):
                        return found
                    return self.freshest(found, found[0].partition("/")[2], head)
        return None

    def freshest(self, base: tuple[str, str], branch: str, head: str) -> tuple[str, str]:
        """`base`, a copy of `branch`, or a remote's copy that has gone further.

        Against a stale copy, other people's commits would count as the head's own. A copy that holds the head is no
        base for it, and nor is the head's own branch: that is how work on a fork's `main` looks.
        """
        for name in (f"{remote}/{branch}" for remote in BASE_REMOTES):
            copy = self.objects.read(f"refs/remotes/{name}")
            if not copy or copy.id == base[1]:
                continue
            fork = self.merge_base(base[1], copy.id)
            # A local branch that has gone its own way also yields, since the forge knows only the remote's.
            if not (fork == base[1] or (base[0] == branch and fork not in (None, copy.id))):
                continue
            tip = self.resolve(head)
            is_own = branch == (self.current_branch() if head == "HEAD" else head)
            if tip and not is_own and self.merge_base(copy.id, tip) != tip:
                base = name, copy.id
        return base

    def merge_base(self, base: str, head: str) -> str | None:
        if self._follows_directly(base, head):
            return base
        return self.text("merge-base", base, head, missing=[1]) or None

    def _follows_directly(self, base: str, head: str) -> bool:
        """Whether `base` is a few first parents behind `head`, as it is for most branches that are up to date."""
        commit = self.objects.read(head)
        for _ in range(_MOST_COMMITS_WALKED):
            if not commit or commit.id == base:
                return commit is not None and commit.kind == "commit"
            commit = self.objects.read(f"{commit.id}^")
        return False

    def is_shallow(self) -> bool:
        return self.text("rev-parse", "--is-shallow-repository") == "true"

    def has_all_branches(self) -> bool:
        """False for a clone that was made with `--depth` or `--single-branch`."""
        fetched = self.text("config", "--get-regexp", r"^remote\..*\.fetch$", missing=[1])
        return not self.is_shallow() and (not fetched or "*" in fetched)

    @cached_property
    def common_dir(self) -> str:
        """The git folder that all worktrees share. Raises PrgateError when git refuses the repository."""
        own = os.path.normpath(os.path.join(self.root, ".git"))
        is_plain = os.path.isfile(os.path.join(own, "HEAD")) and not os.path.exists(os.path.join(own, "commondir"))
        if is_plain and self._is_accepted:
            return own
        return os.path.normpath(os.path.join(self.root, self.text("rev-parse", "--git-common-dir")))

    def diff(self, old: str, new: str, paths: Sequence[str] = (), *, renames: bool = True) -> Diff:
        """The change between two commits, in all files or in `paths`. Their contents alone decide which are text."""
        from prgate.core.patch import read_diff

        neutral = ("-C", _NEUTRAL_FOLDER, f"--git-dir={os.path.join(self.root, '.git')}", "--work-tree=.")
        without_index = Repository(self.root, _NO_INDEX)
        what = (*(() if renames else ["--no-renames"]), old, new, "--", *(f":(top,literal){path}" for path in paths))
        diff = read_diff(decode_mixed(without_index.run(*neutral, *DIFF_COMMAND, *what) or b""))
        if not any(file.git_binary and not file.binary for file in diff.files):
            return diff
        from prgate.git.hidden_text import with_hidden_text

        return with_hidden_text(self, diff)

    def commits(self, old: str, new: str) -> list[Commit]:
        """The commits that `new` has and `old` lacks, oldest first. Merges are left out, as gh and glab do."""
        return self._log("--reverse", "--no-merges", f"{old}..{new}")

    def mainline(self, tip: str, limit: int | None, since: str | None = None) -> list[Commit]:
        """A branch's own commits, newest first, without those that merges brought in."""
        bounds = [f"--max-count={limit}"] * bool(limit) + [f"--since={since}"] * bool(since)
        return self._log("--first-parent", *bounds, tip)

    def _log(self, *selection: str) -> list[Commit]:
        # rev-list opens each entry with a line of its own, which the first NUL sets aside.
        listing = self.text(
            "rev-list", "--encoding=UTF-8", "--format=%x00%H%x00%s%x00%b%x00%an%x00%P%x00%ct%x00", *selection, "--"
        )
        fields = listing.split("\0")
        entries = [fields[at + 1 : at + 7] for at in range(0, len(fields) - 1, 7)]
        return [
            Commit(id, subject, body.strip(), author, tuple(ids.split()), int(time or 0))
            for id, subject, body, author, ids, time in entries
        ]

    def tree(self, commit: str) -> "CommitTree":
        return CommitTree(self, commit)


class CommitTree(Record):
    repository: Repository
    commit: str

    def entries(self, folders: Sequence[str]) -> list[str]:
        trees = {folder: self.repository.objects.read(f"{self.commit}:{folder}") for folder in folders}
        if "" in trees and not trees[""]:
            raise PrgateError(f"git cannot list the files of {self.commit}", "fetch that commit in full")
        return sorted(
            f"{folder}/{name}".lstrip("/") for folder, tree in trees.items() if tree for name in tree.entries()
        )

    def read(self, path: str) -> bytes | None:
        name = f"{self.commit}:{path}"
        if "\n" in path or "\r" in path:
            return self.repository.run("cat-file", "blob", name, limit=TEXT_LIMIT, missing=[128])
        found = self.repository.objects.read(name)
        return found.data if found and found.kind == "blob" else None


def _read_within(process: "GitProcess", limit: Limit) -> bytes:
    try:
        return read_stream(process.output, limit, "git's output")
    except PrgateError:
        process.kill()
        raise
