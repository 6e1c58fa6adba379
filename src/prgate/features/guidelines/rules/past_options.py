"""Tells the name of an option in a past decision from a choice that the text puts to its reader."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from prgate.english.lexicon.instructions import INSTRUCTION_WORDS as WORDS
from prgate.english.patterns import Match
from prgate.english.sentences import Sentence
from prgate.english.tokens import Tokens, key_at
from prgate.features.guidelines.passages import Passage, any_in, matches, pattern

_NAMES = (
    pattern("OPTION OPTION_LABEL", "Option B"),
    pattern("!options OPTION ( OPTION_LABEL|a", "option (b)"),
    pattern("OPTION a won|was|)|COMMA|.|:", "option a won"),  # elsewhere a small "a" is the article
)
_DECIDED = (
    pattern("DECIDED", "we went with"),
    pattern("from the WORD? DEBATE", "from the design review"),
    pattern("adr DIGITS", "ADR 7"),
    # "Option 1 is selected" and "the selected option" describe a screen, and "a decision" is still to come.
    pattern("^ CHOSEN !tree|table|matrix|as", "Decision"),
    pattern("!is|be|a|the _ CHOSEN !tree|table|matrix|as", "we picked"),
    pattern("the decision !tree|table|matrix|as", "the decision"),
)
_YET_TO_DECIDE = pattern("IF|once|you|who|user WORD? WORD? WORD? $", "once the user has picked")
_CITES = pattern("per|following|implements $", "per")
_LOSER = pattern("not|over|WITHOUT option", "instead of Option A")
_OFFERS = pattern("CHOOSE the? $", "pick")
_POINTS_AT = pattern("or? key|above|below|OPTION_LABEL", "above")


def past_options(sentences: Sequence[tuple[Passage, Sentence]]) -> Iterator[tuple[Passage, Tokens]]:
    named = [(passage, sentence, found) for passage, sentence in sentences for found in matches(_NAMES, sentence)]
    offered = _offered(named)
    for passage, sentence, found in named:
        if _is_past(sentence, found, offered):
            yield passage, found.tokens[: 3 if key_at(found.tokens, 1) == "(" else 2]


def _label(found: Match) -> str:
    return next(token.text for token in found.tokens[1:] if token.key != "(").lstrip("#")[0]


def _offered(named: Sequence[tuple[Passage, Sentence, Match]]) -> set[str]:
    """The labels of options that are set out side by side: each opening a sentence, or from A on in one place."""
    opening = {_label(found) for _, _, found in named if found.start == 0}
    offered = opening if len(opening) > 1 else set()
    together: dict[int, set[str]] = defaultdict(set)
    for passage, sentence, found in named:
        block = passage.block
        if not _LOSER.search(sentence.tokens):
            together[block.bullet.list_start if block.bullet else block.span.start].add(_label(found))
    return offered.union(*(labels for labels in together.values() if {"A", "B"} <= labels))


def _is_past(sentence: Sentence, found: Match, offered: set[str]) -> bool:
    before, after, label = sentence.tokens[: found.start], sentence.tokens[found.end :], _label(found)
    clause = sentence.clause_of(found.tokens[0])
    if clause and clause.role == "condition":
        return False
    if any_in(_DECIDED, sentence.tokens):
        return not _YET_TO_DECIDE.search(before)
    # Later letters are keys and type parameters: no debate has that many options.
    is_name = "A" <= label <= "H" and (found.tokens[0].text == "Option" or bool(_CITES.search(before)))
    opens_choice = not before and label == "A" and key_at(sentence.tokens, 2) == ":"
    if not is_name or opens_choice or label in offered:
        return False
    is_live = WORDS["CONTROL"].occurs_in(sentence.tokens) or _OFFERS.search(before) or _POINTS_AT.match(after)
    return found.tokens[-1].text.endswith("+") or not is_live
