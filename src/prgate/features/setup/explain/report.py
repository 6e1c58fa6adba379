"""The rules, listed and explained. The rules page of the manual is made here too."""

import json
from collections.abc import Sequence
from textwrap import fill, indent, shorten
from typing import Any

from prgate.core.policy import Policy
from prgate.core.rule import Rule
from prgate.formats.plain import paint, printable, printable_lines
from prgate.rules.explanation import explain

_WIDTH = 100
_CAPTIONS = {
    "Policy": "With this policy",
    "Template": "With this template",
    "Tree": "With these files",
    "Diff": "With this diff",
    "Run": "With this run of the changed tests on record",
    "Bad": "Bad",
    "Good": "Good",
}
_LANGUAGES = {"Policy": "toml", "Diff": "diff", "Tree": "text", "Run": "text"}


def listed(rules: Sequence[Rule[Any]], policy: Policy, *, colour: bool = False) -> str:
    width = max(len(rule.id) for rule in rules)
    lines = [paint(f"{'rule':<{width}}  standard  strict  fires on", "bold", colour)]
    for rule in rules:
        standard, strict = _levels(rule, policy)
        summary = shorten(explain(rule).summary, _WIDTH - width, placeholder=" ...")
        lines.append(printable(f"{rule.id:<{width}}  {standard:<8}  {strict:<6}  {summary}"))
    return "\n".join([*lines, "", "`prgate rules ID` explains one, with a bad and a good example."]) + "\n"


def explained(rule: Rule[Any], policy: Policy, *, colour: bool = False) -> str:
    summary, paragraphs, _ = explain(rule)
    parts = [f"{paint(printable(rule.id), 'bold', colour)} ({_levels_in_words(rule, policy)})"]
    parts += [fill(printable(text), _WIDTH) for text in (summary, *paragraphs, *_caveats(rule))]
    parts += [
        f"{paint(_CAPTIONS[label] + ':', 'blue', colour)}\n{indent(text, '    ')}" for label, text in _examples(rule)
    ]
    if options := _options(rule, policy):
        lines = [f"    {key} = {value}  # {about}" for key, value, about in options]
        parts.append(
            paint(f"Options, under [rules.{rule.id}]:", "blue", colour) + "\n" + printable_lines("\n".join(lines))
        )
    return "\n\n".join(parts) + "\n"


def as_json(rule: Rule[Any], policy: Policy) -> dict[str, object]:
    summary, paragraphs, examples = explain(rule)
    standard, strict = _levels(rule, policy)
    values = rule.options_under(policy).values
    return {
        "id": rule.id,
        "standard": standard,
        "strict": strict,
        "summary": summary,
        "why": "\n\n".join(paragraphs),
        "examples": {label.lower(): text for label, text in examples.items()},
        "options": {option.key: values[option.key] for option in rule.options},
    }


def as_markdown(rules: Sequence[Rule[Any]], policy: Policy) -> str:
    rows = [f"| [`{r.id}`](#{r.id.replace('.', '')}) | {' | '.join(_levels(r, policy))} |" for r in rules]
    parts = ["\n".join(["| Rule | standard | strict |", "|---|---|---|", *rows])]
    for rule in rules:
        summary, paragraphs, _ = explain(rule)
        parts += [f"## {rule.id}", *(fill(text, 120) for text in (summary, *paragraphs, *_caveats(rule)))]
        for label, text in _examples(rule):
            fence = "````" if "```" in text else "```"
            parts.append(f"{_CAPTIONS[label]}:\n\n{fence}{_LANGUAGES.get(label, 'markdown')}\n{text}\n{fence}")
        if options := [f"| `{key}` | `{value}` | {about} |" for key, value, about in _options(rule, policy)]:
            parts.append("\n".join(["| Option | Default | Meaning |", "|---|---|---|", *options]))
    return "\n\n".join(parts) + "\n"


def _levels(rule: Rule[Any], policy: Policy) -> tuple[str, str]:
    return rule.level(policy, "standard"), rule.level(policy, "strict")


def _levels_in_words(rule: Rule[Any], policy: Policy) -> str:
    return "standard: {}, strict: {}".format(*_levels(rule, policy))


def _caveats(rule: Rule[Any]) -> list[str]:
    return [
        *(["It stays off when the description has less prose than `min-prose`."] if rule.style else []),
        *(["A `prgate-ignore` comment does not suppress it."] if rule.final else []),
    ]


def _examples(rule: Rule[Any]) -> list[tuple[str, str]]:
    examples = explain(rule).examples
    return [(label, examples[label]) for label in _CAPTIONS if examples.get(label)]


def _options(rule: Rule[Any], policy: Policy) -> list[tuple[str, str, str]]:
    values = rule.options_under(policy).values
    return [(option.key, json.dumps(values[option.key]), option.about.help) for option in rule.options]
