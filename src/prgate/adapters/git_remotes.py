"""What git knows about remotes, and where a branch is pushed."""

from prgate.adapters.git import Repository

_FIRST = ("upstream", "origin")


def remote_urls(repository: Repository) -> dict[str, str]:
    """Each remote's fetch URL, with `insteadOf` applied. Those that PRs usually go to come first."""
    rows = (line.partition("\t") for line in repository.text("remote", "-v").split("\n"))
    urls = {name: rest.rpartition(" (fetch)")[0] for name, _, rest in rows if " (fetch)" in rest}
    return {name: urls[name] for name in (*_FIRST, *urls) if name in urls}


def remote_named(repository: Repository, remote: str) -> str:
    """The name of a remote that a push gave by its URL. Anything else comes back as it is."""
    urls = remote_urls(repository) if "/" in remote or ":" in remote else {}
    return next((name for name, url in urls.items() if url == remote), remote)


def push_target(repository: Repository, branch: str) -> tuple[str, str]:
    """The remote (a name or a URL) that a local branch is pushed to, and the branch's name there."""
    chosen = repository.config(f"branch.{branch}.pushRemote") or repository.config("remote.pushDefault")
    followed = repository.config(f"branch.{branch}.remote")
    for remote in filter(None, (chosen, followed, "origin")):
        if remote_commit(repository, remote, branch):
            return remote, branch
    remote = chosen or (followed if followed not in ("", ".") else "origin")
    # A branch that was cut from a remote one follows that too, and the other branch's PR is not its own.
    theirs = repository.config(f"branch.{branch}.merge").removeprefix("refs/heads/")
    renamed = remote == followed and theirs and repository.config("push.default") in ("upstream", "tracking")
    return remote, theirs if renamed else branch


def remote_commit(repository: Repository, remote: str, branch: str) -> str | None:
    """Where a remote's branch was at the last fetch."""
    return repository.resolve(f"refs/remotes/{remote}/{branch}")


def is_default_branch(repository: Repository, remote: str, branch: str) -> bool:
    head = repository.text("symbolic-ref", "-q", f"refs/remotes/{remote}/HEAD", missing=[1, 128])
    if head:
        return head == f"refs/remotes/{remote}/{branch}"
    default = repository.default_branch()
    if not default:
        return branch in ("main", "master")
    return branch in (default[0], default[0].partition("/")[2])
