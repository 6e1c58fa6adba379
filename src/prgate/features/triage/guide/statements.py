"""A guide as sentences, each with what it stands under and how firmly it is put."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from prgate.core.document import Block
from prgate.core.markdown import read_markdown
from prgate.core.regex import Regex
from prgate.core.text import normalise
from prgate.english.sentences import sentences
from prgate.features.triage.guide.model import Citation, Page
from prgate.features.triage.guide.tables import answers_in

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
    (Regex(r"\b(it|there)'s\b"), r"\1 is"),
    # Many ways to say one thing become one way, so that each reader has fewer to know.
    (Regex(r"\bunwelcome\b|\b(?:not |un)acceptable\b(?! \w)"), "not accepted"),
    (Regex(r"\brefrain from (?:submitting|sending|opening|using)"), "do not submit"),
    (Regex(r"\bha(?:ve|s) stopped (?:accepting|taking|merging)"), "no longer accept"),
    (Regex(r"\b(?:do not forget|remember|be sure) to\b"), "please"),
    (Regex(r"\bnothing but\b"), "only"),
    (Regex(r"\b(?:do|will) not (accept|take|merge) anything (?:but|except|other than)\b"), r"only \1"),
    (Regex(r"\bha(?:ve|s) no (?:plans?|intention) (?:to|of) (?=accept|tak|merg)"), "do not "),
    (Regex(r"\boff[- ]limits\b"), "forbidden"),
    (Regex(r"(?:≤|<=) ?(?=\d)"), "at most "),
    (Regex(r"^(?:please )?note(?: that|:) "), ""),
    (Regex(r"\b(?:sent back|turned (?:down|away))\b"), "rejected"),
    (Regex(r"\bwe (?:refuse|decline|turn down)\b"), "we reject"),
    (Regex(r"\b(\d+)\+ (?=lines|files)"), r"over \1 "),
    (Regex(r"\[!\w+\] ?|[\"“”`]"), ""),
)
_OPEN_DEMAND = Regex(r"\b(?:must|should|needs? to|ha(?:s|ve) to|(?:required|expected) to)(?: not)?:$")
_CHECKLIST = Regex(
    r"\b(?:checklist|make sure|ensure|check that|requirements|criteria|before (?:you )?(?:submit|open|send))"
)
_STATED_AS_FACT = Regex(
    r"(?P<subject>it|(?:the |your |all |every |each )?(?:(?:pr |commit )?(?:title|description|message)|pr|commit|diff"
    r"|change)s?)"
    r" (?P<verb>is|are|ha(?:s|ve)|(?:link|reference|close|include|explain|describe|follow|use|start|change"
    r"|contain)s?)\b"
)
_INFINITIVES = {"is": "be", "are": "be", "has": "have"}
_BINDING = Regex(
    r"\b(?:must|mandatory|(?<!not )(?<!not strictly )(?:required?|requires|enforced?)|(?:has|have) to"
    r"|(?:will be|are|is|gets?) (?:\w+ly )?(?:closed|rejected|declined)"
    r"|(?:will|can) ?not (?:be )?(?:merge|review|accept))"
)
_ADVICE = Regex(
    r"\b(?:recommend|suggest(?!ion)|encourag|prefer|ideal|consider(?:ing)?\b|try(?:ing)? (?:to|and|not)|aim\b|strive"
    r"|good (?:idea|practice)|feel free|(?:you|we) (?:can|could|might|may)\b|optional|nice|appreciate|helpful|helps\b"
    r"|(?:is|often|usually) (?:best|better|wise|worth)|(?:if|where|when|whenever) (?:possible|applicable|appropriate)"
    r"|rule of thumb|generally|usually|typically|bonus|welcome to|may (?:not )?(?:want|wish|take|be asked)|tend to"
    r"|as a guide|easier|faster|likel|chances?\b|would be great|advis"
    r"|we (?:like|love)\b|(?:some|most|many) (?:of (?:us|our)|people|contributors)\b"
    r"|not (?:a )?(?:hard|strict))"
)
_ADVICE_SECTION = Regex(r"^(?:\w+ ){0,2}(?:tips|hints|advice|best practices|recommendations)\b|\(optional\)")
_LOOK_AT = Regex(r"\bconsider (?:the|its|their|these|how|what)\b")  # as opposed to "consider doing"
_NOT_FOR_CONTRIBUTORS = Regex(
    r"\bfor (?:maintainers|committers|reviewers)\b|^maintainers?'?s? (?:guide\w*|notes|only)$"
    r"|^(?:releasing|release process|(?:making|cutting|publishing) a (?:new )?release)$"
)
_ORDER_AS_HEADING = Regex(r"(?:before .*, |always |never |do not |please )|.*\b(?:must|first$)")
_PURPOSE = Regex(
    r",? (?:so that|so we|so you|to avoid|to make sure|to ensure|to prevent|because|otherwise|as this)\b.*"
)
_WAIVED = Regex(
    r"\b(?:(?:do|does|need|is|are) not (?:strictly |currently |\w+ or )?(?:require|need|use|follow|enforce|have to"
    r"|ask|care"
    r"|necessary|mandatory|expect|insist)|not (?:required|needed|necessary)|no need|needs? no|requires? no|need not"
    r"|not (?:insist|have an? (?:\w+ )?(?:limit|requirement))|instead of (?:a |the )?(?:dco|sign)"
    r"|if (?:there is one|one exists|any(?! \w))"
    r"|used to (?:require|use|ask)|no longer (?:require|need|use)"
    r"|there is no (?:\w+ ){0,2}(?:requirement|limit|format|dco|sign)"
    r"|we have no (?!time|interest)|^no [\w -]{1,40} (?:required|needed|necessary))"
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
    def shown(self) -> str:
        """The sentence with the example that it introduces."""
        return f"{self.said} {self.after}" if self.said.endswith(":") else self.said

    @property
    def demand(self) -> str:
        """The sentence without the reason that it gives."""
        return _PURPOSE.sub("", self.said)

    @property
    def is_binding(self) -> bool:
        return bool(_BINDING.search(self.said))

    @property
    def is_firm(self) -> bool:
        hedged = _ADVICE.search(self.demand) or _ADVICE.search(_LOOK_AT.sub("", self.lead_in))
        return self.is_binding or not (hedged or _ADVICE_SECTION.search(self.heading))

    @property
    def is_waiver(self) -> bool:
        """Whether it says that something is not asked for."""
        return bool(_WAIVED.search(self.said.removeprefix("please ").removeprefix("do not ")))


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
    answers = answers_in(block for block, _ in document.outline())
    for block, above in document.outline():
        headings = tuple(fold(heading.text) for heading in above)
        if block.kind == "heading":
            last_said = ""
            if not _ORDER_AS_HEADING.match(fold(block.text)):
                continue
        if any(_NOT_FOR_CONTRIBUTORS.search(heading) and "contribut" not in heading for heading in headings):
            continue
        lead_in = lead_ins.setdefault(block.bullet.list_start, last_said) if block.bullet else ""
        for start, end in _sentences(block):
            line, _ = document.position(block.locate(start, end).start)
            citation = Citation(page.path, line, " ".join(block.text[start:end][:_LONGEST].split()))
            last_said = fold(citation.text)
            answered = [f"{last_said} {answer}" for answer in answers.get(block.cell, ())] if block.cell else []
            for clause in answered or last_said.split("; "):
                opens_item = block.bullet is not None and block.bullet not in opened
                opened.add(block.bullet)
                said = _spelt_out(clause, lead_in, headings, block) if opens_item else clause
                yield Statement(citation, said, lead_in, headings, opens_item), block.kind == "code"
            if not (last_said.endswith(":") or block.bullet or len(last_said) < 40):
                last_said = ""


def _spelt_out(item: str, lead_in: str, headings: tuple[str, ...], block: Block) -> str:
    """A list item as the demand that it stands for: one that completes "Every PR must:", or a checklist's fact."""
    if _OPEN_DEMAND.search(lead_in):
        return f"{lead_in.removesuffix(':')} {item}"
    is_box = block.bullet is not None and block.bullet.ticked is not None
    fact = _STATED_AS_FACT.match(item)
    if not fact or not (is_box or _CHECKLIST.search(" ".join((*headings[-1:], lead_in)))):
        return item
    subject = "pr" if fact["subject"] == "it" else fact["subject"]
    return f"{subject} must {_INFINITIVES.get(fact['verb'], fact['verb'].removesuffix('s'))}{item[fact.end() :]}"


def _sentences(block: Block) -> list[tuple[int, int]]:
    return [(0, len(block.text))] if block.kind == "code" else list(sentences(block))


def _as_markdown(text: str) -> str:
    """reStructuredText's and AsciiDoc's headings in Markdown's spelling, line for line."""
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
