"""A claim about tests, and the words that say which tests it is about."""

from typing import Literal

from prgate.core.record import Record
from prgate.english.lexicon.grammar import NUMBER_VALUES
from prgate.english.lexicon.runs import RUNS
from prgate.english.patterns import Match
from prgate.english.tokens import CODE, Tokens, key_at

Age = Literal["any", "new", "existing", "changed"]

_MOST_MODIFIERS = 7
_LONGEST_COUNT = 12


class RunClaim(Record):
    """That tests pass, or that they pin the change by failing without it.

    `names`, `age` and `command` say which tests, and `is_vague` that they are some which cannot be told. `is_all` is
    False for a bare count, which denies no failure. `is_limited` marks a condition that no run here can meet, such as
    "on Windows".
    """

    kind: Literal["pass", "pin"]
    number: int | None = None
    names: tuple[str, ...] = ()
    age: Age = "any"
    command: str = ""
    is_all: bool = True
    is_vague: bool = False
    is_limited: bool = False


def read_subject(tokens: Tokens, match: Match) -> tuple[int, RunClaim | None]:
    """Where the words for the tests start, and which tests they mean."""
    start = match.start
    while start and match.start - start < _MOST_MODIFIERS and key_at(tokens, start) not in ("all", "every"):
        before = tokens[start - 1].key
        joins_modifiers = before == "and" and any(
            key_at(tokens, start - 2) in RUNS[age] for age in ("NEW", "OLD", "EDITED", "VAGUE")
        )
        is_partitive = before == "of" and key_at(tokens, start - 2) == "all"
        if not (joins_modifiers or is_partitive) and _ends_subject(tokens, start - 1):
            break
        start -= 1
    words = [*tokens[start : match.start], *match.part("place")]
    if RUNS["NOT_ALL"].occurs_in(words) or any(
        word.key in RUNS["SIGN"] or word.key in RUNS["FINITE"] for word in words
    ):
        return start, None
    claim = _which(words)
    is_one = key_at(tokens, match.start) in ("test", "spec") and len(match.part("noun")) == 1
    says_all = RUNS["ENTIRE"].occurs_in(tokens[start : match.end])
    return start, claim._replace(
        is_all=claim.number is None or says_all,
        is_vague=claim.is_vague or (is_one and not says_all and claim.age != "new"),
    )


def _ends_subject(tokens: Tokens, at: int) -> bool:
    key = tokens[at].key
    if key in ("all", "/"):
        return False
    closed = ("SIGN", "JOINER", "PREPOSITION", "WHICH", "IF", "BECAUSE", "FOUND", "ADVERB", "AUXILIARY", "PRONOUN")
    follows_article = key_at(tokens, at + 1) in ("the", "a", "an", "this", "these")
    return follows_article or key in ("sure", "not") or any(key in RUNS[name] for name in closed)


def _which(words: Tokens) -> RunClaim:
    def has(name: str) -> bool:
        return RUNS[name].occurs_in(words)

    known = ("PLAIN", "NEW", "OLD", "EDITED", "VAGUE", "NUMBER", "SUITE", "COMMAND")
    names = [word for word in words if not any(RUNS[name].length_at([word]) for name in known) and not count_in([word])]
    age: Age = "changed" if has("EDITED") and not has("OLD") else "any"
    if has("NEW") != has("OLD") and not has("EDITED"):
        age = "new" if has("NEW") else "existing"
    command = next((word.text for word in words if RUNS["COMMAND"].length_at([word])), "")
    spelt = tuple(word.text if word.key == CODE else word.key.removesuffix("-related") for word in names)
    return RunClaim("pass", count_in(words), spelt, age, command, is_vague=has("VAGUE"))


def count_in(words: Tokens) -> int | None:
    for word in words:
        digits = word.key.partition("/")[0].replace(",", "")
        if digits.isdecimal() and len(digits) <= _LONGEST_COUNT:
            return int(digits)
        if word.key in NUMBER_VALUES:
            return NUMBER_VALUES[word.key]
    return None
