"""Whether a guide wants an issue or a discussion before a pull request, and for which changes."""

from collections.abc import Iterator

from prgate.core.regex import Regex
from prgate.features.triage.guide.model import Requirement, Topic
from prgate.features.triage.guide.scope import class_named
from prgate.features.triage.guide.statements import Statement
from prgate.features.triage.guide.topics import kinds_in, topics_in

_THREAD = r"(?:issues?|discussions?|rfcs?|proposals?|tickets?|feature request|design doc\w*)"
_A_THREAD = rf"(?:an?|the|one|its)(?: [\w-]+,?){{0,3}}? {_THREAD}\b"
_WORK = r"(?:pr|contributions?|changes?|patch(?:es)?|features?|improvements?|bugs?|fix(?:es)?|work|body|description)"
_MUST = r"(?:must|should|needs? to|ha(?:s|ve) to|(?:is|are) (?:required|expected) to)(?: \w+ly| first| always)?"
_TALKS = Regex(
    rf"\b(?:open|creat|fil|rais|submit|start|log|writ|post)\w* {_A_THREAD}|\b(?:discuss(?:ed|ing)?|talk (?:to|with)"
    r"|check (?:in )?with(?! (?:the|its) (?:author|contributor))|reach out|get in touch"
    r"|ask (?:us|a maintainer|the maintainers|first)"
    r"|(?:raise|pitch|float|bring up|suggest|run(?=.{1,40} (?:past|by) )) (?:[\w-]+ ){1,6}"
    r"in (?:an issue|(?:a |github )?discussions?)"
    r"|propose (?:it|them|the|your|(?:new )?features)|sign-?off (?:in|on) an issue"
    r"|(?:get|obtain|seek|wait for) (?:[\w']+ ){0,2}(?:approval|agreement|buy-in|go-ahead|consensus|ok))\b"
)
_BEFOREHAND = Regex(r"(?<!good )(?<!your )\b(?:first|before|beforehand|prior to|in advance|ahead of|up ?front)\b(?!-)")
_DEMANDS = (
    Regex(rf"\b{_WORK}\b(?! title).{{0,40}}? {_MUST} (?:be )?(?:referenc|link|tied|associat|have|accompan|address"
          r"|clos|resolv|fix"
          r"|relat|correspond|cit|mention|includ|point|refer|implement|preced|start|begin|documented|track|back"
          r"|connect|nam|go through)\w*"
          rf"(?: \w+){{0,4}}? {_A_THREAD}"),
    Regex(rf"\b{_MUST} be (?:discussed|proposed|agreed)\b"),
    Regex(rf"\bfeatures?\b.*\b{_MUST} be approved\b.*\b(?:first|before (?:you|work|impl)\w*|{_THREAD})\b"),
    Regex(rf"(?<!that )\b(?:needs?|requires?|we expect) (?:{_A_THREAD}|(?:prior |some )?discussion)(?! (?:templat"
          r"|track|label))"),
    Regex(rf"\b{_THREAD}(?: reference| link| number)? (?:is |are )?(?:required|mandatory)"),
    Regex(rf"\bpr\b.*\bonly (?:be )?(?:reviewed|accepted|merged|considered)\b.*\b{_THREAD}"
          rf"|\bonly (?:review|accept|merge) (?:\w+ )?pr\b.*\b{_THREAD}"),
    Regex(rf"\b(?:you {_MUST}|always) (?:link|reference) (?:to )?{_A_THREAD}|^no {_THREAD}, no pr"),
    Regex(rf"(?:^|\b{_WORK},? )(?:starts?|begins?|go(?:es)?) (?:with|as|through) {_A_THREAD}"),
    Regex(rf"\b(?:each|every|all) {_WORK} (?:references?|links?|close|closes|is linked|are linked)(?: to)? "
          rf"{_A_THREAD}"),
    Regex(rf"\b{_THREAD} {_MUST} (?:exist|be (?:opened|filed|created))\b.*\b(?:first|before)\b"),
    Regex(rf"\b{_THREAD} (?:{_MUST} (?:precede|come (?:first|before))|comes first)"),
    Regex(rf"\bfunctionality {_MUST} (?:start|begin)(?: \w+)? (?:as|with) {_A_THREAD}"),
    Regex(r"\b(?:needs?|requires?) (?:[\w']+ ){0,2}(?:agreement|approval|buy-in|consensus|go-ahead)\b.{0,30}"
          rf" (?:in|on) {_A_THREAD}"),
    Regex(rf"\bundiscussed (?:\w+ )?{_WORK} (?:are|will be|get) (?:closed|rejected|declined)"),
    Regex(rf"\bthere {_MUST} be {_A_THREAD}"),
    Regex(rf"\bdo not (?:start|begin|open|send|submit)\b.*\buntil\b.*\b(?:{_THREAD}|approved|agreed)\b"),
    Regex(r"\b(?:fixes|closes|resolves) #\S+ (?:in|to) (?:every|each|all) pr"),
    Regex(rf"^(?=.*\b(?:do not|never|closed?|rejected|not be \w+ed|declined)\b)(?=.*\b{_WORK}\b).*"
          r"\b(?:without(?! further)|(?:with|ha(?:s|ve)) no|lacks?|(?:do|does) not (?:link|reference|have))(?: "
          rf"[\w-]+){{0,4}}? (?:{_THREAD}|discussing)\b"),
)  # fmt: skip
# "Opening an issue first saves time" speaks of the step and does not ask for it.
_ORDERS = Regex(
    r"\b(?:should|needs?|please|ask|expect\w*|want|sure|ensure|always|never|do not|will not|only)\b"
    r"|(?:^|[,:–—-] |\b(?:first|then|and|so) )(?:open|create|file|raise|submit|start|log|write|post|discuss|talk|check"
    r"|pitch|float|run|reach|get|propose|obtain|seek|wait|use)\b"
)
_ABOUT_REPORTS = Regex(
    r"\bsearch|\bwhether a|\bduplicate|\bvulnerab|\bsecurity (?:issue|bug|report)|\breleas(?:e|ing)\b"
    r"|\balready (?:assigned|been)"
    r"|before (?:\w+ ){0,4}(?:open|creat|fil|submit|report|rais|post|writ)\w* (?:an?|any|your)(?: \w+)? "
    rf"(?:{_THREAD}|bug|report)\b(?! fix)"
)
_EXCEPTION = Regex(
    r"\b(?:if (?:your|the|a) \w+ is )?(?:except(?: for)?|unless|other than|all but|apart from|aside from|beyond"
    r"|(?:more|bigger|larger) than(?! ~?\d)|(?:that is|that are|it is) not(?! listed| already| tracked)) "
    r"(?P<what>[^,]+)"
)
_NEW_THING = Regex(
    r"\b(?:new|adding an?(?! new)) (?!issue|discussion|pr\b|ticket|one\b|to\b|contributor|branch)[\w-]+"
    r"|(?<!^to )\badd an? (?!new|issue|link|comment|reference)[\w-]+"
)
_ALTERS = r"(?:chang|modify|touch|alter|remov|renam)(?:e|ing)? (?!any|the code|code)"
_ALTERING_SECTION = Regex(rf"{_ALTERS}.+")
_UNSEEN = Regex(
    r"\b(?:if|when|whenever) (?!contributing|you (?:\w+ ){0,4}(?:contribut|pr\b|submit|send|make a change"
    r"|work on something))[^,]+"
    r"|^to (?!contribut|get|sav|avoid|prevent|propos|mak|keep|help|ensur|sta|begin|submit|send|reduc)[^,]+"
    rf"|\bbefore (?:you )?{_ALTERS}[^,]+"
    r"|\b(?:an issue|changes?|anything|pr) (?:that|which|affecting|touching|to the) (?!do not|does not|lack|ha(?:s"
    r"|ve) no\b)[^,]+"
    r"|^(?:these|those|such|this|it|they|the following)\b.*|^changes to [^,]+?(?= must| should| need| require)"
)
_RESTATES = Regex(rf"^(?:if|when) (?!you (?:are|have|find|found)).*\b(?:{_THREAD}|discussed|one)\b")
_NEEDS_NONE = Regex(
    r"\b(?:straight|directly) (?:to|as|in|into) (?:an? )?pr\b|\bpr (?:straight away|directly|right away)"
    r"|\b(?:just|go ahead and|feel free to) (?:open|send|submit|start)"
    r"|\b(?:are|is) (?:exempt|(?:an|the(?: only)?) exception)"
    r"|\bcan skip|\b(?:fine|welcome|ok|okay|sent|submitted|opened) without"
)
_THREAD_WAIVED = Regex(
    rf"\b(?:need|requir|have to)\w*(?: \w+){{0,5}} (?:{_THREAD}|discuss|one\b|this\b|small\b)"
    rf"|\b{_THREAD}(?: \w+){{0,2}} (?:required|needed|necessary)"
)
_WHATEVER_SIZE = Regex(r",? (?:however|no matter how|even) (?:small|trivial|minor|tiny)(?: ones| fixes)?")
_FIXES_AS_VERB = Regex(r"\b(?:it|pr|change) fixes\b|\bfixes #")
_ELIDED = Regex(r"\b(?:do|does) not\.?$")  # "Features need an issue; bug fixes do not."


def issue_first(statement: Statement) -> Iterator[Requirement]:
    said = _WHATEVER_SIZE.sub("", statement.demand)
    if statement.is_waiver or _ABOUT_REPORTS.search(said):
        return
    if _asks(said, statement.lead_in):
        ordered = bool(statement.is_binding or _ORDERS.search(said) or _demands(said))
        said, exempt = _without_exception(said)
        topics = _covered(said) or _covered_by_setting(statement)
        if topics or not _lists_what_needs_one(said):
            condition = "" if topics else _condition(said, statement.heading)
            yield Requirement("issue", statement.citation, statement.is_firm and ordered, topics, exempt, condition)
    elif statement.opens_item and _lists_what_needs_one(statement.lead_in) and (topics := topics_in(said)):
        yield Requirement("issue", statement.citation, statement.is_firm, topics)


def needing_no_issue(statement: Statement) -> tuple[Topic, ...]:
    """The changes that a sentence such as "Typo fixes can go straight to a PR" sets free."""
    said = statement.said
    waived = statement.is_waiver and _THREAD_WAIVED.search(said)
    elided = _ELIDED.search(said) and _asks(statement.before, "")
    if waived or elided or (_NEEDS_NONE.search(said) and not _asks(said, "")):
        free = kinds_in(said)
    else:
        free = _without_exception(said)[1] if _EXCEPTION.search(said) and _asks(said, "") else ()
    return tuple(topic for topic in free if topic.size == "small" or topic.kind in ("fix", "typo", "docs"))


def _without_exception(said: str) -> tuple[str, tuple[Topic, ...]]:
    """The rule, and what it excepts. An exception that follows the rule runs to the end, and any other to a comma."""
    exception = _EXCEPTION.search(said)
    if not exception:
        return said, ()
    rule = said[: exception.start()]
    if _asks(rule, ""):
        return rule, kinds_in(said[exception.start("what") :])
    return _EXCEPTION.sub("", said), kinds_in(exception["what"])


def _asks(said: str, lead_in: str) -> bool:
    in_order = _BEFOREHAND.search(said) or (lead_in.startswith("before") and " pr" in lead_in)
    return bool(in_order and _TALKS.search(said)) or _demands(said)


def _demands(said: str) -> bool:
    return any(demand.search(said) for demand in _DEMANDS)


def _condition(said: str, heading: str) -> str:
    """The words that keep a rule to some changes, where rules cannot tell which."""
    unseen = _UNSEEN.search(said) or _ALTERING_SECTION.match(heading)
    # "PRs are closed if they link no issue" states the rule itself, not a condition on it.
    return unseen[0] if unseen and not _RESTATES.search(unseen[0]) else class_named(said)


def _lists_what_needs_one(lead_in: str) -> bool:
    return (
        lead_in.endswith(":")
        and _asks(lead_in, "")
        and any(word in lead_in for word in ("these", "following", " for:"))
    )


def _covered(said: str) -> tuple[Topic, ...]:
    new = _NEW_THING.search(said)
    # In "the issue that it fixes", the verb names no kind of change.
    return kinds_in(_FIXES_AS_VERB.sub("", said)) or (topics_in(new[0]) if new else ())


def _covered_by_setting(statement: Statement) -> tuple[Topic, ...]:
    """The changes that a question just before the sentence names, else its list's introduction, else its heading."""
    question = statement.before if statement.before.endswith("?") else ""
    named = _covered(question) or kinds_in(statement.lead_in) or _covered(statement.heading)
    return tuple(topic for topic in named if topic.kind != "tests")
