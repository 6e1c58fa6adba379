"""What an author's own words give a maintainer: an account of the change, and the issues that it refers to."""

from collections.abc import Iterator
from typing import NamedTuple

from prgate.core.document import GAP, Block, Document
from prgate.core.regex import Regex
from prgate.descriptions.title import read_title
from prgate.english.sentences import sentences

_WORD = Regex(r"[^\W\d_]+")
_REFERENCE = Regex(
    r"(?i)https?://[^\s/]+/(?P<linked>[\w./-]{1,200}?)/(?:-/)?(?P<sort>issues|discussions|work_items)/(?P<id>\d{1,9})"
    r"|\bdiscussion:? #\d{1,9}"  # numbered among the issues, but a forge does not serve it as one
    r"|(?<![\w./-])(?P<project>[\w.-]{1,100}/[\w.-]{1,100})?(?:#|\bgh-|\bissue )(?P<number>[1-9]\d{0,8})\b"
    r"|https?://\S{1,200}?/(?:browse/[a-z]+-\d+|show_bug\.cgi|ticket/\d+|issues?/[a-z]+-\d+|t/[\w-]+/\d+)"
)
_TICKET = Regex(r"\b(?!(?:UTF|SHA|ISO|CVE|CWE|RFC|AES|PEP|GPT|TLS|HTTP|GHSA|BSD|GPL)-)[A-Z][A-Z0-9]{1,11}-\d{1,7}\b")
_OTHER_SECTION = Regex(
    r"(?i)^\W*(?:test(?:s|ing| plan)?\b|how (?:\w+ ){1,3}tested|checklist|.*\bchecklist$|screenshots?|licen[sc]e|ai\b)"
)
_PROMPT = Regex(
    r"(?i)^\W*(?:please|describe|explain|(?:provide|include|write|add|enter|insert|give) (?:an? |your )?(?:\w+ "
    r")?(?:description|summary)"
    r"|summari[sz]e|replace this|delete this|thanks?\b|by submitting|i (?:have read|confirm|agree|certify)"
    r"|your \w+ here)|\?\W*$"
)
_LABEL = Regex(r"^[\w /'()-]{1,40}:$")
_EMPTY_WORDS = frozenset(
    """
    a an the this that it is as of to for in and or my me i pr mr pull request see per title above below says said all
    self explanatory n na none no nothing todo tbd wip description provided response summary fix fixes fixed close
    closes closed resolve resolves resolved ref refs related relates part issue issues follow up skip changelog please
    merge review accept thanks thank you update updated updates change changes changed some small minor stuff things
    test commit commits message details diff made done cc hi hello
    """.split()  # noqa: SIM905
)
_IDLE_TITLE_WORDS = _EMPTY_WORDS | frozenset(
    """
    patch create created add added adding delete edit edited upload files file via new first main master dev branch
    readme improve improved improvement improvements contribution hacktoberfest misc various better code project docs
    doc testing untitled asdf awesome amazing good nice name initial work final latest
    """.split()  # noqa: SIM905
)
_FILE_NAME = Regex(r"(?<!\S)\S+\.\w{1,5}\b")


class Reference(NamedTuple):
    """`number` is set for an issue in `project` ("" is the PR's own), and None for a discussion or another tracker."""

    project: str
    number: int | None


def describes_change(description: Document) -> bool:
    """Whether the author says what changes or why. Boxes, prompts, links and notes on testing do not."""
    words: list[str] = []
    for block, headings in description.outline():
        if _is_account(block) and not (headings and _OTHER_SECTION.match(headings[-1].text[:80])):
            words += _telling_words(block)
            if len(words) >= 2 or sum(len(word) for word in words if not word.isascii()) >= 6:
                return True
    return False


def names_a_change(title: str) -> bool:
    """False for a title such as "Update README.md" or "patch-1"."""
    words = _WORD.findall(_FILE_NAME.sub(" file ", read_title(title).summary.lower()))
    telling = [word for word in words if word not in _IDLE_TITLE_WORDS]
    return bool(telling) and (len(words) > 1 or not telling[0].isascii())


def references(description: Document, *texts: str, tickets: bool = False) -> list[Reference]:
    """The issues and discussions that a description visibly refers to, then those in plain `texts`.

    With `tickets`, a key such as PROJ-12 counts too.
    """
    found = []
    for text in (*_visible(description), *texts):
        for match in _REFERENCE.finditer(text):
            number = match["number"] or (match["id"] if match["sort"] != "discussions" else None)
            found.append(Reference(match["project"] or match["linked"] or "", int(number) if number else None))
        if tickets and has_ticket(text):
            found.append(Reference("", None))
    return list(dict.fromkeys(found))


def has_ticket(text: str) -> bool:
    return bool(_TICKET.search(text))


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


def _is_account(block: Block) -> bool:
    is_box = block.bullet is not None and block.bullet.ticked is not None
    is_header = block.cell is not None and block.cell.row == 0
    return block.origin == "author" and block.kind in ("paragraph", "cell") and not (is_box or is_header)


def _telling_words(block: Block) -> Iterator[str]:
    has_code = any(mark.kind == "code" for mark in block.marks)
    for start, end in sentences(block):
        sentence = block.prose[start:end][:500]
        if not (_PROMPT.search(sentence.replace(GAP, "x")) or (_LABEL.match(sentence) and sentence.count(" ") < 3)):
            words = _WORD.findall(_REFERENCE.sub(" ", sentence).lower())
            telling = [word for word in words if word not in _EMPTY_WORDS]
            # "Fixes a typo" and "Update `limit`" each tell something, with the verb that is idle alone.
            yield from words if len(words) > 1 and telling else telling
            if has_code and words and GAP in sentence:
                yield from (words[0], "code")
