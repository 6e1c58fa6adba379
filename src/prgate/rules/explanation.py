"""A rule's docstring, taken apart for `prgate rules`, the rules page and the tests that run its examples."""

from textwrap import dedent
from typing import Any, NamedTuple

from prgate.core.rule import Rule

LABELS = ("Bad", "Good", "Diff", "Template", "Policy", "Tree", "Run")


class Explanation(NamedTuple):
    """`examples` maps a label to its text: a bad and a good example, and any inputs that both are checked with."""

    summary: str
    paragraphs: tuple[str, ...]
    examples: dict[str, str]


def explain(rule: Rule[Any]) -> Explanation:
    """The first line is the summary. A line that is only a label and a colon opens an indented example."""
    summary, _, rest = rule.doc.strip().partition("\n")
    parts: dict[str, list[str]] = {"": []}
    lines = parts[""]
    for line in dedent(rest).split("\n"):
        if line.endswith(":") and line[:-1] in LABELS:
            lines = parts[line[:-1]] = []
        else:
            lines.append(line)
    texts = {label: dedent("\n".join(lines)).strip("\n") for label, lines in parts.items()}
    paragraphs = tuple(" ".join(paragraph.split()) for paragraph in texts.pop("").split("\n\n") if paragraph)
    return Explanation(summary, paragraphs, texts)
