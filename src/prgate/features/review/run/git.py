"""What a review asks of git."""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE

from prgate.changes.kinds import CODE_EXTENSIONS, extension_of
from prgate.core.diff import Diff, FileChange
from prgate.core.patch import read_diff
from prgate.core.text import decode_mixed
from prgate.git import Repository
from prgate.git.remotes import push_target, remote_commit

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


def branch_tips(repository: Repository) -> dict[str, str]:
    rows = repository.text("for-each-ref", "--format=%(refname:lstrip=2) %(objectname)", "refs/heads/")
    return dict(row.split(" ") for row in rows.split("\n") if row)


def is_on_remote(repository: Repository, branch: str, commit: str) -> bool:
    """Whether the branch was at this commit on its remote, at the last fetch or push."""
    return remote_commit(repository, *push_target(repository, branch)) == commit


def own_commits(repository: Repository, merge_base: str, head: str) -> tuple[str, ...]:
    return tuple(repository.text("rev-list", f"{merge_base}..{head}", "--").split())


def with_hidden_text(repository: Repository, diff: Diff, old: str, new: str) -> Diff:
    """The diff with the lines of source that git calls binary, so that none can hide from review."""
    return Diff([_as_text(repository, file, old, new) if file.binary else file for file in diff.files])


def _as_text(repository: Repository, file: FileChange, old: str, new: str) -> FileChange:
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
    """Whether a file that git calls binary is text: marked so by `.gitattributes`, UTF-16, or with a stray NUL."""
    if b"\0" not in data[:_SNIFFED]:
        return True
    is_source = extension_of(path) in CODE_EXTENSIONS or data.startswith(b"#!")
    try:
        text = data.decode("utf-16" if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8")
    except UnicodeDecodeError:
        return False
    return is_source or "\0" not in text
