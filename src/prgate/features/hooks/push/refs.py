"""What a push sends, from git's lines on stdin or from pre-commit's variables."""

from collections.abc import Mapping
from typing import NamedTuple

_BRANCHES = "refs/heads/"


class PushedBranch(NamedTuple):
    """One branch in a push.

    `branch` is its name on the remote. `source` is the local side as typed, and `commit` is an id or a ref.
    """

    branch: str
    source: str
    commit: str


def read_pushed(text: str) -> list[PushedBranch]:
    """The branches in git's pre-push lines.

    Tags, notes and deletions are left out. The local side may hold spaces, so a line is split from the right.
    """
    rows = (line.strip().rsplit(" ", 3) for line in text.split("\n"))
    return [pushed for row in rows if len(row) == 4 for pushed in _branch(*row[:3])]


def pushed_under_pre_commit(environ: Mapping[str, str]) -> list[PushedBranch]:
    """The pushed branch, from pre-commit's variables.

    They name only the first ref, and no commit when the push includes the root one.
    """
    source = environ.get("PRE_COMMIT_LOCAL_BRANCH", "")
    return _branch(source, environ.get("PRE_COMMIT_TO_REF") or source, environ.get("PRE_COMMIT_REMOTE_BRANCH", ""))


def _branch(source: str, commit: str, target: str) -> list[PushedBranch]:
    wanted = target.startswith(_BRANCHES) and commit.strip("0") and source != "(delete)"
    return [PushedBranch(target.removeprefix(_BRANCHES), source, commit)] if wanted else []
