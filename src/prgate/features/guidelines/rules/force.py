"""Rules whose force a reader cannot tell."""

import re
from collections.abc import Iterator

from prgate.core.regex import Regex
from prgate.core.rule import WARN, Hit, Options, rule
from prgate.features.guidelines.library import InstructionFile

_HEDGE = r"(?:generally|usually|typically|normally|probably|ideally|preferably|mostly|perhaps|possibly|maybe|often)"
_MOSTLY = (
    rf"(?:{_HEDGE}(?: speaking)?|in general|in most cases|as a (?:general )?rule|more or less|more often than not"
    r"|most of the time|for the most part)"
)
_IF_POSSIBLE = r"(?:if|whe(?:re|n)(?:ever|ver)?) (?:at all )?(?:possible|practical|feasible|you can)"
_FIRM = r"(?:must|shall|always|never)"
_BINDS = r"(?:must|shall|should(?:n't)?|ought to)"
_HEDGED_FORMS = (
    # "A build should usually take a minute" is a forecast, and binds nobody.
    rf"\b{_BINDS}(?: not| really)?,? (?:{_MOSTLY}|almost always|try to|consider)\b"
    r"(?! (?:take|finish|complete|suffice|work|be (?:enough|fine|sufficient))\b)",
    rf"(?:^|\b(?:you|we) ){_MOSTLY},? (?:you |we )?(?:{_BINDS}|always|never)\b",
    rf"^{_IF_POSSIBLE},? (?:you |we )?{_FIRM}\b",
    rf"^(?:ideally|preferably|in general|as a rule|{_IF_POSSIBLE}), (?:(?!but |and )[\w\0'-]+ ){{1,4}}(?:must|shall)\b",
    rf"\b(?:is|are) {_HEDGE} (?:mandatory|forbidden|prohibited|discouraged)\b",
    rf"\bwe (?:would )?{_HEDGE} (?:recommend|suggest|advise)\b|\bit tends to be (?:best|better|wise)\b",
    rf"\b(?:{_BINDS}|you) (?:basically|pretty much|nearly|virtually) (?:always|never)\b(?! \w+(?:s|ed)\b)",
    rf"\b{_HEDGE} (?:always|never)\b(?! \w+(?:s|ed)\b)",
    rf"\btry (?:to )?(?:always|never|to {_HEDGE})\b|\b(?:always|{_HEDGE}) try to\b",
    rf"(?:\b{_FIRM}|^try to|^{_HEDGE})\b[^.;:]{{0,80}}\b(?:{_IF_POSSIBLE}(?=[.,;)]|$)|ideally(?=[.;)]|$))",
    rf"\b(?:it is|it's|is|are) {_HEDGE} (?:considered )?(?:best|better|advisable|wise|recommended|preferred|preferable"
    r"|encouraged|(?:a )?good (?:idea|practice))\b(?! known| at\b)",
    r"\bit (?:may|might|could|would) (?:\w+ly )?be (?:best|better|wise|advisable|good|nice|worth|a good idea)\b",
    rf"\byou (?:may|might|could)(?: also| {_HEDGE})? (?:(?:want|wish|like) to|consider)\b",
    r"\b(?:may|might) (?:want|wish|like) to consider\b",
    rf"\byou(?:'ll| will)? {_HEDGE} (?:want|ought) to\b",
    r"\b(?:perhaps|maybe|possibly|strongly|seriously) consider\b|\bconsider (?:perhaps|maybe|possibly)\b",
    r"\b(?:recommend|advis|encourag|suggest)\w* (?:to |that you |you )?(?:consider|think about|try to)",
    r"\b(?:strongly|highly) (?:recommend|advis|encourag|suggest)\w* (?:that )?you (?:may|might|could)\b",
)
_HEDGED = Regex("|".join(_HEDGED_FORMS), re.I)
_DRESSED_UP = Regex(
    r"\bfeel free to\b|\b(?:may|can|could|should|must|(?:acceptable|allowed|fine) to),? optionally\b"
    r"|\boptionally,? you (?:may|can)\b"
    r"|\b(?:you are|you're) (?:\w+ ){0,2}(?:welcome|free|encouraged|invited) to\b|\b(?:do not|don't) hesitate to\b"
    r"|\b(?:it is|it's) (?:perfectly|totally|completely|entirely|also) (?:fine|ok|okay|acceptable|permissible) to\b"
    r"|\b(?:must|should|may)\b[^.;:]{0,80}\b(?:if you (?:so )?(?:wish|like|want to|feel like it)|if desired"
    r"|at your discretion)(?=[.,;)]|$)|\b(?:recommended|encouraged),? but (?:not required|optional)\b",
    re.I,
)


@rule("gdl.normative-restraint", standard=WARN, strict=WARN)
def normative_restraint(file: InstructionFile, options: Options) -> Iterator[Hit]:
    """A hedged rule, or a permission in fancy dress.

    With two forces in one rule, each reader picks the one that suits them. A hedge in a statement of fact is fine.

    Bad:
        You should generally always run the linter.
    Good:
        Run the linter before each commit.
    """
    for sentence in file.sentences:
        for found in _HEDGED.finditer(sentence.words):
            fix = "Choose must, should or may. If there is an exception, name its condition."
            yield Hit(sentence.locate(found), "the hedge leaves open whether this rule binds", fix)
        for found in _DRESSED_UP.finditer(sentence.words):
            fix = "Write a plain 'may', or delete the sentence if nobody would think it forbidden."
            yield Hit(sentence.locate(found), "this is a permission, dressed up as something more", fix)
