"""Tells changes to comments and documentation in source files from changes to code."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from keyword import iskeyword

from prgate.changes.kinds import extension_of, words
from prgate.core.diff import FileChange, Hunk
from prgate.core.regex import Regex

_LONGEST_READ = 1000  # characters of a line; finding strings in a longer one could take quadratic time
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
    """Whether anything changes but comments, docstrings and blank lines. Yes for a file whose lines are not shown."""
    extension = extension_of(file.path)
    for hunk in file.hunks:
        code = [
            (line[0], _without_comment(line[1:], extension))
            for line, remark in _marked(hunk, extension)
            if not remark and line[1:].strip()
        ]
        if [text for sign, text in code if sign != "+"] != [text for sign, text in code if sign != "-"]:
            return True
    return not file.hunks


def is_cosmetic(file: FileChange) -> bool:
    """Whether the code keeps all its words, and at most their layout and the wording of messages change.

    Such a change may still alter behaviour, but it is too slight to contradict an author who says "docs only".
    """
    extension = extension_of(file.path)
    sides: dict[str, Counter[str]] = {"+": Counter(), "-": Counter()}
    for hunk in file.hunks:
        for line, remark in _marked(hunk, extension):
            if line[0] in sides and not remark:
                code = _STRING.sub(lambda found: "" if " " in found[0] else found[0], line[1:_LONGEST_READ])
                sides[line[0]].update(_without_comment(code, extension).replace(",", " ").split())
    return sides["+"] == sides["-"]


def _without_comment(line: str, extension: str) -> str:
    """A line of code without the comment at its end."""
    marker = " #" if extension in _HASH_LANGUAGES else " //"
    if marker in line and len(line) <= _LONGEST_READ:
        outside_strings = _STRING.sub(lambda found: "_" * len(found[0]), line)
        line = line[: len(outside_strings.partition(marker)[0])]
    return line.rstrip()


def _marked(hunk: Hunk, extension: str) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it is wholly a comment or part of a docstring."""
    openers = ("#", "//", "/*", "* ", "*/") if extension in _HASH_LANGUAGES else ("//", "/*", "* ", "*/", "-- ", "<!--")
    quoted = extension in _DOCSTRING_LANGUAGES
    inside = dict.fromkeys("+-", _starts_in_docstring(hunk, extension) if quoted else _starts_in_comment(hunk))
    code_above = dict.fromkeys("+-", "")
    for line in hunk.lines:
        text = line[1:].strip()
        sides = line[0] if line[0] in inside else "+-"
        looks_like_comment = text == "*" or text.startswith(openers + _DOC_OPENERS)
        remark = inside[sides[0]] or (looks_like_comment and not _multiplies(code_above[sides[0]], text))
        yield line, remark
        for side in sides:
            code_above[side] = "" if remark else text
            if quoted:
                inside[side] ^= text.count('"""') % 2 == 1
            elif extension not in _HASH_LANGUAGES or extension == "php":
                inside[side] = (inside[side] or text.startswith("/*")) and "*/" not in text


def _multiplies(above: str, text: str) -> bool:
    """Whether a line's opening `*` carries on the expression above it, and so is no comment's margin or bullet."""
    if text.partition(" ")[0] != "*":
        return False
    ends_in_operand = above[-1:].isalnum() or above.endswith(("_", ")", "]", '"', "'", "*/"))
    return ends_in_operand and "/*" not in above.rpartition("*/")[2] and not _is_prose(text)


def _starts_in_comment(hunk: Hunk) -> bool:
    first = next((line.rstrip() for line in hunk.lines if "/*" in line or "*/" in line), "")
    return first.endswith("*/") and "/*" not in first


def _starts_in_docstring(hunk: Hunk, extension: str) -> bool:
    """Whether a hunk opens inside a docstring, counted back from its first line that is surely inside or outside."""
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
    """Whether a line reads as a sentence. In Python code, or in any expression, two names never stand side by side."""
    pieces = _STRING.sub("''", text[:_LONGEST_READ]).partition("#")[0].rstrip(".:").split()
    names = [piece.isidentifier() and not iskeyword(piece) and piece not in _SOFT_KEYWORDS for piece in pieces]
    return bool(_SENTENCE.match(text)) or any(map(all, pairwise(names)))
