"""A sentence's clauses, each with its subject, verb, force and condition."""

from typing import Literal

from prgate.core.record import Record
from prgate.english.force import OPENERS, Force, force_of_verb, negation_of, of_the_absent
from prgate.english.lexicon.grammar import GRAMMAR
from prgate.english.segments import Role, Segment, split_clauses
from prgate.english.tokens import Token, Tokens, key_at, keys_of
from prgate.english.verbs import (
    VerbGroup,
    find_verb,
    form_as_verb,
    form_of,
    is_adverb,
    opens_object,
    past_adverbs,
    stands_before_verb,
    verb_of,
)

Tense = Literal["base", "present", "past"]

_LONGEST_OPENING = 14
_PAST_HELPERS = ("was", "were", "did", "had", "got")


class Clause(Record):
    """`tokens` is `opening`, `subject`, the verb with its helpers, and `rest`. With no verb, it is all subject.

    `link` is the word or sign that opens the clause, and `host` the main clause that it depends on. One that goes on
    after "and" has the subject of the one before. `condition` holds the words after each "if", "when" or "unless" that
    governs it. `is_order` marks a bare verb with no subject: a demand in a guide, and a change in a list of changes.
    """

    tokens: Tokens
    role: Role
    link: str
    force: Force = "asserted"
    opening: Tokens = ()
    subject: Tokens = ()
    helpers: Tokens = ()
    verb: Token | None = None
    rest: Tokens = ()
    tense: Tense = "present"
    is_passive: bool = False
    is_order: bool = False
    is_negated: bool = False
    condition: Tokens = ()
    host: "Clause | None" = None

    @property
    def action(self) -> str:
        """The base form of the verb, or ""."""
        known = verb_of(self.verb.key) if self.verb else None
        return known.base if known else self.verb.key if self.verb else ""

    @property
    def is_exclusive(self) -> bool:
        """Whether it takes "only" some things, as "we only merge tested changes" does."""
        group = [*self.helpers, self.verb] if self.verb else []
        edges = keys_of((*self.subject[:1], *self.helpers, *self.rest[:1], *self.rest[-1:]))
        takes = GRAMMAR["ACCEPT"].occurs_in(group[-1:]) or GRAMMAR["TAKE_IN"].occurs_in(group[-1:])
        all_but = keys_of(self.rest[:2]) in (["nothing", "but"], ["anything", "but"])
        is_only = all_but if self.is_negated else "only" in edges
        return takes and is_only and not self.is_order and self.tense != "past"

    def force_on(self, token: Token) -> Force:
        """The force on one of its words, by its place.

        "PRs without a test are closed" and "PRs that have no test are closed" both require a test.
        """
        force = self.force
        if self.host and self.role in ("relative", "condition") and force in ("asserted", "denied"):
            lacks = (force == "denied") != (self.link == "unless")
            if self.host.force == "forbidden":
                force = "required" if lacks else "forbidden"
            elif self.host.force == "permitted" and self.link in ("as long as", "provided that"):
                force = "forbidden" if lacks else "required"
            elif self.role == "relative" or self.host.is_exclusive:
                force = of_the_absent(self.host.force) if lacks else self.host.force
        part = self.subject if token in self.subject else self.rest if token in self.rest else self.opening
        before = [other for other in part if other.start < token.start]
        if not self.verb and self.is_negated and GRAMMAR["WITHOUT"].length_at(before):
            before = before[1:]  # the "lack" of "that lack a test" is already in the force
        is_absent = GRAMMAR["WITHOUT"].occurs_in(before) or any(other.key in ("no", "not") for other in before[1:])
        return of_the_absent(force) if is_absent else force


def read_clauses(tokens: Tokens) -> tuple[Clause, ...]:
    segments = split_clauses(tokens)
    is_question = "?" in keys_of(tokens[-3:])
    conditions: dict[Segment | None, list[Token]] = {}
    for segment in segments:
        if segment.role == "condition":
            conditions.setdefault(segment.host, []).extend(segment.tokens)
    read: dict[Segment | None, Clause] = {}
    for segment in segments:
        host = read.get(segment.host)
        clause = _read(segment, host)
        if segment.role == "main":
            clause = clause._replace(condition=conditions.get(segment) or (host.condition if host else ()))
            if clause.force == "required" and keys_of(clause.condition) in (["possible"], ["practical"], ["feasible"]):
                clause = clause._replace(force="advised")
        read[segment] = clause._replace(force="asked") if is_question else clause
    return tuple(
        sorted((clause for clause in read.values() if clause.tokens), key=lambda clause: clause.tokens[0].start)
    )


def _read(segment: Segment, host: Clause | None) -> Clause:
    tokens = segment.tokens
    start, given = _opening(tokens)
    group = find_verb(tokens, start)
    if segment.role == "purpose" and start < len(tokens) and not (group and group.start == start):
        group = VerbGroup(start, start)
    clause = Clause(tokens, segment.role, segment.link, opening=tokens[:start], host=host)
    if not group:
        denies = key_at(tokens, start) in GRAMMAR["NEGATION"]
        force = given or "asserted"
        return clause._replace(subject=tokens[start:], force=negation_of(force) if denies else force, is_negated=denies)
    clause = _with_verb(clause, start, group)
    if host and segment.role == "main" and not clause.subject:
        if not clause.helpers and not clause.is_negated and _can_share_helpers(host, clause):
            # "Must add a test and update the docs": the second verb shares the first one's helpers.
            shared = ("force", "subject", "helpers", "tense", "is_order", "is_negated")
            is_passive = host.is_passive and clause.tense == "past" and not opens_object(key_at(clause.rest, 0))
            return clause._replace(**{name: getattr(host, name) for name in shared}, is_passive=is_passive)
        clause = clause._replace(subject=host.subject, is_order=clause.is_order and not host.subject)
    force = "required" if clause.is_exclusive else _force(clause)
    if segment.role == "purpose" and force == "required":
        force = "asserted"  # "We used to require it"
    if given and (clause.is_order or force in ("asserted", "denied")):
        force = negation_of(given) if clause.is_negated else given
    elif given == "advised" and "should" in keys_of(clause.helpers):
        force = given
    return clause._replace(force=force)


def _can_share_helpers(host: Clause, clause: Clause) -> bool:
    """Not in "I did not touch it and used a tool", where only the second verb has a past form."""
    return host.verb is not None and (clause.tense != "past" or form_of(host.verb.key) == "past")


def _opening(tokens: Tokens) -> tuple[int, Force | None]:
    """Where the subject starts, after adverbs and an opening phrase, and the force that those give."""
    at, given = 0, None
    while at < len(tokens):
        key = tokens[at].key
        opener = next(
            ((force, n) for name, force in OPENERS.items() if (n := GRAMMAR[name].length_at(tokens, at))), None
        )
        if opener:
            given, at = opener[0], at + opener[1]
            at += key_at(tokens, at) in ("that", "to")
        elif key in ("and", "plus", ",") or (is_adverb(key) and key != "only"):
            given, at = "advised" if key in GRAMMAR["HEDGE"] else given, at + 1
        elif (key in GRAMMAR["PREPOSITION"] or key in ("while", "along")) and (end := _end_of_phrase(tokens, at)):
            at = end
        else:
            break
    return at, given


def _end_of_phrase(tokens: Tokens, start: int) -> int:
    ends = (
        at for at in range(start + 2, min(len(tokens), start + _LONGEST_OPENING)) if tokens[at].key in (",", "i", "we")
    )
    return next(ends, 0)


def _with_verb(clause: Clause, start: int, group: VerbGroup) -> Clause:
    tokens, first, main = clause.tokens, group.start, group.main
    while first > start and stands_before_verb(tokens[first - 1].key):
        first -= 1
    form = form_of(tokens[main].key)
    if form and key_at(tokens, main + 1) in GRAMMAR["JOINER"] and form_of(key_at(tokens, main + 2)) == form:
        main += 2  # "added or updated"
    clause = clause._replace(
        subject=tokens[start:first], helpers=tokens[first:main], verb=tokens[main], rest=tokens[main + 1 :]
    )
    leading = next((token.key for token in tokens[first : main + 1] if not stands_before_verb(token.key)), "")
    is_base = leading == "do" or (form_as_verb(leading) == "base" and leading not in GRAMMAR["FINITE"])
    is_past = leading in _PAST_HELPERS or form_of(leading) == "past" or (leading in GRAMMAR["HAVE"] and form == "past")
    clause = clause._replace(
        tense="past" if is_past else "base" if is_base else "present",
        is_passive=form == "past" and _is_passive(clause),
        is_order=is_base and not clause.subject and clause.role == "main",
    )
    return clause._replace(is_negated=_is_negated(clause))


def _is_passive(clause: Clause) -> bool:
    """For a verb in its past form: "tests were added", and the clipped "tests added", which has no object."""
    helpers = [key for key in keys_of(clause.helpers) if key in GRAMMAR["AUXILIARY"]]
    if helpers:
        return any(key in GRAMMAR["BE"] or key in ("got", "get", "gets") for key in helpers)
    following = key_at(clause.rest, past_adverbs(clause.rest, 0))
    has_no_object = not following or following in GRAMMAR["PREPOSITION"] or following in GRAMMAR["SIGN"]
    return has_no_object and bool(clause.subject) and clause.subject[0].key not in GRAMMAR["PRONOUN"]


def _is_negated(clause: Clause) -> bool:
    """Two negatives cancel, as in "do not forget to"."""
    edges = (key_at(clause.subject, 0), key_at(clause.rest, 0))
    says_no = GRAMMAR["NOT"].occurs_in(clause.helpers) or any(key in GRAMMAR["NO"] or key == "not" for key in edges)
    fails_to = GRAMMAR["FAIL_TO"].occurs_in(clause.helpers) or (clause.action == "avoid" and clause.tense == "base")
    return says_no != fails_to


def _force(clause: Clause) -> Force:
    assert clause.verb
    said = keys_of(clause.helpers)
    is_predicate = clause.is_passive or any(key in GRAMMAR["BE"] for key in said)
    by_writer = key_at(clause.subject, len(clause.subject) - 1) in GRAMMAR["THE_PROJECT"]
    is_report = any(key in _PAST_HELPERS for key in said) or (clause.tense == "past" and not is_predicate)
    verb = [clause.verb, *clause.rest[:1]]
    return force_of_verb(
        [*clause.helpers, *verb[: GRAMMAR["BAN"].length_at(verb) or 1]],
        negated=clause.is_negated,
        is_order=clause.is_order,
        rules_on=(is_predicate or by_writer) and not is_report,
    )
