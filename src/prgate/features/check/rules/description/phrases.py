"""Phrases that fill a description without informing its reader."""

import re
from collections.abc import Callable, Iterator

from prgate.core.document import Document, Span
from prgate.core.pull_request import PullRequest
from prgate.core.record import Record
from prgate.core.regex import Regex
from prgate.core.rule import BLOCK, OFF, WARN, Hit, Options, rule
from prgate.core.settings import About, Option

_MORE_PHRASES = Option("phrases", (), About("Further phrases, matched as whole words in any letter case."))
_CONTEXT = 160


class Phrase(Record):
    """`cues` are substrings of which a match holds one. `fits` is given the sentence up to the match.

    `sketch` is a short pattern that every match also holds. It spares compiling a long one whose cues are common words.
    """

    cues: tuple[str, ...]
    pattern: Regex
    fits: Callable[[str], object] | None = None
    sketch: Regex | None = None


def _phrase(cues: str, pattern: str, fits: Callable[[str], object] | None = None) -> Phrase:
    return Phrase(tuple(cues.split("|")), Regex(rf"(?<![\w-])(?:{pattern})(?!\w)"), fits)


def _found(document: Document, phrases: tuple[Phrase, ...], options: Options) -> Iterator[tuple[Span, str]]:
    """Each match with its words as written. A phrase in quotation marks or in a Name is mentioned, not used."""
    own = [" ".join(text.lower().split()) for text in options.values["phrases"] if text.strip()]
    phrases += tuple(Phrase((text,), _phrase("", re.escape(text)).pattern) for text in own)
    for block in document.prose:
        prose = block.prose.replace("İ", "I").lower()  # İ is the one letter that lower() lengthens
        prose = prose.replace("’", "'").replace("‘", "'").replace("\u2011", "-")
        for cues, pattern, fits, sketch in phrases:
            may_match = any(cue in prose for cue in cues) and (not sketch or sketch.search(prose))
            for found in pattern.finditer(prose) if may_match else ():
                before = prose[max(0, found.start() - _CONTEXT) : found.start()]
                capitalised = block.text[found.start()].isupper()
                if _is_in_quotes(before) or (capitalised and before.endswith((" a ", " an ", " the "))):
                    continue
                if not fits or fits(_this_sentence(before, capitalised)):
                    yield block.locate(*found.span()), block.text[found.start() : found.end()]


def _is_in_quotes(before: str) -> bool:
    """A straight quotation mark opens a quote when no letter or stop comes just before it."""
    last = [at for at in (before.rfind('"'), before.rfind("'")) if at >= 0]
    return before.rfind("“") > before.rfind("”") or any(before[at - 1 : at] in ("", " ", "(") for at in last)


def _this_sentence(before: str, capitalised: bool) -> str:
    return "" if capitalised else before[max(before.rfind(stop) + 1 for stop in (". ", "! ", "? ")) :].lstrip()


_ADVERBS = r"(?:(?:\w+ly|also|then|just|first|all|both|have|had|has|been|already|re-?) ?)*"
_WORK = r"(?:this|that|it|which|changes?|fix|patch|pr|behaviou?r|results?|output|build|everything|locally|path|cases?)"
# "Rebuilt the index and ..." has the author as its subject, and "Scheduled jobs woke and ..." does not.
_DID = r"(?:i|we|ran|(?:re)?built|added|updated|tested|checked|\w+ed(?=,| (?:the|an?|it|this|all|and|on|\w+ly)\b| \0))"
_HOW = r"(?: (?:it|this|\w+ly|(?:the|this|these|on|in) [\w-]+)){0,2}"
_AUTHOR_ACTS = Regex(
    rf"(?:^\W*|[,;:(—–] ?| - |\b(?:i|we)(?:'ve)? |\b{_WORK} |\bthis (?:\w+ )?is "
    rf"|(?<!that )(?<!who )\b(?:was|were|been) |^{_DID}\b.* (?:and|then) ){_ADVERBS}$"
)
_AUTHOR_RAN = Regex(rf"(?:^\W*|[;:(—–] ?| - |^to [^,]*, |^{_DID}\b.*(?:,| and| then) |^afterwards,? ){_ADVERBS}$")
_HISTORY = Regex(r"\b(?:previously|formerly|originally|before|until)\b")
_PRODUCT_ACTS = Regex(r"\b(?:is|are|be|being|gets?|now)(?: \w+ly| now| also)?(?: \w+ed and)? $")
_ABOUT_THE_PRODUCT = Regex(
    r"(?<!this )\b(?:is|are|be)(?: now)? \w+ed\b|\b(?:previously|formerly|before|until|once|after)\b(?!.*this was $)"
)
_NARRATION = (
    _phrase(
        "verified",
        rf"verified{_HOW} (?:with|using|via|by (?!running)\w+ing)"
        r"(?! \w+ (?:old|wrong|stale)\b|[^,.]{0,40}, (?:is|are) )",
        lambda before: _AUTHOR_ACTS.search(before) and not _ABOUT_THE_PRODUCT.search(before),
    ),
    _phrase(
        "running",
        rf"(?:tested|verified|checked|confirmed|validated){_HOW} by (?:\w+ly )?(?:re-?)?running",
        lambda before: _AUTHOR_ACTS.search(before) or not _PRODUCT_ACTS.search(before),
    ),
    _phrase("ran|run", rf"i(?: {_ADVERBS}ran|(?:'ve| have) {_ADVERBS}run)(?! (?:into|out|across)\b)"),
    _phrase(
        "ran the|ran all",
        r"(?:we )?(?:re-?)?ran (?:all (?:of )?)?the",
        lambda before: _AUTHOR_RAN.search(before) and not _HISTORY.search(before),
    ),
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


def _is_asserted(before: str) -> bool:
    """Not so after "not", or in a condition such as "if the change is minor"."""
    words = before.rpartition(",")[2].split()
    is_denied = any(word in ("not", "no", "never", "less") or word.endswith("n't") for word in words[-2:])
    return not is_denied and {"if", "when", "whether", "unless"}.isdisjoint(words[-5:])


_DEGREE = r"(?:(?:very|fairly|pretty|relatively|quite|really|just|only|completely|perfectly|totally|entirely) )?"
_RATING = r"(?:low[- ]risk|simple|minor|trivial)"
_CHANGE = r"(?:changes?|fix(?:es)?|patch|pr|updates?|refactor(?:ing)?|cleanup|tweaks?)"
_IS = r"(?: itself)?(?: is| are|'s| was| should be)"
_VERDICTS = (
    _phrase(
        "low-risk|low risk|simple|minor|trivial",
        rf"(?:(?:this|it)(?: {_CHANGE})?{_IS} {_DEGREE}an?|these are) {_DEGREE}(?:\w+,? (?:and )?)?{_RATING}"
        rf"(?! version)(?:,? [\w-]+){{0,2}}? {_CHANGE}|(?:this|these|the) {_CHANGE}{_IS} {_DEGREE}{_RATING}"
        rf"|this is {_DEGREE}low[- ]risk",
        _is_asserted,
    )._replace(sketch=Regex(rf"(?: is| are|'s| was| be) (?:\S++ ){{0,5}}{_RATING}")),
    _phrase("downtime", r"no downtime (?:is )?(?:expected|anticipated)|(?:expect|should be) no downtime"),
    _phrase(
        "impact",
        r"should(?: have (?:an? )?(?:no|zero|(?:very )?(?:little|minimal)|negligible|little (?:or|to) no)"
        r"|(?: not|n't) have any) (?:[\w-]+ )?impact",
    ),
    _phrase(
        "maintainability|code readability",
        r"improv(?:e[sd]?|ing) (?:the |overall |long-term |code(?:base)?(?:'s)? |\w+ and )*"
        r"(?:maintainability|code readability)",
    ),
    _phrase(
        "cleaner|more readable|more maintainable|easier to",
        r"ma(?:kes?|de|king) (?:(?:the|this|our) (?:\w+ )?)?code(?:base)? (?:much |a (?:bit|lot|little) |\w+ and )?"
        r"(?:cleaner|more (?:readable|maintainable)|easier to (?:read|maintain))",
    ),
    _phrase("straight", r"straight-?forward", _is_asserted),
    _phrase("should be", rf"should be {_DEGREE}safe(?!-| (?:from|against|to call|for concurrent)\b)"),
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


# "I will take a look at it" and "admins can take a look at orders" ask nothing of the reader.
_OTHERS_ACT = Regex(r"(?:\bwill|'ll|\b(?!reviewers|maintainers)\w+s can(?: now)?) $")
_TO_THE_REVIEWER = (
    _phrase("please|kindly", r"(?:please,?|kindly) (?:(?:\w+ly|also|do) )?review"),
    _phrase("worth", r"worth (?:double[- ]|re-?)?checking", lambda before: not before.endswith(("not ", "n't "))),
    _phrase("reviewer", r"reviewers? should(?! (?:now|no longer)\b)"),
    _phrase(
        " look",
        r"(?:take|have) a (?:(?:closer?|quick|careful) )?look at|please (?:take|have) a look",
        lambda before: not _OTHERS_ACT.search(before),
    ),
    _phrase("know", r"let (?:me|us) know (?:if|whether|what)", lambda before: not _OTHERS_ACT.search(before)),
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
