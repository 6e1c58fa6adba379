"""The turns of phrase that give a story away, as a table. Their rule blocks, so each needs more than one word."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from prgate.core.regex import Regex
from prgate.features.guidelines.passages import IMPERATIVE

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    r"|nov(?:ember)?|dec(?:ember)?)\.?"
)
_YEAR = r"(?:19|20)\d\d"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
DATE = (
    rf"(?<![\w-])(?:{_YEAR}[-/.]\d\d?[-/.]\d\d?|{_YEAR}-(?:[01]\d|q[1-4])|\d\d?[/.]\d\d?[/.]{_YEAR}"
    rf"|(?:{_DAY} )?{_MONTH} (?:{_DAY},? )?{_YEAR}|(?:q[1-4]|spring|summer|autumn|fall|winter|early"
    rf"|late) {_YEAR})(?![\w-])"
)
_WHEN = (
    rf"(?:{DATE}|\b{_YEAR}\b(?![-/.]?\d)|\blast (?:year|quarter|month|week|sprint|{_MONTH})\b"
    rf"|\b{_MONTH} {_DAY}\b|\b{_DAY} {_MONTH}\b)"
)
ADOPTED = (
    r"adopted|introduced|decided|agreed|ratified|enacted|instituted|instated|established|codified|amended|reinforced"
    r"|put in place|became (?:policy|a rule|the rule)"
)
PAST_VERB = r"(?:(?:\w+-)?\w{2,}[^e\W]ed|made|split|rewrote|took|began|chose|broke|lost|went|got|had|ran|was|were)"
# Not the adjective in "drop the deprecated routes".
_DID = rf"(?<!\bthe )(?<!\ban )(?<!\ba ){PAST_VERB}\b"
_SUBJECT = rf"(?!{IMPERATIVE} )"
_THE_RULE = r"(?:rule|policy|convention|section|guideline|check|requirement|this|we|team)"
_OPENS_ASIDE = r"(?:^|(?<=[(\[])|(?<=[;,—–-] ))"
_HAPPENED = (
    r"broke|failed|crashed|lost|deleted|wiped|caused|leaked|went down|took|corrupted|overwrote|dropped|shipped"
    r"|happened|occurred|decided|agreed|chose|switched|learn(?:ed|t)|discovered"
)
_INCIDENT = r"(?:incident|outage|post-?mortem|breach|retro(?:spective)?|data loss|downtime|leak|regression)"
_TALLY = r"(?<![\w/.-])(?!24/7)\d{1,3}(?: ?/ ?| (?:out )?of )\d{1,3}(?![\w/]| days)"
_TRIAL = r"\b(?:benchmark(?:s|ed)?|evals?|evaluations?|trials?|a/b tests?)\b"
_SCORED = r"\b(?:scored|won|passed|got|solved|beat|improved|rose|went|achieved|reached|succeeded|showed|gave)\b"
_TIMES = r"(?:twice|thrice|(?:\d+|two|three|four|five|several) times|[x×] ?\d+|\d+ ?[x×])"
_LIKENESS = (
    r"like|as (?:in|at|with|done (?:in|by|at))|similar to|same as|mirror\w*|inspired by|modell?ed (?:on|after)"
    r"|(?:borrowed|taken|copied|adapted) from|following|matches|matching|analogous to|in line with|akin to"
)
_YEARS = ("19", "20")
_AN_EXAMPLE = r"\b(?:for example|e\.g\.|such as|looks? like|assert)"
_PREVENTS = r"\b(?:prevent|avoid|stop|guard)\w*(?: against)?"
_RECURRENCE = r"(?:(?:a|the|any|another) )?(?:future )?re(?:oc)?currences?"
# "The bug" and "the same mistake" are whichever one the reader meets next.
_NAMED = r"(?!(?:same )?(?:it|they|bug|issue|problem|mistake|error|failure)s?\b(?! (?:of|from (?:last|\d)|that|we)\b))"
_PAST_FAILURE = "a past failure as the rule's reason"
# A procedure for incidents to come speaks of recurrence too.
_A_PROCEDURE = (
    r"\b(?:an|each|every|any) (?:incident|outage|bug|fix)|\b(?:post-?mortem|regression test|root cause)",
    r"\b(?:how|steps?|actions?|measures?|fix(?:es)?|items?) (?:to|that)\b|\b(?:what|how \w+) (?:will|would)\b",
    r"\b(?:reminders?|calendars?|iteration|appointments?)\b",
)
ADOPTION_DATE = "the date on which the rule was adopted"


class Sign(NamedTuple):
    """The pattern is compiled and run only for a sentence that holds a cue. `unless` matches an innocent use."""

    what: str
    cues: tuple[str, ...]
    pattern: Regex
    unless: Regex | None = None

    def found_in(self, sentence: str) -> Iterable[re.Match[str]]:
        lowered = sentence.lower()
        if not any(cue in lowered for cue in self.cues) or (self.unless and self.unless.search(sentence)):
            return ()
        return self.pattern.finditer(sentence)


def _any_of(*patterns: str) -> Regex:
    return Regex("|".join(patterns), re.I)


SIGNS = (
    Sign(
        "a count of how often the rule was repeated",
        ("reinforc", "reiterated", "emphasi"),
        _any_of(
            r"\breinforce(?:ments?|d)(?: count(?:er)?| round)?:? ?#\d+",
            r"\breinforce(?:ments?|d)(?: count(?:er)?| round)?(?::| =)? (?:no\. )?\d+"
            r"(?= ?(?:$|[]():;,—–]|\.(?!\d)|- ))",
            r"^(?:rule )?reinforcement (?:no\.$|\d\d? (?![cm]?m\b|is\b))",
            r"(?<=[(\[])reinforcement (?:no\.$|[ivx]{1,4}(?=[)\]]))",
            rf"\b(?:reinforce(?:d|ment(?=:| \(| [x×]))|reiterated|re-?emphasi[sz]ed):? \(?"
            rf"(?:{_TIMES}|for the \w+ time)(?! by the| per\b| an? )",
            r"\b(?:\d+(?:st|nd|rd|th)|second|third|fourth|fifth) reinforcement\b(?! learning| layer| bar)",
        ),
    ),
    Sign(
        ADOPTION_DATE,
        _YEARS,
        _any_of(
            rf"\b(?:{ADOPTED}|(?:adoption|decision) date|decision made|new(?= as of)"
            r"|in (?:force|effect|place) (?:since|from)|(?:mandatory|enforced) since)"
            rf"(?: on| in| as of)?[:,]? \(?{DATE}(?! (?:to|through) \d)",
            # "Introduced in 2021", with no word on what, dates a feature of some product.
            rf"(?:{_OPENS_ASIDE}(?!introduced in {_YEAR}(?![-/.]\d))|\b{_THE_RULE} (?:[\w']+ ){{0,2}})"
            rf"(?:{ADOPTED})(?: [\w'-]+){{0,5}}? (?:on |in )?{_WHEN}",
            rf"^(?:this )?(?:rule|policy) (?:was )?added (?:[\w'-]+ ){{1,5}}{DATE}",
            rf"(?:{_OPENS_ASIDE}|\b{_THE_RULE} (?:was |is |became )?)"
            r"(?:added|approved|revised|changed|tightened|effective|took effect|dates from)(?: this(?: rule)?)?"
            rf"(?: on| in| from| as of| since| date)?:? {DATE}",
            rf"{DATE}[:,]? \(?(?:{ADOPTED}|(?:effective|added)(?=[)\].]|$))\b",
            rf"^{DATE}(?::| [—–-]) (?:we )?{PAST_VERB}\b",
            rf"(?:^|(?<=\()|\b(?:rule|policy) )since {DATE}(?=[).]|$|,? we\b)",
            rf"^(?:as of|since|starting) {DATE},? "
            rf"(?:we\b|(?:all|every|each) (?:\w+ ){{1,3}}(?:must|needs?|requires?)\b)",
            rf"(?<=\()updated {DATE}",
        ),
        _any_of(_AN_EXAMPLE, r"\d (?:or|and) (?:later|newer|earlier)\b"),
    ),
    Sign(
        "a dated story",
        (*_YEARS, "last ", "incident", "outage"),
        _any_of(
            rf"\b(?:the|an?|our|that) (?:[\w-]+ ){{0,3}}{_INCIDENT} (?:(?:of|on|in|from) |\()?{_WHEN}",
            rf"{_WHEN}(?:'s)? (?:[\w-]+ ){{0,2}}{_INCIDENT}\b"
            r"(?! (?:report|template|response|test|suite|log|list|data|model|fixture|drill|plan|script))",
            rf"{_OPENS_ASIDE}(?:see |after )?{_INCIDENT}:? (?:(?:of|on) |\()?{DATE}",
            rf"^(?:(?:on|in|back in) |(?=last )){_WHEN},? {_SUBJECT}(?:[\w\0'-]+ ){{1,5}}{_DID}",
            rf"\b(?:the|our) {DATE} (?:[\w-]+ ){{1,2}}(?:broke|crashed|wiped|caused|leaked|corrupted|took down)\b",
            rf"^(?:after|following|since) (?:[\w'-]+ ){{1,5}}(?:on|in|of) {_WHEN},? we {PAST_VERB}\b",
            rf"^(?:this|the) {_THE_RULE} (?:was (?:added|introduced|written)|exists) (?:after|following|because of) "
            rf"(?:the|an?) (?:[\w-]+ ){{0,3}}{_INCIDENT}\b",
            rf"\b(?:on|in) {_WHEN},? (?:[\w\0'-]+ ){{0,8}}(?:{_HAPPENED})\b",
            rf"(?:\b(?:{_HAPPENED})|^we {PAST_VERB}) (?:[\w\0'-]+ ){{0,6}}(?:on|in) {DATE}",
        ),
        _any_of(_AN_EXAMPLE, r"\b(?:is|are|be) (?:\w+ed|lost)\b"),
    ),
    Sign(
        _PAST_FAILURE,
        ("recur", "reoccur", "repeat", "repetition", "again"),
        _any_of(
            rf"{_PREVENTS} {_RECURRENCE} of\b(?! an? | similar )",
            rf"\b(?:don't|do not|never) repeat (?:the|that|last) {_NAMED}(?:[\w'-]+ ){{1,3}}"
            r"(?:incident|outage)(?=[.,;)]|$)",
            rf"{_PREVENTS} an? (?:repeat|repetition) of\b(?! an? | the same)",
            r"\brecurrence[- ](?:prevention|guard)(?=[:,.)]| [—–-]|$)",
            rf"\b(?:the|that(?! the\b)|last) {_NAMED}(?:[\w'-]+ ){{1,4}}"
            r"(?:does not|doesn't|never|cannot|can't|won't|will not) (?:(?:ever )?happens? again|re(?:oc)?curs?\b)",
            rf"\b(?:the|that|last) {_NAMED}(?:[\w'-]+ ){{0,3}}(?:{_INCIDENT}|bug|crash|failure) "
            r"from (?:ever )?(?:re(?:oc)?curring|repeating|happening again)",
        ),
        _any_of(*_A_PROCEDURE, r"^(?:when|whenever|if)\b"),
    ),
    # With no word on what would recur, it is mostly the last step of advice on debugging.
    Sign(
        _PAST_FAILURE,
        ("recur", "reoccur"),
        _any_of(rf"{_PREVENTS} {_RECURRENCE}(?=[.,;)]|$)"),
        _any_of(
            *_A_PROCEDURE,
            r"^(?:when|after|if|once)\b|\b(?:fix|causes?|lessons?|failures)\b",
            r"\b(?:add|write|implement|create|propose|recommend|suggest|document)\b.{0,60}"
            r"\b(?:to|that) (?:prevent|avoid)",
        ),
    ),
    Sign(
        "a score from trying the rule out",
        ("benchmark", "eval", "trial", "a/b", "this "),
        _any_of(
            rf"{_TRIAL}(?: results?| scores?| tally| runs?)?(?: was| of| at(?= \d+/)|[:,=]| [—–=-])? "
            rf"\(?{_TALLY}(?! split)",
            rf"{_TRIAL}[^.;]{{0,40}}?{_SCORED}[^.;]{{0,20}}?{_TALLY}",
            rf"{_SCORED}[^.;]{{0,20}}?{_TALLY}[^.;]{{0,40}}?{_TRIAL}",
            rf"{_OPENS_ASIDE}{_TALLY} (?:(?:\w+ ){{0,3}}(?:on|in|across) )?(?:[\w'-]+ ){{0,2}}{_TRIAL}",
            rf"\bthis (?:rule|wording|phrasing|prompt)\b[^.;]{{0,20}}?{_SCORED} {_TALLY}",
            rf"{_TRIAL}(?:[^.;]{{0,40}}?{_SCORED} from \d+% to \d+%|: \d+ wins)",
        ),
        _any_of(
            r"\b(?:at (?:least|most)|(?:more|fewer|less) than|or (?:more|better)|(?:must|should) (?:pass|score))\b",
            rf"^run (?:the )?{_TRIAL} \d|^(?:report|write|format|print)\b.{{0,40}} as\b",
        ),
    ),
)


def precedent_sign(names: Sequence[str]) -> Sign:
    """For the outside projects that policy names. With none, it has no cue."""
    names = [name for name in names if name.strip()]
    name = f"(?:{'|'.join(map(re.escape, names))})"
    pattern = _any_of(
        rf"\b(?:{_LIKENESS}) (?:(?:the|how|what) )?{name}(?!\w)",
        rf"(?<!\w){name}(?:[- ](?:style|like|inspired)| does (?:this|the same))\b",
        rf"\b(?:as|how|what|the way) (?:the )?{name} (?:\w+ )?(?:does|do|did)\b",
    )
    return Sign("an appeal to an outside precedent", tuple(map(str.lower, names)), pattern)
