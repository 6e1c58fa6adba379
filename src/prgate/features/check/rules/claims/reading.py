"""Reads a description's claims: each sentence that the author stands by, put to each kind of claim."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from prgate.core.document import Block, Document, Span
from prgate.core.record import Record
from prgate.descriptions.title import read_title
from prgate.english.lexicon.claims import CLAIMS
from prgate.english.sentences import Sentence, read_sentence
from prgate.features.check.rules.claims.claim import Claim
from prgate.features.check.rules.claims.claim_kind import ClaimKind
from prgate.features.check.rules.claims.placed_sentence import PlacedSentence
from prgate.features.check.rules.claims.sections import PLAIN, PlacedBlock, placed_blocks
from prgate.features.check.rules.claims.stance import is_hedged_box, is_withdrawn


class Claimed(Record):
    """`ticked` is True for a claim in a ticked task-list box. The span of one `in_title` is in the title."""

    kind: ClaimKind
    claim: Claim
    span: Span
    ticked: bool = False
    in_title: bool = False


class _Said(Record):
    """A sentence that may claim something. `block` is None for the title."""

    placed: PlacedSentence
    block: Block | None


def read_claims(description: Document, title: str, kinds: Sequence[ClaimKind]) -> list[Claimed]:
    claims = []
    for placed, block in _sentences(description, title):
        for kind in kinds:
            for claim, words in kind.read(placed):
                span = Span(min(word.start for word in words), max(word.end for word in words))
                claims.append(Claimed(kind, claim, block.locate(*span) if block else span, placed.ticked, not block))
    passing = _passing_names([claimed.claim for claimed in claims])
    return [claimed for claimed in claims if claimed.claim.name not in passing]


@lru_cache(maxsize=1)
def _sentences(description: Document, title: str) -> tuple[_Said, ...]:
    blocks = placed_blocks(description)
    hedged = set(_hedged_boxes(blocks))
    asserted = (placed for placed in blocks if not placed.block.bullet or placed.block.bullet.start not in hedged)
    return (*_in_title(title), *(said for placed in asserted for said in _in_block(placed)))


def _in_title(title: str) -> Iterator[_Said]:
    start = title.find(read_title(title).summary) if ":" in title or "[" in title else 0
    sentence = Sentence([token for token in read_sentence(title).tokens if token.start >= start])
    if sentence.tokens and not is_withdrawn(sentence, ()):
        yield _Said(PlacedSentence(sentence, PLAIN, is_title=True, text=title), None)


def _hedged_boxes(blocks: tuple[PlacedBlock, ...]) -> Iterator[int]:
    """Where each starts. A box is read whole: its condition may stand in another sentence, or in an item under it."""
    for block, sentences, context in blocks:
        if not block.bullet:
            continue
        if block.bullet.ticked and (
            context.conditional or any(is_hedged_box(s) or is_withdrawn(s, ()) for s in sentences)
        ):
            yield block.bullet.start
        if block.bullet.parent_start is not None and sentences[0].tokens[0].key in CLAIMS["REFUSAL"]:
            yield block.bullet.parent_start


def _passing_names(claims: list[Claim]) -> set[str]:
    """In a list of commits, one may add what the next removes or renames, and the diff shows neither."""
    added = {claim.name for claim in claims if claim.action == "add" and claim.name}
    return added & {claim.name for claim in claims if claim.action in ("remove", "rename")}


def _in_block(placed: PlacedBlock) -> Iterator[_Said]:
    block, sentences, context = placed
    ticked = block.bullet.ticked if block.bullet else None
    if ticked is False or (not ticked and (block.origin == "template" or context.elsewhere)):
        return
    if ticked:
        context = context._replace(elsewhere=False, release_notes=False, steps=False)
    for at, sentence in enumerate(sentences):
        if (ticked or context.inventory or CLAIMS["CUE"].occurs_in(sentence.tokens)) and not is_withdrawn(
            sentence, sentences[at + 1 : at + 2]
        ):
            yield _Said(PlacedSentence(sentence, context, ticked=bool(ticked), text=block.text), block)
        if sentence.tokens[0].key in ("to", "if", "when") and not sentence.keys.isdisjoint(("you", "your")):
            context = context._replace(steps=True)
