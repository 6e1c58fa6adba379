"""What a guide says that it accepts, and what it refuses."""

from collections.abc import Iterator
from typing import Literal

from prgate.english.clauses import Clause
from prgate.english.lexicon.guides import GUIDES
from prgate.english.patterns import Match, Pattern
from prgate.english.sentences import Sentence, read_sentence
from prgate.english.tokens import Tokens, key_at, keys_of
from prgate.features.triage.guide.classes import classes_in, kinds_in, plain_name
from prgate.features.triage.guide.model import ChangeClass, Requirement
from prgate.features.triage.guide.remarks import Remark, has, words

Ruling = Literal["accepts", "accepts-only", "refuses"]
RULINGS = {"accepts": "Welcomes", "accepts-only": "Takes only", "refuses": "Does not take"}

_EVERY_PR = ChangeClass("pull requests")
_MOST_WORDS = 4  # a longer phrase is a sentiment, not a class of changes
_RULES = Pattern(GUIDES, "TAKE|TURN_DOWN|SEEK|SEND|OUT_OF_SCOPE|FOCUS|WAYS_TO_HELP|NEW|only|limited", "We accept it")
_FROZEN = Pattern(GUIDES, "!DIGITS|VERSION _ it:is|are .. FROZEN", "The project is in maintenance mode")
_EVERYTHING = Pattern(GUIDES, "all|any|every kind|kinds|form|forms|type|types|sorts? of? WORK|help", "all patches")
_OF_ANY_KIND = Pattern(GUIDES, "WORK of all|any|every", "contributions of any kind")
_ALL_WORK = Pattern(
    GUIDES, "^ any|external|outside|code|community|unsolicited* WORK FOR_NOW? .? $", "outside contributions"
)
_SWITCHED_OFF = Pattern(GUIDES, "pr it:BE !not _? disabled", "Pull requests are disabled")
_NO_MORE = Pattern(GUIDES, "^ no|not _? new|more|only", "No new themes")
_ARE_NOT = Pattern(GUIDES, "are|is not $", "but features are not")
_ONLY_THESE = Pattern(GUIDES, "FIX|DOCS only ,? please? $", "Bug fixes only")
_TURN = Pattern(GUIDES, ", not|only !just|only", "fixes, not features")
_OPPOSITES: dict[tuple[Ruling | None, str], Ruling] = {("accepts", "not"): "refuses", ("refuses", "only"): "accepts"}
_PROVISO = Pattern(GUIDES, "PROVISO !WITHOUT_ADO", "without tests")
_TAIL = Pattern(GUIDES, "BREAK|.|!|BECAUSE|BUT|FINITE|via|through|from|belong+|live|take|takes", "themes, because")
_ONLY_THERE = Pattern(GUIDES, "^ on|in|into|to|for|as|by|per|against !this|now|a|pr", "on release branches")
_AS_WHAT = Pattern(GUIDES, "considered !for|at|right _", "are not considered complete")
_SENT_THERE = Pattern(GUIDES, "WORK to|against !NEW|FIX|ALTER|BUMP|STYLE|REFACTOR|TRANSLATION", "a patch to Ferry")
_BY_EFFECT = Pattern(
    GUIDES, "WHICH !only|just|merely|are|NEW|FIX|ALTER|BUMP|STYLE|TRANSLATION|REFACTOR", "PRs that break the docs"
)
_SHARED_TAIL = Pattern(GUIDES, "or|and !WORK|any _ _? WHICH|for|to|in|on !this|the", "fixes or features for it")


def accepted_and_refused(remark: Remark) -> Iterator[Requirement]:
    if (frozen := _FROZEN.search(remark.tokens)) and _is_plainly_so(remark, frozen):
        yield Requirement("refuses", remark.citation, topics=(ChangeClass("new features", "feature"),))
    if (off := _SWITCHED_OFF.search(remark.tokens)) and _is_plainly_so(remark, off):
        yield Requirement("refuses", remark.citation, topics=(_EVERY_PR,))
    stated = list(_stated(remark)) if _RULES.search(remark.tokens) else []
    yield from stated or _listed(remark)


def _is_plainly_so(remark: Remark, found: Match) -> bool:
    clause = remark.sentence.clause_of(found.part("it")[0])
    return bool(clause and clause.force == "asserted" and not clause.is_negated) and not has("PROVISO", remark.tokens)


def _stated(remark: Remark) -> Iterator[Requirement]:
    """The rulings in a sentence's own clauses, as in "We take fixes, but no new features"."""
    clauses = remark.sentence.clauses
    mains = [clause for clause in clauses if (clause.role == "main" and clause.link != "or") or clause.link == "so"]
    for before, clause in zip((None, *mains), mains, strict=False):
        if has("while|although", clause.tokens[:1]) or has("VERSION|branch", clause.subject):
            continue  # a concession, or a ruling on one line of releases
        ruling, what = _ruling(clause), _ruled_on(remark.tokens, clause)
        if before and _ruling(before) == "accepts" and _ARE_NOT.search(clause.tokens):
            ruling, what = "refuses", clause.subject
        if not clause.verb and _ONLY_THESE.search(clause.tokens):
            ruling = "accepts-only"
        if turn := _TURN.search(what):
            # "We take fixes, not features" and "we do not take features, only fixes" each rule twice.
            opposite = _OPPOSITES.get((ruling, turn.tokens[1].key))
            yield from _requirement(remark, opposite, what[turn.end :], clause) if opposite else ()
            what = what[: turn.start]
        if _NO_MORE.search(clause.tokens) and not has("FINITE", clause.tokens):
            ruling, what = "refuses", clause.tokens[1:]
        if ruling == "accepts" and not clause.condition:
            # "Contributions are welcome, especially fixes": the kinds may stand on either side of the verb.
            apart = [one for one in mains if one != clause and one.verb]
            others = {token for one in clauses if (one if one in mains else one.host) in apart for token in one.tokens}
            others.update(token for one in clauses[:1] if one.role == "purpose" for token in one.tokens)
            own = (token for token in remark.tokens if token not in others)
            what = [token for token in own if remark.sentence.force_on(token) not in ("forbidden", "denied")]
        elif _PROVISO.search(remark.tokens) or has("for", clause.opening):
            continue
        is_there = (
            clause.is_passive
            and not has("THE_PROJECT", clause.subject[-1:])
            and (_ONLY_THERE.search(clause.rest) or _AS_WHAT.search(clause.tokens))
        )
        if ruling and what and (ruling == "accepts" or not is_there):
            yield from _requirement(remark, ruling, what, clause)


def _ruling(clause: Clause) -> Ruling | None:
    verb = [clause.verb, *clause.rest[:3]] if clause.verb else []
    by_project = has("THE_PROJECT", clause.subject[-1:]) or has("FOLLOWS_CUSTOM", clause.subject[-1:])
    takes, seeks, sends = (bool(GUIDES[name].length_at(verb)) for name in ("TAKE", "SEEK", "SEND"))
    adds = clause.action == "add" and has("NEW", clause.rest[:2])
    if clause.force == "forbidden":
        is_order_on_work = clause.is_order and (has("WORK", clause.rest) or clause.action in ("send", "submit"))
        sent = sends and (is_order_on_work or has("WORK", clause.rest[:3])) and not _SENT_THERE.search(clause.rest)
        return "refuses" if takes or sent or adds or GUIDES["TURN_DOWN"].length_at(verb) else None
    if clause.is_negated and not clause.is_exclusive:
        return "refuses" if by_project and (seeks or adds) and clause.force in ("denied", "planned") else None
    if clause.force == "asserted" and has("OUT_OF_SCOPE", verb):
        return "refuses"
    if clause.is_exclusive or (clause.action == "limit" and has("WORK", clause.subject) and has("to", clause.rest[:1])):
        return "accepts-only"
    invited = (
        sends and (clause.force == "permitted" or has("your|us", clause.rest[:1])) and has("WORK|FIX", clause.rest)
    )
    is_offer = has("WAYS_TO_HELP", clause.tokens) or (has("FOCUS", clause.tokens) and has("we|our", clause.subject))
    is_taken = (
        (takes or seeks)
        and (by_project or has("BE|welcomes|accepts", [*clause.helpers, *verb[:1]]))
        and clause.force != "required"
    )
    is_taken &= key_at(clause.rest, 0) != "you"
    return "accepts" if invited or (is_offer and clause.verb) or is_taken else None


def _ruled_on(tokens: Tokens, clause: Clause) -> Tokens:
    """The subject of "... are not accepted", or the object of "we do not accept ...", with a clause that narrows it."""
    if not clause.verb:
        return clause.tokens
    is_about_subject = has("BE", [*clause.helpers, clause.verb]) and not has("THE_PROJECT", clause.subject[-1:])
    if is_about_subject and clause.subject and clause.action != "limit":
        said = tokens[tokens.index(clause.subject[0]) : tokens.index((*clause.helpers, clause.verb)[0])]
        return _before_tail(clause.subject if clause.host else said)
    rest = tokens[tokens.index(clause.verb) + max(GUIDES["SEEK"].length_at([clause.verb, *clause.rest]), 1) :]
    return _before_tail(rest[2:] if key_at(rest, 1) == "but" else rest)


def _before_tail(tokens: Tokens) -> Tokens:
    ends = (found.start for found in _TAIL.finditer(tokens) if key_at(tokens, found.start - 1) not in GUIDES["WHICH"])
    return tokens[: next(ends, len(tokens))]


def _listed(remark: Remark) -> Iterator[Requirement]:
    """An item, or a section's first sentence, whose label, introduction or heading says what it lists."""
    keys = keys_of(remark.tokens)
    colon = keys.index(":") + 1 if ":" in keys[:-1] else 0
    labels = [(Sentence(remark.tokens[:colon]), remark.tokens[colon:])] if colon else []
    if remark.opens_item or not remark.before.tokens:
        # A finished sentence, such as "We welcome your PRs.", is followed by steps more often than by classes.
        is_finished = key_at(remark.lead_in.tokens, len(remark.lead_in.tokens) - 1) in (".", "!")
        labels += [(label, remark.tokens) for label in (remark.lead_in, remark.heading)[is_finished:]]
    for label, item in labels:
        if has("PROVISO", label.tokens):
            return
        if ruling := _ruling_of_label(label):
            what = _before_tail(item)
            if has("FINITE", item[: len(what) + 1]) and has("COMMA", what):
                what = what[: keys_of(what).index(",")]  # a sentence follows the item's name with no stop between
            is_prose = has("PRONOUN|your|please|PROVISO", what) or (not remark.opens_item and has("FINITE", item))
            is_prose |= ruling == "accepts" and has("FINITE", item[: len(what) + 1])
            if not is_prose and not (ruling == "refuses" and _PROVISO.search(item)):
                yield from _requirement(remark, ruling, what, None, label.tokens)
            return


def _ruling_of_label(label: Sentence) -> Ruling | None:
    said = label.tokens
    if has("OUT_OF_SCOPE", said):
        return "refuses"
    at = words("TAKE|SEEK|TURN_DOWN|send|submit").find(said)
    clause = label.clause_of(said[at]) if at is not None else None
    if clause and (has("being", clause.tokens) or any(one.link == "but" and one != clause for one in label.clauses)):
        return None  # the list belongs to another part of the sentence
    if at is None or not clause:
        return "accepts" if has("FOCUS|WAYS_TO_HELP", said) else None
    is_ruling = has("THE_PROJECT", said[:at]) or has("accepted|welcome|wanted|merged|rejected|closed", said[at:][:1])
    if clause.is_negated != has("TURN_DOWN", said[at:][:1]):
        is_hedged = has("may|might|HEDGE", clause.helpers)
        return "refuses" if (is_ruling or clause.is_order) and not is_hedged else None
    if not is_ruling or clause.is_negated or key_at(said, at + 1) == "to":
        return None
    return "accepts-only" if has("only", said) else "accepts"


def _requirement(
    remark: Remark, ruling: Ruling, what: Tokens, clause: Clause | None, label: Tokens = ()
) -> Iterator[Requirement]:
    if has("AI", what) or has("TALK", what):
        return
    if ruling == "accepts":
        classes = _welcomed(
            what,
            names_areas=has("FOCUS", label)
            or (has("FOCUS", what) and not kinds_in(what))
            or (has("TAKE|SEEK", label) and has("we|WORK", label)),
            listed=not clause,
        )
        if classes:
            yield Requirement(ruling, remark.citation, topics=classes)
        return
    if (
        has("POINTS_BACK", what[:1])
        or has("NEGATION|EMPTY|CARELESS|you|your|we|some|certain|same|per|following", what)
        or has("this", what[-1:])
    ):
        return
    excepted = GUIDES["EXCEPT"].find(what)
    what, exempt = (what, ()) if excepted is None else (what[:excepted], kinds_in(what[excepted:]))
    classes = () if _BY_EFFECT.search(what) else _refused(what)
    is_policy = clause and (has("THE_PROJECT", clause.subject[-1:]) or has("accepted|external|outside", clause.tokens))
    if ruling == "refuses" and is_policy and _ALL_WORK.search(what):
        # Under "Translations", "we do not accept pull requests" is said of translations.
        classes = kinds_in(remark.heading.tokens) or (_EVERY_PR,)
    elif (
        clause
        and not has("WORK|NEW", what)
        and not has("accept+|welcome|take+|merge+|OUT_OF_SCOPE|SEEK", clause.tokens)
    ):
        classes = tuple(one for one in classes if one.kind != "any")  # "Accounts will be closed" is of no change
    if ruling == "accepts-only" and (has("branch|branches", remark.heading.tokens) or not kinds_in(what)):
        return
    if classes:
        firm = not (clause and has("may|might", clause.helpers))
        yield Requirement(ruling, remark.citation, firm, classes, exempt)


def _refused(what: Tokens) -> tuple[ChangeClass, ...]:
    """In "fixes or features for old platforms" the last words may be said of both, so they are read that way."""
    classes = classes_in(what)
    if classes and _SHARED_TAIL.search(what) and not has("COMMA", what):
        classes = tuple(one._replace(words=one.words or classes[-1].words) for one in classes)
    return tuple(one for one in classes if len(one.words) <= _MOST_WORDS and not one.name.endswith(" them"))


def _welcomed(what: Tokens, *, names_areas: bool, listed: bool) -> tuple[ChangeClass, ...]:
    """Only kinds of change, unless the guide sets out to name its areas."""
    if _EVERYTHING.search(what) or _OF_ANY_KIND.search(what):
        return (ChangeClass("all contributions"),)
    edges = words("TAKE|SEEK|SEND|FOCUS|PRONOUN|PREPOSITION|AUXILIARY|BREAK|include|us|your")
    phrases = what if listed else [token._replace(key=",") if token.key in edges else token for token in what]
    found = [
        one
        for one in classes_in(phrases)
        if one.kind != "any" or (one.words and (names_areas or one.name.startswith("new ")))
    ]
    plain = (one for one in found if len(one.words) < _MOST_WORDS and (one.kind != "any" or _is_an_area(one)))
    return tuple(dict.fromkeys(one if one.kind == "any" else _named_by_kind(one) for one in plain))


def _is_an_area(found: ChangeClass) -> bool:
    """A noun phrase such as "the timetable", and no fragment such as "run a build"."""
    return not any(clause.verb and clause.rest for clause in read_sentence(found.name).clauses)


def _named_by_kind(found: ChangeClass) -> ChangeClass:
    is_plain = not found.words and found.name.replace(" ", "").replace("-", "").isalpha()
    return found if is_plain else found._replace(name=plain_name(found), words=())
