"""Where a source file defines its functions, types and constants.

Layout decides, with no parser: a definition starts at a line of a known shape, and runs while the lines are indented.
"""

import re
from typing import Literal, NamedTuple

from prgate.changes.kinds import CODE_EXTENSIONS, extension_of, words
from prgate.core.regex import Regex

DefinitionKind = Literal["function", "type", "value"]

_DIALECTS = {
    "python": "py pyi pyx",
    "javascript": "js jsx mjs cjs ts tsx mts cts vue svelte astro",
    "c": "c h cc cpp cxx hh hpp hxx inl cu m mm",
    "jvm": "java kt kts scala groovy",
    "ruby": "rb rake",
    "shell": "sh bash zsh bats",
    "elixir": "ex exs",
}
_LANGUAGES = {extension: name for name, extensions in _DIALECTS.items() for extension in extensions.split()}
_HASH_COMMENTS = words("python ruby shell elixir pl pm r jl nim ps1 psm1 fish tf")
_NO_FUNCTION_KEYWORD = words("javascript c jvm cs dart shell d")  # a function may be just `Type name(...) {`
_LONGEST_HEADER = 400

_QUOTED = r'''"""(?s:.*?)(?:"""|\Z)|"(?:[^"\\\n]|\\.)*+"?'''
_SLASH_COMMENT = r"//.*|/\*(?s:.*?)(?:\*/|\Z)"
_APOSTROPHES = r"'(?:[^'\\\n]|\\.)*+'"
_NOT_CODE_HASH = Regex(rf"#.*|{_QUOTED}|'''(?s:.*?)(?:'''|\Z)|{_APOSTROPHES}?")
_NOT_CODE_SCRIPT = Regex(rf"{_SLASH_COMMENT}|{_QUOTED}|{_APOSTROPHES}?|`[^`]*+`")
_NOT_CODE_OTHER = Regex(rf"{_SLASH_COMMENT}|{_QUOTED}|'\\?.'|`[^`]*+`")  # an apostrophe may start a Rust lifetime

_MODIFIERS = (
    r"export|default|declare|pub(?:\([\w: ]+\))?|public|private|protected|internal|static|final|abstract|sealed|open|"
    r"override|async|unsafe|extern|inline|suspend|data|case|local|partial|readonly|typedef|const(?= fn| enum)"
)
_NAME = r"[^\W\d]\w*+"
_DECLARATION = Regex(
    rf"(?:(?:{_MODIFIERS}) ++)*+(?:"
    rf"(?:def|defp|defmacro|func|function\*?|fn|fun|sub|macro_rules!) ++(?:\([^)]*+\) *+|<[^>]*+> *+)?(?:\w++[.:])?"
    rf"(?P<function>{_NAME})"
    rf"|(?:class|struct|enum(?: class)?|interface|trait|type|typealias|module|defmodule|record|object|protocol) ++"
    rf"(?P<type>{_NAME})(?! *+[*&;]| \w++ *+[=;,(\[])"
    rf"|(?:const|let|var|val|# *define) ++(?:mut )?(?P<value>{_NAME}))"
)
_ASSIGNMENT = Regex(rf"(?:(?:export|readonly|pub|static) )*+({_NAME}) *+(?::[^=]++)?=(?!=)")
_CONSTANT = Regex(r"(?:[\w<>\[\].]++ (?!=))*+([A-Z][A-Z0-9_]++) *+(?::[^=]++)?=(?!=)")
_HOLDS_FUNCTION = Regex(r"= *+(?:async *+)?(?:function\b|\($|\(\{$|(?:\([^)]*+\)(?::[^=]++)?|\w++) *+=>)")
_SIGNATURE = Regex(rf"(?P<types>(?:\w[\w:<>\[\],.?]*+[ *&]++)*)(?:\w++::)*+(?P<name>{_NAME}) ?\(")
_BODY_OPENS = Regex(r"\)(?::[^=]+)? *\{$")
STATEMENT_WORDS = words(
    "if elif else for foreach while do switch match case when catch except try finally with using lock return throw "
    "raise new await yield assert delete typeof sizeof function synchronized not and or in is import from def class"
)
_CARRIES_ON = Regex(r"[)\]}{]|(?:end|where|rescue|ensure)\b")


class Definition(NamedTuple):
    """Lines count from 1, and `last` is inside. `owner` names the type or function that holds it, if one does."""

    name: str
    kind: DefinitionKind
    first: int
    last: int
    owner: str = ""
    is_local: bool = False


class Outline(NamedTuple):
    """`code` is the file's lines without comments and the text of strings. An outer definition precedes an inner."""

    code: list[str]
    definitions: list[Definition]

    def named(self, name: str) -> list[Definition]:
        return [each for each in self.definitions if each.name == name and not each.is_local]


def language_of(path: str) -> str:
    """One name for the extensions whose files can use each other's names, or "" for a file that is not code."""
    extension = extension_of(path)
    return _LANGUAGES.get(extension, extension if extension in CODE_EXTENSIONS else "")


def outline_of(text: str, language: str) -> Outline:
    code = _without_prose(text, language).split("\n")
    definitions: list[Definition] = []
    unfinished: list[tuple[int, int]] = []  # the indent and index of each definition that has not ended
    last = 0
    for number, line in enumerate(code, 1):
        content = line.strip()
        if not content or (content[0] == "#" and "define" not in content):
            continue
        indent = len(line) - len(line.lstrip())
        while unfinished and indent < unfinished[-1][0] + (not _CARRIES_ON.match(content)):
            index = unfinished.pop()[1]
            definitions[index] = definitions[index]._replace(last=last)
        last = number
        if header := defined_by(line, language):
            owner = definitions[unfinished[-1][1]] if unfinished else None
            is_local = owner is not None and (owner.is_local or owner.kind == "function")
            unfinished.append((indent, len(definitions)))
            definitions.append(Definition(*header, number, number, owner.name if owner else "", is_local))
    for _, index in unfinished:
        definitions[index] = definitions[index]._replace(last=last)
    return Outline(code, definitions)


def defined_by(line: str, language: str) -> tuple[str, DefinitionKind] | None:
    """The name that a line starts to define, and its kind."""
    content = line.strip()[:_LONGEST_HEADER]
    if found := _DECLARATION.match(content):
        if found["value"]:
            return found["value"], "function" if _HOLDS_FUNCTION.search(content) else "value"
        return (found["type"], "type") if found["type"] else (found["function"], "function")
    if "=" in content and (found := (_CONSTANT if line[0].isspace() else _ASSIGNMENT).match(content)):
        return found[1], "value"
    if language not in _NO_FUNCTION_KEYWORD or content.endswith(";") or "(" not in content:
        return None
    found = _SIGNATURE.match(content)
    if not found or not STATEMENT_WORDS.isdisjoint((found["name"], *found["types"].split())):
        return None
    is_method = _BODY_OPENS.search(content) and "function" not in content
    return (found["name"], "function") if found["types"] or is_method or _is_c_header(line, language) else None


def _is_c_header(line: str, language: str) -> bool:
    """C often has the return type on the line above, and no call stands at the margin."""
    return language == "c" and not line[0].isspace()


def _without_prose(text: str, language: str) -> str:
    if language in _HASH_COMMENTS:
        return _NOT_CODE_HASH.sub(_blanked, text)
    return (_NOT_CODE_SCRIPT if language in ("javascript", "php", "dart") else _NOT_CODE_OTHER).sub(_blanked, text)


def _blanked(found: re.Match[str]) -> str:
    """A comment or a string, emptied. The end of a long string is indented, so that it ends no definition."""
    breaks = "\n" * found[0].count("\n")
    if found[0][0] in "#/":
        return breaks
    return f'""{breaks}{" " * 40}""' if breaks else '""'
