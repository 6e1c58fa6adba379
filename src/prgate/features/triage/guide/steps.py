"""The steps that a guide puts on a pull request's form: size, title, sign-off and description."""

from collections.abc import Iterator

from prgate.core.regex import Regex
from prgate.features.triage.guide.model import Form, Requirement, RequirementKind
from prgate.features.triage.guide.scope import scoped
from prgate.features.triage.guide.statements import Statement

_AMOUNT = Regex(
    r"\b(?:under|below|within|over|above|(?:more|less|fewer|larger|bigger|smaller|longer) than|exceed\w*|at most|up to"
    r"|max(?:imum)?(?: \w+){0,3}:?|limit\w*(?: \w+){0,4}:?|cap(?:ped at| of)|to|beyond)(?: about| around| roughly)? ~?"
    r"(?P<number>\d[\d,]{0,6}) ?(?:(?:changed|modified|added|and|or|plus|deleted|removed|total) ){0,3}(?P<unit>lines"
    r"|loc|files|char)"
    r"|\b(?P<bare>\d[\d,]{0,6})[ -](?:changed )?(?P<of>line|file|char)[\w ]{0,20} (?:or (?:less|fewer)|max|at most"
    r"|limit|cap)"
)
_SIZED = Regex(
    r"\b(?:pr|diffs?|patch(?:es)?|changes?|changesets?|contributions?|submissions?|changed lines|anything"
    r"|additions (?:plus|and) deletions)\b"
)
_LIMITS = Regex(
    r"\b(?:must|should|keep|limit\w*|max\w*|at most|not|no|never|cannot|close[sd]?|reject\w*|declined?|split|cap\w*"
    r"|ha(?:s|ve) to"
    r"|needs? to|please|stay|too|recommend|prefer|aim|try)\b"
)
_OTHER_SIZED = Regex(
    r"\b(?:functions?|methods?|class(?:es)?|modules?|(?:each|per|a|source|single) file|^files|comments?|messages?"
    r"|descriptions?|snippets?|samples?|examples?|logs?|label\w*|cla|agreement|issue|discuss\w*|approv\w+"
    r"|(?:two|more|\d) reviewers"
    r"|denotes)\b"
)
_UNCOUNTED = Regex(r"\b(?:exclud\w+|not count\w*|ignor\w+|except|apart from|aside from|other than|non-test)\b")
_UNCOUNTED_FILES = {"test": "test", "doc": "docs", "lock": "lock", "generated": "generated", "vendor": "generated"}

_TITLE = Regex(
    r"\b(?:titles?|titled|(?:name|naming) (?:of )?(?:your |the )?pr|pr names?|subject of (?:an?|the|your) pr)\b"
)
_PR = Regex(r"\bpr\b")
_COMMIT = Regex(r"\bcommits?\b")
_CONVENTIONAL = Regex(
    r"conventional[- ]?commits?|semantic (?:commit|pr|title)s?|angular (?:commit|convention)|commitlint"
    r"|<?type>? ?\[?\((?:<?(?:optional )?scope>?)\)\]?!?:|\bfeat(?:\(\w+\))?:.*\bfix(?:\(\w+\))?:|\bfix:.*\bfeat:"
    r"|\bfeat, fix\b|\bfix, feat\b|\blike (?:fix|feat)\(\w+\): "
)
_AREA = r"(?:component|area|module|package|pkg|scope|subsystem|crate|type)"
_LEADS = r"\b(?:start|begin|prefix)\w*\b.{0,40}"
_FORMS: tuple[tuple[Form, Regex], ...] = (
    ("conventional", _CONVENTIONAL),
    ("ticket", Regex(r"\b(?:start|begin|prefix|includ|contain).{0,30}\b(?:jira|ticket)(?: issue)? (?:key|id|number)")),
    (
        "bracket",
        Regex(rf"(?<!\S)\[<?{_AREA}[\w -]{{0,10}}>?\] |\b(?:like|such as):? \[(?!wip)\w+\] |in (?:square )?brackets"),
    ),
    ("prefix", Regex(rf"(?<!\S)<?{_AREA}(?:[ -]name)?>?: \S|\b{_AREA} prefix\b")),
    ("prefix", Regex(rf"{_LEADS}\b{_AREA}\b.{{0,40}}(?:\bcolon\b| [\w/-]+: \w)")),
    ("area", Regex(rf"\b(?:start|begin|prefix)\w*(?: \w+){{0,3}} (?:with|by) (?:\w+ ){{0,5}}(?!type){_AREA}\b")),
)
# A guide that names a format or the sign-off means it, unless it only tells what something is or where to read more.
_ONLY_TELLS = Regex(
    r"^(?:\w+ ){0,3}(?:see|read|learn|example)\b|\b(?:is an?|means|stands for|generated from|based on)\b"
    r"|\b(?:is|are) (?:\w+ )?(?:welcome|fine)\b"
)
_ORDERS = Regex(
    r"\b(?:must|should|needs?|ha(?:s|ve) to|use|follows?|format|start|begin|prefix|keep|limit|max\w*|looks? like)\b"
)
_LIKE_COMMITS = Regex(
    r"\bpr titles?\b.{0,40}\b(?:commit(?: message)?s?'? (?:format|convention|style)|same (?:format|convention))"
)
_FORMAT_ELSEWHERE = Regex(
    r"\btitles?\b.{0,30}\b(?:follow|conform|adhere|match)\w*\b.{0,40}\b(?:conventions?|format|pattern|guidelines)\b"
    r"|\bfollow\b.{0,30}\btitle (?:conventions?|format|guidelines)\b"
)
_BY_OTHERS = Regex(
    r"(?:\w+ ){0,2}(?:maintainers?|reviewers?|committers?|owners?|bot) (?!require|expect|ask|enforce)|\(\w\) i "
)
_SIGN_OFF = Regex(
    r"\bsigned-off-by\b|\bsign(?:ed|ing)?[- ]?offs?\b(?! (?:from|by|on (?:the|a) (?:pr|design|release)))|\bdco\b"
    r"|certificate of origin(?! 1\.1$)|\bcommit (?:-s|--signoff)\b"
    r"|\bsign (?:your|each|every|all)(?: \w+)? (?:work|commits?) off"
)
_SIGNED = Regex(r"\bcommits?\b.{0,30}\bsigned\b|\bsign (?:your|each|every|all)")
_ASKS_TO_SIGN = Regex(
    r"\b(?:should|needs?|please|ask|expect|use[sd]?|using|add|adding|include|carry|carries|contain|certify|ensure|sure"
    r"|only|follows?|adopt\w*|agree|blocks?|fails?|without|all|every|each of|put|governed|under)\b"
    r"|^(?:commit|run|end|append) |\bsign\b(?!-)|^sign|(?:is|are) signed"
)
_SIGNS_COMMITS = Regex(
    r"\b(?:commits?|dco|origin|signed-off-by|patch(?:es)?|contributions?|your work)\b|^(?:an? )?sign-?off is"
)
_ORDER = r"(?:please |always |you must )?"
_TELL = r"(?:describe|explain|say|state|tell us)"
_DESCRIPTION = (
    Regex(r"\bpr\b.{0,20}\b(?:must|should|needs?(?: to)?|ha(?:s|ve) to|requires?)(?: \w+){0,4}? "
          r"(?:description|describe|explain|explanation|summary)\b"),
    Regex(r"\bpr (?:description|body) (?:must|should|needs to|has to|is (?:required|mandatory)|cannot be "
          r"(?:empty|blank))"
          r"(?! (?:reference|link|use|mention|not (?!be (?:empty|blank|left))|\w+ (?:an? |the )?(?:issue|fixes"
          r"|closes)))"),
    Regex(r"\bpr\b.{0,20}\b(?:without an?|(?:with|ha(?:s|ve)) (?:no|an empty|a blank|empty)) (?:description|body"
          r"|explanation)"
          r"|\b(?:undescribed|unexplained) pr|\bdescription is (?:required|mandatory)"
          r"|\b(?:empty|blank|missing) (?:pr )?descriptions? (?:is|are|will) (?:not|be closed|be rejected|rejected)"
          r"|\b(?:not|never) leave (?:the|your)(?: pr)? (?:description|body) (?:empty|blank)"),
    Regex(r"\b(?:ensure|sure)(?: that)? (?:the|your) pr (?:description|body) (?:\w+ly )?(?:describes|explains|says)"
          r"|\bpr\b.*, (?:providing|including|with) an? (?:\w+ ){0,2}description\b"
          r"|\bpr (?:must|should) (?:have|include)\b[\w ,]{0,40} and an? (?:\w+ ){0,2}description\b"
          r"|^in (?:the|your) pr (?:description|body), (?:please )?(?:explain|describe) (?:the )?(?:what|why)\b"),
    Regex(rf"^{_ORDER}(?:describe|explain) (?:what|why|your|the)\b.*\bin (?:the|your) (?:pr"
          r"|description)"),
    Regex(rf"^{_ORDER}(?:clearly )?(?:(?:describe|explain|say)|{_TELL} in (?:the|your) (?:pr )?(?:description|body|pr))"
          r" what (?:(?:your|the) (?:change|pr)s? do|you changed)(?!.*\bin (?:an?|the) (?:issue|comment))"),
    Regex(rf"\bpr (?:must|should|needs to|has to) {_TELL} what it (?:changes|does)"),
    Regex(rf"^the description (?:must|should|needs to|has to) {_TELL} .{{0,30}}\b(?:the|your) change\b"),
    Regex(r"^(?:please |always |you must )?(?:write|include|provide|add|give|fill in)(?: \w+){0,4} "
          r"description\b.*\bpr\b"
          r"|^(?:please |always |you must )?(?:write|include|provide|give|fill in)(?: \w+){0,4} pr description\b"),
)  # fmt: skip
_ELSEWHERE = Regex(r"\bcommit messages?\b(?!.*\bpr\b)|\bchangelog\b")


def size_limit(statement: Statement) -> Iterator[Requirement]:
    said = statement.said
    if statement.is_waiver or _OTHER_SIZED.search(said) or not (_SIZED.search(said) or "pr size" in statement.setting):
        return
    if not _LIMITS.search(said):
        return  # "Small PRs are reviewed sooner" sets no limit, even with a number in it
    nearby = f"{said} {statement.after}"
    leaves_out = _UNCOUNTED.search(nearby)
    uncounted = sorted({kind for word, kind in _UNCOUNTED_FILES.items() if leaves_out and word in nearby})
    firm = statement.is_firm or statement._replace(said=statement.after).is_binding
    for number, unit in _amounts(said):
        if unit != "char":
            form: Form = "files" if unit.startswith("file") else "lines"
            limit = Requirement("size", statement.citation, firm, form=form, limit=number, terms=tuple(uncounted))
            # In "if a PR has over 400 lines, split it", the condition is the limit itself.
            yield limit if said.startswith(("if ", "when ", "for ")) else scoped(limit, statement)


def title_format(statement: Statement) -> Iterator[Requirement]:
    said = statement.said
    if not _prescribes(statement):
        return
    form = next((form for form, shape in _FORMS if shape.search(statement.shown)), None)
    # Brackets and prefixes turn up in passing, as the name of a convention does not.
    if form != "conventional" and not _ORDERS.search(said):
        return
    if not form and _LIKE_COMMITS.search(said):
        form = "like-commits"
    elif not form and _FORMAT_ELSEWHERE.search(said):
        form = "unknown"
    for kind in _formatted(statement):
        step = scoped(Requirement(kind, statement.citation, statement.is_firm), statement)
        if form:
            yield step._replace(form=form)
        for number, unit in _amounts(said):
            if unit == "char" and kind == "title":
                yield step._replace(form="length", limit=number)


def sign_off(statement: Statement) -> Iterator[Requirement]:
    said = statement.shown
    # "Signed" alone may mean a GPG signature, so it counts only beside a mention of the sign-off.
    named = _SIGN_OFF.search(said) or (
        _SIGNED.search(said) and _SIGN_OFF.search(f"{statement.before} {statement.setting}")
    )
    asked = statement.is_binding or _ASKS_TO_SIGN.search(said)
    if named and asked and _prescribes(statement) and _SIGNS_COMMITS.search(said):
        yield Requirement("sign-off", statement.citation, statement.is_firm)


def description(statement: Statement) -> Iterator[Requirement]:
    said = statement.said
    in_section = " pr " in f" {statement.setting} " and "description" in said and not _PR.search(said)
    # What is asked of a commit message or a changelog is not asked of the description.
    elsewhere = not _PR.search(said) and _ELSEWHERE.search(f"{said} {statement.setting}")
    if not (statement.is_waiver or elsewhere) and any(
        p.search(f"{said} pr" if in_section else said) for p in _DESCRIPTION
    ):
        yield scoped(Requirement("description", statement.citation, statement.is_firm), statement)


def _prescribes(statement: Statement) -> bool:
    if statement.is_waiver or _BY_OTHERS.match(statement.said):
        return False
    return statement.is_binding or "should" in statement.said or not _ONLY_TELLS.search(statement.said)


def _amounts(said: str) -> list[tuple[int, str]]:
    return [
        (int((found["number"] or found["bare"]).replace(",", "")), found["unit"] or found["of"])
        for found in _AMOUNT.finditer(said)
    ]


def _formatted(statement: Statement) -> list[RequirementKind]:
    """Whether a format is for the PR's title, for commits, or for both. An issue's title is neither."""
    said, setting = statement.said, statement.setting
    words = f"{said} {setting}".replace(":", " ").split()
    own = _CONVENTIONAL.sub("", said)
    if "pr" not in words and any(word.startswith(("issue", "bug")) for word in setting.split()):
        return []
    of_commit = "pr" not in own.split() and _COMMIT.search(f"{own} {statement.heading}")
    kinds: list[RequirementKind] = []
    if (_TITLE.search(own) or (_TITLE.search(setting) and not _COMMIT.search(own))) and not of_commit:
        kinds.append("title")
    if (_COMMIT.search(own) and not (kinds and "squash" in own)) or (not kinds and _COMMIT.search(f"{said} {setting}")):
        kinds.append("commit-format")
    return kinds
