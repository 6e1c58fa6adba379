"""Tells changes to comments and documentation in source files from changes to code."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from keyword import iskeyword

from prgate.changes.kinds import extension_of, words
from prgate.core.diff import FileChange, Hunk
from prgate.core.regex import Regex

_HASH_LANGUAGES = words("py pyi pyx rb rake sh bash zsh fish ps1 psm1 pl pm r jl ex exs nim tf bats php yml yaml toml")
_DOCSTRING_LANGUAGES = words("py pyi pyx ex exs jl")
_OPENS_STRING = (' """', '("""', '="""', ' r"""', ' f"""', '(f"""')
_SOFT_KEYWORDS = words("match case type cdef cpdef")
_DOC_OPENERS = ("///", "//!", "/**", "/*!", "* ", '"""', "'''", 'r"""', "#'", "#:", "@doc", "@moduledoc", "#[doc", "<#")
# These languages document a declaration with an ordinary comment above it.
_PLAIN_DOCS = words("go rb h hpp proto sh bash lua tf")
_SETTINGS = words("yml yaml toml")  # a comment is all the documentation that a setting has
_DECLARES = Regex(
    r"\s*+(?:(?:func|type|package|var|const|def|class|module|function|message|rpc|variable|typedef|struct|attr_\w++)\b"
    r"|[A-Z]\w*+[ (]|\w++\(\) ?\{)"
)
_SENTENCE = Regex(r"\s*+(?::(?:param|return|raises|r?type)|(?:Args|Returns|Raises|Examples?|Note):$|>>> |\.\. |---)")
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
            documents = remark and (not plain or extension in _SETTINGS or (declared and extension in _PLAIN_DOCS))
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
    quoted = extension in _DOCSTRING_LANGUAGES
    inside = dict.fromkeys("+-", _starts_in_docstring(hunk, extension) if quoted else _starts_in_comment(hunk))
    for line in hunk.lines:
        text = line[1:].strip()
        sides = line[0] if line[0] in inside else "+-"
        yield line, inside[sides[0]] or text == "*" or text.startswith(openers + _DOC_OPENERS)
        for side in sides:
            if quoted:
                inside[side] ^= text.count('"""') % 2 == 1
            elif extension not in _HASH_LANGUAGES or extension == "php":
                inside[side] = (inside[side] or text.startswith("/*")) and "*/" not in text


def _starts_in_comment(hunk: Hunk) -> bool:
    first = next((line.rstrip() for line in hunk.lines if "/*" in line or "*/" in line), "")
    return first.endswith("*/") and "/*" not in first


def _starts_in_docstring(hunk: Hunk, extension: str) -> bool:
    """A hunk seldom shows the opening quotes, so this counts back from the first line that is surely in or out."""
    crossed, previous = False, ""
    for line in hunk.lines:
        text = line[1:].strip()
        if text == '"""' and not previous.endswith((":", "(")):
            crossed ^= line[0] != "-"
        elif text.startswith(('"""', 'r"""')) or text.endswith(_OPENS_STRING) or text.count('"""') > 1:
            return crossed
        elif text.endswith('"""') or (extension.startswith("py") and _is_prose(text)):
            return not crossed
        previous = text or previous
    return crossed


def _is_prose(text: str) -> bool:
    """In Python, two names never stand side by side."""
    pieces = _STRING.sub("''", text[:1000]).partition("#")[0].rstrip(".:").split()
    names = [piece.isidentifier() and not iskeyword(piece) and piece not in _SOFT_KEYWORDS for piece in pieces]
    return bool(_SENTENCE.match(text)) or any(map(all, pairwise(names)))
