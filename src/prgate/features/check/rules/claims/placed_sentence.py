"""A sentence of a description, with the clauses in it that speak of this PR and the edits that they report."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from prgate.core.record import Record
from prgate.english.clauses import Clause
from prgate.english.sentences import Sentence
from prgate.english.tokens import LINK, Tokens, key_at, keys_of
from prgate.english.verbs import form_of, past_adverbs
from prgate.features.check.rules.claims.edits import ReportedEdit, edits_by_verb, edits_without_verb, verb_class
from prgate.features.check.rules.claims.names import WORDS
from prgate.features.check.rules.claims.sections import Context, context_under
from prgate.features.check.rules.claims.stance import Doer, answers_no, doer_of, is_asserted, is_here_and_now

_LONGEST_LABEL = 4
# What may follow a passive that reports an edit. "By", "in", "on" and "at" tell of another doer, place or time.
_AFTER_PASSIVE = ("", "to", "for", "as", "with", "from", "under", "(", "in this", "in the readme")


class OwnClause(Record):
    """A main clause that speaks of this PR, here and now. `answer` is the clause after its colon or dash, if any."""

    clause: Clause
    context: Context
    answer: Clause | None


class OwnEdit(Record):
    """An edit that may be this PR's. The flags say what else the words may mean, which each kind of claim weighs."""

    edit: ReportedEdit
    doer: Doer | None
    may_be_history: bool
    may_be_trial: bool
    may_be_behaviour: bool
    context: Context

    @property
    def is_plain(self) -> bool:
        return not (self.may_be_history or self.may_be_trial or self.may_be_behaviour)


class PlacedSentence:
    """`text` is that of the sentence's block, or the title, in which the tokens have their offsets."""

    def __init__(
        self, sentence: Sentence, context: Context, *, ticked: bool = False, is_title: bool = False, text: str = ""
    ) -> None:
        self.sentence = sentence
        self.context = context.within(Context(steps=not ticked and _instructs(sentence)))
        self.ticked = ticked
        self.is_title = is_title
        self.text = text

    @cached_property
    def clauses(self) -> list[OwnClause]:
        """Denials too, since "no new dependencies" is a claim."""
        main = [clause for clause in self.sentence.clauses if clause.role == "main"]
        found, context = [], self.context
        for clause, following in zip(main, [*main[1:], None], strict=False):
            answer = following if following and following.link in WORDS["BREAK"] and following.link != ";" else None
            if is_here_and_now([*(clause.host.opening if clause.host else ()), *self._with_asides(clause)]):
                found.append(OwnClause(clause, context, answer))
            elif clause is main[0]:
                break
            if answer and clause is main[0]:
                context = context.within(_after_label(clause.tokens))
                if context.elsewhere:
                    break
        return found

    @cached_property
    def edits(self) -> list[OwnEdit]:
        return [self._weighed(edit, own.context) for own in self.clauses for edit in self._edits_in(own)]

    @cached_property
    def reports(self) -> list[Tokens]:
        """What the sentence says that this PR does, by any verb: each such clause, with its "in order to"."""
        found: list[Tokens] = []
        for clause, context, answer in self.clauses:
            if context.background or context.trial or not is_asserted(clause) or answers_no(answer):
                continue
            first = clause.tokens[0].key
            if form_of(first) == "gerund" and (
                context.ours
                or (first in WORDS["EDIT"] and not WORDS["FINITE"].occurs_in(clause.tokens) and context.behaviour)
            ):
                found.append(clause.tokens)
            elif clause.verb and _is_work(clause) and not (clause.is_order and context.steps):
                aims = [one for one in self.sentence.clauses if one.role == "purpose" and _hangs_on(one, clause)]
                found.append([clause.verb, *clause.rest])
                found += [aim.tokens for aim in aims[:1] if aim.tokens[0].key in WORDS["USE"]]
        return found

    def _with_asides(self, clause: Clause) -> Tokens:
        asides = [one for one in self.sentence.clauses if one.role == "aside" and _hangs_on(one, clause)]
        return [*clause.tokens, *(token for aside in asides for token in aside.tokens)]

    def _edits_in(self, own: OwnClause) -> Iterator[ReportedEdit]:
        clause, answer = own.clause, own.answer
        if not is_asserted(clause) or answers_no(answer) or (clause.is_order and own.context.steps):
            return
        listed = answer.tokens if answer and answer.link == ":" and WORDS["NAME"].length_at(answer.tokens) else ()
        listed = listed if answer and not answer.verb and _awaits_names(clause) else ()
        if clause.verb and self._reports_edit(clause):
            yield from edits_by_verb(clause, listed)
        yield from edits_without_verb(clause, listed)

    def _reports_edit(self, clause: Clause) -> bool:
        assert clause.verb
        if not clause.is_passive:
            return doer_of(clause) is not None or clause.action in ("accompany", "gain")
        helpers, after = keys_of(clause.helpers), keys_of(clause.rest[past_adverbs(clause.rest, 0) :][:3])
        if "had" in helpers or "being" in helpers or "by" in after[:1]:
            return False
        if "and" in helpers and not WORDS["EDIT"].occurs_in(clause.helpers):
            return False  # "has been deprecated and renamed" is as often a library's news
        if "now" in helpers or "been" in helpers or not helpers:
            return True
        is_placed = (
            " ".join(after[:1]) in _AFTER_PASSIVE or "this" in after or WORDS["CHANGELOG"].occurs_in(clause.rest)
        )
        return is_placed and clause.verb.key not in WORDS["STATE"]

    def _weighed(self, edit: ReportedEdit, context: Context) -> OwnEdit:
        clause = edit.clause
        doer = None if clause.is_passive else doer_of(clause)
        if doer == "pr":
            return OwnEdit(edit, doer, False, False, False, context)
        later = [one for one in self.sentence.clauses if one.tokens[0].start > clause.tokens[0].start]
        history = context.background or context.release_notes or (clause.tense == "past" and _went_wrong(clause, later))
        trial = context.trial or (doer == "author" and WORDS["TO_TRY_IT"].occurs_in(self.sentence.tokens))
        has_occasion = bool(clause.condition) or WORDS["OCCASION"].occurs_in(clause.tokens)
        behaviour = clause.tense != "past" and (context.behaviour or has_occasion)
        return OwnEdit(edit, doer, history, trial, behaviour, context)


def _is_work(clause: Clause) -> bool:
    """Whether the verb is this PR's or tells how things are now, and is no mere check."""
    is_ours = doer_of(clause) is not None or "now" in keys_of(clause.helpers)
    return (
        is_ours
        and clause.verb is not None
        and not any(clause.verb.key in WORDS[name] for name in ("TRY_OUT", "AUXILIARY"))
    )


def _hangs_on(aside: Clause, clause: Clause) -> bool:
    return aside.host is not None and aside.host.tokens is clause.tokens


def _awaits_names(clause: Clause) -> bool:
    """ "New flag: `--force`" and "Removed: `purge`" read the same without their colons."""
    last = clause.tokens[-1]
    return last.key in WORDS["THING"] or (last is clause.verb and not clause.is_order and not clause.subject)


def _went_wrong(clause: Clause, later: Sequence[Clause]) -> bool:
    """A past edit with a sequel is the story of the fault: "the README was updated, but the code never followed"."""
    if any(one.link == "but" or (one.role == "main" and WORDS["FAIL_TO"].occurs_in(one.tokens)) for one in later):
        return True
    if not clause.is_passive or key_at(clause.helpers, 0) not in ("was", "were", "got"):
        return False
    sequels = [one for one in later if one.role != "purpose" and not (one.verb and verb_class([one.verb]))]
    return "," in keys_of(clause.rest) or any(one.link != "that" for one in sequels)


def _instructs(sentence: Sentence) -> bool:
    """ "Delete `cache.db` and restart" and "to opt in, add it to your config" are for the reader."""
    if not sentence.keys.isdisjoint(("you", "your")):
        return True
    first = sentence.clauses[0] if sentence.clauses else None
    opens_with_aim = first is not None and (first.role == "purpose" or key_at(first.opening, 0) in WORDS["PREPOSITION"])
    return opens_with_aim or any(one.is_order and one.action in WORDS["READER_VERB"] for one in sentence.clauses)


def _after_label(label: Tokens) -> Context:
    """What "Follow-up:", "`deploy.sh`:" or "On release:" says of the rest of its sentence."""
    if label[0].key.startswith("#") or label[-1].key.startswith("#") or label[0].key == LINK:
        return Context(elsewhere=True)
    if len(label) > _LONGEST_LABEL:
        return Context(elsewhere=context_under(label).elsewhere, behaviour=True, part=True)
    is_plain = all(token.key.isalpha() or token.key in "()" for token in label)
    return context_under(label)._replace(
        part=label[0].key not in WORDS["GENERAL_LABEL"], behaviour=not is_plain or label[0].key in WORDS["PREPOSITION"]
    )
