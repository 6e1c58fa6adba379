"""Reads a description's claims: each sentence, whether it is asserted of this PR, its verbs, their objects."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from prgate.changes.kinds import words
from prgate.core.document import Document, Span
from prgate.features.check.rules.claims.claim import Claim
from prgate.features.check.rules.claims.idioms import cases_as_tests, plainly
from prgate.features.check.rules.claims.labels import labelled_claim
from prgate.features.check.rules.claims.nouns import is_checkable
from prgate.features.check.rules.claims.objects import claims_in
from prgate.features.check.rules.claims.scope import scope_claims
from prgate.features.check.rules.claims.sections import READER_VERBS, Passage, Setting, passages, setting_under
from prgate.features.check.rules.claims.stance import is_asserted, is_hedged, is_here_and_now, is_refusal
from prgate.features.check.rules.claims.statements import Statement, statements
from prgate.features.check.rules.claims.wording import (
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
_WENT_WRONG = phrases("but, broke, breaking, caused, causing, leaving, left, never, still, without, failing")
_FELL_SHORT = (" , but ", " forgot ", " missed ", " overlooked ")
_CONSEQUENCES = phrases("which, so, when, and is")
_LONGEST_LABEL = 4


class Claimed(NamedTuple):
    """`ticked` is True for a claim in a ticked task-list box."""

    claim: Claim
    span: Span
    ticked: bool


@lru_cache(maxsize=1)
def read_claims(description: Document) -> tuple[Claimed, ...]:
    read = list(passages(description))
    hedged = set(_hedged_boxes(read))
    asserted = (passage for passage in read if not passage.block.bullet or passage.block.bullet.start not in hedged)
    claims = [claimed for passage in asserted for claimed in _claims_of(passage)]
    passing = _passing_names([claimed.claim for claimed in claims])
    return tuple(claimed for claimed in claims if claimed.claim.name not in passing)


def _hedged_boxes(read: list[Passage]) -> Iterator[int]:
    """Where each starts. A box is read whole: its condition may stand in another sentence, or in an item under it."""
    for block, said, setting in read:
        if not block.bullet:
            continue
        if block.bullet.ticked and (setting.conditional or any(is_hedged(s) or not is_asserted(s, ()) for s in said)):
            yield block.bullet.start
        if block.bullet.parent_start is not None and is_refusal(said[0]):
            yield block.bullet.parent_start


def _passing_names(claims: list[Claim]) -> set[str]:
    """In a list of commits, one may add what the next removes or renames, and the diff shows neither."""
    added = {claim.name for claim in claims if claim.action == "add" and claim.name}
    return added & {claim.name for claim in claims if claim.action in ("remove", "rename")}


def _claims_of(passage: Passage) -> Iterator[Claimed]:
    block, said, setting = passage
    ticked = block.bullet.ticked if block.bullet else None
    if ticked is False or (not ticked and (block.origin == "template" or setting.elsewhere)):
        return
    if ticked:
        setting = setting._replace(elsewhere=False, notes=False, steps=False)
    if setting.tests:
        said = [cases_as_tests(sentence) for sentence in said]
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
    if is_refusal(second):
        return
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
    return sentence[0].key in ("just", "simply") or any(
        word.key in READER_VERBS and key_at(sentence, at - 1) in ("", "and", "then", ",")
        for at, word in enumerate(sentence)
    )


def _after_label(label: Words) -> Setting:
    """What "Follow-up:", "`deploy.sh`:" or "On release:" says of the rest of its sentence."""
    if label[0].key.startswith("#") or label[-1].key.startswith("#") or label[0].key == LINK:
        return Setting(elsewhere=True)
    if len(label) > _LONGEST_LABEL:
        return Setting(elsewhere=setting_under(label).elsewhere, behaviour=True, part=True)
    plain = all(word.key.isalpha() for word in label) or key_at(label, 2) in ("deps", "deps-dev")
    general = label[0].key in ("note", "risk", "scope", "impact", "low", "summary", "type")
    return setting_under(label)._replace(part=not general, behaviour=not plain or label[0].key in PREPOSITIONS)


def _as_meant(claim: Claim, statement: Statement, setting: Setting) -> Claim | None:
    """The claim, unless it is history, a step for the reader, or the program's doing."""
    form, subject = statement.verb.form, statement.subject
    if subject == "pr":
        return claim
    if _is_history(claim, statement, setting) or _is_step(claim, statement, setting):
        return None
    if _is_behaviour(claim, statement, setting):
        return None
    may_be_behaviour = subject == "passive" and claim.about == "symbol" and form == "present"
    ambiguous = may_be_behaviour or (subject == "author" and form == "base")
    return claim._replace(loose=True) if ambiguous and claim.about != "dependency" else claim


def _is_history(claim: Claim, statement: Statement, setting: Setting) -> bool:
    if setting.background and (claim.is_named or statement.subject != "author"):
        return True
    if setting.notes and claim.about not in ("changelog", "dependency") and "change" not in claim.name.lower():
        return True
    if statement.verb.form != "past":
        return False
    text = spelt(statement.words)
    if statement.subject == "passive":
        return has_any(text, _WENT_WRONG) or (claim.is_named and has_any(text, _CONSEQUENCES))
    return claim.is_named and has_any(text, _FELL_SHORT)


def _is_step(claim: Claim, statement: Statement, setting: Setting) -> bool:
    """Something to do, or that was done, in order to try the change."""
    imperative = statement.verb.form == "base"
    if setting.trial and (claim.is_named or (imperative and claim.about != "tests")):
        return True
    return imperative and statement.subject == "none" and setting.steps


def _is_behaviour(claim: Claim, statement: Statement, setting: Setting) -> bool:
    if statement.verb.form == "past" or claim.about == "tests":
        return False
    is_output = statement.subject == "passive" and claim.about == "file" and _may_be_output(claim.name)
    return is_output or setting.behaviour or _has_occasion(statement.words)


def _may_be_output(path: str) -> bool:
    return path.endswith((".json", ".txt", ".xml", ".html", ".lock"))


def _has_occasion(said: Words) -> bool:
    """ "Deletes `cache.json` on exit" is the program's doing; "adds `close` to run on exit" is the PR's."""
    end = next((at for at, word in enumerate(said) if word.key in _PURPOSES), len(said))
    return has_any(spelt(said[:end]), _OCCASIONS)
