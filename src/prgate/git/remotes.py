"""What git knows about remotes, and where a branch is pushed."""

from prgate.git import BASE_REMOTES, Repository


def remote_urls(repository: Repository) -> dict[str, list[str]]:
    """Each remote's fetch URL after and before `insteadOf`, since either may be the forge's.

    Those that PRs usually go to come first.
    """
    urls: dict[str, list[str]] = {}
    for line in repository.text("remote", "-v").split("\n"):
        name, _, rest = line.partition("\t")
        if " (fetch)" in rest:
            urls[name] = [rest.rpartition(" (fetch)")[0]]
    written = repository.text("config", "--get-regexp", r"^remote\..*\.url$", missing=[1]) if urls else ""
    for line in written.split("\n"):
        key, _, url = line.partition(" ")
        if (name := key.removeprefix("remote.").removesuffix(".url")) in urls:
            urls[name].append(url)
    return {name: urls[name] for name in (*BASE_REMOTES, *urls) if name in urls}


def remote_named(repository: Repository, remote: str) -> str:
    """The name of a remote that a push gave by its URL. Anything else comes back as it is."""
    remotes = remote_urls(repository) if "/" in remote or ":" in remote else {}
    return next((name for name, urls in remotes.items() if remote in urls), remote)


def push_target(repository: Repository, branch: str) -> tuple[str, str]:
    """The remote (a name or a URL) that a local branch is pushed to, and the branch's name there."""
    chosen = repository.config(f"branch.{branch}.pushRemote") or repository.config("remote.pushDefault")
    followed = repository.config(f"branch.{branch}.remote")
    for remote in filter(None, (chosen, followed, "origin")):
        if remote_commit(repository, remote, branch):
            return remote, branch
    remote = chosen or (followed if followed not in ("", ".") else "origin")
    # A branch also tracks the remote branch that it was cut from, whose PR is not its own.
    theirs = repository.config(f"branch.{branch}.merge").removeprefix("refs/heads/")
    renamed = remote == followed and theirs and repository.config("push.default") in ("upstream", "tracking")
    return remote, theirs if renamed else branch


def remote_commit(repository: Repository, remote: str, branch: str) -> str | None:
    """Where a remote's branch was at the last fetch."""
    return repository.resolve(f"refs/remotes/{remote}/{branch}")


def merged_into(repository: Repository, merge: str, head: str) -> str | None:
    """The other parent of a merge that has `head` as a parent, or None when `merge` is no such commit."""
    parents = repository.text("rev-parse", f"{merge}^@").split()
    others = [parent for parent in parents if parent != head]
    return others[0] if (len(parents), len(others)) == (2, 1) else None


def is_default_branch(repository: Repository, remote: str, branch: str) -> bool:
    head = repository.text("symbolic-ref", "-q", f"refs/remotes/{remote}/HEAD", missing=[1, 128])
    if head:
        return head == f"refs/remotes/{remote}/{branch}"
    default = repository.default_branch()
    if not default:
        return branch in ("main", "master")
    return branch in (default[0], default[0].partition("/")[2])
