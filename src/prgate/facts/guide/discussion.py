"""Whether a guide wants an issue or a discussion before a pull request, and for which changes."""

from collections.abc import Iterator

from prgate.core.guide import Requirement, Topic
from prgate.core.regex import Regex
from prgate.facts.guide.statements import Statement
from prgate.facts.guide.topics import kinds_in, topics_in

_THREAD = r"(?:issues?|discussions?|rfcs?|proposals?|tickets?|feature request|design doc\w*)"
_A_THREAD = rf"(?:an?|the|one|its)(?: [\w-]+,?){{0,3}}? {_THREAD}\b"
_WORK = r"(?:pr|contributions?|changes?|patch(?:es)?|features?|fix(?:es)?|work|body|description)"
_MUST = r"(?:must|should|needs? to|ha(?:s|ve) to|(?:is|are) (?:required|expected) to)(?: \w+ly| first| always)?"
_TALKS = Regex(
    rf"\b(?:open|creat|fil|rais|submit|start|log|writ|post)\w* {_A_THREAD}|\b(?:discuss(?:ed|ing)?|talk (?:to|with)"
    r"|check (?:in )?with|reach out|get in touch|ask (?:us|a maintainer|the maintainers|first)"
    r"|propose (?:it|them|the|your)"
    r"|(?:get|obtain|seek|wait for) (?:\w+ ){0,2}(?:approval|agreement|buy-in|go-ahead|consensus))\b"
)
_BEFOREHAND = Regex(r"(?<!good )(?<!your )\b(?:first|before|beforehand|prior to|in advance|ahead of|up ?front)\b(?!-)")
_DEMANDS = (
    Regex(rf"\b{_WORK}\b.{{0,40}}? {_MUST} (?:be )?(?:referenc|link|tied|associat|have|accompan|address|clos|resolv|fix"
          rf"|relat|correspond|cit|mention|includ|point|refer|implement|preced|start|back|connect|nam|go through)\w*"
          rf"(?: \w+){{0,4}}? {_A_THREAD}"),
    Regex(rf"\b{_MUST} be (?:discussed|proposed|agreed)\b"),
    Regex(rf"(?<!that )\b(?:needs?|requires?|we expect) (?:{_A_THREAD}|(?:prior |some )?discussion)(?! (?:templat"
          r"|track|label))"),
    Regex(rf"\b{_THREAD}(?: reference| link| number)? (?:is |are )?(?:required|mandatory)"),
    Regex(rf"\bpr\b.*\bonly (?:be )?(?:reviewed|accepted|merged|considered)\b.*\b{_THREAD}"
          rf"|\bonly (?:review|accept|merge) pr\b.*\b{_THREAD}"),
    Regex(rf"\b(?:you {_MUST}|always) (?:link|reference) (?:to )?{_A_THREAD}|^no {_THREAD}, no pr"),
    Regex(rf"(?:^|\b{_WORK} )(?:starts?|begins?|go(?:es)?) (?:with|as|through) {_A_THREAD}"),
    Regex(rf"\b(?:each|every|all) {_WORK} (?:references?|links?|close|closes|is linked|are linked)(?: to)? "
          rf"{_A_THREAD}"),
    Regex(rf"\b{_THREAD} {_MUST} (?:exist|be (?:opened|filed|created))\b.*\b(?:first|before)\b"),
    Regex(rf"\bdo not (?:start|begin|open|send|submit)\b.*\buntil\b.*\b(?:{_THREAD}|approved|agreed)\b"),
    Regex(r"\b(?:fixes|closes|resolves) #\S+ (?:in|to) (?:every|each|all) pr"),
    Regex(rf"^(?=.*\b(?:do not|never|closed?|rejected|not be \w+ed|declined)\b)(?=.*\b{_WORK}\b).*"
          r"\b(?:without(?! further)|(?:with|ha(?:s|ve)) no|lacks?|(?:do|does) not (?:link|reference|have))(?: "
          rf"[\w-]+){{0,4}}? (?:{_THREAD}|discussing)\b"),
)  # fmt: skip
_ABOUT_REPORTS = Regex(
    r"\bsearch|\bwhether a|\bduplicate|\bvulnerab|\bsecurity (?:issue|bug|report)|\breleas(?:e|ing)\b"
    r"|\balready (?:assigned|been)"
    r"|before (?:\w+ ){0,4}(?:open|creat|fil|submit|report|rais|post|writ)\w* (?:an?|any|your)(?: \w+)? "
    rf"(?:{_THREAD}|bug|report)\b(?! fix)"
)
_EXCEPTION = Regex(
    r"\b(?:except(?: for)?|unless|other than|all but|apart from|aside from|beyond|(?:more|bigger|larger) than(?! ~?\d)"
    r"|(?:that is|that are|it is) not(?! listed| already| tracked)) (?P<what>[^,]+)"
)
_NEW_THING = Regex(
    r"\b(?:new|add(?:ing)? an?(?: new)?) (?!issue|discussion|pr\b|ticket|one\b|to\b|contributor|branch)[\w-]+"
)
_UNSEEN = Regex(
    r"\b(?:if|when|whenever) (?!you (?:\w+ ){0,4}(?:contribut|pr\b|submit|send|make a change|work on something))[^,]+"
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
_FIXES_AS_VERB = Regex(r"\b(?:it|pr|change) fixes\b|\bfixes #")
_ELIDED = Regex(r"\b(?:do|does) not\.?$")  # "Features need an issue; bug fixes do not."


def issue_first(statement: Statement) -> Iterator[Requirement]:
    said = statement.demand
    if statement.is_waiver or _ABOUT_REPORTS.search(said):
        return
    if _asks(said, statement.lead_in):
        exception = _EXCEPTION.search(said)
        exempt = kinds_in(exception["what"]) if exception else ()
        said = _EXCEPTION.sub("", said)
        topics = _covered(said) or _covered_by_setting(statement)
        unseen = None if topics else _UNSEEN.search(said)
        if topics or not _lists_what_needs_one(said):
            # "PRs are closed if they link no issue" states the rule itself, not a condition on it.
            condition = unseen[0] if unseen and not _RESTATES.search(unseen[0]) else ""
            yield Requirement("issue", statement.citation, statement.is_firm, topics, exempt, condition)
    elif statement.opens_item and _lists_what_needs_one(statement.lead_in) and (topics := topics_in(said)):
        yield Requirement("issue", statement.citation, statement.is_firm, topics)


def needing_no_issue(statement: Statement) -> tuple[Topic, ...]:
    """The changes that a sentence such as "Typo fixes can go straight to a PR" sets free."""
    said = statement.said
    waived = statement.is_waiver and _THREAD_WAIVED.search(said)
    if not (
        waived
        or (_NEEDS_NONE.search(said) and not _asks(said, ""))
        or (_ELIDED.search(said) and _asks(statement.before, ""))
    ):
        return ()
    return tuple(topic for topic in kinds_in(said) if topic.size == "small" or topic.kind in ("fix", "typo", "docs"))


def _asks(said: str, lead_in: str) -> bool:
    in_order = _BEFOREHAND.search(said) or (lead_in.startswith("before") and " pr" in lead_in)
    return bool(in_order and _TALKS.search(said)) or any(demand.search(said) for demand in _DEMANDS)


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
