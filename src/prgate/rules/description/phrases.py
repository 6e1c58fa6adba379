"""Phrases that fill a description without informing its reader."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from prgate.core.document import Document, Span
from prgate.core.pull_request import PullRequest
from prgate.core.regex import Regex
from prgate.core.rule import BLOCK, OFF, WARN, Hit, Options, rule
from prgate.core.settings import About, Option

_MORE_PHRASES = Option("phrases", (), About("Further phrases, matched as whole words in any letter case."))
_CONTEXT = 160


class Phrase(NamedTuple):
    """`cues` are substrings of which a match holds one. `fits` is given the sentence up to the match."""

    cues: tuple[str, ...]
    pattern: Regex
    fits: Callable[[str], object] | None = None


def _phrase(cues: str, pattern: str, fits: Callable[[str], object] | None = None) -> Phrase:
    return Phrase(tuple(cues.split("|")), Regex(rf"(?<![\w-])(?:{pattern})(?!\w)"), fits)


def _found(document: Document, phrases: tuple[Phrase, ...], options: Options) -> Iterator[tuple[Span, str]]:
    """Each match with its words as written. A phrase inside quotation marks is mentioned, not used."""
    own = [" ".join(text.lower().split()) for text in options.values["phrases"] if text.strip()]
    phrases += tuple(Phrase((text,), _phrase("", re.escape(text)).pattern) for text in own)
    for block in document.prose:
        prose = block.prose.replace("İ", "I").lower().replace("’", "'")  # İ is the one letter that lower() lengthens
        for cues, pattern, fits in phrases:
            for found in pattern.finditer(prose) if any(cue in prose for cue in cues) else ():
                before = prose[max(0, found.start() - _CONTEXT) : found.start()]
                if _is_in_quotes(before):
                    continue
                if not fits or fits(_this_sentence(before, block.text[found.start()].isupper())):
                    yield block.locate(*found.span()), block.text[found.start() : found.end()]


def _is_in_quotes(before: str) -> bool:
    """A straight quotation mark opens a quote when no letter or stop comes just before it."""
    straight = before.rfind('"')
    return before.rfind("“") > before.rfind("”") or (
        straight >= 0 and before[straight - 1 : straight] in ("", " ", "(")
    )


def _this_sentence(before: str, capitalised: bool) -> str:
    return "" if capitalised else before[max(before.rfind(stop) + 1 for stop in (". ", "! ", "? ")) :].lstrip()


_ADVERBS = r"(?:(?:\w+ly|also|then|just|first|all|both|have|had|has|been|already|re-?) ?)*"
_WORK = r"(?:this|that|it|which|changes?|fix|patch|pr|behaviou?r|results?|output|build|everything|locally|path|cases?)"
_AUTHOR_ACTS = Regex(
    rf"(?:^\W*|[,;:(—–] ?| - |\b(?:i|we)(?:'ve)? |\b{_WORK} |\bthis (?:\w+ )?is "
    rf"|\b(?:was|were|been) |^(?:i|we|\w+ed|ran|built)\b.* (?:and|then) ){_ADVERBS}$"
)
_AUTHOR_RAN = Regex(rf"(?:^\W*|[;:(—–] ?| - |^(?:i|we|\w+ed|ran|built)\b.*(?:,| and| then) ){_ADVERBS}$")
_PRODUCT_ACTS = Regex(r"\b(?:is|are|be|being|gets?|now)(?: \w+ly| now| also)? $")
_ABOUT_THE_PRODUCT = Regex(
    r"(?<!this )\b(?:is|are|be)(?: now)? \w+ed\b|\b(?:previously|formerly|before|until|once|after)\b"
)
_NARRATION = (
    _phrase(
        "verified",
        r"verified(?: (?:it|this|\w+ly))? (?:with|using|via|by (?!running)\w+ing)(?! \w+ (?:old|wrong|stale)\b)",
        lambda before: _AUTHOR_ACTS.search(before) and not _ABOUT_THE_PRODUCT.search(before),
    ),
    _phrase(
        "by running",
        r"(?:tested|verified|checked|confirmed|validated)(?: (?:it|this|\w+ly)){0,2} by running",
        lambda before: _AUTHOR_ACTS.search(before) or not _PRODUCT_ACTS.search(before),
    ),
    _phrase("ran|run", rf"i(?: {_ADVERBS}ran|(?:'ve| have) {_ADVERBS}run)(?! (?:into|out|across)\b)"),
    _phrase("ran the", r"(?:we )?(?:re-?)?ran the", _AUTHOR_RAN.search),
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
        yield Hit(span, f'"{words}" tells how you checked, not what you found', "give the result instead")


_DEGREE = r"(?:(?:very|fairly|pretty|relatively|quite|really|just|only) )?"
_RATING = r"(?:low[- ]risk|simple|minor|trivial)"
_CHANGE = r"(?:change|fix|patch|pr|update|refactor(?:ing)?|cleanup|tweak)"
_VERDICTS = (
    _phrase(
        "risk|simple|minor|trivial",
        rf"(?:this|it)(?: {_CHANGE})?(?: is|'s| was| should be) {_DEGREE}an? {_DEGREE}(?:\w+,? )?{_RATING}"
        rf"(?:,? [\w-]+){{0,2}}? {_CHANGE}|(?:this|the) {_CHANGE} is {_DEGREE}{_RATING}|this is {_DEGREE}low[- ]risk",
    ),
    _phrase("downtime", r"no downtime (?:is )?(?:expected|anticipated)"),
    _phrase("impact", r"should have (?:no|little|(?:very )?minimal|negligible|little (?:or|to) no) (?:\w+ )?impact"),
    _phrase("ability", r"improv(?:e[sd]?|ing) (?:the |overall |code |\w+ and )*(?:maintainability|code readability)"),
    _phrase(
        "code",
        r"ma(?:kes?|de|king) (?:the|this) code(?:base)? (?:much |a (?:bit|lot|little) )?"
        r"(?:cleaner|more (?:readable|maintainable)|easier to (?:read|maintain))",
    ),
    _phrase("straight", r"straight-?forward"),
    _phrase("should be", rf"should be {_DEGREE}safe(?!-| (?:from|against|to call)\b)"),
)


@rule("verdict-clause", standard=WARN, strict=BLOCK, style=True, options=[_MORE_PHRASES])
def verdict_clause(pr: PullRequest, options: Options) -> Iterator[Hit]:
    """A rating that no reader can check: "this is a low-risk change", "should be safe", "improves maintainability".

    The rating is the reviewer's to give. What they need is the mechanism that led you to it.

    Bad:
        The loyalty table gains an index. This is a low-risk change.

    Good:
        The loyalty table gains an index. It builds concurrently, so writes continue.
    """
    for span, words in _found(pr.description, _VERDICTS, options):
        yield Hit(span, f'"{words}" is a rating that a reader cannot check', "give the fact behind it, or delete it")


_TO_THE_REVIEWER = (
    _phrase("please", r"please (?:(?:\w+ly|also|do) )?review"),
    _phrase("worth", r"worth (?:double[- ]|re-?)?checking"),
    _phrase("reviewer", r"reviewers? should(?! (?:now|no longer)\b)"),
    _phrase("a look|closer look", r"take a (?:closer )?look at"),
    _phrase("know", r"let (?:me|us) know (?:if|whether)"),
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
