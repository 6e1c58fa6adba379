"""What sort of change a pull request is, and whether it belongs to a class that a guide names."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from prgate.changes.facts import DiffFacts
from prgate.changes.kinds import CODE_EXTENSIONS, extension_of
from prgate.core.document import Document
from prgate.core.regex import Regex
from prgate.descriptions.title import read_title
from prgate.english.lexicon.contributions import CONTRIBUTIONS as WORDS
from prgate.english.patterns import Pattern
from prgate.english.sentences import read_block, read_sentence
from prgate.english.stems import stems
from prgate.english.tokens import Tokens, keys_of

ChangeKind = Literal[
    "any", "fix", "feature", "docs", "typo", "tests", "refactor", "style", "performance", "security", "translation",
    "new-dependency", "bump", "ci", "breaking",
]  # fmt: skip
Size = Literal["", "small", "non-trivial", "large"]

# Guides rarely say what "small" or "large" is. Between these bounds, rules do not claim to know.
_SMALL, _MIDDLING, _LARGE = 30, 100, 300
_BY_TAG: dict[str, ChangeKind] = {
    "feat": "feature", "feature": "feature", "enhancement": "feature", "fix": "fix", "bug": "fix", "bugfix": "fix",
    "docs": "docs", "doc": "docs", "documentation": "docs", "test": "tests", "tests": "tests", "refactor": "refactor",
    "ref": "refactor", "style": "style", "perf": "performance", "ci": "ci", "build": "ci", "chore": "ci",
    "security": "security", "i18n": "translation",
}  # fmt: skip
_OPENS_WITH_ADD = Pattern(WORDS, "^ ADDS", "Add an export")
_BY_TITLE: tuple[tuple[ChangeKind, Pattern], ...] = (
    ("style", Pattern(WORDS, "^ REFORMATS", "Reformat everything")),
    ("style", Pattern(WORDS, "^ format the|all? code|files|source(s)", "Format the code")),
    ("style", Pattern(WORDS, "^ TIDIES the|code|trailing* LAYOUT errors|warnings? !NOUN", "Strip trailing whitespace")),
    ("style", Pattern(WORDS, "cosmetic", "Cosmetic tweaks")),
    ("typo", Pattern(WORDS, "typo(s)|misspell+|misspelt|misspellings", "Mend a typo")),
    ("typo", Pattern(WORDS, "^ MENDS _? TYPO", "Correct the spelling")),
    ("fix", Pattern(WORDS, "^ MENDS", "Handle a blank name")),
    ("fix", Pattern(WORDS, "^ ADD DETERMINER? _? missing|check(s)|guard(s)", "Add a missing null check")),
    ("fix", Pattern(WORDS, "NO_LONGER", "It no longer hangs")),
    ("refactor", Pattern(WORDS, "^ RESHAPES", "Simplify the parser")),
    ("performance", Pattern(WORDS, "^ SPEED_UP", "Speed up the parser")),
    ("performance", Pattern(WORDS, "FASTER", "Make it faster")),
    ("bump", Pattern(WORDS, "^ !UPDATE BUMP", "Bump the parser")),
    ("bump", Pattern(WORDS, "^ update ... to VERSION|DIGITS", "Update the parser to 2.1")),
    ("bump", Pattern(WORDS, "^ update DEPENDENCY", "Update dependencies")),
    ("feature", _OPENS_WITH_ADD),
    ("fix", Pattern(WORDS, "FAULT", "Skip the line that causes a crash")),
)
_ADDS_NO_FEATURE = Pattern(WORDS, "^ ADDS _? _? NO_FEATURE", "Add more tests")
_SAYS_FEATURE = Pattern(WORDS, "ADDS|is a|an? new it:feature|command|option|flag", "This adds a new flag")
_SAYS_BREAKING = Pattern(WORDS, "this is a it:breaking change", "This is a breaking change")
_BREAKING_FOOTER = Regex(r"(?i)breaking[ -]change: (?!no)")
_TRANSLATION_FILE = Regex(r"(?i)\.(?:pot?|xlf|xliff|arb|ftl)$|(?:^|/)(?:locales?|i18n|l10n|translations?|lang)/")
_BRINGS = Pattern(WORDS, "^ !ALLOW create+|ADDS support? for?", "Add support for tides")
_OBJECT_ENDS = Pattern(WORDS, "PREPOSITION|WHICH|IF|SIGN|and|called|named|based|inspired|support", "a theme for it")


class ChangeClass(NamedTuple):
    """A class of changes, such as "large features" or "new themes". `words` are the stems of its other words."""

    name: str
    kind: ChangeKind = "any"
    words: tuple[str, ...] = ()
    size: Size = ""
    new: bool = False
    over_lines: int = 0


class ChangeProfile(NamedTuple):
    """`named` holds the stems of the title and `placed` those of each path. `brought` names what is newly added.

    `weight` is the number of changed lines, without tests, lock files and generated ones.
    """

    kinds: frozenset[ChangeKind]
    named: frozenset[str]
    placed: tuple[frozenset[str], ...]
    brought: frozenset[str]
    weight: int
    adds_file: bool

    def is_of(self, topic: ChangeClass) -> bool | None:
        """Whether the change belongs to a class. None when it cannot be told."""
        if topic.words and not self._is_about(topic):
            return False
        if topic.kind != "any" and topic.kind not in self.kinds:
            return False if self.kinds or topic.kind not in ("feature", "fix", "refactor") else None
        # "New translations" says nothing of a correction to one that is there.
        if topic.new and topic.kind in ("translation", "docs") and not self.adds_file:
            return None
        return self._has_size(topic)

    def touches(self, topic: ChangeClass) -> bool:
        """A loose match, for areas that a guide welcomes, where a wrong yes harms nobody."""
        if topic.kind != "any" and not topic.words:
            return topic.kind in self.kinds or (topic.kind in ("docs", "fix") and "typo" in self.kinds)
        return not topic.words or any(not words.isdisjoint(topic.words) for words in (self.named, *self.placed))

    def _is_about(self, topic: ChangeClass) -> bool:
        wanted = set(topic.words)
        if topic.new:
            return topic.words[-1] in self.brought and wanted <= self.named.union(*self.placed)
        return wanted <= self.named or (bool(self.placed) and all(wanted <= words for words in self.placed))

    def _has_size(self, topic: ChangeClass) -> bool | None:
        if topic.over_lines:
            return self.weight > topic.over_lines
        if not topic.size:
            return True
        if topic.size != "large" and topic.kind == "any" and "feature" in self.kinds:
            return topic.size == "non-trivial"
        routine = topic.size == "large" or not self.kinds.isdisjoint(("fix", "docs", "typo", "tests", "bump"))
        low, high = (_MIDDLING, _LARGE) if routine else (_SMALL, _MIDDLING)
        return None if low <= self.weight < high else (self.weight >= high) != (topic.size == "small")


def profile_of(title: str, description: Document, labels: Sequence[str], facts: DiffFacts) -> ChangeProfile:
    parts = read_title(title)
    summary = read_sentence(parts.summary.replace("`", "")).tokens
    aside = {file.path for file in facts.files("test", "lock", "generated", "changelog")}
    files = [file for file in facts.diff.files if file.path not in aside]
    tags = [parts.type, *(label.lower().replace(":", "/").rpartition("/")[2].strip() for label in labels)]
    kinds = _by_files(facts, summary) or _by_words(tags, summary, description, facts)
    if parts.breaking or _is_breaking(description):
        kinds.add("breaking")
    if WORDS["ATTACK"].occurs_in(summary):
        kinds.add("security")
    if facts.new_dependencies:
        kinds.add("new-dependency")
    adds = _BRINGS.search(summary) if kinds.isdisjoint(("docs", "tests", "ci", "fix")) else None
    brought = _head_noun(summary[adds.end :]) if adds else set()
    if adds or "feature" in kinds:
        folders = (file.path.split("/")[:-1][-2:] for file in files if file.status == "added")
        brought.update(word for names in folders for word in stems(" ".join(names)))
    return ChangeProfile(
        frozenset(kinds),
        frozenset(stems(title)),
        tuple(frozenset(stems(file.path)) for file in files),
        frozenset(brought),
        sum(len(file.added()) + len(file.removed()) for file in files),
        any(file.status == "added" for file in files),
    )


def is_stylesheet(path: str) -> bool:
    return extension_of(path) in ("css", "scss", "less")


def _by_files(facts: DiffFacts, summary: Tokens) -> set[ChangeKind]:
    """A change that keeps to one sort of file is of that sort, whatever its title's verb."""
    paths = [path for path, kinds in facts.kinds.items() if "changelog" not in kinds] or list(facts.kinds)
    says_translation = WORDS["TRANSLATION"].occurs_in(summary) or "locale" in keys_of(summary)
    # A folder such as `lang/` may hold a compiler.
    placed = (path for path in paths if _TRANSLATION_FILE.search(path))
    translated = [path for path in placed if says_translation or extension_of(path) not in CODE_EXTENSIONS]
    if paths and (translated == paths or (says_translation and not facts.files("code"))):
        return {"translation"}
    for kind, of_files in (("docs", ("docs", "changelog", "instructions")), ("tests", ("test",)), ("ci", ("ci",))):
        if paths and not any(facts.kinds[path].isdisjoint(of_files) for path in paths):
            opening = _kind_by_title(summary)
            return {_BY_TAG[kind], opening} if opening in ("typo", "style") else {_BY_TAG[kind]}
    return set()


def _by_words(tags: list[str], summary: Tokens, description: Document, facts: DiffFacts) -> set[ChangeKind]:
    """A title may narrow its tag, as `fix: a typo` does. A feature stays one, whatever its subject."""
    tagged = next((_BY_TAG[tag] for tag in tags if tag in _BY_TAG), None)
    opening = _kind_by_title(summary)
    if opening == "bump" and facts.kinds and all("code" in kinds or "test" in kinds for kinds in facts.kinds.values()):
        opening = None  # a number in the code, such as a limit
    kind = opening if opening in ("typo", "style", "bump") and tagged != "feature" else tagged or opening
    if not kind and _asserts(description, _SAYS_FEATURE, "new"):
        kind = "feature"
    return {kind} if kind else set()


def _kind_by_title(summary: Tokens) -> ChangeKind | None:
    # In "Add typo tolerance", the word is the feature's subject.
    ruled_out = ("typo", "style") if _OPENS_WITH_ADD.search(summary) else ()
    kinds = (kind for kind, pattern in _BY_TITLE if kind not in ruled_out and pattern.search(summary))
    return next((kind for kind in kinds if kind != "feature" or not _ADDS_NO_FEATURE.search(summary)), None)


def _head_noun(tokens: Tokens) -> set[str]:
    """The stem of "theme" in "a harbour theme for the map"."""
    end = _OBJECT_ENDS.search(tokens)
    return set(stems(" ".join(keys_of(tokens[: end.start] if end else tokens)))[-1:])


def _is_breaking(description: Document) -> bool:
    has_footer = any(_BREAKING_FOOTER.match(block.text) for block in description.prose)
    return has_footer or _asserts(description, _SAYS_BREAKING, "breaking")


def _asserts(description: Document, pattern: Pattern, cue: str) -> bool:
    """Only a block with the word `cue` is read."""
    said = (one for block in description.prose if cue in block.text.lower() for one in read_block(block))
    return any(
        one.force_on(found.part("it")[0]) == "asserted" for one in said for found in pattern.finditer(one.tokens)
    )
