"""Step 3: the verbs of change whose subject is this PR or its author, each with the words that it governs."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from prgate.changes.kinds import words
from prgate.features.check.rules.claims.nouns import file_in, is_name, topic_of
from prgate.features.check.rules.claims.verbs import Form, Verb, verb_of
from prgate.features.check.rules.claims.wording import (
    ADVERBS,
    AUXILIARIES,
    CODE,
    DETERMINERS,
    NEGATIONS,
    PREPOSITIONS,
    STOPS,
    Words,
    key_at,
    keys_of,
)

Subject = Literal["pr", "author", "none", "passive"]

_THIS_PR = words("pr mr cl change changes changeset patch commit branch diff request fix")
_OPENS_SUBCLAUSE = words("that which who when where if because since while so whether unless until once after before")
_OTHER_VERBS = words(
    "fix make use handle guard support allow prevent avoid ensure keep stop move return pass set enable disable "
    "clean wire improve resolve address correct skip reject validate parse read escape cache register port"
)
_SUPPOSES = words('if when whenever unless suppose said says claims " “')
_INSTRUCTS = words("ensure make check confirm verify assume note see i we you it they he she someone")
_EMBEDS = (_OPENS_SUBCLAUSE - {"that"}) | NEGATIONS | words("sure ensure ensures means assumes expects requires")
_BACKS = words("covered verified tested guarded pinned exercised backed validated")
_BEFORE_NEW = words("a an the two three four five six several some also plus and")
_BEFORE_VERB = ADVERBS | {"have", "has", ","}
_BEFORE_NEXT_VERB = ADVERBS - {"and", "plus"}
_HELPERS = AUXILIARIES | ADVERBS | {"added", "or", "/"}
_TIMES = words("on at back ahead during when before after long once upon years months weeks whenever")
_NEW = Verb("add", "plain", "past")
_AS_NOUN = words("update updates changes additions improvements tweaks")
_REPORTS = words("has have lists documents describes explains mentions covers notes includes shows says reflects")
_STATES = words("defined implemented exposed provided documented described explained mentioned")
_FINITE = AUXILIARIES | words("will would can could should must may might")
_ENDS_SUBJECT = DETERMINERS | PREPOSITIONS | STOPS | words("and i we it")
_REACH = 30


class Statement(NamedTuple):
    """`words` opens with the object, and `start` is where the statement opens in its block.

    A `timeless` one may tell how things always were: "the cache is updated in `store.py`".
    """

    verb: Verb
    subject: Subject
    words: Words
    start: int
    timeless: bool = False


def statements(clause: Words) -> Iterator[Statement]:
    lead: tuple[Subject, Form] | None = None
    opening = 0
    for at, word in enumerate(clause):
        verb = verb_of(word.key)
        subject = _subject_of(clause, at) if verb or at < 6 else None
        if subject and (form := verb.form if verb else _form_of_other_verb(clause, at, subject)):
            lead = subject, form
        elif verb and lead and lead[1] == verb.form and _is_coordinated(clause, at):
            subject = lead[0]
        elif word.key in _OPENS_SUBCLAUSE or word.key in NEGATIONS or word.key in AUXILIARIES:
            lead = None
        if verb and subject:
            yield Statement(verb, subject, clause[at + 1 : at + _REACH], word.start)
        elif verb and verb.form == "past" and at - opening < _REACH:
            yield from _passive(clause[opening : at + _REACH], at - opening, verb)
        if word.key == "," or (word.key == "and" and _has_verb(clause[max(opening, at - _REACH) : at])):
            opening = at + 1
    yield from _verbless(clause)


def _subject_of(clause: Words, at: int) -> Subject | None:
    """Who does the verb at this place, if that is the PR, its author, or nobody, as in a list of changes."""
    before = _skipping(clause, at - 1, _BEFORE_VERB)
    key = key_at(clause, before)
    if before < 0:
        return None if _describes_subject(clause, at) else "none"
    if key in ("i", "we"):
        return "author" if _opens_main_clause(clause, before) else None
    if key in _THIS_PR:
        determiner = before - 1 - (key_at(clause, before - 1) in ("pull", "merge"))
        if not _opens_main_clause(clause, determiner):
            return None
        if key_at(clause, determiner) in ("this", "these"):
            return "pr"
        # "The change added ..." may be any change.
        return "none" if key_at(clause, determiner) == "the" and (key == "pr" or clause[at].key.endswith("s")) else None
    if key == "this" or (key == "it" and key_at(clause, before + 1) == "also"):
        return "none" if _opens_main_clause(clause, before) else None
    return "none" if _is_aside(clause, at) else None


def _describes_subject(clause: Words, at: int) -> bool:
    """In "updated docs are on their site" the first word is an adjective. "Added tests are ..." still tells of them."""
    verb = verb_of(clause[at].key)
    if not verb or verb.form != "past" or verb.action == "add":
        return False
    after = keys_of(clause[at + 1 : at + 5])
    return next((key for key in after if key in _FINITE or key in _ENDS_SUBJECT), "") in _FINITE


def _skipping(clause: Words, at: int, keys: frozenset[str]) -> int:
    floor = at - 6
    while at > floor and key_at(clause, at) in keys:
        at -= 1
    return at


def _opens_main_clause(clause: Words, at: int) -> bool:
    if at < 0 or clause[0].key == "once" or any(word.key in _SUPPOSES for word in clause[max(at - _REACH, 0) : at]):
        return False
    before = key_at(clause, at - 1)
    return at == 0 or before in (",", "here", "but") or before in ADVERBS or (clause[0].key == "to" and at < 12)


def _is_aside(clause: Words, at: int) -> bool:
    """ "While here, removed ..." and "To be safe, added ...": an opening phrase and a past tense."""
    before = _skipping(clause, at - 1, ADVERBS)
    opener = clause[0].key in ("while", "to", "as", "for", "in", "along", "per")
    return opener and at < 12 and key_at(clause, before) == "," and clause[at].key.endswith("ed")


def _form_of_other_verb(clause: Words, at: int, subject: Subject) -> Form | None:
    """A sentence may open with any verb and go on to a claim: "Guards the index and adds a test"."""
    key, following = clause[at].key, key_at(clause, at + 1)
    takes_object = following in DETERMINERS or following == CODE
    if key in ADVERBS or key in DETERMINERS or key in PREPOSITIONS or key in AUXILIARIES:
        return None
    if key.endswith("ed") or key in ("made", "kept", "took", "built"):
        return "past"
    if key in _OTHER_VERBS:
        return "base"
    is_verb = subject == "pr" or takes_object or key[:-1] in _OTHER_VERBS
    return "present" if key.endswith("s") and is_verb else None


def _is_coordinated(clause: Words, at: int) -> bool:
    before = _skipping(clause, at - 1, _BEFORE_NEXT_VERB)
    return key_at(clause, before) in ("and", ",", "&", "plus", "+")


def _has_verb(phrase: Words) -> bool:
    return any(word.key in AUXILIARIES or word.key.endswith("ed") for word in phrase[1:])


def _passive(clause: Words, at: int, verb: Verb) -> Iterator[Statement]:
    """ "Tests were added for X" is read as "added tests for X"."""
    end = _skipping(clause, at - 1, _HELPERS) + 1
    helpers, subject, rest = keys_of(clause[end:at]), clause[:end], clause[at + 1 :]
    if not subject or "be" in helpers or "had" in helpers or not _is_plain_subject(subject):
        return
    form: Form = "present" if "is" in helpers or "are" in helpers else "past"
    if AUXILIARIES.isdisjoint(helpers):
        # With no auxiliary this may only describe a subject: "Tests added for 2.0 are flaky".
        ends = not rest or any(rest[0].key in small for small in (STOPS, PREPOSITIONS, ADVERBS))
        if not ends or end > 6 or any(word.key in AUXILIARIES or word.key in NEGATIONS for word in clause[:12]):
            return
    simple_tense = not {"is", "are", "was", "were", "got"}.isdisjoint(helpers)
    describes = clause[at].key in _STATES and "now" not in helpers
    if key_at(rest, 0) == "by" or (simple_tense and (describes or _tells_when(rest))):
        return
    if verb.sense == "document" and "now" in helpers:
        yield Statement(verb._replace(sense="extra"), "passive", [clause[at]._replace(key="docs")], subject[0].start)
    if key_at(rest, 0) not in PREPOSITIONS and key_at(rest, 0) not in STOPS:
        rest = [clause[at]._replace(key=";"), *rest]
    timeless = form == "present" and "now" not in helpers
    yield Statement(verb._replace(form=form), "passive", [*subject, *rest], subject[0].start, timeless)


def _is_plain_subject(subject: Words) -> bool:
    """Not "make sure tests", "since the tests" or "no tests"."""
    first = subject[0].key
    if first in _INSTRUCTS or subject[-1].key == "that" or (len(subject) > 2 and verb_of(first) and first != "updated"):
        return False
    return not any(word.key in _EMBEDS for word in subject)


def _tells_when(rest: Words) -> bool:
    """A passive names no doer, so a time or place makes it history or behaviour: "was added during the rewrite"."""
    first = key_at(rest, 0)
    if first == "in":
        return not any(is_name(word) or topic_of([word]) for word in rest[1:4])
    dated = first == "with" and key_at(rest, 1) == "the" and key_at(rest, 2) != "new"
    return dated or first in _TIMES


def _verbless(clause: Words) -> Iterator[Statement]:
    """ "New `limit` option", "covered by a new test", "README updates", "the changelog now lists it"."""
    keys = keys_of(clause[: 4 * _REACH])
    if not NEGATIONS.isdisjoint(keys[:8]):
        return
    for at, key in enumerate(keys):
        after = clause[at + 1 : at + _REACH]
        if key == "new":
            yield from _new_thing(clause, at, after)
        elif key == "migration" and keys[0] == "a" and at < 4 and key_at(after, 0) in ("adds", "creates", "backfills"):
            yield Statement(_NEW._replace(form="present"), "none", clause[: at + 1], clause[0].start)
        elif key == "with" and _is_afterthought(keys, at):
            yield Statement(_NEW._replace(sense="extra"), "none", after, clause[at].start)
        elif 0 < at < 4 and _is_news_of_subject(keys, at):
            yield Statement(Verb("change", "document", "present"), "passive", clause[:at], clause[0].start)
        if key == "gains" and 0 < at < 4:
            yield Statement(_NEW._replace(sense="realise", form="present"), "none", after, clause[at].start)


def _new_thing(clause: Words, at: int, after: Words) -> Iterator[Statement]:
    before = _skipping(clause, at - 1, _BEFORE_NEW)
    keys, lead = keys_of(clause[:at]), key_at(clause, before)
    if before < 0 and "the" not in keys:
        yield Statement(_NEW, "none", after, clause[0].start)
    elif before < 0 or _is_backed_by(keys, lead):
        yield Statement(_NEW._replace(sense="extra"), "none", after, clause[at].start)
    elif lead in ("in", "into") and any(file_in(word) for word in after[:3]):
        yield Statement(_NEW._replace(form="present"), "none", after, clause[at].start)


def _is_backed_by(before: list[str], lead: str) -> bool:
    backed = not _BACKS.isdisjoint(before[-5:])
    return lead in ("by", "with") and backed and NEGATIONS.isdisjoint(before)


def _is_afterthought(keys: list[str], at: int) -> bool:
    added = keys[at - 1 : at] in ([","], ["along"], ["together"], ["complete"])
    return (
        added
        and len(keys) - at < 9
        and not any(key.endswith(("ing", "ed")) or key in ("all", "existing") for key in keys[at:])
    )


def _is_news_of_subject(keys: list[str], at: int) -> bool:
    following = keys[at + 1] if at + 1 < len(keys) else "."
    if keys[at] in _AS_NOUN:
        return following in (".", "for", "to", "(", ",") and AUXILIARIES.isdisjoint(keys) and len(keys) < 12
    reports = keys[at] == "now" and (following in _REPORTS or f"{following}s" in _REPORTS)
    return reports or keys[at] in ("gains", "gets", "gained")
