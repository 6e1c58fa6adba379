"""The classes of change that a guide accepts, and those that it refuses."""

from collections.abc import Iterator

from prgate.english.lexicon.guides import GUIDES
from prgate.english.patterns import Pattern
from prgate.english.sentences import read_sentence
from prgate.english.tokens import Tokens
from prgate.features.triage.guide.classes import classes_in, kinds_in, plain_name
from prgate.features.triage.guide.model import Provision
from prgate.features.triage.guide.remarks import GuideRemark, has
from prgate.features.triage.guide.rulings import GuideRuling, is_by_project, listed_ruling, stated_rulings
from prgate.requirements.change_types import ChangeClass

RULINGS = {"accepts": "Welcomes", "accepts-only": "Takes only", "refuses": "Does not take"}

_MOST_WORDS = 4  # a longer phrase is a sentiment, not a class of changes
_EVERY_PR = ChangeClass("pull requests")
_FEATURES = ChangeClass("new features", "feature")
_CLOSED_TO = (
    (_FEATURES, Pattern(GUIDES, "!DIGITS|VERSION _ it:is|are .. FROZEN", "The project is in maintenance mode")),
    (_EVERY_PR, Pattern(GUIDES, "pr it:BE _? disabled", "Pull requests are disabled")),
)
_EVERYTHING = Pattern(GUIDES, "all|any|every kind(s)|form(s)|type(s)|sorts? of? WORK|help", "all kinds of patches")
_OF_ANY_KIND = Pattern(GUIDES, "WORK of all|any|every", "contributions of any kind")
_ALL_WORK = Pattern(GUIDES, "^ any|code|FROM_OUTSIDE* WORK FOR_NOW? .? $", "outside contributions")
_BY_EFFECT = Pattern(
    GUIDES, "WHICH !only|just|merely|are|NEW|FIX|ALTER|BUMP|STYLE|TRANSLATION|REFACTOR", "PRs that break the docs"
)
_SHARED_TAIL = Pattern(GUIDES, "or|and !WORK|any _ _? WHICH|for|to|in|on !this|the", "fixes or features for it")


def accepted_and_refused(remark: GuideRemark) -> Iterator[Provision]:
    for refused, state in _CLOSED_TO:
        clause = next((remark.sentence.clause_of(token) for token in remark.find(state)), None)
        if clause and clause.force == "asserted" and not has("PROVISO", remark.tokens):
            yield Provision("refuses", remark.citation, topics=(refused,))
    found = [one for ruling in stated_rulings(remark) if (one := _requirement(remark, ruling))]
    listed = None if found else listed_ruling(remark)
    yield from found or filter(None, [_requirement(remark, listed) if listed else None])


def _requirement(remark: GuideRemark, ruling: GuideRuling) -> Provision | None:
    kind, what, clause, _ = ruling
    if has("AI|TALK", what):
        return None  # those are steps
    if kind == "accepts":
        welcomed = _welcomed(ruling)
        return Provision(kind, remark.citation, topics=welcomed) if welcomed else None
    if kind == "accepts-only" and (has("branch(s)", remark.heading.tokens) or not kinds_in(what)):
        return None
    excepted = GUIDES["EXCEPT"].find(what)
    exempt = () if excepted is None else kinds_in(what[excepted:])
    classes = () if _is_vague(what) else _bounded(remark, ruling._replace(what=what[:excepted]))
    firm = not (clause and has("may|might", clause.helpers))
    return Provision(kind, remark.citation, firm, classes, exempt) if classes else None


def _is_vague(what: Tokens) -> bool:
    """Changes that are named by pointing at them, or by a fault or an effect, which no title shows."""
    points = has("POINTS_BACK", what[:1]) or has("this", what[-1:])
    return points or has("NEGATION|EMPTY|CARELESS|NAMES_NO_KIND", what) or bool(_BY_EFFECT.search(what))


def _bounded(remark: GuideRemark, ruling: GuideRuling) -> tuple[ChangeClass, ...]:
    """The classes that are refused, or that alone are taken."""
    _, what, clause, _ = ruling
    if clause and _ALL_WORK.search(what) and (is_by_project(clause) or has("accepted|FROM_OUTSIDE", clause.tokens)):
        # Under "Translations", "we do not accept pull requests" is said of translations.
        return kinds_in(remark.heading.tokens) or (_EVERY_PR,)
    classes = classes_in(what)
    if classes and _SHARED_TAIL.search(what) and not has("COMMA", what):
        # In "fixes or features for old platforms", the last words may be said of both.
        classes = tuple(one._replace(words=one.words or classes[-1].words) for one in classes)
    if clause and not has("WORK|NEW|accept+|welcome|take+|merge+|OUT_OF_SCOPE|SEEK", (*what, *clause.tokens)):
        classes = tuple(one for one in classes if one.kind != "any")  # "Accounts will be closed" is of no change
    return tuple(one for one in classes if len(one.words) <= _MOST_WORDS and not one.name.endswith(" them"))


def _welcomed(ruling: GuideRuling) -> tuple[ChangeClass, ...]:
    """Only kinds of change, unless the guide sets out to name its areas."""
    _, what, clause, label = ruling
    if _EVERYTHING.search(what) or _OF_ANY_KIND.search(what):
        return (ChangeClass("all contributions"),)
    names_areas = has("FOCUS", label) or (has("TAKE|SEEK", label) and has("we|WORK", label))
    names_areas |= has("FOCUS", what) and not kinds_in(what)
    if clause:
        what = [token._replace(key=",") if token.key in GUIDES["AROUND_A_WELCOME"] else token for token in what]
    found = [one for one in classes_in(what) if len(one.words) < _MOST_WORDS]
    kept = (
        one for one in found if one.kind != "any" or ((names_areas or one.name.startswith("new ")) and _is_area(one))
    )
    return tuple(dict.fromkeys(map(_without_stray_words, kept)))


def _is_area(found: ChangeClass) -> bool:
    """A noun phrase such as "the timetable", and no fragment such as "run a build"."""
    return bool(found.words) and not any(clause.verb and clause.rest for clause in read_sentence(found.name).clauses)


def _without_stray_words(found: ChangeClass) -> ChangeClass:
    is_plain = not found.words and found.name.replace(" ", "").replace("-", "").isalpha()
    return found if is_plain or found.kind == "any" else found._replace(name=plain_name(found), words=())
