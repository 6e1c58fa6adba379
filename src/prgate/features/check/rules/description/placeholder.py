"""Text that holds the place of a description."""

from collections.abc import Iterator
from itertools import islice

from prgate.core.document import GAP, Block, Document, Span
from prgate.core.pull_request import PullRequest
from prgate.core.regex import Regex
from prgate.core.rule import BLOCK, Hit, Options, rule
from prgate.core.settings import About, Option
from prgate.descriptions.disclosure import is_only_disclosure
from prgate.descriptions.tool_blocks import is_footer
from prgate.english.lexicon.descriptions import DESCRIPTION_WORDS
from prgate.english.patterns import Pattern
from prgate.english.sentences import read_sentence, sentences

# A pattern is built and tried only for a sentence that holds one of its cues.
_HOLDING_TEXTS = tuple(
    (cues.split("|"), Pattern(DESCRIPTION_WORDS, text, example))
    for cues, text, example in (
        ("thank", "^ thanks|thank you? for asking|assigning", "Thanks for assigning this"),
        ("start|beg|working", "i am|will|have WORD? WORD? BEGIN to? on|work|working", "I am getting started on it"),
        ("look", "i am|will|have WORD? WORD? look|looking into", "I will look into it"),
        ("agent |copilot ", "agent|copilot has|is BEGIN", "The agent has started"),
        ("working on", "^ working on it|this", "Working on it"),
        ("initial plan", "^ initial plan !WORD", "Initial plan"),
        ("description|this in", "will .. .. FILL_IN .. description|THIS_IN", "I will keep this description current"),
        ("description|details", "description|details is|are? TO_COME", "Details to follow"),
        ("no description", "^ no description provided", "No description provided"),
    )
)
_STAND_IN = Regex(
    r"(?:todo|tbd|tba|fixme|placeholder|xxx+|lorem ipsum.*|\.\.\.|…)\W*"
    r"|(?:todo|tbd|fixme)\W+(?:\w+ ){0,3}(?:descri\w+|fill|summar\w+|write|explain|details)\b.{0,60}"
    r"|(?:(?:your|pr|add|insert|the|a) )*(?:description|summary|text)(?: goes)? here\W*"
    r"|(?:<|\[|\{\{?) ?(?:describe|insert|add|your|brief|short|enter|fill|todo|placeholder|description|summary|what)"
    r"[^<>\[\]{}]{0,100}(?:>|\]|\}\}?)\W*"
)
_STAND_IN_CUES = ("todo", "tb", "fixme", "placeholder", "xxx", "lorem", "...", "…", "here", "<", "[", "{")
_LONGEST_HOLDING_TEXT = 400
_ASIDE = 60  # so few characters beside a placeholder are a lead-in or a ticket link, not a description
_WORDS_BESIDE_A_FOOTER = 3  # with more, the line may also say what changed
_FIX = "replace it with what the change does, now that it is made"


@rule(
    "placeholder-body",
    standard=BLOCK,
    strict=BLOCK,
    options=[Option("phrases", (), About("Further openings of holding texts."))],
)
def placeholder_body(pr: PullRequest, options: Options) -> Iterator[Hit]:
    """A stand-in that was never replaced: a promise to describe later, an untouched plan, a TODO or a `<blank>`.

    Agents open a pull request before they start and mean to describe it later. A TODO or an open box beside a real
    description is fine. A trailer or a tool's footer with nothing beside it is a stand-in too.

    Bad:
        - [ ] Find where renewals are computed
        - [ ] Add the waiting-list check

    Good:
        Loans renew only when nobody is waiting for the book.
    """
    document = pr.description
    if footer := _lone_footer(document):
        yield Hit(
            footer.span, "a trailer or a tool's footer is all that the description holds", "say what changes and why"
        )
        return
    own = [block for block in document.prose if block.kind != "heading" and block.text]
    plan = [block for block in own if block.bullet and block.bullet.ticked is False]
    if sum(len(block.text) for block in own) - sum(len(block.text) for block in plan) > 2 * _LONGEST_HOLDING_TEXT:
        return
    openings = tuple(phrase.lower() for phrase in options.values["phrases"] if phrase)
    holding = [block for block in own if _is_holding_text(block, openings)]
    stand_ins = [block.span for block in own if _is_stand_in(block.text)] or _invisible_stand_ins(document)
    set_aside = {*(block.span for block in (*holding, *plan)), *stand_ins}
    rest = [block for block in own if block.span not in set_aside and not _is_lead_in(block)]
    is_described = sum(len(block.prose.replace(GAP, "")) for block in rest) > _ASIDE
    if holding and not is_described:
        yield Hit(holding[0].span, "this is holding text from before the work was done", _FIX)
    elif stand_ins and not any(block.span < stand_ins[0] for block in rest) and not is_described:
        yield Hit(stand_ins[0], "a placeholder stands where the description should be", _FIX)
    elif len(plan) > 1 and not rest:
        yield Hit(plan[0].span, "the description is a plan with no step ticked", _FIX)


def _lone_footer(document: Document) -> Block | None:
    shown = [b for b in document.blocks if b.text and (b.origin != "template" or (b.bullet and b.bullet.ticked))]
    return shown[0] if shown and all(map(_is_footer, shown)) else None


def _is_footer(block: Block) -> bool:
    if block.origin == "disclosure":
        return all(is_only_disclosure(block.text[start:end], _WORDS_BESIDE_A_FOOTER) for start, end in block.lines())
    return block.origin == "trailer" or (block.origin == "tool" and is_footer(block))


def _is_holding_text(block: Block, openings: tuple[str, ...]) -> bool:
    text = block.text.lower().replace("’", "'")
    if len(text) > _LONGEST_HOLDING_TEXT:
        return False
    if text.startswith(openings):
        return True
    # A real description may close with such a promise, so the first sentence decides.
    count = 2 if text.startswith(("thank", "hi", "hello")) else 1
    opening = [text[start:end] for start, end in islice(sentences(block), count)]
    return any(
        holding.search(read_sentence(sentence).tokens)
        for sentence in opening
        for cues, holding in _HOLDING_TEXTS
        if any(cue in sentence for cue in cues)
    )


def _is_stand_in(text: str) -> bool:
    text = text.lower()
    return len(text) < 200 and any(cue in text for cue in _STAND_IN_CUES) and bool(_STAND_IN.fullmatch(text))


def _invisible_stand_ins(document: Document) -> list[Span]:
    """Markdown takes `<describe the change>` for a tag, and shows nothing."""
    return [span for span, tag in document.tags if tag != "<summary>" and _is_stand_in(tag)]


def _is_lead_in(block: Block) -> bool:
    """Such as "Plan:" or "Fixes #12"."""
    words = block.text.lower().split()
    is_link = len(words) <= 3 and words[0].startswith(("fix", "close", "resolve", "ref")) and "#" in words[-1]
    return is_link or (block.text.endswith(":") and len(block.text) <= _ASIDE) or words == ["plan"]
