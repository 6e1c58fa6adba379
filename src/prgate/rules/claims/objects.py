"""Step 4: the claims that a statement makes, from its verb's objects and the phrase after them."""

from collections.abc import Iterator
from typing import NamedTuple

from prgate.core.regex import Regex
from prgate.facts.kinds import CODE_EXTENSIONS, PROSE_EXTENSIONS, extension_of, words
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
from prgate.rules.claims.statements import Statement
from prgate.rules.claims.verbs import Verb, verb_of
from prgate.rules.claims.wording import (
    AUXILIARIES,
    CODE,
    DETERMINERS,
    JOINERS,
    PREPOSITIONS,
    STOPS,
    Word,
    Words,
    key_at,
    keys_of,
    spelt,
)

_ENDS_PHRASE = PREPOSITIONS | STOPS | JOINERS | AUXILIARIES | words("accordingly again also now or it them")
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
_MISTAKES = words("typo typos link links wording spelling grammar example examples formatting")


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
    yield from _placed(verb, objects, said)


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
        key, previous = said[at].key, key_at(said, at - 1)
        if key in (",", "(") and previous in _APPOSED and at + 1 < len(said) and is_name(said[at + 1]):
            return at + 2  # "a new file, `errors.go`"
        if key in _ENDS_PHRASE:
            return at
        follows_head = at > start and (key.endswith(("ing", "ed")) or key in _AFTER_TESTS or is_name(said[at]))
        if follows_head and key not in ("named", "called", "setting"):
            head = said[start:at]
            if topic_of(head) in ("tests", "docs") and not _more_of_phrase(said, at):
                return at
            if not is_name(said[at]) and (previous in _APPOSED or (topic_of(head) and key.endswith("ing"))):
                return at
    return len(said)


_APPOSED = SYMBOL_NOUNS | DEPENDENCY_NOUNS | {"file", "module", "script"}


def _more_of_phrase(said: Words, at: int) -> bool:
    """ "Test logging" is a thing, where "test covering the retry" is a test."""
    return not is_name(said[at]) and key_at(said, at + 1) in ("", ".", ",", "to", "for", "in")


def _opens_clause(said: Words, start: int, end: int) -> bool:
    """After "and", a verb or a subject with a verb of its own starts a new thought."""
    verb = verb_of(said[start].key) and not topic_of(said[start : start + 2])
    return bool(verb) or key_at(said, end) in AUXILIARIES or key_at(said, end) == "now"


def _claim_on(verb: Verb, phrase: Words, rest: Words, statement: Statement) -> Claim | None:
    topic = topic_of(phrase)
    if verb.sense == "document":
        if statement.subject == "passive":
            news = topic in ("docs", "readme", "changelog") and not rest
            return Claim(topic) if topic and news else None
        return None
    if verb.sense == "extra":
        return Claim(topic) if topic in ("tests", "docs", "changelog", "migration") else None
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
    if not named or (verb.sense == "include" and "new" not in keys_of(phrase)):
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
    if verb.action == "rename" or (
        verb.action == "change" and not _version_in(rest) and phrase[-1].key != "dependency"
    ):
        return None
    keys, after = keys_of(phrase), spelt(rest[:6])
    noun = next((key for key in keys if key in DEPENDENCY_NOUNS), "")
    action: Action = "bump" if verb.action == "change" else verb.action
    if noun.startswith("dep") and key_at(rest, 0) == "on" and len(rest) > 1:
        on = next((word for word in rest[1:3] if word.key not in DETERMINERS), rest[1])
        name = _package(on) if on.key == CODE else None
        return Claim("dependency", action, name, loose=action == "remove") if name else None
    candidates = [word for word in phrase if word.key not in DEPENDENCY_NOUNS and word.key not in _NO_PACKAGE]
    candidates = [word for word in candidates if word.key == CODE] or candidates
    name = _package(candidates[0]) if len(candidates) == 1 else None
    if not name or (noun and keys[-1] != noun and phrase[-1] != candidates[0]):
        return None
    declared = key_at(rest, 0) in ("as", "to", "from") and any(f" {word} " in after for word in _DECLARED)
    if action == "bump":
        version = _version_in(rest)
        is_version = version.count(".") >= 2 or (version and verb.action == "bump")
        told = is_version or noun or (verb.action == "bump" and candidates[0].key == CODE and " latest " in after)
        return Claim("dependency", "bump", name, version) if told else None
    if declared or (noun in _DECLARED and (candidates[0].key == CODE or not name.endswith(("ed", "al", "y", "nt")))):
        return Claim("dependency", action, name, loose=not name.islower())
    return Claim("dependency", action, name, loose=True) if noun and candidates[0].key == CODE else None


_DECLARED = DEPENDENCY_NOUNS - words("crate crates package packages library requirement")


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


def _placed(verb: Verb, objects: _Objects, said: Words) -> Iterator[tuple[Claim, Word]]:
    """ "Added an entry to the changelog" says that the changelog changed."""
    rest = objects.rest
    if verb.sense in ("document", "cover"):
        # What is documented or covered can be any phrase, so the place is looked for after it.
        link = ("in",) if verb.sense == "document" else ("with",)
        rest = said[next((at for at, word in enumerate(said) if word.key in link), len(said)) :]
    elif (verb.sense == "mend" and not any(phrase[-1].key in _MISTAKES for phrase in objects.phrases)) or verb.sense in ("include", "extra") or key_at(rest, 0) not in _LINKS[verb.action] or not objects.phrases:
        return
    for phrase in _objects(rest[1:]).phrases[:3]:
        topic, named = topic_of(phrase), named_in(phrase)
        path = file_in(named.word) if named else None
        pointer = any(word.key in _POINTERS for before in objects.phrases for word in before[-1:])
        if pointer and key_at(rest, 0) == "to":
            return
        if path and verb.sense != "cover" and ("/" in path or extension_of(path) in CODE_EXTENSIONS | PROSE_EXTENSIONS):
            yield Claim("file", "change", path, loose=True), phrase[-1]
        elif topic and _fits(verb, topic, phrase):
            yield Claim(topic, loose=True), phrase[-1]


def _fits(verb: Verb, topic: str, phrase: Words) -> bool:
    if verb.sense == "cover":
        return topic == "tests" and "existing" not in keys_of(phrase)
    if topic in ("ci", "tests"):
        return verb.sense == "plain" and len(phrase) > 1 and phrase[0].key in DETERMINERS
    return topic != "migration"


_POINTERS = words("link links reference references pointer path call calls import access fallback shortcut symlink")
_LINKS = {
    "add": ("to", "in", "into"),
    "change": ("in",),
    "remove": ("from", "in"),
    "rename": ("in", "into", "to"),
    "bump": ("in",),
}
