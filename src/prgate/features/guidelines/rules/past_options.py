"""Tells the name of an option in a past decision from a choice that the text puts to its reader."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from prgate.core.regex import Regex
from prgate.features.guidelines.passages import Sentence

_OPTION = Regex(
    r"\b(?P<noun>(?i:options?|alternative|approach|proposal|variant))(?: #?|(?<!s) \()"
    # A small "a" is mostly the article.
    r"(?P<label>[A-HJ-Zb-h]|\d|a(?=[),.:]| (?:won|was)\b))[+\d]?(?![\w/-]|\.\w)"
)
_DECIDED = Regex(
    r"\b(?:adopted|chose|settled|decided|agreed|rejected|went with|ended up (?:going )?with|opted"
    r"|won|landed on|ruled out|weigh(?:ed|ing)"
    # "Option 1 is selected" and "the selected option" describe a screen, and "a decision" is still to come.
    r"|(?<!\bis )(?<!\bbe )(?<!\bthe )(?:chosen|picked|selected)|(?<!\ba )decision(?! (?:tree|table|matrix|as)\b)"
    r"|from the (?:\w+ )?(?:review|discussion|debate|meeting|vote|rfc|adr)|adr[- ]\d+)\b",
    re.I,
)
_YET_TO_DECIDE = Regex(r"(?i)\b(?:if|when|once|you|who|user (?:has )?\w+)\b(?: \w+){0,2} $")
_IN_A_CONDITION = Regex(r"(?i)^(?:if|when|whenever|unless)\b[^,]*$")
_CITES = Regex(r"(?i)\b(?:per|following|implements) $")
_LOSER = Regex(r"(?i)\b(?:not|over|instead of|rather than) option\b")
_LIVE_CHOICE = Regex(
    r"(?i)\b(?:press|hold|hit|shortcut|keyboard|cmd|ctrl|shift|mac|menu|dialog|wizard|installer|button|dropdown"
    r"|quiz|survey|choices?|ask the user)\b|[⌘⌥]"
    r"|\b(?:select|choose|pick|type|offer|present|pass|recommend)s?(?: the)? \0"
    r"|\0 (?:key|above|below|or [A-Z])\b"
)


def past_options(sentences: Sequence[Sentence]) -> Iterator[tuple[Sentence, re.Match[str]]]:
    named = [(sentence, found) for sentence in sentences for found in _OPTION.finditer(sentence.words)]
    offered = _offered(named)
    return ((sentence, found) for sentence, found in named if _is_past(sentence, found, offered))


def _offered(named: Sequence[tuple[Sentence, re.Match[str]]]) -> set[str]:
    """The labels of options that are set out side by side: each opening a sentence, or from A on in one place."""
    opening = {found["label"] for _, found in named if found.start() == 0}
    offered = opening if len(opening) > 1 else set()
    together: dict[int, set[str]] = defaultdict(set)
    for sentence, found in named:
        block = sentence.passage.block
        if not _LOSER.search("option".join(sentence.around(*found.span()))):
            together[block.bullet.list_start if block.bullet else block.span.start].add(found["label"])
    return offered.union(*(labels for labels in together.values() if {"A", "B"} <= labels))


def _is_past(sentence: Sentence, found: re.Match[str], offered: set[str]) -> bool:
    before, after = sentence.around(*found.span())
    near = f"{before}\0{after}"
    if _IN_A_CONDITION.match(before):
        return False
    if _DECIDED.search(near):
        return not _YET_TO_DECIDE.search(before)
    # Later letters are keys and type parameters: no debate has that many options.
    is_name = "A" <= found["label"] <= "H" and (found["noun"] == "Option" or bool(_CITES.search(before)))
    opens_choice = not before and found["label"] == "A" and after.startswith(":")
    if not is_name or opens_choice or found["label"] in offered:
        return False
    return found[0].endswith("+") or not _LIVE_CHOICE.search(near)
