"""A first sentence that says nothing."""

from collections.abc import Iterator

from prgate.core.document import Block, Document
from prgate.core.pull_request import PullRequest
from prgate.core.regex import Regex
from prgate.core.rule import BLOCK, Hit, Options, rule
from prgate.core.settings import About, Option
from prgate.english.inflection import verb_forms
from prgate.english.lexicon.descriptions import DESCRIPTION_WORDS
from prgate.english.patterns import Pattern
from prgate.english.sentences import read_sentence, sentences
from prgate.english.tokens import CODE, keys_of

_SIZES = ("minor", "small", "tiny", "quick", "misc", "miscellaneous", "various")
# Each label is written in the plain form of its words, without articles.
_LABELS = frozenset(
    {"fix", "bug fix", "bugfix", "add patch", "add convenience function", "kill weird url"}
    | {"wip", "work in progress", "update", "cleanup", "clean up", "code cleanup", "clean up code", "misc"}
    | {f"fix {thing}" for thing in ("bug", "build", "issue", "error", "it", "stuff", "thing")}
    | {f"fix {size} {thing}" for size in _SIZES for thing in ("bug", "issue", "error")}
    | {
        f"{size} {work}"
        for size in _SIZES
        for work in ("fix", "bug fix", "change", "update", "tweak", "cleanup", "clean up")
    }
)
_PLAIN_FORMS = {
    form: verb
    for verb in ("fix", "add", "kill", "move", "update", "clean", "patch", "bugfix")
    for form in verb_forms(verb)
}
_FILLERS = ("a", "an", "the", "some", "few", "just")
_JOINS_TO_SPACES = str.maketrans("-/", "  ")  # "bug-fix" is "bug fix"
_LEAD_INS = ("summary", "description", "overview", "chore")
_ASKS_FOR_A_LABEL = frozenset(("type", "kind", "category", "status"))
_HEADS_A_LIST = ("fix", "fixes", "fixed", "bug fixes", "updates")
# A quoted word, a flag, a path, a call or an image names the thing, whatever its letters spell.
_NAMES_A_THING = (' "', " “", " '", " ‘", " --", " /", "()", "\ufffc")
_PHASE = Regex(r"phase (?:\d+[a-z]?|[ivx]+|one|two|three|four|five)(?: of \d+)?")
_SAYS_MORE = tuple(
    Pattern(DESCRIPTION_WORDS, text, example)
    for text, example in (
        ("GIVES_A_REASON", "so that retries share a clock"),
        ("to ... to", "to a pool to cut latency"),
        ("to ... COMMA IN_ING", "to a pool, cutting latency"),
        ("to ... and WORD DETERMINER", "to a pool and cap its size"),
    )
)


@rule(
    "vacuous-opener",
    standard=BLOCK,
    strict=BLOCK,
    options=[
        Option("max-length", 200, About("A first sentence of this many characters or more is not a label.", minimum=1)),
        Option("phrases", (), About("Further labels.")),
    ],
)
def vacuous_opener(pr: PullRequest, options: Options) -> Iterator[Hit]:
    """A first sentence that is only a label, such as "Fix bug", "WIP", "Minor changes" or "Phase 2".

    The first sentence is what a list of pull requests and the history show. A label fits any change, so it tells the
    reader nothing about this one.

    Bad:
        Fixed the bug.

    Good:
        Birthdays on 29 February now trigger a greeting.
    """
    block = _first_paragraph(pr.description)
    if not block:
        return
    start, end = next(sentences(block))
    sentence = block.text[start:end]
    # Before a colon, or with code or a link in it, the same words lead to something specific.
    if len(sentence) >= options.values["max-length"] or sentence.endswith(":"):
        return
    words = _plain_words(sentence)
    is_label = _is_only_labels(words) or words in map(_plain_words, options.values["phrases"])
    if (is_label and not _names_a_thing(block, end)) or _is_open_label(words, sentence):
        message = f'the first sentence, "{sentence[:60]}", could open any change'
        yield Hit(block.locate(start, end), message, "open with what now behaves differently, and for whom")


def _first_paragraph(document: Document) -> Block | None:
    """Passes over boxes, a bare "Summary" and the answer to "Type of change", which are labels by design."""
    for block, headings in document.outline():
        is_box = block.bullet and block.bullet.ticked is not None
        asks_for_label = headings and not _ASKS_FOR_A_LABEL.isdisjoint(_plain_words(headings[-1].text).split())
        is_passed_over = is_box or asks_for_label or block.text.lower().rstrip(":") in ("", *_LEAD_INS)
        if block.origin == "author" and block.kind == "paragraph" and not is_passed_over:
            return None if _serves_as_heading(block, document) else block
    return None


def _serves_as_heading(block: Block, document: Document) -> bool:
    """A bare "Fixes" or "Updates" heads what follows when it is bold, a fold's title, or over a list, code or quote."""
    if block.text.lower() not in _HEADS_A_LIST:
        return False
    following = next((other for other in document.blocks if other.span.start >= block.span.end), None)
    if not following or following.origin not in ("author", "quote"):
        return False
    is_bold = any(mark.kind == "strong" for mark in block.marks)
    is_title = is_bold or document.source.startswith("</summary>", block.span.end)
    return is_title or following.kind == "code" or following.origin == "quote" or _depth(following) > _depth(block)


def _depth(block: Block) -> int:
    return block.bullet.depth if block.bullet else -1


def _is_only_labels(words: str) -> bool:
    first, _, rest = words.partition(" ")
    return all(part in _LABELS for part in (rest if first in _LEAD_INS else words).split(" and "))


def _names_a_thing(block: Block, end: int) -> bool:
    is_marked = any(mark.kind in ("code", "link", "url") and mark.start < end for mark in block.marks)
    return is_marked or any(sign in block.text[:end] for sign in _NAMES_A_THING)


def _is_open_label(words: str, sentence: str) -> bool:
    if words.startswith("move code from "):
        return " to " in words and not any(more.search(read_sentence(sentence).tokens) for more in _SAYS_MORE)
    return words.startswith("phase ") and bool(_PHASE.fullmatch(words))


def _plain_words(sentence: str) -> str:
    keys = " ".join(keys_of(read_sentence(sentence).tokens)).translate(_JOINS_TO_SPACES)
    words = [word for word in keys.split() if word not in _FILLERS and (word[-1].isalnum() or word == CODE)]
    return " ".join(
        _PLAIN_FORMS.get(word) or word.removesuffix("s" * (word[-2:] not in ("ss", "us"))) for word in words
    )
