"""Reads a commit's files from git, never from the working tree."""

from functools import cache

from prgate.core.errors import PrgateError
from prgate.core.text import decode_mixed
from prgate.features.review.source import Source
from prgate.git import Repository

_PLAIN_FILE = "100"  # the start of its mode; a link and a submodule have others


def source_at(repository: Repository, commit: str) -> Source:
    @cache
    def blobs() -> dict[str, str]:
        listing = (repository.run("ls-tree", "-r", "-z", "--full-tree", commit) or b"").replace(b"\0", b"\0\n")
        # Each name may be in its own encoding, and `decode_mixed` takes them line by line.
        entries = (entry.partition("\t") for entry in decode_mixed(listing).split("\0\n") if entry)
        return {path: about.rpartition(" ")[2] if about.startswith(_PLAIN_FILE) else "" for about, _, path in entries}

    def text(path: str) -> str | None:
        blob = blobs().get(path)
        try:
            found = repository.objects.read(blob) if blob else None
        except PrgateError:  # over the size limit
            return None
        return None if not found or b"\0" in found.data else decode_mixed(found.data)

    promisors = repository.text("config", "--get-regexp", r"^remote\..*\.promisor$", missing=[1])
    return Source(blobs, text, is_whole=not promisors)
