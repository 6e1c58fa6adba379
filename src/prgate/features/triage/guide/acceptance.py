"""What a guide says that it accepts, and what it refuses."""

from collections.abc import Iterator

from prgate.core.regex import Regex
from prgate.features.triage.guide.ai import AI
from prgate.features.triage.guide.model import Requirement, RequirementKind, Topic
from prgate.features.triage.guide.statements import Statement
from prgate.features.triage.guide.topics import kinds_in, topics_in

_WE = r"(?:\b(?:we|i|(?:this|the) (?:project|repo\w*|library|package|team)|(?:the )?maintainers)\b)"
_SOFTLY = r"(?: (?:\w+ly|also|do|are|am|is|will|would|always|now|still|very|more than|most))*"
_TAKE = (
    r"(?:accept|tak(?:e|ing)|merg(?:e|ing)|want|welcom(?:e|ing)|review|consider|looking for|interested in"
    r"|add)(?:s|ing)?"
)
_BE = r"(?:are|is|will be|would be|get)"
_REFUSALS = (
    Regex(rf"{_WE}{_SOFTLY}(?: does)? (?:not|no longer|never|cannot)(?: \w+ly| be)? {_TAKE} (?P<what>.+)"),
    Regex(rf"{_WE}{_SOFTLY} (?:reject|decline|close|refuse|turn down)s? (?P<what>.+)"),
    Regex(r"\b(?:do not|never) (?:send|submit|open|contribute|propose|create|make)(?: us)?(?: an?)? "
          r"(?P<what>.*\bpr\b.*)"),
    Regex(r"^(?:please )?(?:do not|never) (?:send|submit|contribute|add(?= new| more))(?: us)? (?P<what>.+)"),
    Regex(r"^(?P<what>.+?) (?:are|is|will)(?: \w+ly)? (?:not|no longer|never)(?: \w+ly| be| being)? "
          r"(?:accepted|welcome|merged|wanted|considered(?! (?!for|at|right)\w)|in scope)"),
    Regex(r"^(?P<what>.+?) (?:should|must) not be (?:sent|submitted) (?:as|via|in) (?:an? )?pr\b"),
    Regex(rf"^(?P<what>.+?) {_BE}(?: \w+ly)? (?:closed(?! by (?:the|a) (?:merge|fix))|rejected|declined|refused"
          r"|out of scope|off[- ]topic)"),
    Regex(r"(?:^(?:please,? )?|: )(?:no|not) (?P<what>(?:new|more|\w+[- ]only) .+?)(?: (?:will be|are) \w+)?\W*$"),
)  # fmt: skip
_ONLY = (
    Regex(rf"{_WE}{_SOFTLY}(?: can)? (?:only(?: \w+ly)? {_TAKE}|{_TAKE} only) (?P<what>.+)"),
    Regex(rf"(?:^|[:,] |\bso )only (?P<what>[^:]+?) {_BE}(?: \w+ly| being)? (?:accepted|welcome|merged|considered)"),
    Regex(rf"{_WE}{_SOFTLY} {_TAKE} (?P<what>.+) only\b"),
    Regex(r"^(?P<what>[\w ,-]{1,60}?) only(?:, please)?[.!]$"),
    Regex(r"\b(?:contributions|pr|changes) are (?:\w+ly )?(?:limited|restricted) to (?P<what>.+)"),
)
_WELCOMES = (
    Regex(r"\b(?:pr|contributions|patches|help) (?:are|is)(?: \w+)? (?:welcome|wanted|appreciated) (?:for|with) "
          r"(?P<what>.+)"),
    Regex(r"^(?:good|useful|welcome|typical|valuable|accepted) (?:pr|contributions|patches) (?:include|are) "
          r"(?P<what>.+)"),
    Regex(r"^(?P<what>.+?) (?:are|is)(?: all)? (?:an? )?(?:good|great|excellent) ways? to (?:contribute|help)"),
    Regex(r"\bwelcome, (?:whether|be it|including|especially|from) (?:they |it is )?(?P<what>.+)"),
    Regex(rf"{_WE}{_SOFTLY} (?:(?:happy|glad|pleased) to (?:accept|take|receive|review|merge|get)|welcomes?|accepts?"
          r"|accepting|love(?: to (?:see|get|receive|have)| (?:your )?help with)?|appreciate|takes?(?! the)"
          r"|looking for|interested in|open to|encourage(?= pr| contributions)|(?:gladly|happily) (?:merge|review)"
          r"|focus(?:ed|ing|es)? on|need help with) (?P<what>.+)"),
    Regex(rf"^(?P<what>.+?) {_BE}(?: all| both| always| very| most| more than| \w+ly)* "
          r"(?:welcomed?|accepted|appreciated|valued|encouraged|in scope)\b(?! to)"),
    Regex(r"\b(?:focus(?: areas?)?|priorit(?:y|ies)) (?:\w+ ){0,2}?(?:is|are|include)(?: on|:)? (?P<what>.+)"),
    Regex(r"\b(?:you can (?:contribute|help)(?: \w+)? (?:by|with)|(?:feel free|welcome|invited) to "
          r"(?:send|submit|contribute)|^send us) (?P<what>.+)"),
    Regex(r"(?:\b(?:accept(?:s|ing)|welcomes) contributions in the form of|^please (?:send|submit)(?: us)? your) "
          r"(?P<what>.+)"),
)  # fmt: skip
_REFUSING_LIST = Regex(
    rf"\b(?:not|never|cannot|no longer)(?: \w+ly| be)? (?:{_TAKE}|accepted|merged|wanted|in scope|to (?:send|submit))\b"
    r"|out[- ]of[- ]scope|non-goals|\b(?:will|we) (?:be )?(?:close|reject|decline)d?\b"
    r"|^(?:unwanted|rejected|unacceptable) "
)
_WELCOMING_LIST = Regex(
    r"\bwe(?: \w+){0,2} (?:accept|welcome|want(?! to)|love|take|merge|looking for|need help|interested in|focus)"
    r"|focus areas?|areas of (?:focus|interest)|current (?:focus|priorities)|^(?:our )?priorities|\bin[- ]scope"
    r"|(?:ways|what|things)(?: you can| to) (?:contribute|help|work on)|(?:types|kinds) of (?:contribution|pr|change)"
    r"|(?:accepted|welcomed?|wanted|ideal|good) (?:contributions|changes|pr|issues):?$|^(?:accepted|welcome|wanted):?$"
    r"|\bare(?: \w+)? (?:welcome|accepted):|\bthat (?:\w+ly )?gets? (?:merged|accepted):"
    r"|\b(?:contribute|help)\b.* following ways:"
)
_EVERYTHING = Regex(
    r"\b(?:all|any|every) (?:(?:kinds?|forms?|types?|sorts?|manner) of )?(?:contributions?|pr|help|patches)\b"
    r"|\b(?:contributions?|pr|patches) of (?:all|any|every) (?:kind|form|type|sort|size|shape)"
)
_FROZEN = Regex(
    r"(?<!\d )(?<!\.x )\b(?:is|are)(?: \w+){0,2} (?:feature[- ](?:complete|frozen)|in (?:a )?(?:maintenance mode"
    r"|feature freeze)|maintenance[- ]only)"
)
_CONDITIONAL = Regex(
    r"\b(?:without(?! (?:review|comment|notice|warning|further))|unless|if|until|before|otherwise|when|where|once"
    r"|during)\b"
)
_POINTS_BACK = Regex(
    r"^(?:such|these|those|they|it|this|that|others?|larger|\w+ ones|while|at|avoid)\b"
    r"|\b(?:not|no|every|you|your|we|missing|lack\w*|fail\w*|issues?|stale|inactive|certain|some)\b|\b(?:and|this)\W*$"
)
_TAIL = Regex(
    r"[:.!] | [-–—] |,? (?:because|since|so|but|as (?!well)|from (?:the|every|any|all)|via|through|at this)\b"
)
_EXCEPTION = Regex(r",? (?:except(?: for)?|other than|apart from|besides) ")
_SPEAKS_FOR_PROJECT = Regex(rf"{_WE}|\baccepted\b|\bare (?:limited|restricted)")
_CHANGE_WORD = Regex(r"\b(?:pr|contributions?|patch(?:es)?|changes?|focus\w*|priorit\w+|help with|interested|new)\b")
_HEDGE = Regex(r"\b(?:may|might|unlikely|rarely|usually|generally|probably|harder)\b")
_ADDRESSES_READER = Regex(r"\b(?:you|your|please)\b")
_HAS_VERB = Regex(r"\b(?:we|is|are|will|ha(?:s|ve)|do|does|can|should|must|there|here)\b")
_MOST_WORDS = 4  # a longer phrase is a sentiment, not an area
# "PRs that break the tests or the docs" are told by their effect, and are neither tests nor docs.
_BY_EFFECT = Regex(
    r"\b(?:that|which|whose) (?!only|just|merely|are (?:purely|only|merely)|add|introduc|fix|chang|updat|touch|modif"
    r"|translat|re[fw]|bump)"
)
_ONLY_THERE = Regex(
    r"\b(?:accepted|merged|welcome|closed|rejected) (?:on|in|into|to|for|during|as) (?!th(?:is|e) (?:repo|project))"
    r"|\bnot (?:send|submit|open) (?:an? |your )?(?:pr|patch(?:es)?) (?:to|against|from) (?!add|fix|re[fw]|updat|chang)"
)
_PASSIVE = Regex(r"\b(?:closed|rejected|declined)\b")
_SHARED_TAIL = Regex(
    r" (?:or|and) (?!pr |changes |patches |any)(?:[\w-]+ ){1,2}(?:that|which|for|to|in|on) (?!th(?:is|e) (?:repo"
    r"|project))"
)
# In "themes belong elsewhere and will be closed", only the first word is the subject.
_FIRST_VERB = Regex(r"(?<!that)(?<!which) (?:belong|live|go|are) .* and$")
_CLAUSE_ENDS = Regex(
    r",? but |, so |(?:(?<=welcome)|(?<=accepted)),(?: and| while| whereas)? "
    r"(?!whether|includ|especially|from|if|as )(?=[\w -]{1,40} (?:are|is|will)\b)"
)
# Half a sentence that leans on the other half's verb: "we take fixes, not features".
_ELLIPSES = (
    (Regex(r"(\bnot (?:accept|take|taking|merge)\w* [^,]+), (?:only|just) "), r"\1, but we accept "),
    (
        Regex(r"(\bwe (?:accept|take|merge) [^,]+)(?:, but|,| but) not ((?:new )?features|refactor\w+)\W*$"),
        r"\1, but we do not accept \2",
    ),
    (Regex(r"(\bare (?:welcome|accepted)(?:, but|,| but) [\w -]{1,40} are not)\W*$"), r"\1 accepted"),
)
_PREAMBLE = Regex(r"^(?:the|this) (?:project|library|package|tool|api) is [\w -]{1,30}: ")
_BARE = Regex(r"(?:any |external |outside |code |community |unsolicited )*(?:pr|contributions|patches)\.?")


def accepted_and_refused(statement: Statement) -> Iterator[Requirement]:
    said = statement.said
    if _FROZEN.search(said) and not _CONDITIONAL.search(said):
        yield Requirement("refuses", statement.citation, topics=(Topic("new features", "feature"),))
    for ellipsis, whole in _ELLIPSES:
        said = ellipsis.sub(whole, said)
    for clause in _CLAUSE_ENDS.split(said):
        found = _refusal(statement, clause) or _welcome(statement, clause)
        if found:
            yield found
            said = ""
    label, colon, rest = said.partition(": ")
    if colon and (inline := _listed(statement._replace(said=rest, lead_in=f"{label}:", headings=()))):
        yield inline
    elif said and (statement.opens_item or not statement.before) and (listed := _listed(statement)):
        yield listed


def _refusal(statement: Statement, clause: str) -> Requirement | None:
    what = _object(_REFUSALS, clause)
    if not what or _CONDITIONAL.search(clause) or _POINTS_BACK.search(what) or AI.search(what):
        return None
    if _BY_EFFECT.search(what) or _ONLY_THERE.search(clause):
        return None
    refused, *excepted = _EXCEPTION.split(what)
    bare = _BARE.fullmatch(refused) and _REFUSALS[0].search(clause)
    # Under "Translations", "we do not accept pull requests" is said of translations.
    topics = (kinds_in(statement.heading) or (Topic("pull requests"),)) if bare else _refused_topics(refused)
    if _PASSIVE.search(clause) and not _CHANGE_WORD.search(clause):
        topics = tuple(topic for topic in topics if topic.kind != "any")
    exempt = topics_in(", ".join(excepted))
    return Requirement("refuses", statement.citation, not _HEDGE.search(clause), topics, exempt) if topics else None


def _refused_topics(what: str) -> tuple[Topic, ...]:
    """In "fixes or features for old platforms" the last words may be said of both, so they are read that way."""
    topics = topics_in(what)
    shared = _SHARED_TAIL.search(what)
    if shared and ", or " not in what and ", and " not in what:
        topics = tuple(topic._replace(words=topic.words or topics[-1].words) for topic in topics)
    return tuple(topic for topic in topics if len(topic.words) <= _MOST_WORDS)


def _welcome(statement: Statement, clause: str) -> Requirement | None:
    only = _object(_ONLY, clause)
    what = only or _object(_WELCOMES, clause)
    if not what or _object(_REFUSALS, clause) or AI.search(what) or clause.startswith(("not ", "while ", "although ")):
        return None
    if not only and _EVERYTHING.search(what):
        return Requirement("accepts", statement.citation, topics=(Topic("all contributions"),))
    if " only accepted " in clause or _CONDITIONAL.search(clause if only else what.partition(" where ")[0]):
        return None
    if _POINTS_BACK.match(what) or (only and _BY_EFFECT.search(what)):
        return None
    topics = tuple(topic for topic in topics_in(what) if len(topic.words) <= _MOST_WORDS)
    has_kind = any(topic.kind != "any" and not topic.words for topic in topics)
    # "We welcome newcomers" and "we welcome contributions to Tally" name no area.
    has_area = _CHANGE_WORD.search(clause) and (len(topics) > 1 or "focus" in clause or "priorit" in clause or only)
    if not topics or not (has_kind or has_area) or (only and not has_kind and not _SPEAKS_FOR_PROJECT.search(clause)):
        return None
    return Requirement("accepts-only" if only else "accepts", statement.citation, topics=topics)


def _listed(statement: Statement) -> Requirement | None:
    """An item, or a section's first sentence, whose introduction or else whose heading says what it lists."""
    # A finished sentence, such as "We welcome your PRs.", is followed by steps more often than by topics.
    for label in ("" if statement.lead_in.endswith((".", "!")) else statement.lead_in, statement.heading):
        kind: RequirementKind
        if _CONDITIONAL.search(label):
            return None
        if _REFUSING_LIST.search(label):
            kind = "refuses"
        elif _WELCOMING_LIST.search(label):
            kind = "accepts-only" if "only" in label.split() else "accepts"
        else:
            continue
        what = _TAIL.split(statement.said)[0]
        if _CONDITIONAL.match(what) or (kind == "refuses" and (_CONDITIONAL.search(statement.said) or AI.search(what))):
            return None
        is_sentence = not statement.opens_item and _HAS_VERB.search(what)
        topics = () if is_sentence or _ADDRESSES_READER.search(what) else topics_in(what)
        firm = kind != "refuses" or not _HEDGE.search(label)
        return Requirement(kind, statement.citation, firm, topics) if topics else None
    return None


def _object(patterns: tuple[Regex, ...], clause: str) -> str:
    found = next((found for pattern in patterns if (found := pattern.search(clause))), None)
    if not found:
        return ""
    what = _FIRST_VERB.sub("", _PREAMBLE.sub("", found["what"])).removeprefix("your ").removeprefix("include ")
    # "We welcome contributions: fixes, features" names its topics after the colon.
    head, colon, rest = what.partition(": ")
    return _TAIL.split(rest if colon and not topics_in(head) and not _EVERYTHING.search(head) else what)[0]
