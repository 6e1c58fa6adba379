"""What sort of change a pull request is, and whether it belongs to a class that a guide names."""

from collections.abc import Sequence
from typing import NamedTuple

from prgate.changes.facts import DiffFacts
from prgate.changes.kinds import extension_of
from prgate.core.document import Document
from prgate.core.regex import Regex
from prgate.descriptions.title import read_title
from prgate.features.triage.guide.model import ChangeKind, Topic
from prgate.features.triage.guide.topics import stems

# Guides rarely say what "small" or "large" is. Between these bounds, rules do not claim to know.
_SMALL, _MIDDLING, _LARGE = 30, 100, 300
_BY_TAG: dict[str, ChangeKind] = {
    "feat": "feature", "feature": "feature", "enhancement": "feature", "fix": "fix", "bug": "fix", "bugfix": "fix",
    "docs": "docs", "doc": "docs", "documentation": "docs", "test": "tests", "tests": "tests", "refactor": "refactor",
    "ref": "refactor", "style": "style", "perf": "performance", "ci": "ci", "build": "ci", "chore": "ci",
    "security": "security", "i18n": "translation",
}  # fmt: skip
_BY_OPENING: tuple[tuple[ChangeKind, Regex], ...] = (
    ("style", Regex(r"^(?:re-?format|format (?:the |all )?(?:code|files|sources?)|re-?indent|run (?:black|prettier"
                    r"|\w*fmt))"
                    r"|^(?:fix|remove|strip|clean up|tidy|normali[sz]e)\w* (?:up )?(?:the |code |trailing )*"
                    r"(?:white ?space|indentation|formatting|style|lint\w*)(?:$| in | across | of | errors| warnings)"
                    r"|\bcosmetic")),
    ("typo", Regex(r"\b(?:typos?|misspel\w+)\b|^(?:fix|correct)\w* (?:\w+ )?(?:spelling|grammar)")),
    ("fix", Regex(r"^(?:fix|bugfix|hotfix|correct|resolve|repair|prevent|avoid|handle|stop|guard|do not|don't)"
                  r"|^add\w* (?:an? |the )?(?:missing|(?:\w+ )?(?:check|guard))|\bno longer\b")),
    ("refactor", Regex(r"^(?:refactor|clean ?up|tidy|simplif|restructur|reorgani[sz]|renam|extract|rewrit)")),
    ("performance", Regex(r"^(?:speed up|optimi[sz])|\b(?:faster|performance)\b")),
    ("bump", Regex(r"^(?:bump|upgrade)|^update\b.* to v?\d|^update dependenc")),
    ("feature", Regex(r"^(?:add(?:s|ed|ing)?|implement\w*|introduc\w+|support|allow|new|expose)\b"
                      r"(?! (?:\w+ ){0,2}(?:tests?|comments?|logs|logging|docstrings?|type hints|examples?)\b)")),
    ("fix", Regex(r"\b(?:fix(?:es|ed)?|crash\w*|bug|regression|panic|leak)\b")),
)  # fmt: skip
_SAYS_FEATURE = Regex(
    r"(?i)\b(?:adds?|adding|introduces?|implements?|is) (?:a |an )?new (?:feature|command|option|flag)"
)
_SAYS_BREAKING = Regex(r"(?i)^breaking[ -]change: (?!no)|\bthis is a breaking change")
_SAYS_SECURITY = Regex(r"\b(?:security|vulnerab\w+|cve-\d+|xss|csrf|injection)\b")
_SAYS_TRANSLATION = Regex(r"\b(?:translat(?:ions?|e)|locali[sz]ation|locale)\b")
_TRANSLATION_FILE = Regex(r"(?i)\.(?:pot?|xlf|xliff|arb|ftl)$|(?:^|/)(?:locales?|i18n|l10n|translations?|lang)/")
_ADDS = Regex(r"^(?:add(?:s|ed|ing)?|implement\w*|introduc\w+|new|create\w*|support)\b(?: support for)?(?P<object>.*)")
_OBJECT_ENDS = Regex(
    r" (?:for|to|in|on|of|with|when|that|which|from|and|called|named|based|inspired|by)\b|[,:(]| support$"
)


class Nature(NamedTuple):
    """`named` holds the stems of the title and `placed` those of each path. `brought` names what is newly added.

    `weight` is the number of changed lines, without tests, lock files and generated ones.
    """

    kinds: frozenset[ChangeKind]
    named: frozenset[str]
    placed: tuple[frozenset[str], ...]
    brought: frozenset[str]
    weight: int
    adds_file: bool

    def is_of(self, topic: Topic) -> bool | None:
        """None when it cannot be told."""
        if topic.words and not self._is_about(topic):
            return False
        if topic.kind != "any" and topic.kind not in self.kinds:
            return False if self.kinds or topic.kind not in ("feature", "fix", "refactor") else None
        # "New translations" says nothing of a correction to one that is there.
        if topic.new and topic.kind in ("translation", "docs") and not self.adds_file:
            return None
        return self._has_size(topic)

    def touches(self, topic: Topic) -> bool:
        """A loose match, for areas that a guide welcomes, where a wrong yes harms nobody."""
        if topic.kind != "any" and not topic.words:
            return topic.kind in self.kinds or (topic.kind in ("docs", "fix") and "typo" in self.kinds)
        return not topic.words or any(not words.isdisjoint(topic.words) for words in (self.named, *self.placed))

    def _is_about(self, topic: Topic) -> bool:
        wanted = set(topic.words)
        if topic.new:
            return topic.words[-1] in self.brought and wanted <= self.named.union(*self.placed)
        return wanted <= self.named or (bool(self.placed) and all(wanted <= words for words in self.placed))

    def _has_size(self, topic: Topic) -> bool | None:
        if topic.over_lines:
            return self.weight > topic.over_lines
        if not topic.size:
            return True
        if topic.size != "large" and topic.kind == "any" and "feature" in self.kinds:
            return topic.size == "non-trivial"
        routine = topic.size == "large" or not self.kinds.isdisjoint(("fix", "docs", "typo", "tests", "bump"))
        low, high = (_MIDDLING, _LARGE) if routine else (_SMALL, _MIDDLING)
        return None if low <= self.weight < high else (self.weight >= high) != (topic.size == "small")


def nature_of(title: str, description: Document, labels: Sequence[str], facts: DiffFacts) -> Nature:
    parts = read_title(title)
    summary = parts.summary.lower()
    aside = {file.path for file in facts.files("test", "lock", "generated", "changelog")}
    files = [file for file in facts.diff.files if file.path not in aside]
    tags = [parts.type, *(label.lower().replace(":", "/").rpartition("/")[2].strip() for label in labels)]
    kinds = _by_files(facts, summary) or _by_words(tags, summary, description)
    if parts.breaking or any(_SAYS_BREAKING.search(block.text) for block in description.prose):
        kinds.add("breaking")
    if _SAYS_SECURITY.search(summary):
        kinds.add("security")
    if facts.new_dependencies:
        kinds.add("new-dependency")
    adds = _ADDS.match(summary) if kinds.isdisjoint(("docs", "tests", "ci", "fix")) else None
    brought = set(stems(_OBJECT_ENDS.split(adds["object"])[0])[-1:]) if adds else set()
    if adds or "feature" in kinds:
        folders = (file.path.split("/")[:-1][-2:] for file in files if file.status == "added")
        brought.update(word for names in folders for word in stems(" ".join(names)))
    return Nature(
        frozenset(kinds),
        frozenset(stems(title)),
        tuple(frozenset(stems(file.path)) for file in files),
        frozenset(brought),
        sum(len(file.added()) + len(file.removed()) for file in files),
        any(file.status == "added" for file in files),
    )


def is_stylesheet(path: str) -> bool:
    return extension_of(path) in ("css", "scss", "less")


def _by_files(facts: DiffFacts, summary: str) -> set[ChangeKind]:
    """A change that keeps to one sort of file is of that sort, whatever its title's verb."""
    paths = [path for path, kinds in facts.kinds.items() if "changelog" not in kinds] or list(facts.kinds)
    translated = [path for path in paths if _TRANSLATION_FILE.search(path)]
    if paths and (translated == paths or (_SAYS_TRANSLATION.search(summary) and not facts.files("code"))):
        return {"translation"}
    for kind, of_files in (("docs", ("docs", "changelog", "instructions")), ("tests", ("test",)), ("ci", ("ci",))):
        if paths and not any(facts.kinds[path].isdisjoint(of_files) for path in paths):
            opening = _opening_kind(summary)
            return {_BY_TAG[kind], opening} if opening in ("typo", "style") else {_BY_TAG[kind]}
    return set()


def _by_words(tags: list[str], summary: str, description: Document) -> set[ChangeKind]:
    tagged = next((_BY_TAG[tag] for tag in tags if tag in _BY_TAG), None)
    opening = _opening_kind(summary)
    kind = opening if opening in ("typo", "style", "bump") else tagged or opening
    if not kind and any(_SAYS_FEATURE.search(block.text) for block in description.prose):
        kind = "feature"
    return {kind} if kind else set()


def _opening_kind(summary: str) -> ChangeKind | None:
    return next((kind for kind, pattern in _BY_OPENING if pattern.search(summary)), None)
