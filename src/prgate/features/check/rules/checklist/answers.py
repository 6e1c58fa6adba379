"""How a description answers each deliverable: with a tick, with an opt-out, or not quite."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from prgate.core.document import GAP, Block, Span
from prgate.core.policy import Deliverable
from prgate.core.pull_request import PullRequest
from prgate.core.regex import Regex

_WORD = Regex(r"[^\W_]+")
_NOT_APPLICABLE = Regex(r"(?i)\b(?:n/a|not applicable)\b")
_PLACEHOLDER = Regex(r"(?i)<[^<>]*>|[\[{(]\s*(?:your )?(?:reason|why)[^\]})]{0,20}[\]})]")
_OFFERS = ('or "', 'OR "', "or “", "OR “")
_NO_REASON = frozenset(("reason", "because", "why", "here", "your", "todo", "tbd", "n", "a", "na", "or", "xxx"))


class Line(NamedTuple):
    """A list item, a table's row, or one line of a paragraph.

    `own` is the author's visible words, with all else as `GAP`. `checked` is a ticked box's unstruck text.
    """

    text: str
    own: str
    span: Span
    block: Block
    checked: str = ""


class ItemAnswer(NamedTuple):
    """`near` is the line that came closest to an answer, and `fault` says what is wrong with it."""

    item: Deliverable
    tick: Span | None = None
    waived: bool = False
    near: Line | None = None
    fault: str = ""


@lru_cache(maxsize=1)
def answers(pr: PullRequest, items: tuple[Deliverable, ...]) -> list[ItemAnswer]:
    keyed = [(line, _key(line.text)) for line in _lines(pr)] if items else []
    return [_answer(item, items, keyed) for item in items]


def _answer(item: Deliverable, items: Sequence[Deliverable], lines: list[tuple[Line, str]]) -> ItemAnswer:
    label = _key(item.label)
    # "Tests" is not answered by the box of "Integration tests".
    longer = [key for other in items if label in (key := _key(other.label)) and key != label]
    labelled = [line for line, key in lines if label in key and not any(other in key for other in longer)]
    for line in labelled:
        if label in _key(line.checked):
            return ItemAnswer(item, tick=line.span)
    opt_outs = [(line, reason) for line, _ in lines if (reason := _after_opt_out(item, line.own)) is not None]
    marked = [(line, line.own[found.end() :]) for line in labelled if (found := _NOT_APPLICABLE.search(line.own))]
    if any(not item.needs_reason or _is_reason(reason, items) for _, reason in opt_outs):
        return ItemAnswer(item, waived=True)
    if item.opt_out and any(_is_reason(reason, items) for _, reason in marked):
        return ItemAnswer(item, waived=True)
    if attempts := opt_outs + marked:
        fault = "its opt-out gives no reason" if item.opt_out else "it cannot be waived"
        return ItemAnswer(item, near=attempts[0][0], fault=fault)
    if labelled:
        line = next((line for line in labelled if line.block.bullet), labelled[0])
        return ItemAnswer(item, near=line, fault=_unticked(line))
    others = [_key(other.label) for other in items]
    for line, key in lines:
        if line.checked and _is_part_of(key, label) and not any(other in key for other in others):
            return ItemAnswer(item, near=line, fault=f'the box "{line.text[:60]}" does not hold the whole label')
    return ItemAnswer(item)


def _unticked(line: Line) -> str:
    bullet = line.block.bullet
    if not bullet:
        return "it is named, but not in a task-list box"
    if bullet.ticked is None:
        return f"it is a {'numbered' if bullet.ordered else 'plain'} item with no box"
    return "its label is struck out" if bullet.ticked else "its box is not ticked"


def _is_part_of(key: str, label: str) -> bool:
    said, wanted = set(key.split()), set(label.split())
    return bool(said) and (said <= wanted or len(said & wanted) * 2 > len(wanted) or key.split()[0] == label.split()[0])


def _key(text: str) -> str:
    return f" {' '.join(_WORD.findall(text.casefold())) or text.strip()} "


@lru_cache(maxsize=64)
def _phrase_words(phrase: str) -> list[str]:
    return _WORD.findall(phrase.casefold())


def _after_opt_out(item: Deliverable, own: str) -> str | None:
    """What follows the item's phrase, or None when it is not there."""
    wanted = _phrase_words(item.opt_out)
    if not wanted or wanted[-1] not in own.casefold():
        return None
    found = list(_WORD.finditer(own))
    said = [word[0].casefold() for word in found]
    for at in range(len(said) - len(wanted) + 1):
        end = found[at + len(wanted) - 1].end()
        # A template offers it as `or "no digest needed: ..."`, which is help even where the template is unknown.
        offered = own.endswith(_OFFERS, 0, found[at].start())
        if said[at : at + len(wanted)] == wanted and GAP not in own[found[at].start() : end] and not offered:
            return own[end:]
    return None


def _is_reason(text: str, items: Sequence[Deliverable]) -> bool:
    """Another item's phrase is no reason, and neither is what follows it."""
    key = _key(_PLACEHOLDER.sub("", text))
    for item in items:
        key = key.replace(_key(item.label), " ")
        if item.opt_out:
            key = key.partition(_key(item.opt_out))[0]
    return any(word not in _NO_REASON for word in _WORD.findall(key))


def _lines(pr: PullRequest) -> Iterator[Line]:
    template = {_key(block.text) for block in pr.template.blocks} if pr.template else set()
    for item in pr.description.items:
        if blocks := [block for block in item.blocks if _is_shown(block)]:
            text = " ".join(block.text for block in blocks)
            checked = " ".join("".join(_unstruck(block, block.text)) for block in blocks) if item.bullet.ticked else ""
            own = " ".join(_own_words(block, template) for block in blocks)
            yield Line(text, own, Span(blocks[0].span.start, blocks[-1].span.end), blocks[0], checked)
    rows: dict[tuple[int, int], list[Block]] = {}
    for block in pr.description.blocks:
        if block.cell and _is_shown(block):
            rows.setdefault(block.cell[:2], []).append(block)
        elif _is_shown(block) and not block.bullet:
            for part in _statements(block):
                yield Line(part.text, _own_words(part, template), part.span, part)
    for row in rows.values():
        own = " ".join(_own_words(cell, template) for cell in row)
        yield Line(" ".join(cell.text for cell in row), own, row[0].span, row[0])


def _statements(block: Block) -> Iterator[Block]:
    """A paragraph's lines, with those joined that only wrap."""
    start = 0
    for at in block.breaks:
        if block.text[at + 1 : at + 2].isupper() and not block.text.endswith((":", "-", "—"), 0, at):
            yield block.cut(start, at)
            start = at + 1
    yield block.cut(start, len(block.text))


def _is_shown(block: Block) -> bool:
    return block.kind != "code" and block.origin in ("author", "template")


def _unstruck(block: Block, characters: Iterable[str]) -> list[str]:
    kept = list(characters)
    for mark in block.marks:
        if mark.kind == "struck":
            kept[mark.start : mark.end] = GAP * (mark.end - mark.start)
    return kept


def _own_words(block: Block, template: set[str]) -> str:
    if block.origin != "author" or (template and _key(block.text) in template):
        return ""
    characters = list(block.prose)
    for mark in block.marks:
        # Code or an address cannot be the phrase, but it can be the reason.
        if mark.kind in ("code", "url") and not _PLACEHOLDER.fullmatch(block.text[mark.start : mark.end]):
            characters[mark.start : mark.start + 1] = [f"{GAP}{mark.kind}"]
    return "".join(_unstruck(block, characters))
