"""Reads a unified diff, as git and `diff -u` write it, or a list of changed paths."""

import codecs

from prgate.core.diff import Diff, FileChange, Hunk
from prgate.core.errors import PrgateError
from prgate.core.regex import Regex
from prgate.core.text import decode_mixed

_HUNK = Regex(r"@@ -(\d{1,12})(?:,(\d{1,12}))? \+(\d{1,12})(?:,(\d{1,12}))? @@ ?(.*)")
_QUOTED = Regex(r'"(?:[^"\\]|\\.)*+"')
_COLOUR = Regex(r"\x1b\[[0-9;]*m")
_PREFIXES = ("a/", "b/", "c/", "i/", "o/", "w/")  # git's usual and mnemonic ones
_NO_FILE = "/dev/null"
# git's "Binary files differ" is believed of these alone. It says the same of UTF-16, and of text marked `-diff`.
_NEVER_TEXT = Regex(
    r"(?i)\.(?:png|jpe?g|gif|webp|avif|heic|bmp|tiff?|ico|icns|psd|pdf|docx?|xlsx?|pptx?|od[pst]|woff2?|[ot]tf|eot"
    r"|mp[34]|m4a|wav|ogg|flac|mov|avi|webm|zip|t?gz|bz2|xz|zst|7z|tar|[jw]ar|aar|apk|whl|class|pyc|wasm|exe|dll|so"
    r"|dylib|bin|mo|sqlite3?|parquet|np[yz]|onnx|pkl)$"
)
_NO_PATH = Regex(r"[^/:]*+: |\d{3}$|null$|\[\]$")  # `fatal: bad revision`, `404: Not Found`
_ENDS_AS_FILE = Regex(r"\.\w{1,12}$")


def read_diff(text: str, name: str = "the diff") -> Diff:
    """A unified diff, or changed paths one a line. Blank text is an empty diff. `name` is for errors."""
    lines = _lines(text)
    if any(_starts_file(lines, at) for at in range(len(lines))):
        return _read_patch(lines)
    paths = [line.strip() for line in lines if line.strip()]
    if paths and (any(map(_is_no_path, paths)) or all(map(_is_words, paths))):
        raise PrgateError(
            f"{name} is neither a unified diff nor a list of paths",
            "write it with `git diff BASE...HEAD` or `git diff --name-only BASE...HEAD`",
        )
    unique = dict.fromkeys(_listed_path(path) for path in paths)
    return Diff([FileChange(path, "unknown", has_patch=False) for path in unique])


def read_hunks(text: str) -> tuple[tuple[Hunk, ...], bool]:
    """Hunks with no file header, as forges give them, and whether they are whole."""
    hunks, _, whole = _read_hunks(text.removesuffix("\n").split("\n"), 0)
    return hunks, whole


def _is_no_path(line: str) -> bool:
    is_markup = line.startswith(("@@", "diff --", "{", "[{", "<")) or " | " in line
    return is_markup or not line.isprintable() or bool(_NO_PATH.match(line))


def _is_words(line: str) -> bool:
    """Whether a line reads as a message, such as `Not Found`. Among other paths it may still be a file's name."""
    return " " in line and "/" not in line.partition(" ")[0] and not _ENDS_AS_FILE.search(line.rstrip('"'))


def is_never_text(path: str) -> bool:
    return bool(_NEVER_TEXT.search(path))


def _lines(text: str) -> list[str]:
    text = text.removeprefix("\ufeff")
    if text.startswith("\x1b["):
        text = _COLOUR.sub("", text)
    # A header never ends in CR unless the whole patch was saved that way; in content, a CR is the file's own.
    first, newline, _ = text.partition("\n")
    ending = "\r" if not newline else "\r\n" if first.endswith("\r") else "\n"
    if first.startswith("diff ") and first.endswith(" ") and text.count(" \n") == text.count("\n"):
        ending = " \n"
    return text.replace(ending, "\n").removesuffix("\n").split("\n")


def _starts_file(lines: list[str], at: int) -> bool:
    if lines[at].startswith("diff --git "):
        return True
    return lines[at].startswith("--- ") and [line[:4] for line in lines[at + 1 : at + 3]] == ["+++ ", "@@ -"]


def _read_patch(lines: list[str]) -> Diff:
    files, at, whole = [], 0, True
    while at < len(lines):
        if not _starts_file(lines, at):
            at += 1
            continue
        file, at = _read_header(lines, at)
        hunks, at, whole = _read_hunks(lines, at)
        binary = file.git_binary and is_never_text(file.path)
        files.append(file._replace(hunks=hunks, has_patch=whole and not file.git_binary, binary=binary))
    # A patch that stops inside a hunk was cut off, and may have had more files.
    return Diff(files, complete=whole)


def _read_header(lines: list[str], at: int) -> tuple[FileChange, int]:
    old = new = ""
    if lines[at].startswith("diff --git "):
        old, new = _header_paths(lines[at].removeprefix("diff --git "))
        at += 1
    file = FileChange(new, "modified")
    while at < len(lines) and (extended := _with_header_line(file, lines[at])):
        file, at = extended, at + 1
    if [line[:4] for line in lines[at : at + 2]] == ["--- ", "+++ "]:
        sides = [_unquote(line[4:].partition("\t")[0]) for line in lines[at : at + 2]]
        at += 2
        if _NO_FILE in sides:
            file = file._replace(status="added" if sides[0] == _NO_FILE else "deleted")
        if not file.path:
            old, new = _without_prefixes(*sides)
            file = file._replace(path=old if new == _NO_FILE else new)
    return file, at


def _with_header_line(file: FileChange, line: str) -> FileChange | None:
    """The file with what one of git's extended header lines says, or None for any other line."""
    word, _, rest = line.partition(" ")
    last = line.rpartition(" ")[2]
    if line.startswith("new file mode "):
        return file._replace(status="added", new_mode=last)
    if line.startswith("deleted file mode "):
        return file._replace(status="deleted", old_mode=last)
    if line.startswith(("old mode ", "new mode ")):
        return file._replace(old_mode=last) if word == "old" else file._replace(new_mode=last)
    if word in ("rename", "copy") and rest.startswith("from "):
        return file._replace(status="renamed" if word == "rename" else "copied", old_path=_unquote(rest[5:]))
    if word in ("rename", "copy") and rest.startswith("to "):
        return file._replace(path=_unquote(rest[3:]))
    if word == "index":
        blobs, _, mode = rest.partition(" ")
        old, _, new = blobs.partition("..")
        return file._replace(old_blob=old, new_blob=new, old_mode=mode or file.old_mode, new_mode=mode or file.new_mode)
    if line.startswith(("Binary files ", "GIT binary patch")):
        return file._replace(git_binary=True)
    return file if word in ("similarity", "dissimilarity") else None


def _read_hunks(lines: list[str], at: int) -> tuple[tuple[Hunk, ...], int, bool]:
    """Reads a file's hunks. Each ends where its line counts say, since a content line may look like a header."""
    hunks, whole = [], True
    while at < len(lines) and (header := _HUNK.match(lines[at])):
        old, new = int(header[2] or 1), int(header[4] or 1)
        first = at = at + 1
        while at < len(lines):
            sign = lines[at][:1] or " "  # editors strip the space of a blank context line
            if sign != "\\" and (sign not in " +-" or (old <= 0 and new <= 0)):
                break
            old -= sign in " -"
            new -= sign in " +"
            at += 1
        whole &= old <= 0 and new <= 0
        hunks.append(Hunk(int(header[1]), int(header[3]), header[5], tuple(line or " " for line in lines[first:at])))
    return tuple(hunks), at, whole


def _header_paths(text: str) -> tuple[str, str]:
    """The two names after `diff --git`. They can be told apart only when equal; a rename repeats them below."""
    quoted = _QUOTED.match(text) if text.startswith('"') else None
    middle = quoted.end() if quoted else len(text) // 2
    old, new = _without_prefixes(_unquote(text[:middle]), _unquote(text[middle + 1 :]))
    if old != new and old.partition("/")[2] == new.partition("/")[2]:
        old = new = new.partition("/")[2]
    return (old, new) if old == new else ("", "")


def _without_prefixes(old: str, new: str) -> tuple[str, str]:
    if old != new and all(side.startswith(_PREFIXES) or side == _NO_FILE for side in (old, new)):
        return (old if old == _NO_FILE else old[2:]), (new if new == _NO_FILE else new[2:])
    return old, new


def _listed_path(line: str) -> str:
    path = _unquote(line) if line.startswith('"') else line.replace("\\", "/")
    return path.removeprefix("./")


def _unquote(name: str) -> str:
    """Undo git's C-style quoting of unusual names."""
    if not name.startswith('"') or not _QUOTED.fullmatch(name):
        return name
    try:
        raw = codecs.escape_decode(name[1:-1].encode("utf-8", "replace"))[0]
    except ValueError:
        return name
    return decode_mixed(raw)
