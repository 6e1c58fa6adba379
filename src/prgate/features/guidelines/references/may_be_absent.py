"""Why a text may name something that is not there: an example, a ban, an option, or a thing yet to be made."""

import re
from typing import Literal

from prgate.core.regex import Regex

Excuse = Literal["example", "forbidden", "optional", "made", "elsewhere"]

_PLACEHOLDER = Regex(
    r"[<>{}\[\]*?$%|…=,!^]|\.\.\.|(?:^|/)(?:path|some|your|my)/|(?:^|/):|(?:^|[/_.-])(?:foo|bar|baz|qux|xxx+|xyz)(?![a-z])"
    r"|(?:^|[/_])(?:[Mm]y|[Yy]our|[Ss]ome)[-_A-Z]|NNN|XX|YYYY|X\.Y|Xxx|(?:^|/)[A-Z]+_(?:NAME|DIR|ID|ROOT|PATH|SLUG)\b"
    r"|(?:^|[/_-])(?:NAME|MODULE|PACKAGE|FEATURE|[A-Z])(?:[/.]|$)|(?:[a-z][-_]n|[a-z]N)ame(?:[/.]|$)|(?:^|/)(?:file|filename|example)\.\w+$"
)
_EXAMPLE = Regex(
    r"\b(?:examples?\b(?! (?:is|are|lives?|in)\b)|e\.g\b|such as|for instance|like(?! you| to\b)|say|suppose|imagine"
    r"|(?:each|every) \w+ (?:has|needs|gets))\b",
    re.I,
)
_EXAMPLE_AFTER = Regex(
    r"\W{0,3}(?:for (?:example|instance)[.)]|(?:is|as) (?:an|only an|just an) example|would\b)", re.I
)
_EXAMPLES_TITLE = Regex(r"\W{0,4}(?:\w+ )?(?:examples?|samples?)\b", re.I)
# What follows one of these is no longer governed by a "never" or a "create" before it.
_NEW_CLAUSE = Regex(
    r"[;—–]| - |, (?:use|edit|run|call|then)\b|\b(?:before|without|until|unless|if|but|see|read|using|via|from|with|by"
    r"|(?:and|then) (?:run|edit|update|register)|instead(?! of)|outside|except|other than|forget|skip|following|per"
    # Only what exists can be bypassed or broken.
    r"|bypass|circumvent|disable|weaken|break|duplicate|contradict|violate)\b",
    re.I,
)
# In "tests that need no network", the "no" bans nothing.
_DESCRIBING_NO = Regex(r"\b(?:that|which) (?:\w+ )?(?:not?|don't|doesn't)\b", re.I)
_BAN = Regex(r"\b(?:never|not|no|don't|doesn't|avoid|instead of|rather than|delete|remove|forbid\w*)\b", re.I)
_BAN_AFTER = Regex(
    r"[\0 ,]*(?:\w+ )?(?:(?:is|are|must|should) (?:forbidden|banned|prohibited|not|never)"
    r"|do(?:es)?(?: not|n't) exist)\b",
    re.I,
)
_OPTIONAL = Regex(
    r"\b(?:optional(?:ly)?|if (?:any|there is|there's|you have|it has|the \w+ has)"
    r"|(?:may|might) (?:not )?(?:exist|have|be absent)"
    r"|(?:if|when|where|whether) (?:[^,\0]{0,30}\0[^,]{0,60}"
    r"|(?:it|they|one|(?:the|that|this) (?:file|folder|directory))"
    r"\b[^,]{0,20}|not )?\b(?:exists?|present|available|missing|absent|found))\b",
    re.I,
)
_MAKES = Regex(
    r"\b(?:(?:creat|generat|produc|scaffold)(?:e|es|ed|ing|s)?\b(?:[^,]|\0,){0,80}"
    r"|(?:add|make|touch|start|write|emit|output)s?(?: (?:a|an|the|new|empty|own|your|file|folder|directory|called"
    r"|named|script|target|module))*:? (?:\0+,? (?:and )?)*"
    r"|(?:an?|the) (?:new|planned|future) "
    r"(?:(?:file|folder|directory|module|page|test|script) (?:at |as |in |called |named )?)?"
    r"|(?:writ|sav|output|emit|cop[yi]|renam|mov|export|download|dump|extract|log|compil|buil[dt]|render)\w*\b"
    r"[^,]{0,80}\b(?:to|into|as):? (?:the )?"
    r"|(?:sav\w+|cached|lands?|appears?|ends? up|written|outputs?|artifacts?|puts|places|leaves)\b[^,]{0,40}"
    r"\b(?:in|under|at|is):? (?:the )?)$",
    re.I,
)
_MADE_AFTER = Regex(
    r"[\0 ,]*(?:\w+ ){0,2}(?:\(|[-—–:] ?|(?:which |that )?(?:is|are|gets?|will be) )(?:an? |the )?(?:auto-?)?"
    r"(?:generated|created|produced|written by|built|downloaded|(?:git-?)?ignored|untracked|build (?:output|artifact))"
    r"|.{0,60}\bcreat(?:e|ing) (?:it|them|one)\b",
    re.I,
)
_ELSEWHERE = Regex(
    r"\b(?:no longer|formerly|previously|used to|(?:was|were|been|is|are) (?:removed|deleted|renamed|moved"
    r"|replaced|gone)|we (?:removed|deleted|dropped)"
    r"|upstream|branch(?:es)? (?:nam|like|such|prefix)\w*|(?:name|prefix) (?:the |your )?branch\w*"
    r"|(?:user|consumer|customer)'s"
    r"|(?:other|another|separate|sibling|external|target|downstream) (?:repo|repository|project)"
    r"|in the (?!same|current|main|whole|git)[\w\0./-]{1,60} (?:repo|repository))\b",
    re.I,
)


def is_placeholder(name: str) -> bool:
    return bool(_PLACEHOLDER.search(name))


def excuse_in_sentence(before: str, after: str) -> Excuse | None:
    """`before` and `after` are the words on either side of the name."""
    clause = _NEW_CLAUSE.split(before)[-1]
    if _MAKES.search(clause) or _MADE_AFTER.match(after):
        return "made"
    if _OPTIONAL.search(f"{before}\0{after}"):
        return "optional"
    if _BAN.search(_DESCRIBING_NO.sub("", clause)) or _BAN_AFTER.match(after):
        return "forbidden"
    if _ELSEWHERE.search(f"{before}\0{after}"):
        return "elsewhere"
    return "example" if _EXAMPLE.search(before.rpartition(")")[2]) or _EXAMPLE_AFTER.match(after) else None


def excuse_above(lead_in: str, heading: str) -> Excuse | None:
    """What the line that announces a list or a block, or the heading over it, says of all that it holds."""
    if _EXAMPLES_TITLE.match(heading):
        return "example"
    return excuse_in_sentence(lead_in.rpartition(". ")[2] + " ", "") if lead_in else None
