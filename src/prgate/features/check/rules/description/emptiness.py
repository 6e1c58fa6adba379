"""Descriptions and sections with nothing in them, and descriptions too large to read."""

from collections.abc import Iterator, Sequence

from prgate.core.document import Block, Document
from prgate.core.pull_request import PullRequest
from prgate.core.regex import Regex
from prgate.core.rule import BLOCK, WARN, Hit, Options, rule

_BLANKS = " \u2800\u3164\uffa0\ufe0f"  # printable by Unicode's account, and yet nothing is drawn
_REQUEST = Regex(
    r"(?i)[(\[<]?(?:(?:please|briefly),? ){0,2}(?:describe|list|explain|summari[sz]e|outline|provide|state|tell us"
    r"|write|paste|specify|(?:how|what|why|which)\b.{0,200}\?)(?!\w)"
)
_OPTIONAL = Regex(r"(?i)\b(?:optional(?:ly)?|if|any(?:thing)?|additional|other|else|applicable|relevant|feel free)\b")


def is_empty(pr: PullRequest) -> bool:
    """Whether the description shows nothing, or only the template as it was."""
    if any(block.origin != "template" and _shows_something(block) for block in pr.description.blocks):
        return False
    return _ticked(pr.description) <= (_ticked(pr.template) if pr.template else set())


@rule("empty-body", standard=BLOCK, strict=BLOCK)
def empty_body(pr: PullRequest, options: Options) -> Iterator[Hit]:
    """The description shows nothing, or is the template as it came.

    A reviewer has to rebuild the purpose of the change from its diff, and so does everyone who finds it in the history.

    Bad:
        <!-- Describe your change. -->

    Good:
        Loans now renew by themselves when nobody is waiting for the book.
    """
    if is_empty(pr):
        has_template = any(block.origin == "template" for block in pr.description.blocks)
        message = "the description is only the unchanged template" if has_template else "the description is empty"
        yield Hit(None, message, "say what changes and why; one true sentence can be enough")


@rule("oversized-input", standard=BLOCK, strict=BLOCK, final=True)
def oversized_input(pr: PullRequest, options: Options) -> Iterator[Hit]:
    """More characters than `max-chars`, which is 65,536 unless policy says otherwise.

    This guards the other rules, none of which run on such a text. It is no judgement of length: GitHub refuses a
    description past the same size.

    Policy:
        max-chars = 60

    Bad:
        Imports skip rows that are already stored. The full log follows.

    Good:
        Imports skip rows that are already stored.
    """
    size, limit = len(pr.description.source), options.policy.max_chars
    if size > limit:
        message = f"the description has {size:,} characters, and the limit is {limit:,}"
        yield Hit(None, message, "move logs and generated output to an attachment, or raise `max-chars` in policy")


@rule("empty-template-section", standard=WARN, strict=BLOCK)
def empty_template_section(pr: PullRequest, options: Options) -> Iterator[Hit]:
    """A section in which the author wrote nothing, sub-sections included.

    The reader cannot tell a question that does not apply from one that was missed. A checklist fills a section.
    Templates tend to end with an optional one, so the last of several may stay blank, unless the template's request to
    fill it in still stands there.

    Bad:
        ## Reason

        ## Change

        Ferry bookings close 20 minutes before departure.

    Good:
        ## Reason

        Passengers were turned away from half-empty boats.

        ## Change

        Ferry bookings close 20 minutes before departure.
    """
    sections = [section for section in pr.description.sections if section.heading.origin != "tool"]
    if not sections or is_empty(pr):
        return
    last = sections[-1].heading
    for heading, blocks in sections:
        if any(map(_is_content, blocks)):
            continue
        is_last = heading is last or any(block is last for block in blocks)
        if len(sections) > 1 and is_last and not (heading is last and _asks_for_an_answer(heading, blocks)):
            continue
        in_template = heading.origin == "template"
        fix = "the template asks for it: fill it in, or write N/A and why" if in_template else "fill it in or delete it"
        yield Hit(heading.span, f'the section "{heading.text[:60]}" is empty', fix)


def _asks_for_an_answer(heading: Block, blocks: Sequence[Block]) -> bool:
    """Whether the template's visible text here asks the author for something, and does not call that optional."""
    texts = [block.text for block in blocks if block.origin == "template" and block.kind == "paragraph"]
    return any(map(_REQUEST.match, texts)) and not any(map(_OPTIONAL.search, [heading.text, *texts]))


def _is_content(block: Block) -> bool:
    if block.bullet and block.bullet.ticked is not None:
        return True
    return block.kind != "heading" and block.origin not in ("template", "tool") and _shows_something(block)


def _shows_something(block: Block) -> bool:
    return any(char.isprintable() and char not in _BLANKS for char in block.text)


def _ticked(document: Document) -> set[str]:
    return {box.text for box in document.boxes if box.bullet.ticked}
