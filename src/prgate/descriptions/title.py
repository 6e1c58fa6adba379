"""A title or a commit's subject, apart from its prefixes."""

from prgate.core.record import Record
from prgate.core.regex import Regex

_DRAFT = Regex(r"(?i)^\W{0,4}(?:wip|draft)\b[\]):]* *")
_PREFIX = Regex(r"(?P<type>[\w./*,+ -]{1,40}?)(?:\((?P<scope>[^()]{1,80})\))?(?P<breaking>!)?: +(?=\S)")
_TAGS = Regex(r"^(?:\[[^\[\]]{1,40}\]:? *)+")
_TICKET = Regex(r"\b(?!(?:UTF|SHA|ISO|CVE|CWE|RFC|AES|PEP|GPT|TLS|HTTP|GHSA|BSD|GPL)-)[A-Z][A-Z0-9]{1,11}-\d{1,7}\b")
_LONGEST = 400


class Title(Record):
    """In `fix(parse)!: skip blanks`, the type is "fix", the scope "parse" and the summary "skip blanks"."""

    summary: str
    type: str = ""
    scope: str = ""
    breaking: bool = False


def read_title(title: str) -> Title:
    text = _TAGS.sub("", without_draft_mark(title))
    found = _PREFIX.match(text)
    if not found or (" " in found["type"] and "," not in found["type"]):
        return Title(text)
    return Title(text[found.end() :], found["type"].lower(), found["scope"] or "", bool(found["breaking"]))


def has_ticket(text: str) -> bool:
    return bool(_TICKET.search(text))


def without_draft_mark(title: str) -> str:
    return _DRAFT.sub("", title.strip()[:_LONGEST])
