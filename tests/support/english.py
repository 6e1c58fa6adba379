"""Runs the examples in readers' docstrings, and negates them."""

import gc
import re

from prgate.english.lexicon.grammar import GRAMMAR
from prgate.english.sentences import read_sentence


def instances(kind):
    return [thing for thing in gc.get_objects() if type(thing) is kind]


def examples(doc, label):
    """The text after each `label:` in a docstring, with `\\n` for a line end."""
    return [text.replace("\\n", "\n") for text in re.findall(rf"(?m)^ *{label}: +(.+)$", doc or "")]


def negated(text):
    """The sentence with its first main clause turned round: a "not" put in, or taken out."""
    clause = next(clause for clause in read_sentence(text).clauses if clause.role == "main")
    group = [*clause.helpers, *([clause.verb] if clause.verb else [])]
    negation = next(
        (token for token in (*clause.subject[:1], *group, *clause.rest[:1]) if token.key in ("not", "never", "no")),
        None,
    )
    if negation:
        kept = {"can't": "can", "cannot": "can", "won't": "will"}.get(negation.text.lower(), "")
        return text[: negation.start] + (kept or ("some" if negation.key == "no" else "")) + text[negation.end :]
    if not clause.verb:
        return f"No {text}"
    first = next(
        token
        for token in group
        if token.key in GRAMMAR["FINITE"] or token is clause.verb or token.key in GRAMMAR["TAKES_INFINITIVE"]
    )
    if first.key in GRAMMAR["FINITE"] and not (
        first.key in GRAMMAR["HAVE"] and (first is clause.verb or "to" in [t.key for t in group])
    ):
        return f"{text[: first.end]} not{text[first.end :]}"
    if clause.is_passive:
        return f"{text[: first.start]}were not {text[first.start :]}"
    helper = "did" if clause.tense == "past" else "does" if first.key.endswith("s") and not clause.is_order else "do"
    base = clause.action if first is clause.verb else {"has": "have"}.get(first.key, first.key.removesuffix("s"))
    return f"{text[: first.start]}{helper} not {base}{text[first.end :]}"
