"""Where a sentence stands. "Add tests" is a claim under Changes, and a plan under Follow-ups."""

from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import zip_longest
from operator import or_

from prgate.core.document import Block, Bullet, Cell, Document, Item
from prgate.core.record import Record
from prgate.english.lexicon.claims import CLAIMS
from prgate.english.lexicon.grammar import is_version
from prgate.english.sentences import Sentence, read_block
from prgate.english.tokens import Tokens, key_at, keys_of
from prgate.english.verbs import find_verb

_LONGEST_LABEL = 6
_LONGEST_BARE_LABEL = 2
_FEWEST_REPORTING_WORDS = 5
_COMMIT_ID_LENGTHS = range(7, 41)


class Context(Record):
    """What the headings and lead-in lines above a sentence say about it."""

    elsewhere: bool = False  # plans, alternatives, others' work, steps for the reader
    background: bool = False  # only what is expressly said of this PR counts
    release_notes: bool = False  # these tell of many PRs, or of a dependency's
    trial: bool = False  # how it was tested: files and names here are scratch work
    behaviour: bool = False  # the present tense tells what the program does
    steps: bool = False  # a bare verb is addressed to the reader
    inventory: bool = False  # a list of what changed, whose items need no verb
    conditional: bool = False  # applies only to some PRs, as a template's "If you add a module"
    part: bool = False  # about one part of the change, not the whole
    tests: bool = False  # a "case" here is a test
    added: bool = False  # a list of what is new, whose items may be bare names
    removed: bool = False  # the same, of what is gone
    ours: bool = False  # a list that goes on from "This PR does it by:"

    def within(self, other: "Context") -> "Context":
        return Context(*map(or_, self, other)) if any(other) else self


PLAIN = Context()


class PlacedBlock(Record):
    block: Block
    sentences: list[Sentence]
    context: Context


@lru_cache(maxsize=1)
def placed_blocks(description: Document) -> tuple[PlacedBlock, ...]:
    """Every visible block that is neither a mere heading, code, a quote nor a tool's, with its context."""
    return tuple(_placed_blocks(description))


def _placed_blocks(description: Document) -> Iterator[PlacedBlock]:
    walk = _Walk(description)
    for block, following in zip_longest(description.blocks, description.blocks[1:]):
        if block.kind == "code" or block.origin not in ("author", "template"):
            continue
        said = read_block(block)
        if not said or (block.bullet and is_commit_id(said[0].tokens[0].text)):
            continue
        if block.kind != "heading":
            yield PlacedBlock(block, said, walk.context_of(block, said).within(_context_before(following, block)))
        elif _is_release(said[0].tokens):
            return  # a dependency's release notes follow, under headings of any level
        else:
            if _reports_work(said[0].tokens):
                yield PlacedBlock(block, said, walk.above_heading(block))
            walk.enter(block, said[0].tokens, is_first=block is description.blocks[0])


class _Walk:
    """Keeps what stands above the block at hand: headings, a label, a list's lead-in, parent items, a table's head."""

    def __init__(self, description: Document) -> None:
        self.outline: list[tuple[int, Context]] = []
        self.label = self.lead_in = PLAIN
        self.parents: dict[int, Context] = {}
        self.columns: dict[int, Context] = {}
        self.step_lists = {
            item.bullet.list_start
            for item in description.items
            if item.bullet.ticked is None and _first_word(item) in CLAIMS["READER_VERB"]
        }

    def enter(self, heading: Block, said: Tokens, *, is_first: bool) -> None:
        # A first heading that is long, or reports an edit, is the PR's title, in which these words mean nothing.
        reports_edit = len(said) > _LONGEST_BARE_LABEL and said[0].key in CLAIMS["EDIT"] and find_verb(said)
        is_title = is_first and heading.level <= 2 and (len(said) > _LONGEST_LABEL or reports_edit)
        self.outline = [(level, context) for level, context in self.outline if level < heading.level]
        self.outline.append((heading.level, PLAIN if is_title else context_under(said)))
        self.label = self.lead_in = PLAIN

    def above_heading(self, heading: Block) -> Context:
        return reduce(Context.within, (above for level, above in self.outline if level < heading.level), PLAIN)

    def context_of(self, block: Block, said: list[Sentence]) -> Context:
        if not block.bullet and (label := _label(block, said[0].tokens)):
            self.label = context_under(label)
        context = self.label
        for _, above in self.outline:
            context = context.within(above)
        if block.cell:
            return self._in_table(block.cell, said[0].tokens, context)
        if block.bullet:
            return self._in_list(block.bullet, said[-1].tokens, context)
        self.lead_in = _leading_in(said[-1].tokens) if block.text.endswith(":") else PLAIN
        return context._replace(inventory=False)

    def _in_list(self, bullet: Bullet, last: Tokens, context: Context) -> Context:
        above = self.lead_in if bullet.parent_start is None else self.parents.get(bullet.parent_start, self.lead_in)
        context = context.within(above).within(Context(steps=bullet.list_start in self.step_lists))
        below = Context(elsewhere=bullet.ticked is False, part=True).within(_leading_in(last))
        self.parents[bullet.start] = context._replace(inventory=False).within(below)
        # A parent item or a lead-in line says what the list is of, whatever the heading.
        return context._replace(inventory=above.inventory) if above is not PLAIN else context

    def _in_table(self, cell: Cell, said: Tokens, context: Context) -> Context:
        """A bare verb in a cell names a task, whose state another cell may give."""
        if not cell.row:
            self.columns = self.columns if cell.column else {}
            self.columns[cell.column] = context_under(said)._replace(inventory=said[-1].key.startswith("change"))
            return Context(elsewhere=True)
        lists_changes = not cell.column and any(self.columns.get(n, PLAIN).inventory for n in (1, 2))
        context = context.within(self.columns.get(cell.column, PLAIN))
        return context._replace(part=True, steps=True, inventory=lists_changes)


def _first_word(item: Item) -> str:
    """Of its prose, since the `go` of `go test` tells the reader to go nowhere."""
    return item.blocks[0].prose.partition(" ")[0].lower()


def context_under(label: Tokens) -> Context:
    def has(name: str) -> bool:
        return CLAIMS[f"{name}_HEADING"].occurs_in(label)

    keys = [key for key in keys_of(label) if key != ":"]
    whole, is_short, trial = " ".join(keys), len(label) <= _LONGEST_LABEL, has("TRIAL")
    return Context(
        elsewhere=has("ELSEWHERE") and not (trial and ("how" in keys or "plan" in keys)),
        background=has("BACKGROUND") and not has("CHANGES"),
        release_notes=has("RELEASE") or (is_short and any(map(is_version, label[-2:]))),
        trial=trial,
        steps=has("TASKS"),
        conditional=has("CONDITION"),
        behaviour=has("BEHAVIOUR"),
        inventory=is_short and (has("LIST") or whole in ("files", "removed")) and not has("NO_LIST"),
        part=has("PART"),
        tests=is_short and any(key.startswith("test") for key in keys),
        added=whole == "added",
        removed=whole == "removed",
    )


def _context_before(following: Block | None, block: Block) -> Context:
    """A line that leads to code shows the reader how, and a short one with "None" under it was a form's question."""
    if following and following.kind == "code":
        return Context(steps=not block.bullet and block.text.endswith(":"))
    if following and following.kind != "heading" and following.text.lower().rstrip(".") in CLAIMS["REFUSAL"]:
        return Context(elsewhere=block.text.count(" ") < _LONGEST_LABEL)
    return PLAIN


def _leading_in(last: Tokens) -> Context:
    """A list under "The script:" or "Adds a command that:" tells what that does."""
    context, keys = context_under(last), keys_of(last)
    if (
        keys[:2] == ["this", "pr"]
        and keys[-2:] in (["by", ":"], ["to", ":"])
        and not CLAIMS["NEGATION"].occurs_in(last)
    ):
        return Context(behaviour=True, ours=True)
    names_other_work = any(key.startswith("#") for key in keys)
    is_open = names_other_work or (
        keys[-1] == ":" and key_at(last, len(last) - 2) in ("that", "which", "it", "now", "to")
    )
    return context._replace(
        behaviour=is_open or context.behaviour or not CLAIMS["CHANGES_HEADING"].occurs_in(last),
        inventory=context.inventory and not is_open,
        elsewhere=context.elsewhere or (names_other_work and "this" not in keys and keys[-1] == ":"),
    )


def _label(block: Block, sentence: Tokens) -> Tokens:
    """The words of a short first line that serves as a heading: "Motivation:", or one in bold."""
    first_line = block.breaks[0] if block.breaks else len(block.text)
    words = [token for token in sentence[: _LONGEST_LABEL + 1] if token.start < first_line]
    if block.kind != "paragraph" or not 0 < len(words) <= _LONGEST_LABEL:
        return ()
    last = words[-1]
    bold = any(mark.kind == "strong" and mark.start == 0 and mark.end >= last.end for mark in block.marks[:2])
    bare = len(words) <= _LONGEST_BARE_LABEL and len(block.text) == last.end and last.key.isalpha()
    return words if bold or bare or last.key == ":" else ()


def _reports_work(heading: Tokens) -> bool:
    """ "Added a retry for uploads" is a statement, and "Added tests" only names its section."""
    words = [token for token in heading if token.key not in CLAIMS["SIGN"] and not token.key.isdigit()]
    return len(words) >= _FEWEST_REPORTING_WORDS and words[0].key in CLAIMS["EDIT"] and words[0].key.endswith("ed")


def _is_release(heading: Tokens) -> bool:
    first = heading[0].text
    return is_version(heading[0]) and (first.count(".") > 1 or not first[0].isdigit())  # "1.2" may number a section


def is_commit_id(word: str) -> bool:
    return len(word) in _COMMIT_ID_LENGTHS and not word.strip("0123456789abcdef") and not word.isalpha()
