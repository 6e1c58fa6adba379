"""What a review asks of git."""

from prgate.git import Repository
from prgate.git.remotes import push_target, remote_commit


def full_ref(repository: Repository, name: str) -> str:
    """The branch, local or remote, that a name stands for, or "". A branch beats a tag or a commit of that name."""
    if name in ("HEAD", "@"):
        branch = repository.current_branch()
        return f"refs/heads/{branch}" if branch else ""
    places = ("", "refs/heads/", "refs/remotes/", "refs/remotes/upstream/", "refs/remotes/origin/")
    wanted = [ref for place in places if (ref := place + name).startswith(("refs/heads/", "refs/remotes/"))]
    found = repository.text("for-each-ref", "--format=%(refname)", "--", *wanted).split("\n")
    return next((ref for ref in wanted if ref in found), "")


def branch_of(ref: str) -> str:
    """`refs/heads/a/b` and `refs/remotes/origin/a/b` are both the branch `a/b`."""
    return ref.split("/", 3)[3] if ref.startswith("refs/remotes/") else ref.removeprefix("refs/heads/")


def branch_tips(repository: Repository) -> dict[str, str]:
    rows = repository.text("for-each-ref", "--format=%(refname:lstrip=2) %(objectname)", "refs/heads/")
    return dict(row.split(" ") for row in rows.split("\n") if row)


def is_on_remote(repository: Repository, branch: str, commit: str) -> bool:
    """Whether the branch was at this commit on its remote, at the last fetch or push."""
    return remote_commit(repository, *push_target(repository, branch)) == commit


def own_commits(repository: Repository, merge_base: str, head: str) -> tuple[str, ...]:
    return tuple(repository.text("rev-list", f"{merge_base}..{head}", "--").split())
