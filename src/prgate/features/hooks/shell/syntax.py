"""A shell script as a tree."""

from typing import Any

from prgate.core.record import Record

# Annotations are loose where the tree is recursive: resolving forward references would slow the hook's start.
Node = Any


class WordText(Record):
    text: str
    quoted: bool


class Parameter(Record):
    """`$name`, or `${name[subscript]OPERATOR argument}`."""

    name: str
    quoted: bool
    subscript: str = ""
    operator: str = ""
    argument: tuple[Any, ...] = ()


class Substitution(Record):
    """`kind` is `$` for a command's output, and `<` or `>` for a process substitution."""

    script: Node
    quoted: bool
    kind: str = "$"


class Array(Record):
    words: tuple[Any, ...]


WordPart = WordText | Parameter | Substitution | Array
ShellWord = tuple[WordPart, ...]


class Redirect:
    """A heredoc's `target` is its body, which is filled in once the line that announces it has been read."""

    def __init__(self, stream: str, operator: str, target: ShellWord) -> None:
        self.stream = stream
        self.operator = operator
        self.target = target


class Simple(Record):
    words: list[ShellWord]
    redirects: list[Redirect]


class Compound(Record):
    steps: list[Node]


class Chain(Record):
    """Steps joined by `&&` and `||`. Each has the operator before it; the first has `&&`."""

    steps: list[tuple[str, Node]]


class Pipeline(Record):
    stages: list[Node]
    negated: bool


class Subshell(Record):
    body: Node


class Redirected(Record):
    body: Node
    redirects: list[Redirect]


class If(Record):
    condition: Node
    then: Node
    otherwise: Node


class While(Record):
    condition: Node
    body: Node


class For(Record):
    name: str
    words: list[ShellWord]
    body: Node


class CaseStatement(Record):
    subject: ShellWord
    arms: list[tuple[list[ShellWord], Node]]


class Function(Record):
    name: str
    body: Node


def plain_text(word: ShellWord) -> str:
    """The text of a word with no quotes or expansions, as keywords are; else ""."""
    first = word[0] if len(word) == 1 else None
    return first.text if isinstance(first, WordText) and not first.quoted else ""
