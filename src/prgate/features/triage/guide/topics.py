"""Reads phrases such as "bug fixes, large features and new themes" as classes of changes."""

from prgate.core.regex import Regex
from prgate.features.triage.guide.model import ChangeKind, Size, Topic

# The first match wins, so "typo fixes" and "security fixes" come before "fixes".
_KINDS: tuple[tuple[ChangeKind, Regex], ...] = (
    ("typo", Regex(r"\b(?:typos?|spelling|grammar|grammatical|typographical)\b")),
    ("translation", Regex(r"\b(?:translat\w+|locali[sz]ations?|i18n|l10n)\b")),
    ("security", Regex(r"\b(?:security|vulnerabilit\w+)\b")),
    ("docs", Regex(r"\b(?:docs?|documentation|readme|tutorials?)\b")),
    ("breaking", Regex(r"\b(?:breaking|(?:backwards?[- ])?incompatible|breaks? (?:backwards? )?compatibility)\b")),
    ("new-dependency", Regex(r"\b(?:new|add\w*|additional|extra|introduc\w+)(?: [\w-]+){0,2} dependenc\w+")),
    ("bump", Regex(r"\b(?:dependency|version) (?:bumps?|updates?|upgrades?)|\b(?:bump|updat|upgrad)\w* dependenc\w+")),
    ("style", Regex(r"\b(?:cosmetic|white-?space|(?:re)?formatt?(?:ing|s)?(?= |$|-)(?<!formats)(?<!format)|reformats?"
                    r"|stylistic|(?:code )?style|lint(?:ing|er)?)\b")),
    ("refactor", Regex(r"\b(?:refactor\w*|clean-?ups?|rewrites?|restructur\w+)\b")),
    ("performance", Regex(r"\b(?:performance|optimi[sz]ations?|speed-?ups?)\b")),
    ("tests", Regex(r"\b(?:tests?|testing)(?: coverage| cases)?\b")),
    ("ci", Regex(r"\b(?:ci|continuous integration)\b")),
    ("feature", Regex(r"\b(?:features?|enhancements?|functionality|capabilit\w+|new (?:public )?apis?)\b")),
    ("fix", Regex(r"\b(?:bug[- ]?fix\w*|bugs?|fix(?:es|ing)?|regressions?|crash(?:es)?)\b")),
)  # fmt: skip
_SIZES: tuple[tuple[Size, Regex], ...] = (
    ("non-trivial", Regex(r"\b(?:non[- ]?trivial|not trivial|non[- ]?obvious)\b")),
    ("large", Regex(r"\b(?:larger?|big(?:ger)?|major(?! version)|significant|substantial|substantive|siz[e]?able"
                    r"|huge|massive|complex"
                    r"|extensive|sweeping|architectural)(?:-scale)?\b")),
    ("small", Regex(r"\b(?:small(?:er|est)?|minor|trivial|tiny|simple(?:st)?|obvious|quick|one-line(?:rs?)?)\b")),
)  # fmt: skip
_OVER_LINES = Regex(r"\b(?:over|above|more than|exceed\w*|(?:larger|bigger|longer) than) ~?(\d{1,6}) (?:\w+ )?lines")
_NEW = Regex(r"\b(?:new|add(?:s|ing|itional)?|more|further|extra|introduc\w+)\b")
_NOT_CODE = Regex(r"\b(?:reports?|reporting|requests?|ideas?|suggestions?|feedback|questions?|issues?|donations?)\b")
_SEPARATOR = Regex(r",? (?:and|or|nor|as well as|&|and/or) |, (?:to )?| / ")
_ASIDE = Regex(r"\([^()]*\)")
_WORD = Regex(r"[^\W_]+(?:\+\+|#)?")
_FILLER = frozenset(
    """
    a an the any all our your its their this that which of to for in on at by with from into about as is are be it we
    you only just purely pure solely mere merely simply mostly primarily also other more further extra additional new
    add adds adding introduce introduces introducing pr patch patches change changes changing contribution
    contributions submission submissions code work improvement improvements improve improves improving update updates
    updating fix fixes fixing correction corrections kind kinds type types sort form forms related existing project
    repository repo support please currently now time moment present right here unsolicited drive like such especially
    always very implement implementing make making touch touches modify modifies edit edits anymore better etc area
    areas well either both contribute contributing send submit submitting proposing anything something
    """.split()  # noqa: SIM905
)


def stem(word: str) -> str:
    """Enough for a plural to meet its singular."""
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith(("xes", "ches", "shes", "sses")):
        return word[:-2].removesuffix("e")
    plain = word[:-1] if word.endswith("s") and not word.endswith("ss") and len(word) > 3 else word
    return plain.removesuffix("e") if len(plain) > 4 else plain


def stems(text: str) -> list[str]:
    return [stem(word) for word in _WORD.findall(text.lower())]


def topics_in(phrases: str) -> tuple[Topic, ...]:
    """One topic for each phrase of an enumeration that names a class of changes."""
    parts = [part.strip(" .!:") for part in _SEPARATOR.split(_ASIDE.sub("", phrases))]
    found = [_topic(part) for part in parts if not _NOT_CODE.search(part)]
    # In "new themes or plugins", the first word is said of both.
    if found and found[0].new and found[0].words:
        found = [topic._replace(new=True) if len(topic.name.split()) == 1 else topic for topic in found]
    return tuple(topic for topic in found if topic != Topic(topic.name, new=topic.new))


def kinds_in(sentence: str) -> tuple[Topic, ...]:
    """The well-known kinds and sizes of change that a whole sentence mentions, whatever else it says."""
    found = (_topic(part)._replace(words=(), new=False) for part in _SEPARATOR.split(sentence))
    named = (topic._replace(name=_plain_name(topic)) for topic in found if topic != Topic(topic.name))
    return tuple(dict.fromkeys(named))


def _plain_name(topic: Topic) -> str:
    nouns = {"any": "changes", "fix": "bug fixes", "feature": "features", "new-dependency": "new dependencies"}
    noun = nouns.get(topic.kind, f"{topic.kind} changes")
    return f"{noun} over {topic.over_lines} lines" if topic.over_lines else f"{topic.size} {noun}".strip()


def _topic(phrase: str) -> Topic:
    over = _OVER_LINES.search(phrase)
    rest = _OVER_LINES.sub(" ", phrase)
    kind: ChangeKind = "any"
    size: Size = ""
    for name, pattern in _KINDS:
        if pattern.search(rest):
            kind, rest = name, pattern.sub(" ", rest)
            break
    for level, pattern in _SIZES:
        if pattern.search(rest):
            size, rest = level, pattern.sub(" ", rest)
            break
    words = [word for word in _WORD.findall(rest) if word not in _FILLER and not (kind != "any" and word == "bug")]
    return Topic(phrase, kind, tuple(map(stem, words)), size, bool(_NEW.search(phrase)), int(over[1]) if over else 0)
