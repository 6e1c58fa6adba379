"""A guide as sentences, each with what it stands under and how firmly it is put."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from prgate.core.document import Block
from prgate.core.guide import Citation, Page
from prgate.core.regex import Regex
from prgate.parse.markdown import read_markdown
from prgate.parse.sentences import sentences
from prgate.parse.text import normalise

_LONGEST = 500  # no requirement is longer, and the cut keeps every pattern's cost bounded
_UNDERLINE = Regex(r"([~^\"'+*#.])\1{3,} *")
_ASCIIDOC_HEADING = Regex(r"={1,6}(?= \S)")
_FOLDS = (
    (Regex(r"\b(?:pull|merge)[- ]requests?(?: \((?:pr|mr)s?\))?|\b(?:prs|mrs?)\b"), "pr"),
    (Regex(r"\bcan't|\bcan not\b"), "cannot"),
    (Regex(r"\bwon't"), "will not"),
    (Regex(r"n't\b"), " not"),
    (Regex(r"'re\b"), " are"),
    (Regex(r"'ll\b"), " will"),
    (Regex(r"'d\b"), " would"),
    (Regex(r"\bit's\b"), "it is"),
    (Regex(r"\[!\w+\] ?|[\"“”`]"), ""),
)
_BINDING = Regex(
    r"\b(?:must|mandatory|(?<!not )(?<!not strictly )(?:required?|requires|enforced?)|(?:has|have) to"
    r"|(?:will be|are|is|gets?) (?:\w+ly )?(?:closed|rejected|declined)|(?:will|can) ?not (?:be )?(?:merge|review|accept))"
)
_ADVICE = Regex(
    r"\b(?:recommend|suggest(?!ion)|encourag|prefer|ideal|consider(?:ing)?\b|try(?:ing)? (?:to|and|not)|aim\b|strive"
    r"|good (?:idea|practice)|feel free|(?:you|we) (?:can|could|might|may)\b|optional|nice|appreciate|helpful|helps\b"
    r"|(?:is|often|usually) (?:best|better|wise|worth)|(?:if|where|when|whenever) (?:possible|applicable|appropriate)"
    r"|rule of thumb|generally|usually|typically|bonus|welcome to|may (?:not )?(?:want|wish|take|be asked)|tend to"
    r"|easier|faster|likel|chances?\b|would be great|advis|not (?:a )?(?:hard|strict))"
)
_WAIVED = Regex(
    r"\b(?:(?:do|does|need|is|are) not (?:strictly |currently |\w+ or )?(?:require|need|use|follow|enforce|have to|ask|care"
    r"|necessary|mandatory|expect|insist)|not (?:required|needed|necessary)|no need|needs? no|requires? no|need not"
    r"|no longer (?:require|need|use)|there is no\b|we have no\b|^no [\w -]{1,40} (?:required|needed|necessary))"
)


class Statement(NamedTuple):
    """`said` is the sentence in lower case, with contractions spelt out and every name for a pull request as "pr".

    The other texts are folded likewise: the sentence that introduces its list, its headings (nearest last), and the
    sentences on either side of it in the same section. `opens_item` is whether it is the start of a list item.
    """

    citation: Citation
    said: str
    lead_in: str = ""
    headings: tuple[str, ...] = ()
    opens_item: bool = False
    before: str = ""
    after: str = ""

    @property
    def heading(self) -> str:
        return self.headings[-1] if self.headings else ""

    @property
    def setting(self) -> str:
        return f"{self.heading} / {self.lead_in}"

    @property
    def is_binding(self) -> bool:
        return bool(_BINDING.search(self.said))

    @property
    def is_firm(self) -> bool:
        return self.is_binding or not (_ADVICE.search(self.said) or _ADVICE.search(self.lead_in))

    @property
    def is_waiver(self) -> bool:
        """Whether it says that something is not asked for."""
        return bool(_WAIVED.search(self.said))


def fold(text: str) -> str:
    text = " ".join(text[:_LONGEST].lower().replace("’", "'").split())
    for pattern, replacement in _FOLDS:
        text = pattern.sub(replacement, text)
    return text


def statements(page: Page) -> list[Statement]:
    """Each sentence, and each clause after a semicolon. A code block is only ever the `after` of its sentence."""
    found = list(_in_order(page))
    for at, ((first, is_code), (second, _)) in enumerate(pairwise(found.copy())):
        if first.headings == second.headings:
            found[at] = found[at][0]._replace(after=second.said), is_code
            found[at + 1] = second._replace(before=first.said), found[at + 1][1]
    return [statement for statement, is_code in found if not is_code]


def _in_order(page: Page) -> Iterator[tuple[Statement, bool]]:
    document = read_markdown(_as_markdown(page.text), front_matter=True)
    last_said, opened = "", set()
    lead_ins: dict[int, str] = {}
    for block, above in document.outline():
        if block.kind == "heading":
            last_said = ""
            continue
        headings = tuple(fold(heading.text) for heading in above)
        lead_in = lead_ins.setdefault(block.bullet.list_start, last_said) if block.bullet else ""
        for start, end in _sentences(block):
            line, _ = document.position(block.locate(start, end).start)
            citation = Citation(page.path, line, " ".join(block.text[start:end][:_LONGEST].split()))
            last_said = fold(citation.text)
            for clause in last_said.split("; "):
                opens_item = block.bullet is not None and block.bullet not in opened
                opened.add(block.bullet)
                yield Statement(citation, clause, lead_in, headings, opens_item), block.kind == "code"
            if not (last_said.endswith(":") or block.bullet or len(last_said) < 40):
                last_said = ""


def _sentences(block: Block) -> list[tuple[int, int]]:
    return [(0, len(block.text))] if block.kind == "code" else list(sentences(block))


def _as_markdown(text: str) -> str:
    """reStructuredText's and AsciiDoc's headings in Markdown's spelling, line for line. The rest reads well as it is."""
    lines = normalise(text).split("\n")
    for at, line in enumerate(lines):
        if heading := _ASCIIDOC_HEADING.match(line):
            lines[at] = "#" * heading.end() + line[heading.end() :]
        elif _UNDERLINE.fullmatch(line):
            title = lines[at - 1].strip() if at else ""
            overline = lines[at + 2 : at + 3] == [line] and 0 < len(lines[at + 1].strip()) <= len(line)
            if overline or 0 < len(title) <= len(line.strip()):
                lines[at] = "" if overline else "----"
    return "\n".join(lines)
