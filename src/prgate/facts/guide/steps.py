"""The steps that a guide puts on a pull request's form: size, title, sign-off and description."""

from collections.abc import Iterator

from prgate.core.guide import Form, Kind, Requirement
from prgate.core.regex import Regex
from prgate.facts.guide.statements import Statement
from prgate.facts.guide.topics import kinds_in

_AMOUNT = Regex(
    r"\b(?:under|below|within|over|above|(?:more|less|fewer|larger|bigger|smaller|longer) than|exceed\w*|at most|up to"
    r"|max(?:imum)?(?: \w+){0,3}:?|limit\w*(?: \w+){0,4}:?|capped at|to|beyond)(?: about| around| roughly)? ~?"
    r"(?P<number>\d[\d,]{0,6}) ?(?:changed |modified |added )?(?P<unit>lines|loc|files|char)"
    r"|\b(?P<bare>\d[\d,]{0,6}) (?:changed )?(?P<of>lines|files|char)[\w ]{0,20} (?:or (?:less|fewer)|max|at most)"
)
_SIZED = Regex(r"\b(?:pr|diffs?|patch(?:es)?|changes?|changesets?|contributions?|submissions?)\b")
_OTHER_SIZED = Regex(
    r"\b(?:functions?|methods?|class(?:es)?|modules?|(?:each|per|a|source|single) file|^files|comments?|messages?"
    r"|descriptions?|snippets?|logs?|label\w*|cla|agreement|issue|discuss\w*|approv\w+|reviewers|denotes)\b"
)
_UNCOUNTED = Regex(r"\b(?:exclud\w+|not count\w*|ignor\w+|except|apart from|aside from|other than|non-test)\b")
_UNCOUNTED_FILES = {"test": "test", "doc": "docs", "lock": "lock", "generated": "generated", "vendor": "generated"}

_TITLE = Regex(r"\b(?:titles?|titled|(?:name|naming) (?:of )?(?:your|the) pr|pr names?)\b")
_COMMIT = Regex(r"\bcommits?\b")
_CONVENTIONAL = Regex(
    r"conventional[- ]?commits?|semantic (?:commit|pr|title)s?|angular (?:commit|convention)|commitlint"
    r"|<?type>? ?\[?\((?:<?(?:optional )?scope>?)\)\]?!?:|\bfeat(?:\(\w+\))?:.*\bfix(?:\(\w+\))?:|\bfix:.*\bfeat:"
)
_FORMS: tuple[tuple[Form, Regex], ...] = (
    ("ticket", Regex(r"\b(?:start|begin|prefix|includ|contain)\w*\b.{0,30}\b(?:jira|ticket)(?: issue)? (?:key|id|number)")),
    ("bracket", Regex(r"(?<!\S)\[<?(?:component|area|module|package|scope|subsystem)[\w -]{0,10}>?\] |in (?:square )?brackets")),
    ("prefix", Regex(
        r"(?<!\S)<?(?:component|area|module|package|pkg|scope|subsystem|crate|type)(?:[ -]name)?>?: \S"
        r"|\b(?:start|begin|prefix)\w*\b.{0,40}\b(?:component|area|module|package|subsystem|crate)\b.{0,40}\bcolon\b")),
)  # fmt: skip
_PRESCRIBES = Regex(
    r"\b(?:must|should|needs?|requir\w+|enforc\w+|use|uses|follows?|following|adhere|conform|format|start|begin|prefix"
    r"|write|every|please|keep|limit|ha(?:s|ve) to|expect\w*|provide)\b"
)
_TYPES_FOLLOW = Regex(r"\btypes?(?: are)?: (?P<types>.+)")
_SIGN_OFF = Regex(
    r"\bsigned-off-by\b|\bsign(?:ed|ing)?[- ]?offs?\b(?! (?:from|by|on (?:the|a) (?:pr|design|release)))|\bdco\b"
    r"|certificate of origin|\bcommit (?:-s|--signoff)\b|\bsign (?:your|each|every|all)(?: \w+)? (?:work|commits?) off"
)
_SIGNED = Regex(r"\bcommits?\b.{0,30}\bsigned\b|\bsign (?:your|each|every|all)")
_SIGNS_COMMITS = Regex(r"\b(?:commits?|dco|origin|signed-off-by|patch(?:es)?|contributions?|your work)\b")
_DEMAND = Regex(
    r"\b(?:must|should|needs?|requir\w+|enforc\w+|please|every|all|each|make sure|we use|uses)\b|^(?:sign|add|use)\b"
)
_DESCRIPTION = (
    Regex(r"\bpr\b.{0,20}\b(?:must|should|needs?(?: to)?|ha(?:s|ve) to|requires?)(?: \w+){0,4}? "
          r"(?:description|describe|explain|explanation|summary)\b"),
    Regex(r"\bpr (?:description|body) (?:must|should|needs to|has to|is (?:required|mandatory)|cannot be (?:empty|blank))"
          r"(?! (?:reference|link|use|mention|not (?!be (?:empty|blank|left))|\w+ (?:an? |the )?(?:issue|fixes|closes)))"),
    Regex(r"\bpr\b.{0,20}\b(?:without an?|with (?:no|an empty|a blank|empty)) (?:description|body|explanation)"
          r"|\b(?:undescribed|unexplained) pr|\bdescription is (?:required|mandatory)"),
    Regex(r"^(?:please |always |you must )?(?:describe|explain) (?:what|why|your|the)\b.*\bin (?:the|your) (?:pr|description)"),
    Regex(r"^(?:please |always |you must )?(?:write|include|provide|add|give|fill in)(?: \w+){0,4} description\b.*\bpr\b"
          r"|^(?:please |always |you must )?(?:write|include|provide|give|fill in)(?: \w+){0,4} pr description\b"),
)  # fmt: skip
_CONDITIONAL = Regex(
    r"^(?:if|when|for) (?!you (?:open|submit|send|creat)|(?:open|submitt|send|creat)ing|every|all|each)"
)
# These are never a breach. They give the guide's own line to a shortfall that is computed anyway.
_WISHES: tuple[tuple[Kind, Regex], ...] = (
    ("one-change", Regex(r"\bone (?:\w+ )?(?:thing|change|topic|concern|feature|fix) (?:per|well|at a time)"
                         r"|\bunrelated (?:\w+ )?(?:changes|refactor|clean)|\bkeep\b.{0,20}\b(?:pr|changes?)\b.{0,20}\b(?:focused|isolated)")),
    ("dependencies", Regex(r"\b(?:avoid|not add|before adding|no|justif\w+)\b.{0,20}\bdependenc|\bnew dependenc\w+ (?:must|need|should|requir)")),
    ("tests", Regex(r"\b(?:add|include|write|come with|have|covered by|accompanied by)(?: \w+){0,2} tests\b")),
)  # fmt: skip


def size_limit(statement: Statement) -> Iterator[Requirement]:
    said = statement.said
    if statement.is_waiver or _OTHER_SIZED.search(said) or not (_SIZED.search(said) or "pr size" in statement.setting):
        return
    nearby = f"{said} {statement.after}"
    leaves_out = _UNCOUNTED.search(nearby)
    uncounted = sorted({kind for word, kind in _UNCOUNTED_FILES.items() if leaves_out and word in nearby})
    firm = statement.is_firm or statement._replace(said=statement.after).is_binding
    for number, unit in _amounts(said):
        if unit != "char":
            form: Form = "files" if unit == "files" else "lines"
            yield Requirement("size", statement.citation, firm, form=form, limit=number, terms=tuple(uncounted))


def title_format(statement: Statement) -> Iterator[Requirement]:
    said = statement.said
    if statement.is_waiver or not (_PRESCRIBES.search(said) or "format:" in said):
        return
    shown = f"{said} {statement.after}" if said.endswith(":") else said
    form = (
        "conventional" if _CONVENTIONAL.search(shown) else next((f for f, shape in _FORMS if shape.search(shown)), "")
    )
    listed = _TYPES_FOLLOW.search(statement.after)
    types = tuple(word.strip(".") for word in listed["types"].replace(",", " ").split()) if listed else ()
    for kind in _formatted(statement):
        firm = statement.is_firm and not _CONDITIONAL.match(said)
        if form:
            yield Requirement(kind, statement.citation, firm, form=form, terms=types)
        for number, unit in _amounts(said):
            if unit == "char" and kind == "title":
                yield Requirement(kind, statement.citation, firm, form="length", limit=number)


def sign_off(statement: Statement) -> Iterator[Requirement]:
    said = statement.said
    # "Signed" alone may mean a GPG signature, so it counts only beside a mention of the sign-off.
    named = _SIGN_OFF.search(said) or (
        _SIGNED.search(said) and _SIGN_OFF.search(f"{statement.before} {statement.setting}")
    )
    if named and _SIGNS_COMMITS.search(said) and _DEMAND.search(said) and not statement.is_waiver:
        yield Requirement("sign-off", statement.citation, statement.is_firm)


def description(statement: Statement) -> Iterator[Requirement]:
    said = statement.said
    in_section = " pr " in f" {statement.setting} " and "description" in said and " pr" not in f" {said}"
    if not statement.is_waiver and any(p.search(f"{said} pr" if in_section else said) for p in _DESCRIPTION):
        conditional = _CONDITIONAL.match(said)
        topics = kinds_in(said.partition(",")[0]) if conditional else ()
        condition = said.partition(",")[0] if conditional and not topics else ""
        yield Requirement("description", statement.citation, statement.is_firm, topics, condition=condition)


def wishes(statement: Statement) -> Iterator[Requirement]:
    for kind, pattern in _WISHES:
        if pattern.search(statement.said) and not statement.is_waiver:
            yield Requirement(kind, statement.citation, statement.is_firm)


def _amounts(said: str) -> list[tuple[int, str]]:
    return [
        (int((found["number"] or found["bare"]).replace(",", "")), found["unit"] or found["of"])
        for found in _AMOUNT.finditer(said)
    ]


def _formatted(statement: Statement) -> list[Kind]:
    """Whether a format is for the PR's title, for commits, or for both. An issue's title is neither."""
    said, setting = statement.said, statement.setting
    words = f"{said} {setting}".replace(":", " ").split()
    own = _CONVENTIONAL.sub("", said)
    if "pr" not in words and any(word.startswith(("issue", "bug")) for word in setting.split()):
        return []
    of_commit = "pr" not in own.split() and _COMMIT.search(f"{own} {statement.heading}")
    kinds: list[Kind] = []
    if (_TITLE.search(own) or (_TITLE.search(setting) and not _COMMIT.search(own))) and not of_commit:
        kinds.append("title")
    if (_COMMIT.search(own) and not (kinds and "squash" in own)) or (not kinds and _COMMIT.search(f"{said} {setting}")):
        kinds.append("commit-format")
    return kinds
