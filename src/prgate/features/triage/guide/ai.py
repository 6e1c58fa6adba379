"""What a guide says about AI: disclose it, do not use it, or do not list it as an author."""

from collections.abc import Iterator

from prgate.core.regex import Regex
from prgate.features.triage.guide.model import Requirement
from prgate.features.triage.guide.statements import Statement

AI = Regex(
    r"\b(?:ai|a\.i\.|genai|llms?|(?:large[- ])?language models?|artificial intelligence|chatgpt|copilot|claude"
    r"|coding (?:agents?|assistants?)|an agent(?= wrote)|machine[- ]generated|generative tools?)\b"
)
_DISCLOSE = Regex(
    r"\b(?:disclos\w+|undisclosed|declared?|say so|(?:description|body|pr) says so|tell us|let us know"
    r"|reveal(?= (?:any )?(?:ai|llm) (?:use|assistance|help))"
    r"|(?<!to )be (?:transparent|upfront|open) about"
    r"|(?:say|state|mention|note|indicate|name|acknowledge|report|flag|mark|label)(?: clearly)? "
    r"(?:it|this|that|which|what|how|whether|if|when|so|them|the (?:tool|use|model|pr)|any|your|in (?:the|your))"
    r"|be (?:\w+ly )?(?:stated|mentioned|noted|marked|labell?ed|indicated|identified|acknowledged|flagged))\b"
)
_FORBIDS = Regex(
    r"\b(?:(?:do|does|will|must|may|shall|should) not|cannot|never|no longer)(?: be)? "
    r"(?:accept|allow|permit|merge|use|submit|send|want|contain|include|take|contribute|list|add|credit)"
    r"|\b(?:is|are)(?: \w+ly)? (?:not (?:accepted|allowed|permitted|welcome)|banned|forbidden|prohibited"
    r"|rejected|closed)"
    r"|\bwill be(?: \w+ly)? (?:closed|rejected|declined)|\bwe (?:will )?(?:ban|forbid|prohibit|reject|close)\b"
    r"|^no (?:ai|llm|gen)|\bno[- ](?:ai|llm) policy"
    r"|\bmust remove\b|\bmust be (?:written|authored) by (?:a )?humans?"
)
# AI must be what makes the change. "Never send secrets to AI tools" forbids something else.
_MAKES_IT = Regex(
    rf"{AI.pattern}\W{{0,2}}(?:\w+\W{{1,3}}){{0,2}}(?:generated|written|assisted|authored|produced|code"
    r"|contributions|pr)\b"
    rf"|\b(?:by|with|using|used?|submit|of|without|from|no)[ -](?:\w+ ){{0,2}}{AI.pattern}"
    rf"|^(?:\w+ )?{AI.pattern}(?: tools| use)? (?:is|are|may|must)\b"
)
# A ban on careless use, or on something other than the change, is no ban on AI.
_NARROWED = Regex(
    r"\b(?:without(?! (?:ai|llms?|generative|the (?:use|help|aid)|further|review\b|comment|notice|warning|exception"
    r"|discussion))|unless|if(?! you used?\b)|(?:un)?reviewed|(?:un)?tested|(?:that|which|what) you"
    r"|low[- ](?:quality|effort)|slop|spam|visibly|obvious\w*|clearly"
    r"|understand|explain|blindly|autonomous\w*|media|images?|art|comments?|reviews|repl(?:y|ies)|responses?"
    r"|descriptions?|summar\w+|issues|reports?|translations?|training|excuse|verbatim|raw|bulk|substitute)\b"
)
_BY_DEGREE = Regex(r"\b(?:entirely|fully|wholly|purely|solely|primarily|mostly|largely|substantially)\b")
_EITHER_WAY = Regex(r",? (?:whether or not|even (?:if|when)|disclosed or not)\b.*")
_HUMANS_ONLY = Regex(
    r"\b(?:only (?:accept|take|merge)|(?:accept|take|merge) only) human[- ](?:written|authored) (?:code|contributions)"
    r"|\b(?:code|contributions) must be your own work, not (?:\w+ ){0,4}(?:ai|llm)\b"
)
_SHORT = 100
_CO_AUTHOR = Regex(r"\bco-?author")
_TRAILER = Regex(r"\b(?:trailer|(?:assisted|generated|co-authored)-by)\b")
_TRAILER_FALLS_SHORT = Regex(r"not (?:enough|sufficient|count)")
_ADD_TRAILER = Regex(r"\b(?:add|include|carry|use|have|end with)\b.{0,30}\b(?:assisted|generated)-by\b")


def ai_rules(statement: Statement) -> Iterator[Requirement]:
    said = _EITHER_WAY.sub("", statement.said)
    if _HUMANS_ONLY.search(said) and not _NARROWED.search(said):
        yield Requirement("ai-ban", statement.citation, statement.is_firm)
        return
    named = bool(AI.search(said))
    if not (named or AI.search(f"{statement.setting} {statement.before}")) or statement.is_waiver:
        return
    forbids = _FORBIDS.search(said)
    if forbids and _CO_AUTHOR.search(said):
        yield Requirement("ai-co-author", statement.citation, statement.is_firm)
    elif _DISCLOSE.search(said) or _ADD_TRAILER.search(said):
        # Under a heading about AI, a long sentence that names neither AI nor the PR is about something else.
        stray = not named and len(said) > _SHORT and not {"pr", "description"} & set(said.replace(".", " ").split())
        if stray or "vulnerab" in said or "security" in said:
            return
        nearby = f"{said} {statement.after}"
        in_commit = (_TRAILER.search(nearby) or "commit message" in said) and not _TRAILER_FALLS_SHORT.search(nearby)
        # "You may use AI, but say so" permits the use and still demands the disclosure.
        demand = statement._replace(
            said=said.rpartition(" but ")[2].rpartition("as long as")[2].rpartition("provided")[2]
        )
        yield Requirement("ai-disclosure", statement.citation, demand.is_firm, terms=("commit",) if in_commit else ())
    elif forbids and _MAKES_IT.search(said) and not _NARROWED.search(said):
        degree = _BY_DEGREE.search(said)
        yield Requirement(
            "ai-ban", statement.citation, statement.is_firm, condition=f"{degree[0]} by AI" if degree else ""
        )
