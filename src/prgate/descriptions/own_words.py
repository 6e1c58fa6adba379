"""What an author's own words give a maintainer: what the change is, and the issues that it refers to."""

from collections.abc import Iterator
from typing import NamedTuple

from prgate.core.document import GAP, Block, Document
from prgate.core.regex import Regex
from prgate.descriptions.title import has_ticket, read_title
from prgate.english.lexicon.contributions import CONTRIBUTIONS as WORDS
from prgate.english.patterns import Pattern
from prgate.english.sentences import read_sentence, sentences
from prgate.english.stems import parts_of
from prgate.english.tokens import keys_of, tokenize

_REFERENCE = Regex(
    r"(?i)https?://[^\s/]+/(?P<linked>[\w./-]{1,200}?)/(?:-/)?(?P<sort>issues|discussions|work_items)/(?P<id>\d{1,9})"
    r"|\bdiscussion:? #\d{1,9}"  # numbered among the issues, but a forge does not serve it as one
    r"|(?<![\w./-])(?P<project>[\w.-]{1,100}/[\w.-]{1,100})?(?:#|\bgh-|\bissue )(?P<number>[1-9]\d{0,8})\b"
    r"|https?://\S{1,200}?/(?:browse/[a-z]+-\d+|show_bug\.cgi|ticket/\d+|issues?/[a-z]+-\d+|t/[\w-]+/\d+)"
    r"|https://(?:discord\.com/channels/\d+/\d|[\w-]+\.slack\.com/archives/\w+/p\d|\S{1,100}?/#narrow/\S{1,100}?/topic/)"
)
_CLOSING = Regex(r"(?i)\b(?:clos(?:e[sd]?|ing)|fix(?:e[sd]|ing)?|resolv(?:e[sd]?|ing)):? +(?:issue +)?\[?$")
_DENIED = Regex(r"(?i)(?:\bnot|n['’]t|\bnever|\bpart(?:ial)?ly) +(?:\w+ +)?$")
_LONGEST_LEAD = 40
_OTHER_SECTIONS = (
    Pattern(WORDS, "^ OTHER_SECTION|AI", "Test plan"),
    Pattern(WORDS, "^ how .. tested", "How has this been tested?"),
    Pattern(WORDS, "checklist $", "Author's checklist"),
)
_PROMPTS = (
    Pattern(WORDS, "^ SIGN* PROMPTS", "Please fill this in"),
    # "Explain why boats are late" tells what a change does, in the manner of a commit message.
    Pattern(WORDS, "^ SIGN* TELL ... ANY_CHANGE", "Describe your change"),
    Pattern(WORDS, "^ SIGN* TELL _? _? _? SIGN* $", "Explain what and why."),
    Pattern(WORDS, "^ SIGN* provide|include|write|add|enter|insert|give .. DESCRIPTION", "Give a short summary"),
    Pattern(WORDS, "^ SIGN* your _ here", "Your text here"),
    Pattern(WORDS, "? SIGN* $", "What does this change?"),
    Pattern(WORDS, "^ _ _? _? : $", "Related issue:"),
)
_LONGEST_HEADING = 80
_LONGEST_SENTENCE = 500
_ENOUGH_WORDS = 2
_ENOUGH_CHARACTERS = 6  # in a script that has no spaces between its words
_FILE_NAME = Regex(r"(?<!\S)\S+\.\w{1,5}\b")


class IssueMention(NamedTuple):
    """`number` is set for an issue in `project` ("" is the PR's own), and None for a discussion or another tracker."""

    project: str
    number: int | None


def describes_change(description: Document) -> bool:
    """Whether the author says what changes or why. Boxes, prompts, links and notes on testing do not."""
    words: list[str] = []
    for block, headings in description.outline():
        if _is_own_prose(block) and not (headings and _is_other_section(headings[-1])):
            words += _telling_words(block)
            if (
                len(words) >= _ENOUGH_WORDS
                or sum(len(word) for word in words if not word.isascii()) >= _ENOUGH_CHARACTERS
            ):
                return True
    return False


def names_a_change(title: str) -> bool:
    """False for a title such as "Update README.md" or "patch-1"."""
    words = _words(_FILE_NAME.sub(" file ", read_title(title).summary))
    telling = [word for word in words if word not in WORDS["IDLE_IN_TITLE"]]
    return bool(telling) and (len(words) > 1 or not telling[0].isascii())


def references(description: Document, *texts: str, tickets: bool = False) -> list[IssueMention]:
    """The issues and discussions that a description visibly refers to, then those in plain `texts`.

    With `tickets`, a key such as PROJ-12 counts too.
    """
    found = []
    for text in (*_visible(description), *texts):
        for match in _REFERENCE.finditer(text):
            number = match["number"] or (match["id"] if match["sort"] != "discussions" else None)
            found.append(IssueMention(match["project"] or match["linked"] or "", int(number) if number else None))
        if tickets and has_ticket(text):
            found.append(IssueMention("", None))
    return list(dict.fromkeys(found))


def numbers_mentioned(*texts: str) -> list[int]:
    """Every number that may be an issue's, also in a comment or in code. Far quicker than `references`."""
    found = (match["number"] or match["id"] for text in texts for match in _REFERENCE.finditer(text))
    return list(dict.fromkeys(int(number) for number in found if number))


def closed_issues(description: Document, title: str) -> list[IssueMention]:
    """The issues that a pull request says it closes, in the words that forges act on."""
    found = []
    for text in (*_visible(description), title):
        for match in _REFERENCE.finditer(text):
            lead = text[max(0, match.start() - _LONGEST_LEAD) : match.start()]
            number = match["number"] or (match["id"] if match["sort"] != "discussions" else None)
            if number and (verb := _CLOSING.search(lead)) and not _DENIED.search(lead[: verb.start()]):
                found.append(IssueMention(match["project"] or match["linked"] or "", int(number)))
    return list(dict.fromkeys(found))


def _visible(description: Document) -> Iterator[str]:
    for block in description.blocks:
        unticked = block.bullet and block.bullet.ticked is False
        if block.kind != "code" and block.origin not in ("template", "tool") and not unticked:
            text = list(block.text)
            for mark in block.marks:
                if mark.kind == "code":
                    text[mark.start : mark.end] = " " * (mark.end - mark.start)
                elif mark.kind == "link":
                    yield mark.target
            yield "".join(text)


def _is_other_section(heading: Block) -> bool:
    tokens = read_sentence(heading.text[:_LONGEST_HEADING]).tokens
    return any(section.search(tokens) for section in _OTHER_SECTIONS)


def _words(text: str) -> list[str]:
    return [word for word in parts_of(" ".join(keys_of(tokenize(text)))) if not word.isdigit()]


def _is_own_prose(block: Block) -> bool:
    is_box = block.bullet is not None and block.bullet.ticked is not None
    is_header = block.cell is not None and block.cell.row == 0
    return block.origin == "author" and block.kind in ("paragraph", "cell") and not (is_box or is_header)


def _telling_words(block: Block) -> Iterator[str]:
    has_code = any(mark.kind == "code" for mark in block.marks)
    for start, end in sentences(block):
        sentence = block.prose[start:end][:_LONGEST_SENTENCE]
        tokens = tokenize(sentence)
        if not any(prompt.search(tokens) for prompt in _PROMPTS):
            words = _words(_REFERENCE.sub(" ", sentence).replace(GAP, " "))
            telling = [word for word in words if word not in WORDS["IDLE"]]
            # An idle verb counts beside a telling word or code, as in "Fixes a typo" and "Update `limit`".
            yield from words if len(words) > 1 and telling else telling
            if has_code and words and GAP in sentence:
                yield from (words[0], "code")
