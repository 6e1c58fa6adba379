"""Step 4: the claims that a statement makes, from its verb's objects and the phrase after them."""

from collections.abc import Iterator
from typing import NamedTuple

from prgate.core.regex import Regex
from prgate.facts.kinds import words
from prgate.rules.claims.claim import Action, Claim
from prgate.rules.claims.nouns import (
    DEPENDENCY_NOUNS,
    SYMBOL_NOUNS,
    Named,
    file_in,
    is_name,
    may_be_attribute,
    named_in,
    symbol_in,
    topic_of,
)
from prgate.rules.claims.places import claim_on_place, place_of
from prgate.rules.claims.statements import Statement
from prgate.rules.claims.verbs import Verb, verb_of
from prgate.rules.claims.wording import (
    AUXILIARIES,
    CODE,
    DETERMINERS,
    JOINERS,
    NEGATIONS,
    PREPOSITIONS,
    STOPS,
    Word,
    Words,
    key_at,
    keys_of,
    spelt,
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
_DECLARED = DEPENDENCY_NOUNS - words("crate crates package packages library requirement")
_AFTER_TESTS = words(
    "cover covers verify verifies check checks exercise exercises assert asserts pin pins confirm confirms ensure "
    "ensures prove proves reproduce reproduces guard guards show shows validate validates"
)
_PARTICLES = words("up out in with along")
_QUANTITIES = words("couple number set suite handful bunch pair lot lots series batch round few")
_ARROWS = words("to → -> => as into")
_VERSION = Regex(r"(?:[v^~]|[<>=]=)?(\d+(?:\.[\dx]+)+|(?<=v)\d+)[\w.+-]*")
_PACKAGE = Regex(r"(@?[A-Za-z][\w./:-]*?)(?:\[[\w,]*\])?(?:(?:@| ?[<>=~^]=? ?| )[v^~]?\d\S*)?")
_NO_PACKAGE = DETERMINERS | words(
    "new old unused dev development optional direct runtime test build peer version versions minimum required missing "
    "external third-party transitive circular unnecessary hard explicit implicit other more two three one extra "
    "npm python go rust project release timeout default limit threshold schema api protocol vulnerable outdated "
    "small lightweight helper shared internal separate core common client standalone few various remaining"
)
_ADJECTIVE_ENDINGS = ("ed", "al", "ary", "ant", "ent", "ive", "ic", "ous", "less", "ing", "able", "vy")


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
    objects = _objects(said)
    for phrase in objects.phrases:
        rest = objects.rest if phrase is objects.phrases[-1] or len(objects.rest) > 1 else ()
        if claim := _claim_on(verb, phrase, rest, statement):
            yield claim, phrase[-1]
    for phrase in _objects(place_of(verb, objects.phrases, objects.rest, said)).phrases[:3]:
        if claim := claim_on_place(verb, objects.phrases, phrase):
            yield claim, phrase[-1]


def _objects(said: Words) -> _Objects:
    found: list[Words] = []
    at = 0
    while True:
        end = _phrase_end(said, at)
        if key_at(said, end) == "of" and key_at(said, end - 1) in _QUANTITIES:
            at = end + 1
            continue
        if end == at or (found and _opens_clause(said, at, end)):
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


def _opens_clause(said: Words, start: int, end: int) -> bool:
    """After "and", a verb or a subject with a verb of its own starts a new thought."""
    verb = verb_of(said[start].key) and not topic_of(said[start : start + 2])
    return bool(verb) or key_at(said, end) in AUXILIARIES or key_at(said, end) in _AFTER_TESTS | {"now"}


def _claim_on(verb: Verb, phrase: Words, rest: Words, statement: Statement) -> Claim | None:
    topic = topic_of(phrase)
    if verb.sense == "document":
        if statement.subject == "passive":
            news = topic in ("docs", "readme", "changelog", "tests") and not rest
            return Claim(topic) if topic and news else None
        return None
    if verb.sense == "extra":
        return (
            Claim(topic, loose=verb.action == "change")
            if topic in ("tests", "docs", "changelog", "migration")
            else None
        )
    if verb.sense in ("mend", "cover"):
        return None
    if dependency := _dependency(verb, phrase, rest):
        return dependency
    named = named_in(phrase)
    path = file_in(named.word) if named else None
    if topic and not path:
        return None if verb.sense in ("move", "replace") or key_at(rest, 1) == "whether" else Claim(topic, verb.action)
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
    return _file(verb, path, rest) if path else _symbol(verb, named, rest)


def _file(verb: Verb, path: str, rest: Words) -> Claim:
    link = key_at(rest, 0)
    if verb.action == "rename":
        target = _target(rest)
        to = file_in(target) if target else None
        # Code can move out of a file that stays.
        return Claim("file", "rename" if verb.sense == "plain" or to else "change", path, to or "")
    listed = (verb.action, link) in (("add", "to"), ("remove", "from"), ("add", "as"))
    action: Action = "change" if verb.action == "bump" or verb.sense == "replace" else verb.action
    return Claim("file", action, path, loose=listed or may_be_attribute(path))


def _symbol(verb: Verb, named: Named, rest: Words) -> Claim | None:
    name = symbol_in(named.word)
    if not name or verb.action in ("change", "bump") or verb.sense == "move":
        return None
    if named.noun and named.noun not in SYMBOL_NOUNS:
        return None
    if verb.action == "rename":
        target = _target(rest)
        return Claim("symbol", "rename", name, (symbol_in(target) if target else None) or "")
    indirect = not named.noun and key_at(rest, 0) in ("to", "from", "in", "as", "on", "with")
    return Claim("symbol", verb.action, name, loose=indirect or verb.sense == "replace")


def _target(rest: Words) -> Word | None:
    return next((word for word in rest[1:3] if is_name(word)), None) if key_at(rest, 0) in _ARROWS else None


def _dependency(verb: Verb, phrase: Words, rest: Words) -> Claim | None:
    keys = keys_of(phrase)
    noun = next((key for key in keys if key in DEPENDENCY_NOUNS), "")
    if verb.action == "rename" or not NEGATIONS.isdisjoint(keys):
        return None
    if noun.startswith("dep") and key_at(rest, 0) == "on":
        return _dependency_on(verb, rest[1:])
    candidates = [word for word in phrase if word.key not in DEPENDENCY_NOUNS and word.key not in _NO_PACKAGE]
    candidates = [word for word in candidates if word.key == CODE] or candidates
    name = _package(candidates[0]) if len(candidates) == 1 else None
    if not name or (noun and keys[-1] != noun and phrase[-1] != candidates[0]):
        return None
    in_code = candidates[0].key == CODE
    if verb.action in ("bump", "change"):
        return _bump(verb, name, rest, is_package=noun in _DECLARED or (in_code and bool(noun)), in_code=in_code)
    declared = key_at(rest, 0) in ("as", "to", "from") and not _DECLARED.isdisjoint(keys_of(rest[:6]))
    declared = declared or (key_at(rest, 0) in ("to", "from") and "requirements" in keys_of(rest[:3]))
    # Outside code, a word before "dependency" is as often an adjective as a name.
    if (declared or noun in _DECLARED) and (in_code or not name.endswith(_ADJECTIVE_ENDINGS)):
        internal = not name.islower() or not (in_code or declared) or "of" in keys_of(rest[:6])
        return Claim("dependency", verb.action, name, loose=internal)
    return Claim("dependency", verb.action, name, loose=True) if noun and in_code else None


def _dependency_on(verb: Verb, said: Words) -> Claim | None:
    """Code depends on other code too, so a removal needs no manifest."""
    at = key_at(said, 0) == "the"
    named = key_at(said, at) == CODE or (not at and key_at(said, 1) in ("", ".", "for"))
    name = _package(said[at]) if named and len(said) > at and verb.action != "change" else None
    return Claim("dependency", verb.action, name, loose=verb.action == "remove" or not name.islower()) if name else None


def _bump(verb: Verb, name: str, rest: Words, *, is_package: bool, in_code: bool) -> Claim | None:
    """Timeouts and limits are bumped too, so something must show that this is a package."""
    version = _version_in(rest)
    spelt_as_version = version.count(".") > 1 or f" v{version} " in spelt(rest[:8])
    if is_package or (version and (spelt_as_version or verb.action == "bump") and not name.isupper()):
        return Claim("dependency", "bump", name, version)
    return Claim("dependency", "bump", name, loose=True) if verb.action == "bump" and in_code else None


def _package(word: Word) -> str | None:
    found = _PACKAGE.fullmatch(word.text[:200])
    return found[1] if found and not file_in(word) else None


def _version_in(rest: Words) -> str:
    """The version that something goes to."""
    keys = keys_of(rest[:8])
    if not keys or keys[0] not in ("to", "from", "("):
        return ""
    versions = [found[1] for word in rest[:8] if (found := _VERSION.fullmatch(word.text[:40]))]
    return versions[-1] if versions else ""
