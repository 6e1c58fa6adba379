"""What a review asks of git."""

from prgate.adapters.git import Repository
from prgate.core.diff import Diff, FileChange
from prgate.facts.kinds import CODE_EXTENSIONS, extension_of
from prgate.parse.text import decode_mixed

_AS_TEXT = ("-c", "diff.suppressBlankEmpty=false", "diff", "--text", "--no-color", "--no-ext-diff", "--no-textconv")
_SNIFFED = 8000  # git itself calls a file binary when a NUL is among this many first bytes
_LARGEST_SOURCE = 4 << 20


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


def own_commits(repository: Repository, merge_base: str, head: str) -> tuple[str, ...]:
    return tuple(repository.text("rev-list", f"{merge_base}..{head}", "--").split())


def with_hidden_text(repository: Repository, diff: Diff, old: str, new: str) -> Diff:
    """The diff with the lines of source that git calls binary, so that none can hide from review."""
    return Diff([_as_text(repository, file, old, new) if file.binary else file for file in diff.files])


def _as_text(repository: Repository, file: FileChange, old: str, new: str) -> FileChange:
    from prgate.parse.patch import read_diff

    blob = file.old_blob if file.status == "deleted" else file.new_blob
    if int(repository.text("cat-file", "-s", blob)) > _LARGEST_SOURCE:
        return file
    if not _is_text(file.path, repository.run("cat-file", "blob", blob) or b""):
        return file
    both_sides = file.status not in ("added", "deleted")
    sides = (file.old_blob, file.new_blob) if both_sides else (old, new, "--", f":(literal){file.path}")
    patch = read_diff(decode_mixed(repository.run(*_AS_TEXT, "-U3", *sides) or b"").replace("\0", ""))
    hunks = tuple(hunk for each in patch.files for hunk in each.hunks)
    return file._replace(hunks=hunks, binary=False, has_patch=True) if hunks else file


def _is_text(path: str, data: bytes) -> bool:
    """Binary only by `.gitattributes`; or source code in UTF-16, or with a stray NUL."""
    if b"\0" not in data[:_SNIFFED]:
        return True
    is_unicode = data.startswith((b"\xff\xfe", b"\xfe\xff")) or data.decode(errors="ignore").encode() == data
    return extension_of(path) in CODE_EXTENSIONS and is_unicode
