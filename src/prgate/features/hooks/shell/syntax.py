"""A shell script as a tree."""

from typing import Any, NamedTuple

# Annotations are loose where the tree is recursive: resolving forward references would slow the hook's start.
Node = Any


class Text(NamedTuple):
    text: str
    quoted: bool


class Parameter(NamedTuple):
    """`$name`, or `${name[subscript]OPERATOR argument}`."""

    name: str
    quoted: bool
    subscript: str = ""
    operator: str = ""
    argument: tuple[Any, ...] = ()


class Substitution(NamedTuple):
    """`kind` is `$` for a command's output, and `<` or `>` for a process substitution."""

    script: Node
    quoted: bool
    kind: str = "$"


class Array(NamedTuple):
    words: tuple[Any, ...]


Part = Text | Parameter | Substitution | Array
Word = tuple[Part, ...]


class Redirect:
    """A heredoc's `target` is its body, which is filled in once the line that announces it has been read."""

    def __init__(self, stream: str, operator: str, target: Word) -> None:
        self.stream = stream
        self.operator = operator
        self.target = target


class Simple(NamedTuple):
    words: list[Word]
    redirects: list[Redirect]


class Compound(NamedTuple):
    steps: list[Node]


class Chain(NamedTuple):
    """Steps joined by `&&` and `||`. Each has the operator before it; the first has `&&`."""

    steps: list[tuple[str, Node]]


class Pipeline(NamedTuple):
    stages: list[Node]
    negated: bool


class Subshell(NamedTuple):
    body: Node


class Redirected(NamedTuple):
    body: Node
    redirects: list[Redirect]


class If(NamedTuple):
    condition: Node
    then: Node
    otherwise: Node


class While(NamedTuple):
    condition: Node
    body: Node


class For(NamedTuple):
    name: str
    words: list[Word]
    body: Node


class CaseStatement(NamedTuple):
    subject: Word
    arms: list[tuple[list[Word], Node]]


class Function(NamedTuple):
    name: str
    body: Node


def plain_text(word: Word) -> str:
    """The text of a word with no quotes or expansions, as keywords are; else ""."""
    first = word[0] if len(word) == 1 else None
    return first.text if isinstance(first, Text) and not first.quoted else ""
