"""Phrases that fill a description without informing its reader."""

import re
from collections.abc import Callable, Iterator

from prgate.core.document import Block, Document, Span
from prgate.core.pull_request import PullRequest
from prgate.core.record import Record
from prgate.core.regex import Regex
from prgate.core.rule import BLOCK, OFF, WARN, Hit, Options, rule
from prgate.core.settings import About, Option
from prgate.english.lexicon.descriptions import DESCRIPTION_WORDS as WORDS
from prgate.english.patterns import Match, Pattern
from prgate.english.sentences import Sentence, read_block
from prgate.english.tokens import key_at, keys_of

_MORE_PHRASES = Option("phrases", (), About("Further phrases, matched as whole words in any letter case."))
_LONGEST_QUOTATION = 160


class Phrase(Record):
    """A block is read only if it holds one of the `cues`. `fits` says whether a match is meant as the rule means it."""

    cues: tuple[str, ...]
    pattern: Pattern
    fits: Callable[[Sentence, Match], bool] | None


def _phrase(cues: str, text: str, example: str, fits: Callable[[Sentence, Match], bool] | None = None) -> Phrase:
    return Phrase(tuple(cues.split("|")), Pattern(WORDS, text, example), fits)


def _found(document: Document, phrases: tuple[Phrase, ...], options: Options) -> Iterator[tuple[Span, str]]:
    """Each match with its words as written."""
    own = [" ".join(text.replace("’", "'").split()) for text in options.values["phrases"] if text.strip()]
    literals = [Regex(rf"(?<![\w-]){re.escape(text)}(?!\w)", re.I) for text in own]
    for block in document.prose:
        places = [found.span() for literal in literals for found in literal.finditer(block.prose.replace("’", "'"))]
        for start, end in (*_places(block, phrases), *places):
            if not _is_only_mentioned(block, start):
                yield block.locate(start, end), block.text[start:end]


def _places(block: Block, phrases: tuple[Phrase, ...]) -> Iterator[tuple[int, int]]:
    lowered = block.prose.lower()
    cued = [phrase for phrase in phrases if any(cue in lowered for cue in phrase.cues)]
    for sentence in read_block(block) if cued else ():
        for _, pattern, fits in cued:
            for found in pattern.finditer(sentence.tokens):
                if not fits or fits(sentence, found):
                    yield found.tokens[0].start, found.tokens[-1].end


def _is_only_mentioned(block: Block, start: int) -> bool:
    """In quotation marks, or in a Name. A straight mark opens a quote when no letter or stop comes just before it."""
    before = block.prose[max(0, start - _LONGEST_QUOTATION) : start].replace("’", "'").replace("‘", "'")
    last = [at for at in (before.rfind('"'), before.rfind("'")) if at >= 0]
    is_quoted = before.rfind("“") > before.rfind("”") or any(before[at - 1 : at] in ("", " ", "(") for at in last)
    return is_quoted or (block.text[start].isupper() and before.lower().endswith((" a ", " an ", " the ")))


def _is_asserted(sentence: Sentence, found: Match) -> bool:
    """Not so after "not", or in a condition such as "if the change is minor"."""
    clause = sentence.clause_of(found.tokens[0])
    if not clause or clause.role == "condition" or clause.link == "whether":
        return False
    is_denied = clause.force_on(found.tokens[0]) == "denied" or key_at(sentence.tokens, found.start - 1) in (
        "not",
        "less",
    )
    return not is_denied


def _author_checked(sentence: Sentence, found: Match) -> bool:
    """Whether the verb reports a check of this change, and not what the product does or used to do."""
    verb, before = found.tokens[0], sentence.tokens[: found.start]
    clause = sentence.clause_of(verb)
    if not clause or clause.role == "condition" or WORDS["BACK_THEN"].occurs_in(before) or clause.is_negated:
        return False
    if clause.verb != verb:
        # "All pass, verified with the suite", but not "keys, verified with the old secret, are refused".
        is_about_product = clause.is_passive and clause.tense != "past"
        return bool(_OPENS_A_REMARK.search(before)) and not is_about_product
    if clause.role == "relative":
        return clause.link == "which" and clause.tense == "past"
    subject = keys_of(clause.subject)
    if clause.tense != "past":
        return subject[:1] == ["this"]
    return not subject or bool(clause.helpers) or subject[-1] in ("i", "we") or subject[-1] in WORDS["WORK"]


def _author_ran(sentence: Sentence, found: Match) -> bool:
    """Whether the author is the subject. In "scheduled jobs woke and ran the export", the first word is no deed."""
    clause, before = sentence.clause_of(found.tokens[-1]), sentence.tokens[: found.start]
    if not clause or WORDS["BACK_THEN"].occurs_in(before):
        return False
    if any(opening.match(before) for opening in _AUTHOR_OPENS) and _GOES_ON.search(before):
        return True
    opens = all(WORDS["MANNER"].length_at([token]) for token in clause.tokens if token.start < found.tokens[0].start)
    return opens and clause.role in ("main", "aside") and clause.link not in ("and", ",", "or")


_OPENS_A_REMARK = Pattern(WORDS, "COMMA|(|as|WORK MANNER* $", "All pass, also")
_GOES_ON = Pattern(WORDS, "COMMA|and|then MANNER* $", "and then")
_AUTHOR_OPENS = (
    Pattern(WORDS, "^ i|we|to|afterwards|DEED", "Rebuilt indexes"),
    Pattern(WORDS, "^ IN_ED DETERMINER|COMMA|CODE|IN_LY|it|and|on", "Started the server"),
)
_HOW = "it|this|IN_LY? the|this|these|on|in? WORD? IN_LY?"
_NARRATION = (
    _phrase("verified", f"VERIFIED {_HOW} with|using|via !THE_WRONG", "Verified locally with curl", _author_checked),
    _phrase("verified", f"VERIFIED {_HOW} by !RUNNING IN_ING", "Verified by reading it", _author_checked),
    _phrase("running", f"CHECKED {_HOW} by IN_LY? RUNNING", "Tested by running it", _author_checked),
    _phrase("ran", "i MANNER* RAN !into|out|across", "I also ran it"),
    _phrase("run", "i have MANNER* run|rerun|re-run !into|out|across", "I have run it"),
    _phrase("ran the|ran all", "we? RAN all? of? the", "Ran the suite", _author_ran),
)


@rule("method-narration", standard=OFF, strict=BLOCK, style=True, options=[_MORE_PHRASES])
def method_narration(pr: PullRequest, options: Options) -> Iterator[Hit]:
    """The author telling how they checked, not what they found: "verified with", "tested by running", "I ran".

    That a check was run says nothing until its result is given. The same words about the product, as in "webhooks are
    verified with the shared key", are fine.

    Bad:
        Payslips round each line separately. I ran the payroll tests.

    Good:
        Payslips round each line separately. All 214 payroll tests pass.
    """
    for span, words in _found(pr.description, _NARRATION, options):
        fix = 'give the result instead, as `prgate prove` words it: "`pytest tests/test_fares.py`: 58 passed."'
        yield Hit(span, f'"{words}" tells how you checked, not what you found', fix)


_SLIGHT = "risk|simple|minor|trivial"
_A_SLIGHT_CHANGE = "DEGREE? WORD? COMMA? and? SLIGHT !version COMMA? WORD? WORD? CHANGE"
_VERDICTS = (
    _phrase(_SLIGHT, f"this|it CHANGE? itself? IS DEGREE? a|an {_A_SLIGHT_CHANGE}", "It is a minor fix", _is_asserted),
    _phrase(_SLIGHT, f"these are {_A_SLIGHT_CHANGE}", "These are simple tweaks", _is_asserted),
    _phrase(_SLIGHT, "this|these|the CHANGE itself? IS DEGREE? SLIGHT", "The fix is trivial", _is_asserted),
    _phrase("risk", "this is DEGREE? LOW_RISK !WORD", "This is low risk", _is_asserted),
    _phrase("downtime", "no downtime is? expected|anticipated", "No downtime is expected"),
    _phrase("downtime", "expect|should be? no downtime", "There should be no downtime"),
    _phrase("impact", "should have a|an? very? LITTLE WORD? impact", "It should have no visible impact"),
    _phrase("impact", "should not have any WORD? impact", "It should not have any impact"),
    _phrase(
        "maintainability|readability",
        "IMPROVE the|overall|long-term|code|codebase|'s* UPKEEP",
        "Improves maintainability",
    ),
    _phrase(
        "maintainability|readability",
        "IMPROVE the|overall|code* WORD and UPKEEP",
        "Improves clarity and maintainability",
    ),
    _phrase(
        "cleaner|readable|maintain|easier to",
        "MAKE the|this|our? WORD? code|codebase SOMEWHAT? CLEANER",
        "Makes the code cleaner",
    ),
    _phrase(
        "cleaner|readable|maintain|easier to",
        "MAKE the|this|our? WORD? code|codebase WORD and CLEANER",
        "Makes code short and cleaner",
    ),
    _phrase("straight", "straightforward|straight-forward", "The rest is straightforward", _is_asserted),
    _phrase("should be", "should be DEGREE? safe !SAFE_FOR_THE_PRODUCT", "It should be safe"),
)


@rule("verdict-clause", standard=WARN, strict=BLOCK, style=True, options=[_MORE_PHRASES])
def verdict_clause(pr: PullRequest, options: Options) -> Iterator[Hit]:
    """The author grading their own change: "should be safe", "improves maintainability", "this is a minor change".

    The rating is the reviewer's to give. What they need is the mechanism that led you to it.

    Bad:
        The loyalty table gains an index. This is a low-risk change.

    Good:
        The loyalty table gains an index. It builds concurrently, so writes continue.
    """
    for span, words in _found(pr.description, _VERDICTS, options):
        yield Hit(span, f'"{words}" is a rating that a reader cannot check', "give the fact behind it, or delete it")


def _asks_the_reader(sentence: Sentence, found: Match) -> bool:
    """ "I will take a look at it" and "admins can take a look at orders" ask nothing."""
    clause = sentence.clause_of(found.tokens[0])
    others_can = _OTHERS_CAN.search(sentence.tokens[: found.start])
    return not others_can and not (clause and clause.force == "planned" and clause.verb == found.tokens[0])


_OTHERS_CAN = Pattern(WORDS, "!i|we|you|reviewers|maintainers|someone|anyone WORD can now? $", "Admins can now")
_TO_THE_REVIEWER = (
    _phrase("please|kindly", "please|kindly COMMA? IN_LY|also|do? review", "Please review it"),
    _phrase("worth", "worth double? checking|double-checking|rechecking|re-checking", "Worth checking", _is_asserted),
    _phrase("reviewer", "reviewer|reviewers should !now|NO_LONGER", "Reviewers should start here"),
    _phrase(" look", "take|have a close|closer|quick|careful? look at", "Take a look at it", _asks_the_reader),
    _phrase(" look", "please take|have a look !at", "Please take a look"),
    _phrase("know", "let me|us know if|whether|what", "Let me know if it fails", _asks_the_reader),
)


@rule("reviewer-instruction", standard=OFF, strict=BLOCK, style=True, options=[_MORE_PHRASES])
def reviewer_instruction(pr: PullRequest, options: Options) -> Iterator[Hit]:
    """Telling the reviewer what to do: "please review", "worth checking", "take a look at", "let me know if".

    A description becomes history, where a request to one reader is noise; state the doubt as a fact instead. GitHub's
    own advice runs the other way and encourages authors to say what feedback they want, so this is a house style and
    is off under `standard`.

    Bad:
        Rents are now prorated by month. Please review the rounding.

    Good:
        Rents are now prorated by month. Half pennies round down.
    """
    for span, words in _found(pr.description, _TO_THE_REVIEWER, options):
        yield Hit(span, f'"{words}" instructs the reviewer', "state the risk or the open question as a fact")
