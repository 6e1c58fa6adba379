"""Stories of how a rule came to be. This is the one rule here that blocks, so each sign needs more than a word."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from prgate.core.document import Block, Section
from prgate.core.regex import Regex
from prgate.core.rule import BLOCK, WARN, Hit, Options, rule
from prgate.facts.instructions.library import InstructionFile
from prgate.facts.instructions.passages import Sentence, states_duty

_FIX = "State the rule as it holds today. Its history belongs in the commit message or a decision log."
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    r"|nov(?:ember)?|dec(?:ember)?)\.?"
)
_YEAR = r"(?:19|20)\d\d"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_DATE = (
    rf"(?<![\w-])(?:{_YEAR}[-/.]\d\d?[-/.]\d\d?|{_YEAR}-(?:[01]\d|q[1-4])|\d\d?[/.]\d\d?[/.]{_YEAR}"
    rf"|(?:{_DAY} )?{_MONTH} (?:{_DAY},? )?{_YEAR}|(?:q[1-4]|spring|summer|autumn|fall|winter|early"
    rf"|late) {_YEAR})(?![\w-])"
)
_WHEN = (
    rf"(?:{_DATE}|\b{_YEAR}\b(?![-/.]?\d)|\blast (?:year|quarter|{_MONTH})\b|\b{_MONTH} {_DAY}\b|\b{_DAY} {_MONTH}\b)"
)
_ADOPTED = r"adopted|introduced|decided|agreed|ratified|enacted|instituted|established|codified|amended|reinforced"
_CHOSE = r"adopted|chose|chosen|picked|selected|settled|decided|decision|agreed|rejected|went with|opted|won|ruled out"
_HAPPENED = (
    r"broke|failed|crashed|lost|deleted|wiped|caused|leaked|went down|took down|corrupted|overwrote|dropped|shipped"
    r"|pushed|happened|occurred|decided|agreed|chose|switched|learn(?:ed|t)|discovered|had an?"
)
_INCIDENT = r"(?:incident|outage|post-?mortem|breach|retro(?:spective)?|data loss|downtime|leak|regression)"
_TALLY = r"(?<![\w/.-])\d{1,3}(?: ?/ ?| (?:out )?of )\d{1,3}(?![\w/])"
_TRIAL = r"\b(?:benchmark(?:s|ed)?|evals?|evaluations?|trials?|a/b tests?)\b"
_TIMES = r"(?:twice|thrice|(?:\d+|two|three|four|five|several) times|[x×] ?\d+|\d+ ?[x×])"


class _Sign(NamedTuple):
    """The pattern is compiled and run only for a sentence that holds a cue. `unless` matches an innocent use."""

    what: str
    cues: tuple[str, ...]
    pattern: Regex
    unless: Regex | None = None


_YEARS = ("19", "20")
_SIGNS = (
    _Sign(
        "a count of how often the rule was repeated",
        ("reinforc", "reiterated", "reminde"),
        Regex(
            r"\breinforce(?:ments?|d)(?: count(?:er)?)?(?:[:=]? ?#\d+"
            r"|[:=]? (?:no\. )?\d+(?= ?(?:$|[():;,—–]|\.(?!\d)|- )))"
            rf"|\b(?:reinforce(?:d|ment)|reiterated):? \(?{_TIMES}"
            r"|\b(?:\d+(?:st|nd|rd|th)|second|third|fourth|fifth) reinforcement\b(?! learning| layer| bar)",
            re.I,
        ),
    ),
    _Sign(
        "the date on which the rule was adopted",
        _YEARS,
        Regex(
            rf"\b(?:{_ADOPTED}|effective|adoption date|decision date|in (?:force|effect|place) since)"
            rf"(?: on| in| as of| from| since| date)?[:,]? \(?{_DATE}"
            rf"|{_DATE}[:,]? \(?(?:{_ADOPTED}|effective(?=[)\].]|$))\b|^{_DATE}(?::| [—–-]) (?:we )?\w{{3,}}[^e\W]ed\b"
            rf"|\b(?:{_ADOPTED})(?: [\w']+){{0,5}} (?:on|in) {_WHEN}"
            rf"|(?:^|(?<=[(\[])|(?<=[;,—–-] )|\b(?:rule|policy|section|this|we) (?:was )?)"
            rf"(?:added|approved|revised|changed|tightened)(?: this(?: rule)?)?(?: on| in)?:? {_DATE}"
            rf"|(?:^|(?<=\()|\b(?:rule|policy) )since {_DATE}(?=[).]|$|,? we\b)|^as of {_DATE},? we\b",
            re.I,
        ),
        Regex(
            r"\b(?:for example|e\.g\.|format)|\b(?:introduced|effective)\b.{0,60}\b(?:api|spec|protocol|law)\b", re.I
        ),
    ),
    _Sign(
        "a dated story",
        (*_YEARS, "last ", "incident", "outage"),
        Regex(
            rf"\b(?:the|an?|our|that) (?:[\w-]+ ){{0,3}}{_INCIDENT} (?:(?:of|on|in|from) |\()?{_WHEN}"
            rf"|{_WHEN}(?:'s)? (?:[\w-]+ ){{0,2}}{_INCIDENT}\b(?! (?:report|template|response|test|suite|log))"
            rf"|\b{_INCIDENT}:? (?:(?:of|on) |\()?{_DATE}"
            rf"|(?:^|\b(?:on|in) ){_WHEN}[,:]? (?:[\w\0'-]+ ){{0,8}}(?:{_HAPPENED})\b"
            rf"|\b(?:{_HAPPENED}) (?:[\w\0'-]+ ){{0,6}}(?:on|in) {_DATE}",
            re.I,
        ),
        Regex(r"\b(?:for example|e\.g\.|(?:is|are|be) (?:deleted|dropped|wiped|shipped))", re.I),
    ),
    _Sign(
        "a past failure as the rule's reason",
        ("recurrence", "reoccurrence", "repeat", "repetition", "again", "recurring"),
        Regex(
            r"\b(?:prevent|avoid|stop|guard)\w*(?: against)? (?:(?:(?:a|the|any|another) )?re(?:oc)?currences? of\b"
            r"|(?:a|another) (?:re(?:oc)?currence(?=[.,;)]|$)|(?:repeat|repetition) of\b))"
            r"|\bprevents recurrence(?=[.,;)]|$)|(?:^|(?<=\())recurrence[- ](?:prevention|guard)(?=[:)]| [—–-])"
            rf"|\b(?:the|that|last) (?:[\w'-]+ ){{0,3}}{_INCIDENT} (?:from"
            r"|(?:does not|doesn't|never|cannot|can't|won't)) "
            r"(?:recurring|happen\w* again)",
            re.I,
        ),
        Regex(
            r"\b(?:an|each|every|any) (?:incident|outage|bug|fix)"
            r"|\b(?:post-?mortem|regression test|root cause|action item)"
            r"|\b(?:how|steps?|actions?|measures?) (?:to|that)\b|\bwhat (?:will|would)\b",
            re.I,
        ),
    ),
    _Sign(
        "a score from trying the rule out",
        ("benchmark", "eval", "trial", "a/b"),
        Regex(rf"{_TRIAL}[^.;]{{0,40}}?{_TALLY}|{_TALLY}[^.;]{{0,40}}?{_TRIAL}", re.I),
        Regex(
            r"\b(?:at (?:least|most)|(?:more|fewer|less) than|or (?:more|better)|below|above|unless|until|if"
            r"|when|step)\b"
            r"|\b(?:must|should|needs? to|requires?) (?:pass|score|win|reach|\d)"
            r"|^(?:run|report|require|use|split) \D{0,12}\d",
            re.I,
        ),
    ),
)
_OPTION = Regex(r"\b(?i:(option|alternative|approach|proposal|variant)) ([A-HJ-Z]|\d)(?:\+|\d)?(?![\w'/-]|\.\w)")
_DECIDED = Regex(rf"\b(?:{_CHOSE})\b", re.I)
_LIVE_CHOICE = Regex(
    r"\b(?:press|hold|hit|keys?|shortcut|cmd|command|ctrl|shift|menu|prompt\w*|dialog|wizard|installer|select|choose"
    r"|pick|user|label|offer|present|pass)\b|[⌘⌥]",
    re.I,
)
_HISTORY_TITLE = Regex(
    r"(?i)[\W\d]{0,8}(?:(?:(?:change|revision|version|decision|amendment|update|edit|document|rule|policy) ?)?history"
    r"(?: of .{1,40})?|(?:change|revision|decision|update) ?log|(?:recent|past) (?:changes|decisions|updates)"
    r"|revisions|amendments|what changed)\W{0,3}"
)
_PAST_ENTRY = Regex(
    rf"(?i)\W{{0,3}}(?:{_DATE}|{_YEAR}\b|v\d|\d+\.\d"
    rf"|(?:we )?(?:\w{{2,}}[^e\W]ed|made|split|rewrote|took|began|chose) \S"
    r"|(?:initial|first) (?:version|draft|release))|.{0,80}\b(?:was|were|used to|originally|previously|formerly)\b"
)
_STAMP_COLUMN = Regex(rf"(?i)(?:date )?(?:{_ADOPTED}|added|effective|since)(?: on)?")
_ONLY_DATE = Regex(f"(?i){_DATE}")
_LIKENESS = r"like|as (?:in|at|with|done (?:in|by|at))|similar to|same as|mirror\w*|inspired by|modell?ed (?:on|after)"
_LIKENESS += (
    r"|borrowed from|(?:taken|copied|adapted) from|following|matches|matching|analogous to|in line with|akin to"
)


@rule("gdl.no-deliberation-narrative", standard=WARN, strict=BLOCK)
def no_deliberation_narrative(file: InstructionFile, options: Options) -> Iterator[Hit]:
    """The story of how a rule came to be.

    Every session pays to read it, and none can act on it. It shows as the name of an option in a past decision, a
    reinforcement counter, an adoption date, a history section, "prevents a recurrence", a benchmark tally, a dated
    incident, or likeness to an outside project that `guidelines.precedents` names.

    It also blocks under `standard` when `prgate guidelines` runs on its own.

    Bad:
        We went with Option B (adopted 2024-05-02): retry an upload three times.
    Good:
        Retry an upload three times.
    """
    offered = _offered_options(file.sentences)
    precedents = _precedent_sign(options.policy.guidelines.precedents)
    for sentence in file.sentences:
        for found in _past_options(sentence, offered):
            yield Hit(sentence.locate(found), f"'{found[0]}' names an option in a past decision", _FIX)
        lowered = sentence.words.lower()
        for what, cues, pattern, unless in (*_SIGNS, *precedents):
            if any(cue in lowered for cue in cues) and not (unless and unless.search(sentence.words)):
                yield from (
                    Hit(sentence.locate(found), f"this is {what}", _FIX) for found in pattern.finditer(sentence.words)
                )
    for block, words, _, column in file.passages:
        if block.cell and _STAMP_COLUMN.fullmatch(column) and _ONLY_DATE.fullmatch(words):
            yield Hit(block.span, "this is the date on which the rule was adopted", _FIX)
    for section in file.document.sections:
        if _HISTORY_TITLE.fullmatch(section.heading.prose) and _lists_past_entries(section):
            yield Hit(section.heading.span, "this section is a record of past changes", _FIX)


def _offered_options(sentences: Sequence[Sentence]) -> set[str]:
    """The letters of options that the text sets out side by side, for its reader to choose from."""
    labels = {found[2] for sentence in sentences if (found := _OPTION.match(sentence.words))}
    return labels if len(labels) > 1 else set()


def _past_options(sentence: Sentence, offered: set[str]) -> Iterator[re.Match[str]]:
    for found in _OPTION.finditer(sentence.words):
        before, after = sentence.around(*found.span())
        near = f"{before}\0{after}"
        if _DECIDED.search(near):
            is_past = not re.search(r"(?i)\b(?:if|when|once|user|you)\b", before)
        else:
            is_past = found[1] == "Option" and found[2].isalpha() and found[2] not in offered
            is_past = is_past and (found[0].endswith("+") or not _LIVE_CHOICE.search(near))
        if is_past:
            yield found


def _precedent_sign(names: Sequence[str]) -> tuple[_Sign, ...]:
    names = [name for name in names if name.strip()]
    name = "|".join(map(re.escape, names))
    pattern = (
        rf"\b(?:{_LIKENESS}) (?:(?:the|how|what) )?(?:{name})(?!\w)|(?<!\w)(?:{name})[- ](?:style|like|inspired)\b"
        rf"|\b(?:as|how|what|the way) (?:the )?(?:{name}) (?:\w+ )?(?:does|do|did)\b"
        rf"|(?<!\w)(?:{name}) does (?:this|the same)"
    )
    return (_Sign("an appeal to an outside precedent", tuple(map(str.lower, names)), Regex(pattern, re.I)),) * bool(
        names
    )


def _lists_past_entries(section: Section) -> bool:
    """A section on how to keep a changelog opens with a duty, and its entries, if it shows any, are examples."""
    entries = [block for block in section.blocks if _opens_entry(block)]
    past = [bool(_PAST_ENTRY.match(block.prose)) for block in entries]
    if not entries or (not past[0] and states_duty(entries[0].prose)):
        return False
    return 2 * sum(past) >= len(past) or past[0]


def _opens_entry(block: Block) -> bool:
    is_row = block.cell is None or (block.cell.row > 0 and block.cell.column == 0)
    return block.origin == "author" and block.kind != "code" and is_row
