"""Finds the verb of a clause, with its subject and its helpers."""

from functools import lru_cache

from prgate.core.record import Record
from prgate.english.inflection import VerbForm, possible_bases, verb_forms
from prgate.english.lexicon.grammar import GRAMMAR, VERBS
from prgate.english.tokens import CODE, Tokens, key_at

_BASES = frozenset(VERBS.split())
_LONGEST_SUBJECT = 20
_LONGEST_GROUP = 10
_PREFIXES = ("re-", "force-")
_SHOW_AN_ORDER = ("a", "an", "the", "your", "each")
_NOUNS_IN_LY = ("apply", "reply", "supply", "rely", "family", "assembly", "nightly", "anomaly")


class Verb(Record):
    base: str
    form: VerbForm


class VerbGroup(Record):
    """Indexes into a clause's tokens. The helpers run from `start` up to `main`, as in "must not be | added"."""

    start: int
    main: int


@lru_cache(maxsize=4096)
def verb_of(key: str) -> Verb | None:
    """A verb of the lexicon, or any past tense. "Added/updated" counts as its last part."""
    first, slash, last = key.partition("/")
    if key.startswith(_PREFIXES) or (slash and _known(first)):
        return _known(last or key.partition("-")[2])
    is_past = len(key) > len("feed") and key.endswith("ed") and key.isalpha()
    return _known(key) or (Verb(key, "past") if is_past else None)


def _known(key: str) -> Verb | None:
    for base in possible_bases(key):
        if base in _BASES and (form := verb_forms(base).get(key)):
            return Verb(base, form)
    return None


def form_of(key: str) -> VerbForm | None:
    verb = verb_of(key)
    return verb.form if verb else None


def form_as_verb(key: str) -> VerbForm:
    """The form of a word whose place shows that it is a verb, whether or not the lexicon has it."""
    return form_of(key) or ("present" if key.endswith("s") else "gerund" if key.endswith("ing") else "base")


def is_adverb(key: str) -> bool:
    return key in GRAMMAR["ADVERB"] or key in GRAMMAR["HEDGE"] or (key.endswith("ly") and key not in _NOUNS_IN_LY)


def stands_before_verb(key: str) -> bool:
    """An adverb, or a word of "never" or "no longer"."""
    return is_adverb(key) or key in ("never", "no", "longer")


def past_adverbs(tokens: Tokens, at: int) -> int:
    while is_adverb(key_at(tokens, at)):
        at += 1
    return at


def opens_object(key: str) -> bool:
    return key == CODE or key in GRAMMAR["DETERMINER"] or key in ("it", "them", "us", "no")


def find_verb(tokens: Tokens, start: int = 0) -> VerbGroup | None:
    """The verb group of the clause whose subject, if it has one, opens at `start`."""
    doubtful = None
    for at in range(start, min(len(tokens), start + _LONGEST_SUBJECT)):
        before = key_at(tokens, at - 1) if at > start else ""
        if before == "to" or before in ("a", "an", "the"):
            continue
        opens_order = at == start and tokens[at].key in ("never", "be")
        if tokens[at].key in GRAMMAR["FINITE"] or opens_order:
            return _group(tokens, at)
        if _may_be_verb(tokens, at, start):
            if before in GRAMMAR["PRONOUN"] and doubtful and key_at(tokens, doubtful + 1) in ("a", "an", "the"):
                break  # "Each PR names the issue it closes"
            if before.endswith("s") and tokens[at].key in ("need", "require"):
                return _group(tokens, at)
            # With nothing to show that it is a verb, a later "is" or "must" wins: "Changes to it are not needed".
            if before in GRAMMAR["PRONOUN"] or (at == start and opens_object(key_at(tokens, at + 1))):
                return _group(tokens, at)
            doubtful = at if doubtful is None else doubtful
    return None if doubtful is None else _group(tokens, doubtful)


def _may_be_verb(tokens: Tokens, at: int, start: int) -> bool:
    key, following = tokens[at].key, key_at(tokens, at + 1)
    form = form_of(key)
    if at == start:
        if form in ("base", "present"):
            # "Tests added", "tests and docs" and "changes to it" open with a noun.
            participle = at + 1 + (key in GRAMMAR["NOUN_FIRST"] and following.endswith("s"))  # "test cases added"
            is_noun = form_of(key_at(tokens, participle)) == "past" and not _has_noun_after(tokens, participle)
            ends = following in GRAMMAR["JOINER"] and form_of(key_at(tokens, at + 2)) != form
            return not (
                is_noun
                or ends
                or (key in GRAMMAR["PLURAL_NOUN"] and following in ("", "to", "in", "for", "of", "only", "follow"))
            )
        return form == "past" or (not form and key.isalpha() and following in _SHOW_AN_ORDER and _is_open(key))
    back = at - 1
    while back > start and stands_before_verb(tokens[back].key):
        back -= 1
    before = tokens[back].key
    if before in GRAMMAR["PRONOUN"]:
        return key.isalpha() and not stands_before_verb(key) and _is_open(key)
    if before in ("this", "these") and back == start:
        return form in ("present", "past") and (opens_object(following) or not form_of(following) or form == "past")
    if not _is_open(before) and before not in ("nothing", "nobody"):
        return False
    if form == "base":
        return tokens[back].text.endswith("s")
    is_placed = following in ("a", "an", "the") or (back == start + 1 and tokens[start].key == "this")
    if key in GRAMMAR["PLURAL_NOUN"]:
        return is_placed or opens_object(following)
    return form in ("present", "past") or (key.endswith("s") and key.isalpha() and is_placed)


def _has_noun_after(tokens: Tokens, at: int) -> bool:
    following = key_at(tokens, at + 1)
    return bool(following) and _is_open(following) and not is_adverb(following)


def _is_open(key: str) -> bool:
    """Whether a word carries meaning of its own, as a noun or a verb does."""
    return key not in GRAMMAR["SMALL_WORD"]


def _group(tokens: Tokens, start: int) -> VerbGroup:
    main = at = start
    while at < min(len(tokens), start + _LONGEST_GROUP):
        key = tokens[at].key
        is_quantifier = key in ("all", "both") and key_at(tokens, at + 1) in GRAMMAR["ACCEPT"]  # "are all welcome"
        if length := GRAMMAR["NOT"].length_at(tokens, at) or int(is_adverb(key) or is_quantifier):
            at += length
            continue
        if at > start and not _continues(tokens[main].key, key):
            break
        main = at
        following = past_adverbs(tokens, at + 1)
        if key in GRAMMAR["TAKES_INFINITIVE"] and key_at(tokens, following) in ("to", "from"):
            if not _may_follow_to(key_at(tokens, past_adverbs(tokens, following + 1))):
                break
            main = at = past_adverbs(tokens, following + 1)
            if tokens[at].key not in GRAMMAR["AUXILIARY"]:
                break
        elif key not in GRAMMAR["AUXILIARY"] and not (key == "need" and key_at(tokens, following) == "not"):
            break
        at += 1
    return VerbGroup(start, main)


def _may_follow_to(key: str) -> bool:
    return key.isalpha() and _is_open(key)


def _continues(helper: str, key: str) -> bool:
    """Whether a word after a helper belongs to the verb: "has been", but not "has tests"."""
    if key in GRAMMAR["AUXILIARY"]:
        return True
    if helper in GRAMMAR["HAVE"] or helper in ("got", "get", "gets"):
        return form_of(key) == "past"
    return key[:1].isalpha() and _is_open(key)
