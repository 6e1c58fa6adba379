"""Reads a description's claims: each sentence, whether it is asserted of this PR, its verbs, their objects."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from prgate.core.document import Document, Span
from prgate.facts.kinds import words
from prgate.rules.claims.claim import Claim
from prgate.rules.claims.idioms import plainly
from prgate.rules.claims.labels import labelled_claim
from prgate.rules.claims.nouns import is_checkable
from prgate.rules.claims.objects import claims_in
from prgate.rules.claims.scope import scope_claims
from prgate.rules.claims.setting import READER_VERBS, Passage, Setting, passages, setting_under
from prgate.rules.claims.stance import is_asserted, is_hedged, is_here_and_now
from prgate.rules.claims.statements import Statement, statements
from prgate.rules.claims.wording import (
    LINK,
    PREPOSITIONS,
    Words,
    has_any,
    key_at,
    phrases,
    spelt,
    split_at,
)

_CLAUSE_ENDS = words("; : — – - |")
_OCCASIONS = phrases(
    "when, whenever, if, after, before, on each, on every, for each, for every, at startup, on startup, at runtime, "
    "at run time, at build, on exit, on save, on first, on success, on failure, on release, at release, "
    "on merge, during, automatically, "
    "once, unless, every time, each time, on demand"
)
_PURPOSES = words("that which so to because since")
_CONSEQUENCES = phrases(
    "but, which, broke, breaking, caused, causing, leaving, left, so, when, never, still, without, and is"
)
_LONGEST_LABEL = 4


class Claimed(NamedTuple):
    """`ticked` is True for a claim in a ticked task-list box."""

    claim: Claim
    span: Span
    ticked: bool


@lru_cache(maxsize=1)
def read_claims(description: Document) -> tuple[Claimed, ...]:
    read = list(passages(description))
    # A box is read whole: its condition may stand in another sentence, or in a note after the template's text.
    hedged = {
        block.bullet
        for block, said, setting in read
        if block.bullet and block.bullet.ticked
        if setting.conditional or any(is_hedged(sentence) or not is_asserted(sentence, ()) for sentence in said)
    }
    return tuple(claimed for passage in read if passage.block.bullet not in hedged for claimed in _claims_of(passage))


def _claims_of(passage: Passage) -> Iterator[Claimed]:
    block, said, setting = passage
    ticked = block.bullet.ticked if block.bullet else None
    if ticked is False or (not ticked and (block.origin == "template" or setting.elsewhere)):
        return
    setting = setting._replace(elsewhere=False)
    for sentence, following in zip(said, [*said[1:], []], strict=True):
        if is_checkable(sentence) and is_asserted(sentence, following):
            for claim, start, end in _sentence_claims(plainly(sentence), setting, bool(ticked)):
                yield Claimed(claim, block.locate(start, end), bool(ticked))
        if sentence[0].key in ("to", "if", "when") and any(word.key in ("you", "your") for word in sentence):
            setting = setting._replace(steps=True)


def _sentence_claims(sentence: Words, setting: Setting, ticked: bool) -> Iterator[tuple[Claim, int, int]]:
    clauses = split_at(sentence, _CLAUSE_ENDS)
    if not clauses or not is_here_and_now(clauses[0]):
        return
    first, second = clauses[0], clauses[1] if len(clauses) > 1 else []
    setting = setting.within(Setting(steps=_instructs(sentence)))
    if is_here_and_now(second) and (claim := labelled_claim(first, second, setting, ticked)):
        yield claim, first[0].start, first[-1].end
    for clause in filter(is_here_and_now, clauses):
        yield from _clause_claims(clause, setting)
        if clause is first and second and key_at(sentence, len(first)) != ";":
            setting = setting.within(_after_label(first))
            if setting.elsewhere:
                return


def _clause_claims(clause: Words, setting: Setting) -> Iterator[tuple[Claim, int, int]]:
    if not (setting.part or setting.trial):
        yield from ((claim, part[0].start, part[-1].end) for claim, part in scope_claims(clause))
    for statement in statements(clause):
        for claim, last in claims_in(statement):
            if kept := _as_meant(claim, statement, setting):
                yield kept, min(statement.start, last.start), last.end


def _instructs(sentence: Words) -> bool:
    """ "Delete `cache.db` and restart" is for the reader."""
    return any(
        word.key in READER_VERBS and key_at(sentence, at - 1) in ("", "and", "then", ",")
        for at, word in enumerate(sentence)
    )


def _after_label(label: Words) -> Setting:
    """What "Follow-up:", "`deploy.sh`:" or "On release:" says of the rest of its sentence."""
    if label[0].key.startswith("#") or label[-1].key.startswith("#") or label[0].key == LINK:
        return Setting(elsewhere=True)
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
    if named and form == "past" and " , but " in spelt(statement.words):
        return None  # often an attempt that was given up
    if subject == "passive" and form == "present" and claim.about == "file" and _may_be_output(claim.name):
        return None
    may_be_behaviour = subject == "passive" and claim.about == "symbol" and form == "present"
    ambiguous = may_be_behaviour or (subject == "author" and form == "base")
    return claim._replace(loose=True) if ambiguous and claim.about != "dependency" else claim


def _may_be_output(path: str) -> bool:
    return path.endswith((".json", ".txt", ".xml", ".html", ".lock"))


def _has_occasion(said: Words) -> bool:
    """ "Deletes `cache.json` on exit" is the program's doing; "adds `close` to run on exit" is the PR's."""
    end = next((at for at, word in enumerate(said) if word.key in _PURPOSES), len(said))
    return has_any(spelt(said[:end]), _OCCASIONS)
