"""Where a change is said to be made: "added an entry to the changelog" claims that the changelog changed."""

from collections.abc import Sequence

from prgate.changes.kinds import CODE_EXTENSIONS, PROSE_EXTENSIONS, extension_of, words
from prgate.features.check.rules.claims.claim import Claim
from prgate.features.check.rules.claims.nouns import file_in, named_in, topic_of
from prgate.features.check.rules.claims.verbs import Verb
from prgate.features.check.rules.claims.wording import DETERMINERS, NEGATIONS, Words, key_at, keys_of

_LINKS = {
    "add": ("to", "in", "into"),
    "change": ("in",),
    "remove": ("from", "in"),
    "rename": ("in", "into", "to"),
    "bump": ("in",),
}
_TEXT = words("section sections entry note notes paragraph line example examples page mention explanation")
_MISTAKES = words("typo typos link links wording spelling grammar example examples formatting same")
_EDITS = words("change changes edit edits tweak tweaks adjustment adjustments update updates")
_POINTERS = words("link links reference references pointer path call calls import access fallback shortcut symlink")
_SYMPTOMS = words("warning warnings race noise error errors failure failures flakiness bug crash leak")
_NOUNS_IN_ING = words("wording spelling formatting warning heading setting logging handling")
_CI_PARTS = words("step steps job jobs workflow check matrix stage")


def place_of(verb: Verb, objects: Sequence[Words], rest: Words, said: Words) -> Words:
    """The words from the place on, or none. `rest` follows the verb's objects, and `said` is all after the verb."""
    heads, link = {phrase[-1].key for phrase in objects}, key_at(rest, 0)
    if verb.sense in ("include", "extra", "realise") or any(
        word.key in NEGATIONS for phrase in objects for word in phrase
    ):
        return ()
    if verb.sense in ("document", "cover"):
        return _after(said, ("in",) if verb.sense == "document" else ("with",))
    if objects and _ends_in_participle(objects[-1]):
        return ()  # "the check described in the docs"
    if verb.sense == "mend":
        # A bug that shows in one file may be mended in another; a typo may not.
        mends_text = link == "in" and any(word.key in _MISTAKES for phrase in objects for word in phrase)
        return rest[1:] if mends_text or (link in ("to", "in") and heads & _EDITS) else ()
    if link in ("on", "about", "under", "for") and heads & _TEXT:
        return _after(rest[:10], _LINKS[verb.action])
    if verb.action == "rename" and verb.sense == "plain" and link == "to":
        return ()  # the new name, which the object's claim holds
    if (link in ("to", "from") and heads & _POINTERS) or (verb.action == "remove" and heads & _SYMPTOMS):
        return ()
    return rest[1:] if objects and link in _LINKS[verb.action] else ()


def _ends_in_participle(phrase: Words) -> bool:
    """Straight after "the" it is a noun: "the parsing"."""
    last = phrase[-1].key
    return last.endswith(("ed", "ing")) and last not in _NOUNS_IN_ING and key_at(phrase, len(phrase) - 2) != "the"


def _after(said: Words, links: Sequence[str]) -> Words:
    return said[next((at + 1 for at, word in enumerate(said) if word.key in links), len(said)) :]


def claim_on_place(verb: Verb, objects: Sequence[Words], place: Words) -> Claim | None:
    topic, named = topic_of(place), named_in(place)
    path = file_in(named.word) if named else None
    if verb.sense == "cover":
        return Claim("tests", loose=True) if topic == "tests" and "existing" not in keys_of(place) else None
    if path:
        # A bare data file may be the program's output.
        is_source = "/" in path or extension_of(path) in CODE_EXTENSIONS or extension_of(path) in PROSE_EXTENSIONS
        return Claim("file", "change", path, loose=True) if is_source else None
    if topic in ("ci", "tests"):
        # "In CI" and "in tests" mostly say when something happens.
        definite = len(place) > 1 and place[0].key in DETERMINERS
        is_part = topic == "ci" and any(phrase[-1].key in _CI_PARTS for phrase in objects)
        return Claim(topic, loose=True) if verb.sense == "plain" and (definite or is_part) else None
    return Claim(topic, loose=True) if topic and topic != "migration" else None
