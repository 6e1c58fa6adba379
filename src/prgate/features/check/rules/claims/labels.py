"""Claims with no verb and object: "Tests: added two", "`cli.py` (new)", and the items of a list of changes."""

from prgate.changes.kinds import words
from prgate.features.check.rules.claims.claim import Claim, Topic
from prgate.features.check.rules.claims.nouns import file_in, symbol_in, topic_of
from prgate.features.check.rules.claims.sections import Setting
from prgate.features.check.rules.claims.verbs import verb_of
from prgate.features.check.rules.claims.wording import (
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

_UNTOUCHED = NEGATIONS | {"unchanged", "untouched", "existing", "same", "kept", "left"}
# With no verb to go by, any other first word may be one: "Unblocks CI".
_OPENS_ITEM = words("a an two three more extra unit integration regression e2e end-to-end api user database release")


def labelled_claim(label: Words, rest: Words, setting: Setting, ticked: bool) -> Claim | None:
    """`label` is a sentence's first clause, and `rest` the one after its colon or dash, if any."""
    keys = keys_of(label)
    if setting.background or not _UNTOUCHED.isdisjoint(keys + keys_of(rest[:3])):
        return None
    head = label[: next((at for at, key in enumerate(keys) if key in PREPOSITIONS or key in STOPS), len(keys))]
    listed = setting.inventory and not setting.trial
    if len(head) == 1 and (path := file_in(head[0])):
        if keys[1:3] == ["(", "new"]:
            return Claim("file", "add", path)
        changed = len(label) == 1 and (listed or (_tells_change(rest) and not setting.trial))
        return Claim("file", "change", path, loose=True) if changed else None
    if listed and keys == [CODE] and setting.added != setting.removed and (name := symbol_in(label[0])):
        return Claim("symbol", "add" if setting.added else "remove", name, loose=True)
    if keys[0] in ("documents", "documented"):
        describes = key_at(label, 1) in ("how", "why", "that")
        names = (key_at(label, 1) in DETERMINERS or key_at(label, 1) == CODE) and AUXILIARIES.isdisjoint(keys)
        return Claim("docs", loose=True) if (describes or names) and not setting.behaviour else None
    topic = topic_of(head) if keys[0] in _OPENS_ITEM or keys[0].isdigit() or topic_of(head[:1]) else None
    if topic and rest:
        return Claim(topic, loose=True) if len(label) <= 2 and _reports_on(topic, keys[-1], rest) else None
    if not topic or not AUXILIARIES.isdisjoint(keys):
        return None
    is_item = listed and key_at(label, len(head)) in ("", ".", "for")
    return Claim(topic, loose=True) if is_item or (ticked and topic == "changelog" and head == label) else None


def _tells_change(rest: Words) -> bool:
    verb = verb_of(key_at(rest, 0))
    return verb is not None and verb.sense == "plain" and verb.form == "past"


def _reports_on(topic: Topic, label: str, rest: Words) -> bool:
    """ "Test:" opens steps to try, and "Changelog:" or "Migration:" opens the text of a note."""
    if topic in ("changelog", "migration") or label == "test":
        return keys_of(rest[:1]) == ["updated"] and len(rest) <= 2
    return _tells_change(rest) or "new" in keys_of(rest[:2]) or key_at(rest, 0) in ("adds", "updates")
