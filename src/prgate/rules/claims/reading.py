"""Reads a description's claims: each sentence, whether it is asserted of this PR, its verbs, their objects."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from prgate.core.document import Document, Span
from prgate.facts.kinds import words
from prgate.rules.claims.claim import Claim
from prgate.rules.claims.nouns import file_in, topic_of
from prgate.rules.claims.objects import claims_in
from prgate.rules.claims.scope import scope_claims
from prgate.rules.claims.setting import READER_VERBS, Passage, Setting, passages, setting_under
from prgate.rules.claims.stance import is_asserted
from prgate.rules.claims.statements import Statement, statements
from prgate.rules.claims.verbs import verb_of
from prgate.rules.claims.wording import (
    AUXILIARIES,
    DETERMINERS,
    NEGATIONS,
    PREPOSITIONS,
    STOPS,
    Words,
    has_any,
    key_at,
    keys_of,
    phrases,
    spelt,
    split_at,
)

_CLAUSE_ENDS = words("; : — – - |")
_OCCASIONS = phrases(
    "when, whenever, if, after, before, on each, on every, for each, for every, at startup, on startup, at runtime, "
    "at run time, at build, on exit, on save, on first, on success, on failure, on release, during, automatically, "
    "once, unless, every time, each time, nightly, on demand"
)
_PURPOSES = words("that which so to because since")
_CONSEQUENCES = phrases("but, which, broke, breaking, caused, causing, leaving, left, so, when, never, still, without")
_LONGEST_LABEL = 4


class Claimed(NamedTuple):
    """`ticked` is True for a claim in a ticked task-list box."""

    claim: Claim
    span: Span
    ticked: bool


@lru_cache(maxsize=1)
def read_claims(description: Document) -> tuple[Claimed, ...]:
    return tuple(claimed for passage in passages(description) for claimed in _claims_of(passage))


def _claims_of(passage: Passage) -> Iterator[Claimed]:
    block, said, setting = passage
    ticked = block.bullet.ticked if block.bullet else None
    if ticked is False or (block.origin == "template" and not ticked) or (setting.elsewhere and not ticked):
        return
    if ticked and not all(is_asserted(sentence, (), in_box=True) for sentence in said):
        return
    for sentence, following in zip(said, [*said[1:], []], strict=False):
        if is_asserted(sentence, following):
            for claim, start, end in _sentence_claims(sentence, setting, bool(block.bullet), bool(ticked)):
                yield Claimed(claim, block.locate(start, end), bool(ticked))
        if sentence[0].key in ("to", "if", "when") and any(word.key in ("you", "your") for word in sentence):
            setting = setting._replace(steps=True)


def _sentence_claims(sentence: Words, setting: Setting, listed: bool, ticked: bool) -> Iterator[tuple[Claim, int, int]]:
    clauses = split_at(sentence, _CLAUSE_ENDS)
    if any(
        word.key in READER_VERBS and key_at(sentence, at - 1) in ("", "and", "then", ",")
        for at, word in enumerate(sentence)
    ):
        setting = setting._replace(steps=True)
    if clauses and not (setting.background or setting.elsewhere):
        following = clauses[1] if len(clauses) > 1 else []
        if claim := _labelled(clauses[0], following, listed and setting.inventory and not setting.trial, ticked):
            yield claim, sentence[0].start, clauses[0][-1].end
    for clause in clauses:
        if not (setting.part or setting.trial):
            yield from ((claim, part[0].start, part[-1].end) for claim, part in scope_claims(clause))
        for statement in statements(clause):
            for claim, last in claims_in(statement):
                if kept := _as_meant(claim, statement, setting):
                    yield kept, min(statement.start, last.start), last.end
        if clause is clauses[0] and len(clauses) > 1 and key_at(sentence, len(clause)) != ";":
            setting = setting.within(_after_label(clause))
            if setting.elsewhere:
                return


def _after_label(label: Words) -> Setting:
    """What "Follow-up:", "`deploy.sh`:" or "On release:" says of the rest of its sentence."""
    if len(label) > _LONGEST_LABEL:
        return Setting(elsewhere=setting_under(label).elsewhere, behaviour=True, part=True)
    plain = all(word.key.isalpha() for word in label)
    general = label[0].key in ("note", "risk", "scope", "impact", "low", "summary", "type")
    return setting_under(label)._replace(part=not general, behaviour=not plain or label[0].key in PREPOSITIONS)


def _as_meant(claim: Claim, statement: Statement, setting: Setting) -> Claim | None:
    """The claim, unless its tense and setting show it to be history, a step for the reader, or the program's doing."""
    form, subject = statement.verb.form, statement.subject
    named = claim.about in ("file", "symbol", "dependency")
    if subject == "pr":
        return claim
    if setting.background and not (subject == "author" and not named):
        return None
    if setting.trial and (named or (form == "base" and claim.about != "tests")):
        return None
    if form == "base" and subject == "none" and setting.steps:
        return None
    if form != "past" and claim.about != "tests" and (setting.behaviour or _has_occasion(statement.words)):
        return None
    if subject == "passive" and form == "past" and has_any(spelt(statement.words), _CONSEQUENCES) and named:
        return None
    ambiguous = (subject == "passive" and named) or (subject == "author" and form == "base")
    return claim._replace(loose=True) if ambiguous and claim.about != "dependency" else claim


def _has_occasion(said: Words) -> bool:
    """ "Deletes `cache.json` on exit" is the program's doing; "adds `close` to run on exit" is the PR's."""
    end = next((at for at, word in enumerate(said) if word.key in _PURPOSES), len(said))
    return has_any(spelt(said[:end]), _OCCASIONS)


def _labelled(label: Words, rest: Words, in_inventory: bool, ticked: bool) -> Claim | None:
    """Claims with no object of a verb: "Tests: added two", "`cli.py` (new)", and the items of a list of changes."""
    keys = keys_of(label)
    if not NEGATIONS.isdisjoint(keys_of(rest[:6]) + keys) or "unchanged" in keys_of(rest) + keys:
        return None
    head = label[: next((at for at, key in enumerate(keys) if key in PREPOSITIONS or key in STOPS), len(keys))]
    topic = topic_of(head)
    verb = verb_of(key_at(rest, 0))
    done = verb is not None and verb.sense == "plain" and verb.form != "base"
    if topic and len(label) <= 2 and (done or key_at(rest, 0) == "new"):
        return Claim(topic, loose=True)
    if path := file_in(label[0]) if len(head) == 1 else None:
        if keys[1:3] == ["(", "new"]:
            return Claim("file", "add", path)
        alone = len(label) == 1
        return (
            Claim("file", "change", path, loose=True)
            if alone and (in_inventory or (done and verb and verb.form == "past"))
            else None
        )
    if first := verb_of(keys[0]):
        documents = keys[0].startswith("document") and first.form != "base" and len(keys) > 1
        return (
            Claim("docs", loose=True)
            if documents and (keys[1] in DETERMINERS or keys[1] in ("how", "<code>"))
            else None
        )
    fragment = AUXILIARIES.isdisjoint(keys) and not rest and "existing" not in keys and keys[0] != "the"
    if topic and fragment and in_inventory and key_at(label, len(head)) in ("", ".", "for"):
        return Claim(topic, loose=True)
    return Claim(topic) if topic == "changelog" and ticked and fragment and len(head) == len(label) else None
