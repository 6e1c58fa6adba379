"""Rules whose force a reader cannot tell."""

from collections.abc import Iterable, Iterator

from prgate.core.rule import WARN, Hit, Options, rule
from prgate.english.lexicon.instructions import INSTRUCTION_WORDS as WORDS
from prgate.english.patterns import Match, Pattern
from prgate.english.sentences import Sentence
from prgate.features.guidelines.forms import field_entries
from prgate.features.guidelines.library import InstructionFile
from prgate.features.guidelines.passages import matches, pattern

_HEDGED = (
    # "A build should usually take a minute" is a forecast, and binds nobody.
    pattern("MUST to? not|really? COMMA? MOSTLY|THINK_OVER !FORECAST", "Tests must usually pass"),
    pattern("MUST|you NEARLY always|never !INFLECTED|FORECAST", "You should pretty much never rebase"),
    pattern("HEDGE always|never !INFLECTED", "generally always rebase"),
    pattern("^ MOSTLY COMMA? you|we? MUST|FIRM", "Ideally, you should rebase"),
    pattern("you|we will? MOSTLY COMMA? MUST|FIRM|WANT_TO", "You probably want to rebase"),
    pattern("^ IF_POSSIBLE COMMA? you|we? FIRM", "Where possible, always rebase"),
    pattern("^ ideally|preferably|AS_A_RULE|IF_POSSIBLE COMMA WORD+ must|shall", "As a rule, tests must pass"),
    pattern("FIRM ... IF_POSSIBLE|ideally !WORD", "Always add a test if possible"),
    pattern("^ try|HEDGE ... IF_POSSIBLE !WORD", "Try to avoid globals where possible"),
    pattern("try to? always|never|HEDGE", "Try to always rebase"),
    pattern("always|HEDGE try to", "Always try to rebase"),
    pattern("is|are HEDGE considered? RULING !known|at", "It is usually best to rebase"),
    pattern("it MIGHT|would|tends to? IN_LY? be GOOD_IDEA|good|nice|worth", "It may be worth rebasing"),
    pattern("we would? HEDGE RECOMMEND", "We generally recommend rebasing"),
    pattern("you MIGHT also|HEDGE? WANT_TO|consider", "You may want to rebase"),
    pattern("MIGHT WANT_TO consider", "Authors may wish to consider a flag"),
    pattern("perhaps|maybe|possibly|strongly|seriously consider", "Perhaps consider a flag"),
    pattern("consider perhaps|maybe|possibly", "Consider perhaps a flag"),
    pattern("RECOMMEND that? you|to? THINK_OVER", "We recommend that you consider a flag"),
    pattern("strongly|highly RECOMMEND that? you MIGHT", "It is strongly advised that you may rebase"),
)
_DRESSED_UP = (
    pattern("FEEL_FREE", "Feel free to rebase"),
    pattern("do not hesitate to", "Do not hesitate to rebase"),
    pattern("MAY|MUST|could|FINE to? COMMA? optionally", "You may optionally rebase"),
    pattern("optionally COMMA? you MAY", "Optionally, you can rebase"),
    pattern("you are WORD? WORD? welcome|free|encouraged|invited to", "You are welcome to rebase"),
    pattern("it is perfectly|totally|completely|entirely|also FINE to", "It is perfectly fine to rebase"),
    pattern("must|should|may ... IF_YOU_LIKE !WORD", "You may rebase if you wish"),
    pattern("recommended|encouraged COMMA? but not? required|optional", "encouraged, but not required"),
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
    fields = field_entries(file.passages)
    for passage, sentence in file.sentences:
        if passage in fields:
            continue
        for found in _addressed(_HEDGED, sentence):
            fix = "Choose must, should or may. If there is an exception, name its condition."
            yield Hit(passage.locate(found.tokens), "the hedge leaves open whether this rule binds", fix)
        for found in _addressed(_DRESSED_UP, sentence):
            fix = "Write a plain 'may', or delete the sentence if nobody would think it forbidden."
            yield Hit(passage.locate(found.tokens), "this is a permission, dressed up as something more", fix)


def _addressed(patterns: Iterable[Pattern], sentence: Sentence) -> Iterator[Match]:
    """What a thing "may" do is a description of it. Only what the reader or their work may do is a permission."""
    for found in matches(patterns, sentence):
        first = found.tokens[0]
        clause = sentence.clause_of(first) if first.key in WORDS["MAY"] or first.key in WORDS["MIGHT"] else None
        subject = (clause.subject or (clause.host.subject if clause.host else ())) if clause else ()
        # A product's summary often leaves its subject out: "Parses feeds, and can optionally check them".
        is_summary = clause is not None and not subject and first.key == "can"
        if not is_summary and (not subject or WORDS["THE_READER"].occurs_in(subject)):
            yield found
