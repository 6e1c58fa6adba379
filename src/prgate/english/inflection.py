"""The forms of a verb, and the plural of a noun."""

from functools import cache
from typing import Literal

VerbForm = Literal["base", "present", "past", "gerund"]

_IRREGULAR_PAST = {
    "begin": "began begun", "break": "broke broken", "bring": "brought", "build": "built", "catch": "caught",
    "choose": "chose chosen", "come": "came", "cut": "", "do": "did done", "find": "found", "forbid": "forbidden",
    "forget": "forgot forgotten", "get": "got", "give": "gave given", "go": "went gone", "hide": "hid hidden",
    "hold": "held", "keep": "kept", "know": "knew known", "leave": "left", "let": "", "make": "made", "mean": "meant",
    "put": "", "read": "", "rewrite": "rewrote rewritten", "run": "ran", "say": "said", "see": "saw seen",
    "send": "sent", "set": "", "show": "showed shown", "split": "", "take": "took taken", "tell": "told",
    "think": "thought", "throw": "threw thrown", "undo": "undid undone", "write": "wrote written",
}  # fmt: skip
_BASE_OF = {form: base for base, forms in _IRREGULAR_PAST.items() for form in forms.split()}
_DOUBLING = frozenset(
    "ban begin commit cut debug drop flag forbid forget get let log map omit permit pin plan prefer put refer rip run "  # noqa: SIM905
    "set ship skip split stop strip submit swap tag trim wrap".split()
)


def plural(word: str) -> str:
    """Also a verb's third person."""
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return f"{word[:-1]}ies"
    return f"{word}es" if word.endswith(("s", "x", "z", "ch", "sh", "do", "go")) else f"{word}s"


def possible_bases(word: str) -> tuple[str, ...]:
    """The verbs of which a word might be a form. `verb_forms` settles it."""
    if word in _BASE_OF:
        return word, _BASE_OF[word]
    ending = next((ending for ending in ("ing", "ed", "es", "s") if word.endswith(ending)), "")
    stem = word.removesuffix(ending)
    return (word, stem, f"{stem}e", stem[:-1], f"{stem[:-1]}y") if ending else (word,)


@cache
def verb_forms(base: str) -> dict[str, VerbForm]:
    stem = base + base[-1] if base in _DOUBLING else base if base.endswith("ee") else base.removesuffix("e")
    regular = f"{base}d" if base.endswith("e") else f"{base[:-1]}ied" if plural(base).endswith("ies") else f"{stem}ed"
    forms: dict[str, VerbForm] = dict.fromkeys(_IRREGULAR_PAST.get(base, regular).split(), "past")
    return forms | {base: "base", plural(base): "present", f"{stem}ing": "gerund"}
