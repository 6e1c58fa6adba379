"""Tells changes to comments and documentation in source files from changes to code."""

from collections import Counter
from collections.abc import Iterator

from prgate.core.diff import FileChange, Hunk
from prgate.core.regex import Regex
from prgate.facts.kinds import extension_of, words

_HASH_LANGUAGES = words("py pyi pyx rb rake sh bash zsh fish ps1 psm1 pl pm r jl ex exs nim tf bats php")
_DOC_OPENERS = ("///", "//!", "/**", "/*!", "* ", '"""', "'''", 'r"""', "#'", "#:", "@doc", "@moduledoc", "#[doc", "<#")
# These languages document a declaration with an ordinary comment above it.
_PLAIN_DOCS = words("go rb h hpp proto sh bash lua tf")
_DECLARES = Regex(
    r"\s*+(?:(?:func|type|package|var|const|def|class|module|function|message|rpc|variable|typedef|struct|attr_\w++)\b"
    r"|[A-Z]\w*+[ (]|\w++\(\) ?\{)"
)
_SENTENCE = Regex(r"\s*+(?::(?:param|return|raises|type|rtype)|(?:Args|Returns|Raises|Examples?|Note):$|>>> |\.\. )")
_STATEMENT = Regex(
    r"\s*+(?:(?:return|import|from|if|elif|else|for|while|raise|with|assert|del|yield|await|pass|break|continue|def"
    r"|class|try|except|finally|global|not|and|or|async)\b|[\w.\[\], ]++[-+*/|&:]?=|[\w.]++\(|[@)\]}\"'])"
)
_STRING = Regex(r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'""")
_HELP = Regex(r"""(?i)\b(?:help|description|usage|about|doc|summary)["']? ?[=:(]""")


def changes_doc_comments(file: FileChange) -> bool:
    """Whether a doc comment, a docstring or a help text changes."""
    extension = extension_of(file.path)
    for hunk in file.hunks:
        declared = True  # the hunk may end between a comment and what it documents
        for line, remark in reversed(list(_marked(hunk, extension))):
            text = line[1:].strip()
            plain = text.startswith(("//", "#", "--")) and not text.startswith(_DOC_OPENERS)
            if not remark:
                declared = bool(_DECLARES.match(text))
            documents = (remark and not plain) or (remark and declared and extension in _PLAIN_DOCS)
            if line[0] in "+-" and text and (documents or _HELP.search(text)):
                return True
    return False


def changes_comments(file: FileChange) -> bool:
    extension = extension_of(file.path)
    return any(remark and line[0] in "+-" for hunk in file.hunks for line, remark in _marked(hunk, extension))


def changes_code(file: FileChange) -> bool:
    """Whether anything changes but comments, blank space and the wording of messages."""
    extension = extension_of(file.path)
    marker = " #" if extension in _HASH_LANGUAGES else " //"
    sides: dict[str, Counter[str]] = {"+": Counter(), "-": Counter()}
    for hunk in file.hunks:
        for line, remark in _marked(hunk, extension):
            if line[0] in sides and not remark:
                code = _STRING.sub(lambda found: "" if " " in found[0] else found[0], line[1:1000])
                sides[line[0]].update(code.partition(marker)[0].replace(",", " ").split())
    return sides["+"] != sides["-"]


def _marked(hunk: Hunk, extension: str) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it is wholly a comment or part of a docstring."""
    openers = ("#", "//", "/*", "* ", "*/") if extension in _HASH_LANGUAGES else ("//", "/*", "* ", "*/", "-- ", "<!--")
    closer = ""
    for line in hunk.lines:
        text = line[1:].strip()
        if closer:
            closer = "" if closer in text else closer
            yield line, True
        elif text.startswith(('"""', 'r"""', "/*")):
            end = "*/" if text[0] == "/" else '"""'
            # A lone triple quote may just as well close a docstring that opened above the hunk.
            opens = end not in text[3:] and line[0] != "-" and (text != '"""' or _opens_docstring(hunk, line))
            closer = end if opens else ""
            yield line, True
        else:
            yield (
                line,
                text == "*" or text.startswith(openers + _DOC_OPENERS) or (extension == "py" and _is_prose(text)),
            )


def _opens_docstring(hunk: Hunk, line: str) -> bool:
    return any(
        before.rstrip().endswith(":") and after is line
        for before, after in zip(hunk.lines[:40], hunk.lines[1:41], strict=False)
    )


def _is_prose(text: str) -> bool:
    """A line from the middle of a docstring, whose quotes the hunk does not show."""
    if _SENTENCE.match(text):
        return True
    pieces = text.split()
    plain = sum(piece.rstrip(".,:").isalpha() for piece in pieces)
    return plain >= 3 and plain * 2 > len(pieces) and not _STATEMENT.match(text)
