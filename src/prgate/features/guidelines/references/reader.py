"""The paths, links, imports and tasks that an instruction file sends its reader to."""

import posixpath
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from prgate.changes import kinds
from prgate.core.document import Block, Span
from prgate.core.regex import Regex
from prgate.english.lexicon.instructions import INSTRUCTION_WORDS as WORDS
from prgate.english.sentences import read_sentence
from prgate.english.tokens import CODE, Token, key_at
from prgate.features.guidelines.checkout import folders_above
from prgate.features.guidelines.passages import Passage, pattern
from prgate.features.guidelines.references.may_be_absent import (
    WhyAbsent,
    is_about_any_one,
    is_placeholder,
    why_absent,
    why_absent_under,
)
from prgate.features.guidelines.references.not_from_here import after_a_delivery, owner_of_passage, owner_said
from prgate.features.guidelines.references.said_of_file import lines_said, symbols_in_row, symbols_said
from prgate.features.guidelines.references.shell_lines import CommandWord, read_commands
from prgate.features.guidelines.references.spellings import expansions, lines_in, path_in, path_in_link, symbols_in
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
_IS_A_SCRIPT = Regex(r"^\./|/[\w.-]++(?<=\.sh)$")
_IN_PROSE = Regex(r"(?<![^\s(])(?:@[\w.~][^\s\0),;]*|[\w.-]++/(?:\{[\w.,/-]{1,200}\}|[^\s\0),;])+|[A-Z_]++\.md\b)")
_SENDS_TO = pattern("SENDS_TO :? the? $", "Rates are defined in")
_LONGEST_SENDING = 4


class FileReference(NamedTuple):
    """`name` is a path without its fragment, or a task's name. A `word` is a path in plain prose.

    `folder` is where a command has moved to. `pointed` says that the reader is told to open or run the thing.
    `lines` and `symbols` are what the file is said to have. `others` are paths that would do as well as this one.
    `owner` is the project that the text gives it to, and `may_be_made_up` marks a sample or what a step may bring.
    """

    kind: ReferenceKind
    name: str
    span: Span
    folder: str = ""
    pointed: bool = False
    why_absent: WhyAbsent | None = None
    task: Task | None = None
    lines: tuple[int, ...] = ()
    symbols: tuple[str, ...] = ()
    others: tuple[str, ...] = ()
    owner: str = ""
    may_be_made_up: bool = False


def read_references(passages: Sequence[Passage]) -> list[FileReference]:
    """Those that ought to exist. What the text makes or calls optional in one place may be absent in all."""
    found = [
        reference._replace(may_be_made_up=True) if is_brought else reference
        for previous, passage, is_brought in zip([None, *passages], passages, after_a_delivery(passages), strict=False)
        for written in (_in_code_block(passage) if passage.block.kind == "code" else _in_text(passage, previous))
        if 0 < len(written.name) <= _LONGEST
        for reference in _expanded(written)
        if reference.name and not is_placeholder(reference.name)
    ]
    absent = {posixpath.normpath(r.name) for r in found if r.why_absent in ("made", "optional")}
    made = {
        posixpath.normpath(r.name) for r in found if r.why_absent == "made" and (r.pointed or r.name.count("/") > 1)
    }
    return [
        reference
        for reference in found
        if not reference.why_absent or (reference.why_absent == "example" and reference.kind in ("link", "import"))
        if (name := posixpath.normpath(reference.name)) not in absent and made.isdisjoint(folders_above(name))
    ]


def _expanded(reference: FileReference) -> list[FileReference]:
    if "{" not in reference.name or reference.task:
        return [reference]
    groups = expansions(reference.name)
    return [reference._replace(name=first, others=tuple(rest), symbols=()) for first, *rest in groups]


def _as_sample(reference: FileReference) -> FileReference:
    """The script that a command runs is meant as it stands, though its arguments are not."""
    is_argument = not reference.pointed or "test" in kinds.kinds_of(reference.name)
    return reference._replace(may_be_made_up=True) if is_argument and not reference.task else reference


def _lines_on_any_one(block: Block) -> set[int]:
    """The offsets in the source of each line that a comment, on it or just above, says is for any one file."""
    found, start, is_announced = set[int](), 0, False
    for line in block.text.split("\n"):
        command, _, comment = line.partition("#")
        says_so = bool(comment) and is_about_any_one(read_sentence(comment[:_LONGEST]).tokens)
        if line and (says_so or is_announced):
            found.update(block.starts[start : start + len(line)])
        start, is_announced = start + len(line) + 1, says_so and not command.strip()
    return found


def _in_code_block(passage: Passage) -> Iterator[FileReference]:
    block = passage.block
    if block.language in _SHELLS or not block.language:
        above = _why_absent_above(passage)
        all_samples, samples = is_about_any_one(read_sentence(passage.lead_in).tokens), _lines_on_any_one(block)
        for written in _in_commands(block, 0, len(block.text), is_shell=bool(block.language)):
            reference = _as_sample(written) if all_samples or written.span.start in samples else written
            # A block under "To create a user:" holds what does the making, not what is made.
            yield reference._replace(why_absent=reference.why_absent or (None if above == "made" else above))


def _in_text(passage: Passage, previous: Passage | None) -> Iterator[FileReference]:
    found = [named for named in _named_in(passage) if named[2].name]
    if not found:
        return
    sentences = [sentence.tokens for sentence in passage.sentences] or [[]]
    starts = [tokens[0].start for tokens in sentences if tokens]
    above, owner = _why_absent_above(passage), owner_of_passage(passage)
    in_row = symbols_in_row(previous, passage)
    for start, end, reference in found:
        tokens = sentences[max(0, bisect_right(starts, start) - 1)]
        before, after = [t for t in tokens if t.end <= start], [t for t in tokens if t.start >= end]
        why = reference.why_absent or why_absent(before, Token(CODE, reference.name, start, end), after) or above
        why = why or ("example" if passage.is_quoted(start, end) else None)
        pointed = reference.pointed or bool(_SENDS_TO.search(before[-_LONGEST_SENDING:]))
        folder = _folder_meant(reference.name, passage.block, start, key_at(after, 0)) if not why else ""
        is_command = " " in passage.block.text[start:end] and reference.kind != "link"
        said = _as_sample(reference) if is_command and is_about_any_one(tokens) else reference
        if not is_command:
            said = said._replace(
                lines=said.lines or lines_said(before, after),
                symbols=(*said.symbols, *symbols_said(before, after), *in_row),
                owner=owner_said(before, after, passage) or owner,
            )
        yield said._replace(name=folder or reference.name, why_absent=why, pointed=pointed or bool(folder))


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
            yield mark.start, mark.end, _link(mark.target, block.text[mark.start : mark.end], span)
        elif mark.kind == "code" and mark.start >= link_end:
            text = block.text[mark.start : mark.end]
            if " " in text and not path_in(text.replace(", ", ",")):
                yield from (
                    (mark.start, mark.end, r) for r in _in_commands(block, mark.start, mark.end, is_shell=False)
                )
            else:
                yield mark.start, mark.end, _written("path", text, span)
    linked = {at for mark in block.marks if mark.kind == "link" for at in range(mark.start, mark.end)}
    for found in _IN_PROSE.finditer(passage.words):
        word = found[0].rstrip(".:!?")
        start, end = found.start(), found.start() + len(word)
        if start not in linked:
            kind: ReferenceKind = "import" if word.startswith("@") else "word"
            yield start, end, _written(kind, word.removeprefix("@"), block.locate(start, end))


def _written(kind: ReferenceKind, text: str, span: Span) -> FileReference:
    return FileReference(kind, path_in(text), span, lines=lines_in(text), symbols=symbols_in(text))


def _link(target: str, label: str, span: Span) -> FileReference:
    """A link to a line is often labelled with the function that stands there."""
    lines, is_symbol = lines_in(target), WORDS["SYMBOL"].length_at([Token(CODE, label, 0, 0)])
    symbols = (label,) if is_symbol and (label.endswith(")") or (lines and label not in target)) else ()
    return FileReference("link", path_in_link(target), span, lines=lines, symbols=symbols)


def _in_commands(block: Block, start: int, end: int, *, is_shell: bool) -> Iterator[FileReference]:
    """Outside a shell block the text may be anything, so only a program that is known to take paths counts."""
    folder = ""
    for number, words in enumerate(read_commands(block.text[start:end])):
        program = words[0].text
        if number == 0 and program == "cd" and words[1:] and (name := path_in(words[1].text)):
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
                # A test's name or a line number in a command is a sample, so only its file is looked for.
                yield FileReference(
                    "path", path_in(word.text), span, here, is_run or is_made, "made" if is_made else None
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
        is_run = _IS_A_SCRIPT.search(word.text) is not None if at == 0 else at == 1 and program in _INTERPRETERS
        if is_made or is_local:
            yield word, is_made, is_run


def _why_absent_above(passage: Passage) -> WhyAbsent | None:
    return why_absent_under(passage.lead_in, passage.headings[-1].text[:_LONGEST] if passage.headings else "")
