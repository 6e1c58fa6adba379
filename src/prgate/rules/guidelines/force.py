"""Rules whose force a reader cannot tell."""

import re
from collections.abc import Iterator

from prgate.core.regex import Regex
from prgate.core.rule import WARN, Hit, Options, rule
from prgate.facts.instructions.library import InstructionFile

_HEDGE = r"(?:generally|usually|typically|normally|probably|ideally|preferably|mostly|perhaps|possibly|maybe|often)"
_FIRM = r"(?:must|shall|always|never)"
_BINDS = r"(?:must|shall|should(?:n't)?|ought to)"
_HEDGED = Regex(
    # "A build should usually take a minute" is a forecast, and binds nobody.
    rf"\b{_BINDS}(?: not)?,? (?:{_HEDGE}|in general|in most cases|almost always"
    r"|try to)\b(?! (?:take|finish|complete|suffice"
    r"|see|work|be (?:enough|fine|sufficient|fast))\b)"
    rf"|\b{_HEDGE},? (?:you |we )?(?:{_BINDS}|always|never)\b(?! (?:takes?|happens?|\w+ed)\b)"
    rf"|\btry (?:to )?(?:always|never|to {_HEDGE})\b|\b(?:always|{_HEDGE}) try to\b"
    rf"|\b{_FIRM}\b[^.;:]{{0,80}}\b(?:if|where|when|wherever|whenever) (?:at all )?(?:possible|practical"
    r"|feasible|you can)"
    r"(?=[.,;)]|$)"
    rf"|\b(?:it is|it's|is|are) {_HEDGE} (?:best|better|advisable|wise|recommended|preferred|preferable|encouraged"
    r"|a good (?:idea|practice))\b(?! known| at\b)"
    r"|\bit (?:may|might|could|would) (?:\w+ly )?be (?:best|better|wise|advisable|good|nice|worth|a good idea)\b"
    rf"|\byou (?:may|might|could)(?: also| {_HEDGE})? (?:(?:want|wish|like) to|consider)\b"
    rf"|\byou(?:'ll| will)? {_HEDGE} (?:want|ought) to\b|\b(?:perhaps|maybe|possibly) consider\b"
    r"|\b(?:should|must) consider\b"
    r"|\b(?:recommended|advised|encouraged|suggested|advisable|recommend|suggest) (?:to |that you "
    r"|you )?(?:consider|think about)"
    r"|\b(?:strongly|seriously) consider\b",
    re.I,
)
_DRESSED_UP = Regex(
    r"\bfeel free to\b|\b(?:may|can|could|should|must),? optionally\b|\boptionally,? you (?:may|can)\b"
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
