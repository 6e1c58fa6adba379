"""What a check and the agent hook ask about branches, in as few runs of git as will do."""

import os
from collections.abc import Sequence

from prgate.git import Repository
from prgate.system.files import TEXT_LIMIT, read_bytes


def checked_out(repository: Repository) -> tuple[str, str] | None:
    """The current branch ("" when detached) and its commit. None before the first commit."""
    commit = repository.objects.read("HEAD")
    return (repository.current_branch() or "", commit.id) if commit else None


def find_branch(repository: Repository, branch: str, places: Sequence[str]) -> tuple[str, str] | None:
    """The short ref and commit of a branch in the first place that has it: a remote, or "" for the local one."""
    refs = [f"refs/remotes/{place}/{branch}" if place else f"refs/heads/{branch}" for place in places]
    listing = repository.text("for-each-ref", "--format=%(refname) %(objectname)", *refs)
    commits = {ref: commit for ref, _, commit in (line.partition(" ") for line in listing.split("\n"))}
    return next(((ref.split("/", 2)[2], commits[ref]) for ref in refs if ref in commits), None)


def gh_merge_base(repository: Repository, branch: str) -> str:
    """The base that gh takes for a branch when it is given none."""
    config = os.path.join(repository.root, ".git", "config")
    if not branch or (os.path.isfile(config) and b"gh-merge-base" not in read_bytes(config, TEXT_LIMIT)):
        return ""
    return repository.config(f"branch.{branch}.gh-merge-base")
