"""The author's own words in an instruction file, each with what stands around it. Counter-examples are left out."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from prgate.core.document import GAP, Block, Document, Span
from prgate.core.regex import Regex
from prgate.english.sentences import sentences

_NEAR = 200
_QUOTATION = Regex(
    r"""(?<![\w"])"[^"]{1,400}"|“[^“”]{1,400}”|«[^«»]{1,400}»"""
    r"""|(?<!\w)['‘](?:[^'‘’]|(?<=\w)['’](?=\w)){1,400}+['’](?!\w)"""
)
_BAD = r"bad|wrong|incorrect|poor|avoid|don't|do not|not|before|instead of|anti-?patterns?|counter-?examples?"
_BAD_LABEL = Regex(rf"[❌✗✘🚫👎]|\W{{0,4}}(?:{_BAD})(?: (?:examples?|wording|this|write))?(?::|$)", re.I)
_SHOWS_BAD_FORMS = Regex(
    r"\b(?:(?:never|not|don't) (?:write|say|word|phrase)|(?:avoid|reject|delete|remove|flag|ban|never|not)\b.{0,40}"
    r"\b(?:phrases?|phrasings?|wordings?|sentences|hedges|lines like|like (?:this|these)))\b",
    re.I,
)
_IMPERATIVES = """
    add always ask avoid build call check choose close commit copy create define delete deploy do document don't edit
    ensure fix follow format give handle include install keep leave limit lint log make mark merge move name never open
    pass pin place prefer push put quote raise read rebase record remove rename replace report require return review
    run send set sign sort squash start state stop store tag test treat update use validate verify wait wrap write"""
IMPERATIVE = f"(?:{'|'.join(_IMPERATIVES.split())})"
_DUTY = Regex(rf"^\W{{0,4}}{IMPERATIVE} |\b(?:must|should|shall|never|always|do not)\b", re.I)


class Passage(NamedTuple):
    """A block in its place. `lead_in` is the text that announces it: a line that ends in a colon, or a column's title.

    `words` is the block's prose, with straight apostrophes, and with quotations and struck text as `GAP`.
    """

    block: Block
    words: str
    headings: tuple[Block, ...]
    lead_in: str


class Sentence(NamedTuple):
    passage: Passage
    start: int
    words: str

    def locate(self, found: re.Match[str]) -> Span:
        return self.passage.block.locate(self.start + found.start(), self.start + found.end())

    def around(self, start: int, end: int) -> tuple[str, str]:
        """The words just before and just after a part of the sentence."""
        return self.words[max(0, start - _NEAR) : start], self.words[end : end + _NEAR]


def read_passages(document: Document) -> Iterator[Passage]:
    announced: dict[object, str] = {}
    previous = ""
    for block, headings in document.outline():
        if block.cell:
            column = (block.cell.table_start, block.cell.column)
            lead_in = announced.get(column, "")
            announced.setdefault(column, block.text[:_NEAR] if block.cell.row == 0 else "")
        elif block.bullet and block.kind != "code":
            lead_in = announced.setdefault(block.bullet.list_start, previous)
        else:
            lead_in = previous if block.kind == "code" else ""
        previous = block.prose[-_NEAR:] if block.kind == "paragraph" and block.text.endswith(":") else ""
        titles = (block.text, lead_in, *(heading.text for heading in headings[-1:]))
        if block.origin == "author" and not any(map(_BAD_LABEL.match, titles)) and not _SHOWS_BAD_FORMS.search(lead_in):
            yield Passage(block, _own_words(block), headings, lead_in)


def sentences_of(passage: Passage) -> Iterator[Sentence]:
    if passage.block.kind != "code":
        for start, end in sentences(passage.block):
            yield Sentence(passage, start, passage.words[start:end])


def is_about_wording(sentence: Sentence) -> bool:
    """Whether the sentence names forms to stay away from, as in "Avoid hedges such as must usually"."""
    return bool(_BAD_LABEL.match(sentence.words) or _SHOWS_BAD_FORMS.match(sentence.words.removeprefix("Do ")))


def states_duty(words: str) -> bool:
    return bool(_DUTY.search(words))


def _own_words(block: Block) -> str:
    words = _QUOTATION.sub(lambda quoted: GAP * len(quoted[0]), block.prose).replace("’", "'")
    struck = [mark for mark in block.marks if mark.kind == "struck"]
    if not struck:
        return words
    letters, done = list(words), 0
    for mark in struck:
        start, done = max(mark.start, done), max(mark.end, done)
        letters[start:done] = GAP * (done - start)
    return "".join(letters)
