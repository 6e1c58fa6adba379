"""The author's own words in an instruction file, each with what stands around it. Counter-examples are left out."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from prgate.core.document import GAP, Block, Document, Span
from prgate.core.regex import Regex
from prgate.english.clauses import Clause
from prgate.english.lexicon.instructions import FIGURE, INSTRUCTION_WORDS
from prgate.english.patterns import Match, Pattern
from prgate.english.sentences import Sentence, read_block, read_sentence
from prgate.english.tokens import Token, Tokens, key_at

_LONGEST_LEAD_IN = 200
_LONGEST_LABEL = 40
_MOST_LINKS = 20
_QUOTATION = Regex(
    r"""(?<![\w"])"[^"]{1,400}"|“[^“”]{1,400}”|«[^«»]{1,400}»"""
    r"""|(?<!\w)['‘](?:[^'‘’]|(?<=\w)['’](?=\w)){1,400}+['’](?!\w)"""
)


def pattern(text: str, example: str) -> Pattern:
    return Pattern(INSTRUCTION_WORDS, text, example)


_BAD_LABELS = (
    pattern("^ CROSS", "❌ Rebase often"),
    pattern("^ SIGN? BAD example|examples|wording|this|write? :", "Bad: rebase often"),
    pattern("^ SIGN? BAD example|examples|wording|this|write? $", "Bad examples"),
)
_SHOWS_BAD_FORMS = (
    pattern("do? NOT write|say|word|phrase", "Never write rules like these"),
    pattern("do? NOT|avoid|reject|delete|remove|flag|ban .. _? _? WORDING", "Avoid hedges such as these"),
)


class Passage:
    """A block in its place. `lead_in` is what announces it: a line that ends in a colon, or a column's title."""

    def __init__(self, block: Block, headings: tuple[Block, ...] = (), lead_in: str = "") -> None:
        self.block = block
        self.headings = headings
        self.lead_in = lead_in

    @cached_property
    def words(self) -> str:
        """The block's prose, with quotations and struck text as `GAP`."""
        letters, done = list(_QUOTATION.sub(lambda quoted: GAP * len(quoted[0]), self.block.prose)), 0
        for mark in self.block.marks:
            if mark.kind == "struck":
                start, done = max(mark.start, done), max(mark.end, done)
                letters[start:done] = GAP * (done - start)
        return "".join(letters)

    @cached_property
    def outward_links(self) -> list[tuple[int, int]]:
        """Where the labels of the first few links to other sites start and end."""
        marks = (mark for mark in self.block.marks if mark.kind == "link" and "://" in mark.target)
        return [(mark.start, mark.end) for mark in marks][:_MOST_LINKS]

    def is_quoted(self, start: int, end: int) -> bool:
        """Whether a part of the block stands in a quotation, among other words."""
        at = bisect_right(self._quotations, (start, end)) - 1
        return at >= 0 and end <= self._quotations[at][1]

    @cached_property
    def _quotations(self) -> list[tuple[int, int]]:
        return [found.span() for found in _QUOTATION.finditer(self.block.prose) if any(map(str.isalpha, found[0]))]

    @cached_property
    def sentences(self) -> list[Sentence]:
        if self.block.kind == "code":
            return []
        code = tuple(mark for mark in self.block.marks if mark.kind == "code")
        found = read_block(self.block._replace(prose=self.words, marks=code))
        return [Sentence(_with_figures_joined(sentence.tokens, self.words)) for sentence in found]

    @cached_property
    def tokens(self) -> list[Token]:
        return [token for sentence in self.sentences for token in sentence.tokens]

    def locate(self, tokens: Tokens) -> Span:
        return self.block.locate(tokens[0].start, tokens[-1].end)


def read_passages(document: Document) -> Iterator[Passage]:
    announced: dict[object, str] = {}
    previous = ""
    for block, headings in document.outline():
        if block.cell:
            column = (block.cell.table_start, block.cell.column)
            lead_in = announced.get(column, "")
            announced.setdefault(column, block.text[:_LONGEST_LEAD_IN] if block.cell.row == 0 else "")
        elif block.bullet and block.kind != "code":
            lead_in = announced.setdefault(block.bullet.list_start, previous)
        else:
            lead_in = previous if block.kind == "code" else ""
        previous = block.prose[-_LONGEST_LEAD_IN:] if block.kind == "paragraph" and block.text.endswith(":") else ""
        titles = (block.text, lead_in, headings[-1].text if headings else "")
        is_counter_example = any(_is_bad_label(title[:_LONGEST_LABEL]) for title in titles) or _shows_bad_forms(lead_in)
        if block.origin == "author" and not is_counter_example:
            yield Passage(block, headings, lead_in)


def matches(patterns: Iterable[Pattern], sentence: Sentence) -> Iterator[Match]:
    return (found for one in patterns if one.may_match(sentence.keys) for found in one.finditer(sentence.tokens))


def any_in(patterns: Iterable[Pattern], tokens: Tokens) -> bool:
    return any(matches(patterns, Sentence(tokens)))


def with_token(tokens: Tokens, joined: Token) -> list[Token]:
    """The tokens, with one in the place of all that it overlaps."""
    return [*(t for t in tokens if t.end <= joined.start), joined, *(t for t in tokens if t.start >= joined.end)]


def is_about_wording(sentence: Sentence) -> bool:
    """Whether the sentence names forms to stay away from, as in "Avoid hedges such as must usually"."""
    return any(found.start == 0 for found in matches((*_BAD_LABELS, *_SHOWS_BAD_FORMS), sentence))


def duties(sentence: Sentence) -> list[Clause]:
    """The clauses that demand or forbid something. A verb on its own, such as "Review", is only a title."""
    return [
        clause
        for clause in sentence.clauses
        if clause.role == "main"
        if (clause.force in ("required", "forbidden") and (clause.rest or not clause.is_order))
        or key_at(clause.tokens, 0) in ("always", "never")
        or (key_at(clause.tokens, 0) in INSTRUCTION_WORDS["CHORE"] and clause.tokens[1:])
    ]


@lru_cache(maxsize=8)
def _is_bad_label(title: str) -> bool:
    return title.startswith("👎") or any(matches(_BAD_LABELS, read_sentence(title)))


@lru_cache(maxsize=8)
def _shows_bad_forms(lead_in: str) -> bool:
    return any(matches(_SHOWS_BAD_FORMS, read_sentence(lead_in)))


def _with_figures_joined(tokens: Tokens, words: str) -> Tokens:
    start = tokens[0].start
    text = words[start : tokens[-1].end]
    for found in FIGURE.finditer(text) if any(token.key[0].isdigit() for token in tokens) else ():
        figure = Token(found[0].lower(), found[0], start + found.start(), start + found.end())
        tokens = with_token(tokens, figure)
    return tokens
