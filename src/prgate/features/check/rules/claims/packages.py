"""Claims about a dependency. A package's name is any word, so something else has to show that it is one."""

from prgate.changes.kinds import words
from prgate.core.regex import Regex
from prgate.features.check.rules.claims.claim import Claim
from prgate.features.check.rules.claims.nouns import DEPENDENCY_NOUNS, file_in
from prgate.features.check.rules.claims.verbs import Verb
from prgate.features.check.rules.claims.wording import (
    CODE,
    DETERMINERS,
    NEGATIONS,
    Word,
    Words,
    is_version,
    key_at,
    keys_of,
    spelt,
)

_DECLARED = DEPENDENCY_NOUNS - words("crate crates package packages library requirement")
_VERSION = Regex(r"(?:[v^~]|[<>=]=)?(\d+(?:\.[\dx]+)+|(?<=v)\d+)[\w.+-]*")
_PACKAGE = Regex(r"(@?[A-Za-z][\w./:-]*?)(?:\[[\w,]*\])?(?:(?:@| ?[<>=~^]=? ?| )[v^~]?\d\S*)?")
_NO_PACKAGE = DETERMINERS | words(
    "new old unused dev development optional direct runtime test build peer version versions minimum required missing "
    "external third-party transitive circular unnecessary hard explicit implicit other more two three one extra "
    "npm python go rust project release timeout default limit threshold schema api protocol vulnerable outdated "
    "small lightweight helper shared internal separate core common client standalone few various remaining "
    "should must will would can may"
)
_ADJECTIVE_ENDINGS = ("ed", "al", "ary", "ant", "ent", "ive", "ic", "ous", "less", "ing", "able", "vy")


def dependency_claim(verb: Verb, phrase: Words, rest: Words) -> Claim | None:
    if len(phrase) > 1 and is_version(phrase[-1]) and key_at(rest, 0) in ("to", "→", "->"):
        phrase, rest = phrase[:-1], [phrase[-1]._replace(key="from"), *rest]  # "Guava 31.1 → 33.0"
    keys = keys_of(phrase)
    if keys[-2:] in (["minimum", "version"], ["required", "version"], ["pinned", "version"]) and keys_of(rest[:2]) == [
        "of",
        CODE,
    ]:
        return _version_of(verb, rest[1], rest[2:])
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
        of_some_code = "of" in keys_of(rest[:6]) or (not declared and _leads_to_code(rest))
        internal = not name.islower() or not (in_code or declared) or of_some_code
        return Claim("dependency", verb.action, name, loose=internal)
    return Claim("dependency", verb.action, name, loose=True) if noun and in_code else None


def _leads_to_code(rest: Words) -> bool:
    """ "Removes the `clock` dependency from `Scheduler`" needs no manifest."""
    return key_at(rest, 0) in ("to", "from", "in") and not any(map(file_in, rest[:4]))


def _dependency_on(verb: Verb, said: Words) -> Claim | None:
    """Code depends on other code too, so a removal needs no manifest."""
    at = key_at(said, 0) == "the"
    named = key_at(said, at) == CODE or (not at and key_at(said, 1) in ("", ".", "for"))
    name = _package(said[at]) if named and len(said) > at and verb.action != "change" else None
    return Claim("dependency", verb.action, name, loose=verb.action == "remove" or not name.islower()) if name else None


def _version_of(verb: Verb, package: Word, rest: Words) -> Claim | None:
    """Formats and protocols have versions too, so any trace of the name will do."""
    name, version = _package(package), _version_in(rest)
    is_bump = name and name.islower() and version and verb.action in ("bump", "change")
    return Claim("dependency", "bump", name, version, loose=True) if name and is_bump else None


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
    if not keys or keys[0] not in ("to", "from", "(") or {"to", "→", "->", "("}.isdisjoint(keys):
        return ""
    versions = [found[1] for word in rest[:8] if (found := _VERSION.fullmatch(word.text[:40]))]
    return versions[-1] if versions else ""
