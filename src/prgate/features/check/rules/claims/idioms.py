"""Rewords idioms as plain verbs, so that the later steps need to know only those."""

from prgate.features.check.rules.claims.nouns import DEPENDENCY_NOUNS, SYMBOL_NOUNS, is_name
from prgate.features.check.rules.claims.verbs import verb_of
from prgate.features.check.rules.claims.wording import Word, Words, key_at, keys_of

_ANYWHERE = {
    "got rid of": "removed", "gets rid of": "removes", "get rid of": "remove", "ripped out": "removed",
    "is gone": "is removed", "are gone": "are removed", "is now gone": "is removed", "is now called": "is renamed to",
    "is now named": "is renamed to", "set up a": "added a", "sets up a": "adds a", "generated a": "added a",
    "went ahead and": "also", "took the opportunity to": "also", "now depend on": "add dependency on",
    "now depends on": "adds dependency on", "nothing but": "only", "nothing outside": "only",
    "nothing other than": "only", "dependencies are unchanged": "no dependency changes",
    "dependencies : none": "dependencies none", "in this pr": "", "in this change": "", "as part of this pr": "",
    "as part of this change": "", "along the way": "", "as well as": "and", "as well": "", "for good measure": "",
    "threw in": "added", "takes a new dependency": "adds a dependency", "has a new entry": "is updated",
    "had to": "", "is a new dependency": "is added as dependency",
    **{
        f"{verb} {which} {change}": "is included"
        for verb in ("accompany", "accompanies") for which in ("the", "this") for change in ("change", "fix", "pr")
    },
}  # fmt: skip
_AT_START = {
    "there is a new": "a new", "there's a new": "a new", "there are new": "new", "there is now a new": "a new",
    "there is also a new": "a new", "while i was there": "", "while at it": "", "while here": "",
    "while there": "", "in addition": "", "on top of that": "",
}  # fmt: skip
_OPENERS = {idiom.partition(" ")[0] for idiom in (*_ANYWHERE, *_AT_START)}
_BRINGS = {"bring": "update", "brings": "updates", "brought": "updated"}
_LONGEST = 5
_NAMED = SYMBOL_NOUNS | DEPENDENCY_NOUNS | {"file", "files", "module"}


def plainly(sentence: Words) -> list[Word]:
    plain: list[Word] = []
    at = 0
    while at < len(sentence):
        length, meaning = _idiom_at(sentence, at)
        if length:
            whole = sentence[at]._replace(end=sentence[at + length - 1].end)
            plain += [whole._replace(key=key, text=key) for key in meaning.split()]
        elif not _is_idle_colon(sentence, at):
            plain.append(sentence[at])
        at += length or 1
    return _updating(plain)


def cases_as_tests(sentence: Words) -> list[Word]:
    """For a section on tests, where "added two cases" needs no more words."""
    said = list(sentence)
    if key_at(said, 0) in ("new", "added", "adds"):
        for at, word in enumerate(said[:4]):
            if word.key in ("case", "cases") and key_at(said, at + 1) in ("for", "covering"):
                said[at] = word._replace(key="tests")
    return said


def _updating(sentence: list[Word]) -> list[Word]:
    """ "Brought the docs up to date" has its object inside the idiom."""
    keys = keys_of(sentence)
    verb = next((at for at, key in enumerate(keys) if key in _BRINGS), len(keys))
    for at in range(verb + 1, min(verb + _LONGEST, len(keys))):
        if keys[at : at + 3] == ["up", "to", "date"]:
            updated = sentence[verb]._replace(key=_BRINGS[keys[verb]])
            return [*sentence[:verb], updated, *sentence[verb + 1 : at], *sentence[at + 3 :]]
    return sentence


def _idiom_at(sentence: Words, at: int) -> tuple[int, str]:
    if sentence[at].key in _OPENERS:
        for length in range(min(_LONGEST, len(sentence) - at), 1, -1):
            said = " ".join(keys_of(sentence[at : at + length]))
            meaning = _ANYWHERE.get(said, None if at else _AT_START.get(said))
            if meaning is not None:
                return length, meaning
    return 0, ""


def _is_idle_colon(sentence: Words, at: int) -> bool:
    """ "New flag: `--force`" and "Removed: `purge`" read the same without theirs."""
    if sentence[at].key != ":" or at + 1 == len(sentence) or not is_name(sentence[at + 1]):
        return False
    verb = verb_of(sentence[0].key)
    opens = sentence[0].key == "new" or (verb is not None and verb.form != "base")
    return opens and at < 5 and (at == 1 or key_at(sentence, at - 1) in _NAMED)
