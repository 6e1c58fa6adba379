"""The lines of text files that git calls binary: those saved as UTF-16, and source with a stray NUL."""

import os
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Mapping
from tempfile import TemporaryDirectory

from prgate.changes.kinds import CODE_EXTENSIONS, extension_of
from prgate.core.diff import Diff, FileChange, Hunk
from prgate.core.errors import PrgateError
from prgate.core.patch import read_diff
from prgate.core.text import decode_mixed
from prgate.git import DIFF_FLAGS, DIFF_SETTINGS, Repository
from prgate.system.files import TEXT_LIMIT

_SNIFFED = 8000  # as many first bytes as git looks at
_CONTROLS = bytes({*range(1, 32)} - {*b"\t\n\f\r\x1b"})
# Compressed data has one control character in ten bytes, and a program has more.
_LETTERS_PER_CONTROL = 100
_SIDES = ("old", "new")
_PLAIN_OUTPUT = ("--text", "--no-renames", "--inter-hunk-context=0", "--src-prefix=a/", "--dst-prefix=b/")


def with_hidden_text(repository: Repository, diff: Diff) -> Diff:
    """Each file that git showed no lines of, as a binary or with its hunks. Text that is too large stays unread."""
    files = list(diff.files)
    texts: dict[int, list[str]] = {}
    for at, file in enumerate(files):
        if file.git_binary and not file.binary:
            versions = _versions(repository, file)
            if not _is_text(file.path, versions[file.status != "deleted"]):
                files[at] = file._replace(binary=True)
            elif all(len(data) < TEXT_LIMIT.size for data in versions):
                readable = (data if _is_text(file.path, data) else b"" for data in versions)
                texts[at] = [decode_mixed(data).replace("\0", "") for data in readable]
    hunks = _compared(repository, texts) if texts else {}
    for at in texts:
        files[at] = files[at]._replace(hunks=hunks.get(at, ()), has_patch=True)
    return Diff(files, complete=diff.complete)


def _versions(repository: Repository, file: FileChange) -> list[bytes]:
    blobs = (repository.objects.read(id, cut=True) if id.strip("0") else None for id in (file.old_blob, file.new_blob))
    return [blob.data if blob else b"" for blob in blobs]


def _is_text(path: str, data: bytes) -> bool:
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        return True
    start = data[:_SNIFFED]
    is_source = extension_of(path) in CODE_EXTENSIONS or data.startswith(b"#!")
    if is_source and "\ufffd" not in start.decode(errors="replace")[:-1]:
        return True
    letters = start.replace(b"\0", b"")
    controls = len(letters) - len(letters.translate(None, _CONTROLS))
    # UTF-16 without a byte order mark is half NULs.
    return controls * _LETTERS_PER_CONTROL <= len(letters) and len(letters) >= len(start) // 2


def _compared(repository: Repository, texts: Mapping[int, list[str]]) -> dict[int, tuple[Hunk, ...]]:
    """The hunks between each pair of texts, from one run of git. difflib can take quadratic time."""
    try:
        with TemporaryDirectory(prefix="prgate-") as folder:
            for side, name in enumerate(_SIDES):
                os.mkdir(os.path.join(folder, name))
                for at, pair in texts.items():
                    with open(os.path.join(folder, name, str(at)), "wb") as stream:
                        stream.write(pair[side].encode())
            command = (*DIFF_SETTINGS, "diff", "--no-index", *DIFF_FLAGS, *_PLAIN_OUTPUT, *_SIDES)
            patch = repository.run("-C", folder, *command, fine=(0, 1)) or b""
    except OSError as fault:
        raise PrgateError(f"cannot write a temporary file: {fault.strerror}", "set TMPDIR to another folder") from None
    return {int(file.path.rpartition("/")[2]): file.hunks for file in read_diff(decode_mixed(patch)).files}
