"""Whether a clause, or the label of a list, welcomes or refuses something, and which words it rules on."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from prgate.english.clauses import Clause
from prgate.english.lexicon.guides import GUIDES
from prgate.english.patterns import Pattern
from prgate.english.sentences import Sentence
from prgate.english.tokens import Tokens, key_at, keys_of
from prgate.features.triage.guide.remarks import GuideRemark, has, words

RulingKind = Literal["accepts", "accepts-only", "refuses"]

_LONGEST_LABEL = 12
_NO_MORE = Pattern(GUIDES, "^ no|not _? new|more|only", "No new themes")
_ARE_NOT = Pattern(GUIDES, "are|is not $", "but features are not")
_ONLY_THESE = Pattern(GUIDES, "FIX|DOCS only ,? please? $", "Bug fixes only")
_TURN = Pattern(GUIDES, ", not|only !just|only", "fixes, not features")
_AFTER_A_TURN: dict[tuple[str, str], RulingKind] = {("accepts", "not"): "refuses", ("refuses", "only"): "accepts"}
_TAIL = Pattern(GUIDES, "BREAK|.|!|BECAUSE|BUT|FINITE|via|through|from|belong+|live|take|takes", "themes, because")
# Each of these keeps a refusal to some occasions, so it refuses no kind of change.
_PROVISO = Pattern(GUIDES, "PROVISO !WITHOUT_ADO", "without tests")
_ONLY_THERE = Pattern(GUIDES, "^ on|in|into|to|for|as|by|per|against !this|now|a|pr", "on release branches")
_AS_WHAT = Pattern(GUIDES, "considered !for|at|right _", "are not considered complete")
_SENT_THERE = Pattern(GUIDES, "WORK to|against !NEW|FIX|ALTER|BUMP|STYLE|REFACTOR|TRANSLATION", "a patch to Ferry")


class GuideRuling(NamedTuple):
    """It is made by a `clause`, or else by the `label` of a list."""

    kind: RulingKind
    what: Tokens
    clause: Clause | None = None
    label: Tokens = ()


def stated_rulings(remark: GuideRemark) -> Iterator[GuideRuling]:
    """The rulings in a sentence's own clauses, as in "We take fixes, but no new features"."""
    if not has("TAKE|TURN_DOWN|SEEK|SEND|OUT_OF_SCOPE|FOCUS|WAYS_TO_HELP|NEW|only|limited", remark.tokens):
        return
    mains = [one for one in remark.sentence.clauses if (one.role == "main" and one.link != "or") or one.link == "so"]
    kind: RulingKind | None = None
    for clause in mains:
        kind, what = _elliptical(clause, kind) or (_kind_of(clause), _ruled_on(remark.tokens, clause))
        if not kind or has("while|although", clause.tokens[:1]) or has("VERSION|branch", clause.subject):
            continue  # a concession, or a ruling on one line of releases, is none on the project
        if turn := _TURN.search(what):
            if opposite := _AFTER_A_TURN.get((kind, turn.tokens[1].key)):
                yield GuideRuling(opposite, what[turn.end :], clause)
            what = what[: turn.start]
        if kind == "accepts" and not clause.condition:
            yield GuideRuling(kind, _around(remark.sentence, clause, mains), clause)
        elif kind != "accepts" and not _is_for_some_occasions(remark, clause):
            yield GuideRuling(kind, what, clause)


def listed_ruling(remark: GuideRemark) -> GuideRuling | None:
    """The ruling on an item, or on a section's first sentence, whose label, lead-in or heading says what it lists."""
    keys = keys_of(remark.tokens)
    colon = keys.index(":") + 1 if ":" in keys[:-1][:_LONGEST_LABEL] else 0
    labels = [(Sentence(remark.tokens[:colon]), remark.tokens[colon:])] if colon else []
    if remark.opens_item or not remark.before.tokens:
        # A finished sentence, such as "We welcome your PRs.", is followed by steps more often than by classes.
        if not has(".|!", remark.lead_in.tokens[-1:]):
            labels.append((remark.lead_in, remark.tokens))
        labels.append((remark.heading, remark.tokens))
    for label, item in labels:
        if has("PROVISO", label.tokens):
            return None
        if kind := _kind_of_label(label):
            return GuideRuling(kind, _name_of(item, kind, opens_item=remark.opens_item), label=label.tokens)
    return None


def is_by_project(clause: Clause) -> bool:
    return has("THE_PROJECT", clause.subject[-1:])


def _elliptical(clause: Clause, before: RulingKind | None) -> tuple[RulingKind, Tokens] | None:
    """A ruling that leaves out its verb."""
    if before == "accepts" and _ARE_NOT.search(clause.tokens):
        return "refuses", clause.subject
    if _NO_MORE.search(clause.tokens) and not has("FINITE", clause.tokens):
        return "refuses", clause.tokens[1:]
    return (
        ("accepts-only", clause.tokens)
        if not (clause.verb or clause.link) and _ONLY_THESE.search(clause.tokens)
        else None
    )


def _kind_of(clause: Clause) -> RulingKind | None:
    if not clause.verb:
        return None
    verb = [clause.verb, *clause.rest[:3]]
    takes, seeks, sends, turns_down = (GUIDES[name].length_at(verb) for name in ("TAKE", "SEEK", "SEND", "TURN_DOWN"))
    adds = clause.action == "add" and has("NEW", clause.rest[:2])
    if clause.is_exclusive or (clause.action == "limit" and has("WORK", clause.subject) and has("to", verb[:2])):
        return "accepts-only"
    if clause.force == "forbidden":
        return "refuses" if takes or turns_down or adds or (sends and _sends_work(clause)) else None
    if clause.is_negated:
        return "refuses" if (seeks or adds) and is_by_project(clause) and clause.force != "waived" else None
    if clause.force == "asserted" and has("OUT_OF_SCOPE", verb):
        return "refuses"
    if takes or seeks:
        is_ruling = is_by_project(clause) or has("BE|welcomes|accepts", [*clause.helpers, clause.verb])
        return "accepts" if is_ruling and clause.force != "required" and key_at(verb, 1) != "you" else None
    invites = sends and has("WORK|FIX", clause.rest) and (clause.force == "permitted" or has("your|us", verb[:2]))
    points_to = has("WAYS_TO_HELP", clause.tokens) or (has("FOCUS", clause.tokens) and has("we|our", clause.subject))
    return "accepts" if invites or points_to else None


def _sends_work(clause: Clause) -> bool:
    names_work = has("WORK", clause.rest if clause.is_order else clause.rest[:3])
    return (names_work or (clause.is_order and clause.action in ("send", "submit"))) and not _SENT_THERE.search(
        clause.rest
    )


def _is_for_some_occasions(remark: GuideRemark, clause: Clause) -> bool:
    if _PROVISO.search(remark.tokens) or has("for", clause.opening):
        return True
    is_placed = _ONLY_THERE.search(clause.rest) or _AS_WHAT.search(clause.tokens)
    return bool(is_placed) and clause.is_passive and not is_by_project(clause)


def _ruled_on(tokens: Tokens, clause: Clause) -> Tokens:
    """The subject of "... are not accepted", or the object of "we do not accept ...", with a clause that narrows it."""
    if not clause.verb:
        return clause.tokens
    group = [*clause.helpers, clause.verb]
    if clause.subject and has("BE", group) and not is_by_project(clause) and clause.action != "limit":
        up_to_verb = tokens[tokens.index(clause.subject[0]) : tokens.index(group[0])]
        return _before_tail(clause.subject if clause.host else up_to_verb)
    rest = tokens[tokens.index(clause.verb) + (GUIDES["SEEK"].length_at([clause.verb, *clause.rest]) or 1) :]
    return _before_tail(rest[2:] if key_at(rest, 1) == "but" else rest)


def _around(sentence: Sentence, clause: Clause, mains: list[Clause]) -> Tokens:
    """All that belongs to a welcome, whose kinds may stand on either side: "Patches are welcome, above all fixes"."""
    others = [one for one in mains if one != clause and one.verb]
    apart = [one for one in sentence.clauses if (one if one in mains else one.host) in others]
    apart += [one for one in sentence.clauses[:1] if one.role == "purpose"]
    left_out = {token for one in apart for token in one.tokens}
    kept = (token for token in sentence.tokens if token not in left_out)
    return [token for token in kept if sentence.force_on(token) not in ("forbidden", "denied")]


def _before_tail(tokens: Tokens) -> Tokens:
    ends = (found.start for found in _TAIL.finditer(tokens) if key_at(tokens, found.start - 1) not in GUIDES["WHICH"])
    return tokens[: next(ends, len(tokens))]


def _kind_of_label(label: Sentence) -> RulingKind | None:
    said = label.tokens
    if has("OUT_OF_SCOPE", said):
        return "refuses"
    at = words("TAKE|SEEK|TURN_DOWN|send|submit").find(said)
    if at is None or not (clause := label.clause_of(said[at])):
        return "accepts" if has("FOCUS|WAYS_TO_HELP", said) else None
    if has("being", clause.tokens) or any(one.link == "but" and one != clause for one in label.clauses):
        return None  # the list belongs to another part of the sentence
    is_ruling = has("THE_PROJECT", said[:at]) or has("accepted|welcome|wanted|merged|rejected|closed", [said[at]])
    if clause.is_negated != has("TURN_DOWN", [said[at]]):
        return "refuses" if (is_ruling or clause.is_order) and not has("may|might|HEDGE", clause.helpers) else None
    if not is_ruling or clause.is_negated or key_at(said, at + 1) == "to":
        return None
    return "accepts-only" if has("only", said) else "accepts"


def _name_of(item: Tokens, kind: RulingKind, *, opens_item: bool) -> Tokens:
    """The words with which an item names a class; none if it is an instruction, or other prose."""
    name = _before_tail(item)
    is_subject = has("FINITE", item[: len(name) + 1])
    if has("PRONOUN|your|please|PROVISO", name) or (has("FINITE", item) and not opens_item):
        return ()
    if (kind == "accepts" and is_subject) or (kind == "refuses" and _PROVISO.search(item)):
        return ()
    # In "New ports Sadly, Ferry is full", a sentence follows the name with no stop between.
    return name[: keys_of(name).index(",")] if is_subject and has("COMMA", name) else name
