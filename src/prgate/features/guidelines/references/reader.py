"""The paths, links, imports and tasks that an instruction file sends its reader to."""

import posixpath
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from prgate.changes import kinds
from prgate.core.document import Block, Span
from prgate.core.regex import Regex
from prgate.english.tokens import CODE, Token, key_at
from prgate.features.guidelines.checkout import folders_above
from prgate.features.guidelines.passages import Passage, pattern
from prgate.features.guidelines.references.may_be_absent import WhyAbsent, is_placeholder, why_absent, why_absent_under
from prgate.features.guidelines.references.shell_lines import CommandWord, read_commands
from prgate.features.guidelines.references.tasks import Task, tasks_in

ReferenceKind = Literal["path", "word", "link", "import", "task"]

_LONGEST = 300
_SHELLS = kinds.words("sh bash shell zsh fish console shell-session terminal powershell pwsh ps1 cmd")
_INTERPRETERS = kinds.words("sh bash zsh source . python python3 node ruby perl php pwsh pytest tsx")
# Programs whose arguments are patterns, refs, addresses or paths on another machine, or need not exist.
_NOT_LOCAL = kinds.words("echo printf git gh curl wget ssh scp adb kubectl rm test [ [[ if sed")
_IN_A_CONTAINER = (["docker", "run"], ["docker", "exec"])
_MAKERS = frozenset(("mkdir", "touch", "tee"))
_COPIERS = frozenset(("cp", "mv", "ln", "rsync", "install"))
_OUTPUT_FLAG = Regex(r"[\d&]?>>?|-[oOB]|--?[\w-]{0,30}(?:out|output|outfile|outdir|dest|log|report)(?:-\w+)?")
_PATH = Regex(r"(?!-)[\w./+-]+")
_PLACE_IN_FILE = Regex(r"[:#].*")
_IN_PROSE = Regex(r"(?<![^\s(])(?:@[\w.~][^\s\0),;]*|[\w.-]++/[^\s\0),;]+|[A-Z_]++\.md\b)")
_SENDS_TO = pattern("SENDS_TO :? the? $", "Rates are defined in")
_LONGEST_SENDING = 4


class FileReference(NamedTuple):
    """`name` is a path without its fragment, or a task's name. A `word` is a path in plain prose.

    `folder` is where a command has moved to. `pointed` says that the reader is told to open or run the thing.
    """

    kind: ReferenceKind
    name: str
    span: Span
    folder: str = ""
    pointed: bool = False
    why_absent: WhyAbsent | None = None
    task: Task | None = None


def read_references(passages: Iterable[Passage]) -> list[FileReference]:
    """Those that ought to exist. What the text makes or calls optional in one place may be absent in all."""
    found = [
        reference
        for passage in passages
        for reference in (_in_code_block if passage.block.kind == "code" else _in_text)(passage)
        if 0 < len(reference.name) <= _LONGEST and not is_placeholder(reference.name)
    ]
    absent = {posixpath.normpath(r.name) for r in found if r.why_absent in ("made", "optional")}
    made = {posixpath.normpath(r.name) for r in found if r.why_absent == "made" and r.pointed}
    return [
        reference
        for reference in found
        if not reference.why_absent or (reference.why_absent == "example" and reference.kind in ("link", "import"))
        if (name := posixpath.normpath(reference.name)) not in absent and made.isdisjoint(folders_above(name))
    ]


def _in_code_block(passage: Passage) -> Iterator[FileReference]:
    block = passage.block
    if block.language in _SHELLS or not block.language:
        above = _why_absent_above(passage)
        for reference in _in_commands(block, 0, len(block.text), is_shell=bool(block.language)):
            # A block under "To create a user:" holds what does the making, not what is made.
            yield reference._replace(why_absent=reference.why_absent or (None if above == "made" else above))


def _in_text(passage: Passage) -> Iterator[FileReference]:
    found = [named for named in _named_in(passage) if named[2].name]
    if not found:
        return
    sentences = [sentence.tokens for sentence in passage.sentences] or [[]]
    starts = [tokens[0].start for tokens in sentences if tokens]
    above = _why_absent_above(passage)
    for start, end, reference in found:
        tokens = sentences[max(0, bisect_right(starts, start) - 1)]
        before, after = [t for t in tokens if t.end <= start], [t for t in tokens if t.start >= end]
        why = reference.why_absent or why_absent(before, Token(CODE, reference.name, start, end), after) or above
        pointed = reference.pointed or bool(_SENDS_TO.search(before[-_LONGEST_SENDING:]))
        folder = _folder_meant(reference.name, passage.block, start, key_at(after, 0)) if not why else ""
        yield reference._replace(name=folder or reference.name, why_absent=why, pointed=pointed or bool(folder))


def _folder_meant(name: str, block: Block, start: int, next_word: str) -> str:
    """The name as a folder's, if it heads an entry in a list of folders or the text calls it one; else ""."""
    heads_entry = start == 0 and block.bullet and name.endswith("/") and block.text.startswith(name)
    is_called_so = name.startswith("./") and next_word in ("directory", "folder")
    return _as_folder(name) if heads_entry or is_called_so else ""


def _as_folder(name: str) -> str:
    return f"{name.rstrip('/')}/"


def _named_in(passage: Passage) -> Iterator[tuple[int, int, FileReference]]:
    """Each reference, after the offsets in the block of the code span, link or word that holds it."""
    block, link_end = passage.block, 0
    for mark in sorted(block.marks, key=lambda mark: (mark.start, mark.kind != "link")):
        span = block.locate(mark.start, mark.end)
        if mark.kind in ("link", "image"):
            link_end = max(link_end, mark.end)
            yield mark.start, mark.end, FileReference("link", _link_path(mark.target), span)
        elif mark.kind == "code" and mark.start >= link_end:
            text = block.text[mark.start : mark.end]
            if " " in text:
                yield from (
                    (mark.start, mark.end, r) for r in _in_commands(block, mark.start, mark.end, is_shell=False)
                )
            else:
                yield mark.start, mark.end, FileReference("path", _path(text), span)
    linked = {at for mark in block.marks if mark.kind == "link" for at in range(mark.start, mark.end)}
    for found in _IN_PROSE.finditer(passage.words):
        word = found[0].rstrip(".:!?")
        start, end = found.start(), found.start() + len(word)
        if start not in linked:
            kind: ReferenceKind = "import" if word.startswith("@") else "word"
            yield start, end, FileReference(kind, _path(word.removeprefix("@")), block.locate(start, end))


def _in_commands(block: Block, start: int, end: int, *, is_shell: bool) -> Iterator[FileReference]:
    """Outside a shell block the text may be anything, so only a program that is known to take paths counts."""
    folder = ""
    for number, words in enumerate(read_commands(block.text[start:end])):
        program = words[0].text
        if number == 0 and program == "cd" and words[1:] and (name := _path(words[1].text)):
            # After another command, such as a clone, the folder may be a new one.
            span = block.locate(start + words[1].start, start + words[1].end)
            yield FileReference("path", _as_folder(name), span)
        if program in ("cd", "pushd", "popd"):
            folder = posixpath.join(folder, words[1].text if words[1:] else "~")[:_LONGEST]
            if not words[1:] or is_placeholder(folder):
                return
        for word, task in tasks_in(words):
            span = block.locate(start + word.start, start + word.end)
            yield FileReference("task", word.text, span, folder, task=task)
        if is_shell or block.kind != "code" or program in _INTERPRETERS or program.startswith("./"):
            for word, is_made, is_run in _path_arguments(words):
                span = block.locate(start + word.start, start + word.end)
                here = "" if program in ("cd", "pushd") else folder
                yield FileReference(
                    "path", _path(word.text), span, here, is_run or is_made, "made" if is_made else None
                )


def _path_arguments(words: Sequence[CommandWord]) -> Iterator[tuple[CommandWord, bool, bool]]:
    """Each word that may be a path, whether the command makes it, and whether it runs it."""
    program = words[0].text
    is_local = program not in _NOT_LOCAL and [word.text for word in words[:2]] not in _IN_A_CONTAINER
    for at, word in enumerate(words):
        is_made = at > 0 and (
            program in _MAKERS
            or (program in _COPIERS and word is words[-1] and "." in posixpath.basename(word.text))
            or bool(_OUTPUT_FLAG.fullmatch(words[at - 1].text))
        )
        is_run = word.text.startswith("./") if at == 0 else at == 1 and program in _INTERPRETERS
        if is_made or is_local:
            yield word, is_made, is_run


def _why_absent_above(passage: Passage) -> WhyAbsent | None:
    return why_absent_under(passage.lead_in, passage.headings[-1].text[:_LONGEST] if passage.headings else "")


def _path(text: str) -> str:
    """The path in `src/a.py:12` or `tests/a.py::test_b`, or "" for what is no relative path."""
    if "://" in text:
        return ""
    path = _PLACE_IN_FILE.sub("", text)
    if "." in path.rpartition("\\")[2]:  # a registry key has backslashes too, but no extension
        path = path.replace("\\", "/")
    return path if _PATH.fullmatch(path) and not path.startswith("/") and path.strip("./") else ""


def _link_path(target: str) -> str:
    """`mdc:` is how Cursor's rules link from the root. Any other scheme leads out of the repository."""
    from urllib.parse import unquote

    path = target.removeprefix("mdc:").partition("#")[0].partition("?")[0]
    return "" if ":" in path or path.startswith(("//", "~", "www.")) else unquote(path).replace("\\", "/")
