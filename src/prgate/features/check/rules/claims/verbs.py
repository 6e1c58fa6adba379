"""The verbs of change, in each of their forms."""

from typing import Literal, NamedTuple

from prgate.features.check.rules.claims.claim import Action

Form = Literal["base", "present", "past"]
Sense = Literal["plain", "include", "document", "cover", "mend", "replace", "move", "split", "extra", "realise"]


class Verb(NamedTuple):
    """`sense` marks verbs that make a claim only with certain objects, or one of their own."""

    action: Action
    sense: Sense
    form: Form


_TABLE: tuple[tuple[Action, Sense, str], ...] = (
    ("add", "plain", "add create introduce write define append backfill land contribute"),
    ("add", "realise", "implement expose"),
    ("add", "include", "include ship contain provide bring come pull supply feature carry"),
    (
        "change",
        "plain",
        "update change modify edit adjust extend expand rewrite revise refresh rework refactor tweak amend improve "
        "touch adapt regenerate tighten strengthen clarify reword polish overhaul restructure simplify enhance "
        "broaden augment patch raise increase switch migrate convert",
    ),
    ("change", "mend", "fix correct make"),
    ("change", "document", "document describe explain note mention record"),
    ("add", "cover", "cover"),
    ("remove", "plain", "remove delete drop retire"),
    ("remove", "replace", "replace swap eliminate"),
    ("rename", "plain", "rename"),
    ("rename", "move", "move relocate"),
    ("rename", "split", "extract split factor"),
    ("bump", "plain", "bump upgrade downgrade pin"),
)
_IRREGULAR = {
    "write": "wrote written", "rewrite": "rewrote rewritten", "bring": "brought", "come": "came", "split": "",
    "make": "made",
    "drop": "dropped", "ship": "shipped", "pin": "pinned", "swap": "swapped",
}  # fmt: skip


def _forms(base: str) -> dict[str, Form]:
    stem = f"{base[:-1]}ie" if base.endswith("y") else f"{base}e" if base.endswith(("x", "ch", "sh")) else base
    past = _IRREGULAR.get(base, stem.removesuffix("e") + "ed").split()
    return {base: "base", f"{stem}s": "present", **dict.fromkeys(past, "past")}


VERBS = {
    word: Verb(action, sense, form)
    for action, sense, bases in _TABLE
    for base in bases.split()
    for word, form in _forms(base).items()
}


def verb_of(key: str) -> Verb | None:
    """ "Added/updated" says no more than "updated"."""
    if "/" not in key:
        return VERBS.get(key)
    first, _, second = key.partition("/")
    return VERBS[second]._replace(action="change") if first in VERBS and second in VERBS else None
