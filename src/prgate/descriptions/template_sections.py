"""The sections that a template asks of every description, and which of them a description lacks."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence

from prgate.core.document import Block, Document, Section
from prgate.english.lexicon import Lexicon
from prgate.english.lexicon.grammar import GRAMMAR
from prgate.english.patterns import Pattern
from prgate.english.sentences import read_sentence
from prgate.english.tokens import keys_of, tokenize

_WORDS = Lexicon(
    {
        "LEAVE_OUT": "delete+, remove+, skip+, omit+, drop+, ignore+",
        "SOME_CASES": "IF, optional, only, additional, anything else, for new, for adding, for changing, for removing",
    },
    extends=GRAMMAR,
)
_IN_HEADING = Pattern(_WORDS, "SOME_CASES", "Screenshots (if any)")
_IN_HINT = (
    Pattern(_WORDS, "^ SIGN? optional|optionally|IF", "If the change is visible, add a picture"),
    Pattern(_WORDS, "if|where|when IF_APT", "Link an issue, if applicable"),
    Pattern(_WORDS, "section is optional", "This section is optional"),
    Pattern(_WORDS, "( optional )", "A picture (optional)"),
)
_MAY_GO = Pattern(_WORDS, "LEAVE_OUT this|the? whole|entire? section|if|otherwise", "Delete this section otherwise")
_LONGEST_LABEL = 80


def required_sections(template: Document) -> list[Section]:
    """Those down to the highest level that has several. A title over them all is none, and nor are their parts."""
    levels = Counter(section.heading.level for section in template.sections)
    top = min((level for level, count in levels.items() if count > 1), default=max(levels, default=0))
    required, optional_until = [], 0
    for section, hints in zip(template.sections, _hints(template), strict=True):
        heading, blocks = section
        is_title = heading.level < top and (heading.level == 1 or not hints)
        if heading.level > top or heading.span.start < optional_until:
            continue
        if _is_optional(heading, hints) and not (is_title and section is template.sections[0]):
            optional_until = blocks[-1].span.end if blocks else 0
        elif not is_title and _words(heading.text):
            required.append(section)
    return required


def _hints(template: Document) -> list[list[str]]:
    """Each section's comments and paragraphs. A comment that stands apart, right above a heading, is that one's."""
    lines = [template.position(section.heading.span.start)[0] for section in template.sections]
    placed = [
        (template.position(b.span.start)[0], b.text) for b in template.prose if b.kind == "paragraph" and not b.bullet
    ]
    for span, text in template.comments:
        stands_apart = span.start == 0 or template.source.endswith("\n\n", 0, span.start)
        placed.append((template.position(span.end)[0] + stands_apart, text))
    hints: list[list[str]] = [[] for _ in lines]
    for line, text in sorted(placed):
        if under := bisect_right(lines, line):
            hints[under - 1].append(text)
    return hints


def _is_optional(heading: Block, hints: Sequence[str]) -> bool:
    """A condition makes it so only in the first sentence: a later one is about some part of the answer."""
    opening = read_sentence(" ".join(hints[0].split()).partition(". ")[0] if hints else "").tokens
    if _IN_HEADING.search(tokenize(heading.text)) or any(pattern.search(opening) for pattern in _IN_HINT):
        return True
    for hint in map(read_sentence, hints):
        if any(hint.force_on(found.tokens[0]) != "forbidden" for found in _MAY_GO.finditer(hint.tokens)):
            return True
    return False


def lacking_sections(sections: Sequence[Section], description: Document) -> list[Section]:
    """A section is there under a heading or a label that opens with its words, or if one of its boxes is."""
    shown = [block for block in description.blocks if block.kind != "code" and block.origin not in ("tool", "quote")]
    labels = {_words(label) for label in map(_label, shown)} - {()}
    openings = {label[:length] for label in labels for length in range(1, len(label) + 1)}
    boxes = {box.text for box in description.boxes}

    def is_there(section: Section) -> bool:
        has_box = any(block.bullet and block.text in boxes for block in section.blocks)
        return has_box or _words(section.heading.text) in openings

    return [section for section in sections if not is_there(section)]


def _label(block: Block) -> str:
    """A heading, or the words that open a paragraph in bold or before a colon."""
    if block.kind == "heading":
        return block.text
    if block.marks and block.marks[0].kind == "strong" and block.marks[0].start == 0:
        return block.text[: block.marks[0].end]
    label, colon, _ = block.text[:_LONGEST_LABEL].partition(":")
    return label if colon else ""


def _words(heading: str) -> tuple[str, ...]:
    """Without numbering, decoration or a note in brackets."""
    keys = keys_of(tokenize(heading[:_LONGEST_LABEL].partition("(")[0]))
    return tuple(key for key in keys if any(map(str.isalpha, key)))
