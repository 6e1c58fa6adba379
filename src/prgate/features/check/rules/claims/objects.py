"""Step 4: the claims that a statement makes, from its verb's objects and the phrase after them."""

from collections.abc import Iterator
from typing import NamedTuple

from prgate.changes.kinds import words
from prgate.features.check.rules.claims.claim import Action, Claim, Topic
from prgate.features.check.rules.claims.nouns import (
    DEPENDENCY_NOUNS,
    SYMBOL_NOUNS,
    Named,
    file_in,
    is_name,
    is_part_of_file,
    may_be_attribute,
    named_in,
    symbol_in,
    topic_of,
)
from prgate.features.check.rules.claims.packages import dependency_claim
from prgate.features.check.rules.claims.places import claim_on_place, place_of
from prgate.features.check.rules.claims.statements import Statement
from prgate.features.check.rules.claims.verbs import Verb, verb_of
from prgate.features.check.rules.claims.wording import (
    AUXILIARIES,
    DETERMINERS,
    JOINERS,
    PREPOSITIONS,
    STOPS,
    Word,
    Words,
    key_at,
    keys_of,
)

_PARTICIPLES = words("covering describing explaining using including containing showing verifying mirroring matching")
_ENDS_PHRASE = (
    PREPOSITIONS
    | STOPS
    | JOINERS
    | AUXILIARIES
    | words("accordingly again also first slightly entirely completely now or it them")
)
_APPOSED = SYMBOL_NOUNS | DEPENDENCY_NOUNS | {"file", "module", "script"}
_AFTER_TESTS = words(
    "cover covers verify verifies check checks exercise exercises assert asserts pin pins confirm confirms ensure "
    "ensures prove proves reproduce reproduces guard guards show shows validate validates"
)
_PARTICLES = words("up out in with along")
_QUANTITIES = words("couple number set suite handful bunch pair lot lots series batch round few")
_CONTAINERS = words(
    "wheel wheels sdist tarball archive distribution bundle artifact artifacts published packaged metadata .gitignore "
    ".npmignore .dockerignore index registry list excludes backlog roadmap"
)
_ARROWS = words("to → -> => as into")


class _Objects(NamedTuple):
    """The noun phrases that a verb governs, and the words after them."""

    phrases: list[Words]
    rest: Words


def claims_in(statement: Statement) -> Iterator[tuple[Claim, Word]]:
    """Each claim, with the last word that makes it."""
    verb, said = statement.verb, statement.words
    while key_at(said, 0) in _PARTICLES and verb.sense != "document":
        said = said[1:]
    if key_at(said, 0) in ("and", "or", "/") and verb_of(key_at(said, 1)):
        verb, said = verb._replace(action="change"), said[2:]
    objects = _objects(said, verb)
    for phrase in objects.phrases:
        rest = objects.rest if phrase is objects.phrases[-1] or len(objects.rest) > 1 else ()
        if claim := _claim_on(verb, phrase, rest, statement):
            yield claim, phrase[-1]
    for phrase in _objects(place_of(verb, objects.phrases, objects.rest, said), verb).phrases[:3]:
        claim = claim_on_place(verb, objects.phrases, phrase)
        if claim and (not statement.timeless or claim.about == "changelog"):
            yield claim, phrase[-1]


def _objects(said: Words, verb: Verb) -> _Objects:
    found: list[Words] = []
    at = 0
    while True:
        end = _phrase_end(said, at)
        if key_at(said, end) == "of" and key_at(said, end - 1) in _QUANTITIES:
            at = end + 1
            continue
        if end == at or (found and _opens_clause(said, at, end, verb)):
            return _Objects(found, said[max(at - 1, 0) :] if found else said[at:])
        found.append(said[at:end])
        if key_at(said, end) not in JOINERS:
            return _Objects(found, said[end:])
        at = end + 1 + (key_at(said, end + 1) == "and")


def _phrase_end(said: Words, start: int) -> int:
    for at in range(start, len(said)):
        if said[at].key in (",", "(") and key_at(said, at - 1) in _APPOSED and any(map(is_name, said[at + 1 : at + 2])):
            return at + 2  # "a new file, `errors.go`"
        if said[at].key in _ENDS_PHRASE or (at > start and _follows_head(said[start:at], said[at:])):
            return at
    return len(said)


def _follows_head(head: Words, rest: Words) -> bool:
    """Whether a noun phrase is complete before a word that is no preposition: a participle, a verb, an example."""
    key, last = rest[0].key, head[-1]
    if key in ("named", "called", "setting") or key in _APPOSED:
        return False
    if key in _PARTICIPLES and last.key not in DETERMINERS:
        return True
    if key in ("runs", "builds", "publishes") and last.key in ("job", "workflow", "step"):
        return True
    participle = key.endswith(("ing", "ed"))
    if (participle or key in _AFTER_TESTS or is_name(rest[0])) and topic_of(head) in ("tests", "docs"):
        # "Test logging" is a thing of its own.
        return not participle or key_at(rest, 1) not in ("", ".", ",", "to", "for", "in")
    if is_name(rest[0]) or len(head) < 2:
        return False
    whole_name = (last.key in _APPOSED and is_name(head[-2])) or (is_name(last) and head[-2].key in _APPOSED)
    return (whole_name and key.endswith("s") and not topic_of(rest[:1])) or (participle and last.key in _APPOSED)


def _opens_clause(said: Words, start: int, end: int, first: Verb) -> bool:
    """After "and", a verb or a subject with a verb of its own starts a new thought.

    "Updated docs" is a clause after "added tests and", but an object after "includes tests and".
    """
    verb = verb_of(said[start].key)
    if verb and (verb.form == first.form or not topic_of(said[start : start + 2])):
        return True
    following = key_at(said, end)
    return following in AUXILIARIES or following in _AFTER_TESTS or following == "now"


def _claim_on(verb: Verb, phrase: Words, rest: Words, statement: Statement) -> Claim | None:
    topic = topic_of(phrase)
    if verb.sense == "document":
        is_news = statement.subject == "passive" and not rest
        return Claim(topic) if topic and is_news and topic not in ("migration", "ci") else None
    if verb.sense == "extra":
        return Claim(topic, loose=verb.action == "change") if topic and topic not in ("readme", "ci") else None
    if verb.sense in ("mend", "cover"):
        return None
    if dependency := dependency_claim(verb, phrase, rest):
        return dependency
    named = named_in(phrase)
    path = file_in(named.word) if named else None
    if topic and (not path or phrase[-1].key == "tests"):
        return Claim(topic, verb.action) if _is_edited(topic, verb, rest) else None
    if keys_of(phrase)[-1:] == ["coverage"] and key_at(rest, 0) in ("for", "of") and verb.action != "remove":
        return Claim("tests", loose=True)
    if verb.action == "rename" and not named and key_at(rest, 0) == "from" and any(map(is_name, rest[1:2])):
        return _claim_on(verb, rest[1:2], rest[2:], statement)
    if not named or (verb.sense == "include" and "new" not in keys_of(phrase)):
        return None
    if verb.sense in ("realise", "replace") and not (named.noun or path or is_name(named.word._replace(key=""))):
        return None  # a plain word in code may be a value
    if verb.sense == "realise" and (path or (not named.noun and key_at(rest, 0) in ("in", "to", "from"))):
        return None
    if path and is_part_of_file(phrase):
        return None if named.noun in SYMBOL_NOUNS else Claim("file", verb.action, path, loose=True)
    return _file(verb, path, rest) if path else _symbol(verb, named, rest)


def _is_edited(topic: Topic, verb: Verb, rest: Words) -> bool:
    """Not "includes the README in the wheel", "a test of whether" or "eases migration to the new client"."""
    link = key_at(rest, 0)
    if verb.sense in ("move", "split", "replace") or key_at(rest, 1) == "whether":
        return False
    # A plain word straight after "to" is a verb: "updated the docs to list them".
    is_purpose = link == "to" and key_at(rest, 1).isalpha() and key_at(rest, 1) not in DETERMINERS
    if link in ("to", "from", "in") and not is_purpose and any(word.text.lower() in _CONTAINERS for word in rest[1:4]):
        return False
    moves_on = link == "from" or (link == "to" and key_at(rest, 1) in DETERMINERS)
    return not (topic == "migration" and verb.action == "change" and moves_on)


def _file(verb: Verb, path: str, rest: Words) -> Claim:
    link = key_at(rest, 0)
    if verb.action == "rename":
        target = _target(rest)
        to = file_in(target) if target else None
        # Code can move out of a file that stays.
        moves_whole = verb.sense == "plain" or (verb.sense == "move" and to)
        return Claim("file", "rename" if moves_whole else "change", path, to or "")
    listed = (verb.action, link) in (("add", "to"), ("remove", "from"), ("add", "as"))
    action: Action = "change" if verb.action == "bump" or verb.sense == "replace" else verb.action
    return Claim("file", action, path, loose=listed or may_be_attribute(path))


def _symbol(verb: Verb, named: Named, rest: Words) -> Claim | None:
    name = symbol_in(named.word)
    if not name or verb.action in ("change", "bump") or verb.sense in ("move", "split"):
        return None
    if named.noun and named.noun not in SYMBOL_NOUNS:
        return None
    if verb.action == "rename":
        target = _target(rest)
        return Claim("symbol", "rename", name, (symbol_in(target) if target else None) or "")
    indirect = not named.noun and key_at(rest, 0) in ("to", "from", "in", "as", "on", "with")
    # What is implemented or exposed may have been declared before.
    return Claim("symbol", verb.action, name, loose=indirect or verb.sense in ("replace", "realise"))


def _target(rest: Words) -> Word | None:
    return next((word for word in rest[1:3] if is_name(word)), None) if key_at(rest, 0) in _ARROWS else None
