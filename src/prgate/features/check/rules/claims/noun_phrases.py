"""The noun phrases that follow a verb or a preposition."""

from prgate.core.record import Record
from prgate.english.tokens import Tokens, key_at
from prgate.english.verbs import form_of, is_adverb, past_adverbs
from prgate.features.check.rules.claims.names import WORDS, is_name

_ENDS_PHRASE = WORDS.union(
    ["PREPOSITION", "SIGN", "JOINER", "FINITE", "it", "them", "up", "out", "accordingly", "well"]
)
_HEADS = WORDS.union(["THING", "TESTS", "TESTS_PART", "DOCS", "TEXT_PART", "CI_PART", "MIGRATION"])
_MOST_PHRASES = 8


class Objects(Record):
    """Phrases that "and" or a comma joins, and the words after the last of them."""

    phrases: list[Tokens]
    tail: Tokens


def objects_in(tokens: Tokens) -> Objects:
    phrases: list[Tokens] = []
    at = 0
    while len(phrases) < _MOST_PHRASES:
        end = _end_of_phrase(tokens, at)
        if WORDS["QUANTITY"].length_at(tokens, end - 1):
            at = end + 1
            continue
        # In "changed it and tests still pass", the second phrase is a subject.
        if end == at or (phrases and form_of(key_at(tokens, past_adverbs(tokens, end))) in ("base", "present")):
            break
        phrases.append(tokens[at:end])
        if key_at(tokens, end) not in WORDS["JOINER"]:
            return Objects(phrases, tokens[end:])
        at = end + 1 + (key_at(tokens, end + 1) in WORDS["JOINER"])
    return Objects(phrases, tokens[max(at - 1, 0) :])


def _end_of_phrase(tokens: Tokens, start: int) -> int:
    for at in range(start, len(tokens)):
        key, before = tokens[at].key, key_at(tokens, at - 1) if at > start else ""
        if key in (",", "(") and before in WORDS["THING"] and WORDS["NAME"].length_at(tokens, at + 1):
            return at + 2  # "a new file, `errors.go`"
        if key in _ENDS_PHRASE or (before and _follows_head(tokens, at)):
            return at
    return len(tokens)


def _follows_head(tokens: Tokens, at: int) -> bool:
    """Whether a noun phrase is complete before a word that is no preposition: a participle, an adverb, an example."""
    key, before, following = tokens[at].key, tokens[at - 1], key_at(tokens, at + 1)
    if key in ("named", "called") or key in _HEADS or not (before.key in _HEADS or is_name(before)):
        return False
    if is_name(tokens[at]):
        return before.key in WORDS["TESTS"]
    if is_adverb(key):
        return True
    # A participle may also be the head, as in "test logging", or describe the next noun, as in "user related routes".
    if key.endswith("ing"):
        return bool(following) and following not in _ENDS_PHRASE
    return form_of(key) == "past" and following in WORDS["PREPOSITION"]
