"""A guide as sentences, each with what it stands under."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from prgate.core.document import Block, Document
from prgate.core.markdown import read_markdown
from prgate.english.clauses import Clause
from prgate.english.force import Force
from prgate.english.lexicon import WordClass
from prgate.english.lexicon.guides import GUIDES
from prgate.english.patterns import Pattern
from prgate.english.sentences import Sentence, read_sentence, sentences
from prgate.english.tokens import Token, Tokens, key_at
from prgate.features.triage.guide.markup import answers_in, as_markdown, without_markup
from prgate.features.triage.guide.model import Citation, Page

_LONGEST = 500  # no requirement is longer
_LONGEST_LABEL = 40  # a line this short introduces a list even without a colon
_NOTHING = Sentence(())
_LEFT_OPEN = Pattern(GUIDES, "MUST|to|that|sure|ensure not|include|have|contain? : $", "Every pull request must:")
_SENDS_PR = Pattern(GUIDES, "SEND .. pr", "Open a pull request")
_ORDER_AS_HEADING = Pattern(GUIDES, "^ before|always|never|do|please", "Before you write code, file an issue")


@cache
def words(names: str) -> WordClass:
    """Classes and single words, written as in a pattern: `WORK|code`."""
    return GUIDES.union(names.split("|"))


def has(names: str, tokens: Tokens) -> bool:
    return words(names).occurs_in(tokens)


class Demand(NamedTuple):
    """A word that a guide requires, or only advises, and its clause."""

    token: Token
    clause: Clause
    firm: bool


class GuideRemark(NamedTuple):
    """One sentence, or its part between semicolons. A list item that completes "Every PR must:" includes those words.

    `lead_in` introduces its list, and `before` and `after` are its neighbours in the same section. `example` is the
    text that it introduces. `precedes_pr` marks an item of steps that come before a pull request is opened.
    """

    citation: Citation
    text: str
    sentence: Sentence
    heading: Sentence = _NOTHING
    lead_in: Sentence = _NOTHING
    opens_item: bool = False
    is_box: bool = False
    precedes_pr: bool = False
    before: Sentence = _NOTHING
    after: Sentence = _NOTHING
    example: str = ""

    @property
    def tokens(self) -> Tokens:
        return self.sentence.tokens

    @property
    def setting(self) -> Tokens:
        return (*self.heading.tokens, *self.lead_in.tokens)

    def force_on(self, token: Token) -> Force | None:
        """The force in its sentence, but a checklist's facts are demands, and the orders in a list of tips advice."""
        clause = self.sentence.clause_of(token)
        if not clause:
            return None
        force = clause.force_on(token)
        is_checked = self.is_box or ((clause.verb or self.opens_item) and has("CHECKLIST", self.setting))
        if force == "asserted" and clause.role == "main" and is_checked:
            force = "required"
        is_tip = has("TIPS", self.heading.tokens) or any(
            one.force == "advised" and one.action != "consider" for one in self.lead_in.clauses[-1:]
        )
        return "advised" if is_tip and force in ("required", "forbidden") and clause.is_order else force

    def demand_on(self, token: Token, *, by_custom: bool = False) -> Demand | None:
        """With `by_custom`, a plain account of how things are done here ("Titles follow ...") is a demand too."""
        clause, force = self.sentence.clause_of(token), self.force_on(token)
        if not clause or clause.link == "whether":
            return None
        if clause.role == "main" and has("OTHER_PEOPLE", clause.subject[:3]) and not has("NEED", clause.tokens):
            return None  # what maintainers must do is not asked of an author
        is_custom = force == "asserted" and clause.role == "main" and clause.tense != "past" and clause.verb
        if force == "required" or (by_custom and is_custom and has("FOLLOWS_CUSTOM", clause.subject)):
            return Demand(token, clause, firm=True)
        return Demand(token, clause, firm=False) if force == "advised" else None

    def find(self, *patterns: Pattern) -> Iterator[Token]:
        """Each word that one of the patterns keeps as `it`."""
        possible = (pattern for pattern in patterns if pattern.may_match(self.sentence.keys))
        return (found.part("it")[0] for pattern in possible for found in pattern.finditer(self.tokens))

    def demand(self, *patterns: Pattern, by_custom: bool = False) -> Demand | None:
        """The firmest demand on a word that the patterns find."""
        found = filter(None, (self.demand_on(word, by_custom=by_custom) for word in self.find(*patterns)))
        return max(found, key=lambda demand: demand.firm, default=None)

    def token_at(self, offset: int) -> Token:
        """The first token that ends after this place in `text`, or the last one."""
        return next((token for token in self.tokens if token.end > offset), self.tokens[-1])


_BLANK = GuideRemark(Citation("", 0, ""), "", _NOTHING)


def remarks(page: Page) -> Iterator[GuideRemark]:
    """A code block is only ever the example of the sentence before it."""
    found = list(_in_order(read_markdown(as_markdown(page.text), front_matter=True), page.path))
    for at, (remark, is_code) in enumerate(found):
        if remark.tokens and not is_code:
            before, after = (
                found[near][0] if 0 <= near < len(found) and found[near][0].heading is remark.heading else _BLANK
                for near in (at - 1, at + 1)
            )
            example = after.text if remark.text.endswith(":") else ""
            yield remark._replace(before=before.sentence, after=after.sentence, example=example)


def _in_order(document: Document, path: str) -> Iterator[tuple[GuideRemark, bool]]:
    titles = {block.span: _read(block.text) for block in document.blocks if block.kind == "heading"}
    internal = {span for span, title in titles.items() if has("FOR_MAINTAINERS", title.tokens)}
    answers, pr_steps = answers_in(document.blocks), _steps_that_open_a_pr(document)
    last, lead_ins, opened = "", dict[int, tuple[str, Sentence]](), set[int]()
    for block, above in document.outline():
        if block.kind == "heading":
            last = ""
            if not _ORDER_AS_HEADING.search(titles[block.span].tokens):
                continue
        if any(heading.span in internal for heading in above):
            continue
        bullet = block.bullet
        if bullet and bullet.list_start not in lead_ins:
            lead_ins[bullet.list_start] = last, _read(last)
        lead, lead_in = lead_ins[bullet.list_start] if bullet else ("", _NOTHING)
        placed = _BLANK._replace(heading=titles[above[-1].span] if above else _NOTHING, lead_in=lead_in)
        if bullet:
            is_before = key_at(lead_in.tokens, 0) == "before" and "pr" in lead_in.keys
            is_before |= bullet.start < pr_steps.get(bullet.list_start, 0) and has("WORK", _read(block.text).tokens)
            placed = placed._replace(is_box=bullet.ticked is not None, precedes_pr=is_before)
        for citation in _citations(document, block, path):
            last = without_markup(citation.text)
            answered = [f"{last} {answer}" for answer in answers.get(block.cell, ())] if block.cell else []
            for part in answered or last.split("; "):
                opens_item = bullet is not None and bullet.start not in opened
                opened.add(bullet.start if bullet else -1)
                text = f"{lead[:-1]} {part}" if opens_item and _LEFT_OPEN.search(lead_in.tokens) else part
                remark = placed._replace(citation=citation, text=text, sentence=_read(text), opens_item=opens_item)
                yield remark, block.kind == "code"
            if not (last.endswith(":") or bullet or len(last) < _LONGEST_LABEL):
                last = ""


def _citations(document: Document, block: Block, path: str) -> Iterator[Citation]:
    for start, end in [(0, len(block.text))] if block.kind == "code" else sentences(block):
        line, _ = document.position(block.locate(start, end).start)
        yield Citation(path, line, " ".join(block.text[start:end][:_LONGEST].split()))


def _steps_that_open_a_pr(document: Document) -> dict[int, int]:
    """For each numbered list, where its last item that opens a pull request starts."""
    numbered = (item for item in document.items if item.bullet.ordered)
    return {item.bullet.list_start: item.bullet.start for item in numbered if _SENDS_PR.search(_read(item.text).tokens)}


def _read(text: str) -> Sentence:
    return read_sentence(text[: 2 * _LONGEST])
