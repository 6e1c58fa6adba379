"""Whether a clause is asserted of this PR, here and now, rather than of other work, or taken back."""

from collections.abc import Sequence
from typing import Literal

from prgate.english.clauses import Clause
from prgate.english.patterns import Pattern
from prgate.english.sentences import Sentence
from prgate.english.tokens import Tokens, key_at, keys_of
from prgate.features.check.rules.claims.names import WORDS

Doer = Literal["pr", "author", "unnamed"]

_ELSEWHERE = (
    Pattern(WORDS, "NOT_NOW|NOT_HERE $", "I updated the docs separately"),
    Pattern(WORDS, "NOT_NOW|NOT_HERE EDIT|PREPOSITION|SIGN|JOINER|AUTHOR|FINITE", "Previously we added a flag"),
    Pattern(WORDS, "EDIT there $", "They were updated there"),
    Pattern(WORDS, "AUTHOR first", "I first added a class"),
    Pattern(WORDS, "in|by|via|with|on|from DETERMINER? OTHER _? WORK", "Added in a later PR"),
    Pattern(WORDS, "in|by|via|as|on DETERMINER? _? OTHER_PLACE !THING !layer", "Added in the handbook repo"),
    Pattern(WORDS, "in|by|via|since|under|at|see|( the? pr|commit? _? OTHER_WORK|LINK", "Added tests in acme/e2e#4"),
    Pattern(WORDS, "in|since _? VERSION|YEAR", "It was removed in Python 3.12"),
    Pattern(WORDS, "in|by|via pr DIGITS", "Added in PR 44"),
    Pattern(WORDS, "! DIGITS", "Updated the docs (acme/site!4)"),
)
_ANSWERS_NO = Pattern(WORDS, "^ REFUSAL|LINK SIGN? $", "No.")
_LEFT_TO_DO = Pattern(WORDS, "todo BREAK|)", "TODO: add tests")
_NOT_TICKED = Pattern(WORDS, "^ [ _? ] !SIGN", "[ ] Added tests")
_TAKEN_BACK = (
    Pattern(WORDS, "TAKE_BACK it|them|that|this|those|these !SYMBOL", "It was flaky, so I removed it"),
    Pattern(WORDS, "it|they|that|this _? _? reverted|undone|abandoned|discarded|dropped", "That was later reverted"),
    Pattern(WORDS, "then|but|later AUTHOR? reverted|undid|abandoned|discarded|restored", "Added it, then reverted"),
    Pattern(WORDS, "decided against", "I decided against it"),
)
_THIS_PR = Pattern(WORDS, "^ this|these THIS_CHANGE $", "This PR")
_THE_PR = Pattern(WORDS, "^ the THIS_CHANGE $", "The fix")
_SAME_CLAIM = Pattern(WORDS, "EDIT|unit|integration|new or|and/or EDIT|integration|e2e|end-to-end", "added or updated")


def is_withdrawn(sentence: Sentence, following: Sequence[Sentence]) -> bool:
    """Whether the sentence is marked as not done, or its own later words or the next sentence take it back."""
    tokens = sentence.tokens
    if tokens[0].key in WORDS["CROSS"] or _LEFT_TO_DO.search(tokens) or WORDS["NOT_DONE"].occurs_in(tokens):
        return True
    if _NOT_TICKED.match(tokens):
        return True
    later = (tokens[2:], *(one.tokens for one in following[:1]))
    return any(pattern.search(words) for words in later for pattern in _TAKEN_BACK)


def answers_no(answer: Clause | None) -> bool:
    """What stands before a bare "No" was a form's question, and what stands before an address was done there."""
    return answer is not None and bool(_ANSWERS_NO.match(answer.tokens[:2]))


def is_asserted(clause: Clause) -> bool:
    """A bare verb counts, as in a list of changes, unless it is put to the reader."""
    if clause.role != "main" or WORDS["IF_APT"].length_at(clause.condition):
        return False
    if clause.is_order and clause.force == "required":
        return not clause.helpers and not WORDS["TO_READER"].occurs_in(clause.opening)
    return clause.force == "asserted"


def is_here_and_now(tokens: Tokens) -> bool:
    return not any(pattern.search(tokens) for pattern in _ELSEWHERE)


def doer_of(clause: Clause) -> Doer | None:
    """Who does the verb, if that is this PR, its author, or nobody, as in a list of changes."""
    subject = keys_of(clause.subject)
    if _THIS_PR.match(clause.subject):
        return "pr"
    if subject in (["i"], ["we"]):
        return "author"
    # "The change added it" may be any change.
    is_this = bool(_THE_PR.match(clause.subject)) and (clause.tense == "present" or subject[-1] == "pr")
    goes_on = subject == ["it"] and key_at(clause.helpers, 0) == "also"
    return "unnamed" if is_this or goes_on or subject in ([], ["this"]) else None


def is_hedged_box(sentence: Sentence) -> bool:
    """A template's box has to fit every PR, so it hedges in more ways than the author's own sentence would."""
    for clause in sentence.clauses:
        if clause.role == "condition" or (clause.role == "aside" and clause.is_negated):
            return True
        if clause.role in ("main", "aside") and _has_way_out(clause):
            return True
    return False


def _has_way_out(clause: Clause) -> bool:
    tokens = clause.tokens
    if clause.link == "or" or any(keys_of(tokens[at : at + 2]) == ["(", "for"] for at in range(len(tokens))):
        return True
    hedges = (at for at in range(len(tokens)) if WORDS["BOX_HEDGE"].length_at(tokens, at))
    is_promise = key_at(tokens, 0) == "no" or WORDS["DEPENDENCY"].occurs_in(tokens)  # "no new dependencies"
    return not is_promise and any(not (at and _SAME_CLAIM.match(tokens, at - 1)) for at in hedges)
