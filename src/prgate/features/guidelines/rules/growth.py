"""Edits that make a file grow where a line would have done."""

from bisect import bisect_left
from collections.abc import Iterator

from prgate.core.document import Block, Item, Span
from prgate.core.markdown import read_markdown
from prgate.core.rule import WARN, Hit, Options, rule
from prgate.core.settings import About, Option
from prgate.features.guidelines.library import InstructionFile, Revision
from prgate.features.guidelines.passages import Passage, duties

SELF_CHECK = (
    "Could this be a line in a section that is already there?",
    "Is a table copied from somewhere else?",
    "Is a new section of caveats needed?",
    "At 50 lines or more, is this the smallest edit that does the job?",
    "Have you reread each changed file from top to bottom?",
)
_OPTIONS = (
    Option("sections", 2, About("This many new sections are flagged.", minimum=1)),
    Option("lines", 50, About("This many added and removed lines are flagged.", minimum=1)),
    Option("bullet-ratio", 3.0, About("A new bullet this many times its siblings' median is flagged.", minimum=1)),
)


@rule("gdl.absorb-before-adding", standard=WARN, strict=WARN, options=_OPTIONS)
def absorb_before_adding(file: InstructionFile, options: Options) -> Iterator[Hit]:
    """An edit that adds more than it may need to.

    Instruction files grow one reasonable addition at a time. This rule needs a base, and looks at files that were there
    before: two or more new sections, 50 or more changed lines, a new table, or a new bullet that holds several rules
    and is three times as long as its siblings' median. An edit that only deletes is never flagged.

    Bad:
        ## Flaky tests
        Run a flaky test again once.
        ## Slow tests
        Mark a test that takes over a second.
    Good:
        Run a flaky test again once, and mark one that takes over a second.
    """
    revision = file.revision
    if revision is None or revision.is_new or not revision.added:
        return
    fix = "\n".join(("Ask yourself:", *(f"- {question}" for question in SELF_CHECK)))
    # A line holds one finding of a rule, so flags that fall on the same line are told together.
    flags: dict[int, tuple[Span, list[str]]] = {}
    for span, message in _flags(file, revision, options):
        flags.setdefault(file.lines(span)[0], (span, []))[1].append(message)
    yield from (Hit(span, "; ".join(messages), fix) for span, messages in flags.values())


def _flags(file: InstructionFile, revision: Revision, options: Options) -> Iterator[tuple[Span, str]]:
    document = file.document
    removed = read_markdown("\n".join(revision.removed))
    headings = [section.heading for section in document.sections if file.adds(section.heading.span)]
    old_titles = {section.heading.text for section in removed.sections}
    gained = len(headings) - len(removed.sections)
    if gained >= options.values["sections"]:
        first = next((heading for heading in headings if heading.text not in old_titles), headings[0])
        yield first.span, f"this edit adds {gained} sections"
    changed = len(revision.added) + len(revision.removed)
    if changed >= options.values["lines"]:
        yield (
            document.line_span(min(*revision.added, len(document.line_starts) - 1)),
            f"this edit changes {changed} lines",
        )
    old_cells = {cell.strip(" *`") for line in revision.removed if "|" in line for cell in line.split("|")}
    for cells in _tables(document.prose):
        if all(file.adds(cell.span) for cell in cells) and cells[0].text not in old_cells:
            yield cells[0].span, "this edit adds a table"
    for items in document.lists:
        lengths = sorted(len(item.text) for item in items)
        for item in items if len(items) > 2 else ():
            ratio = len(item.text) / max(1, _median_without(lengths, len(item.text)))
            if ratio >= options.values["bullet-ratio"] and _is_new_pile(item, file):
                yield (
                    item.blocks[0].span,
                    f"this new bullet holds several rules, at {ratio:.0f} times its siblings' length",
                )


def _tables(blocks: tuple[Block, ...]) -> list[list[Block]]:
    tables: dict[int, list[Block]] = {}
    for block in blocks:
        if block.cell:
            tables.setdefault(block.cell.table_start, []).append(block)
    return list(tables.values())


def _median_without(ordered: list[int], value: int) -> float:
    left_out, count = bisect_left(ordered, value), len(ordered) - 1
    return sum(ordered[at + (at >= left_out)] for at in ((count - 1) // 2, count // 2)) / 2


def _is_new_pile(item: Item, file: InstructionFile) -> bool:
    start = item.blocks[0].span.start
    sentences = (sentence for block in item.blocks for sentence in Passage(block).sentences)
    return file.adds(Span(start, start + 1)) and sum(len(duties(sentence)) for sentence in sentences) > 1
