"""What a noun phrase refers to: tests, docs, a file, a symbol, a dependency, or nothing that a diff can show."""

from itertools import pairwise
from typing import NamedTuple

from prgate.changes.file_names import BARE_NAMES, PRODUCTS
from prgate.changes.kinds import CODE_EXTENSIONS, PROSE_EXTENSIONS, extension_of, words
from prgate.core.document import Document
from prgate.core.regex import Regex
from prgate.features.check.rules.claims.claim import Topic
from prgate.features.check.rules.claims.wording import (
    CODE,
    DETERMINERS,
    NEGATIONS,
    Word,
    Words,
    is_version,
    keys_of,
    sentences_of,
)

_TOPIC_WORDS: dict[Topic, frozenset[str]] = {
    "tests": words("test tests testcase testcases unittest unittests unit-test unit-tests doctest doctests"),
    "docs": words(
        "doc docs documentation docstring docstrings javadoc javadocs jsdoc godoc rustdoc kdoc manpage guide"
    ),
    "readme": words("readme readmes"),
    "changelog": words("changelog changelogs changeset newsfragment chloggen towncrier"),
    "migration": words("migration migrations"),
    "ci": words("ci ci/cd gha circleci jenkins jenkinsfile travis buildkite gitlab-ci"),
}
_TOPIC_OF = {word: topic for topic, own in _TOPIC_WORDS.items() for word in own}
# Words that may follow a topic's own word and leave it the topic: "test cases", but not "test runner".
_PARTS: dict[Topic, frozenset[str]] = {
    "tests": words("case cases coverage suite suites file files fixture fixtures assertions expectations scenarios"),
    "docs": words("page pages section sections entry comment comments note notes example examples"),
    "readme": words("section sections file entry note notes example examples table instructions"),
    "changelog": words("entry entries fragment fragments note notes file line item section"),
    "migration": words("file files script scripts"),
    "ci": words(
        "workflow workflows job jobs pipeline pipelines config configuration step steps matrix file yaml check timeout"
    ),
}
_PHRASES: dict[str, Topic] = {
    "regression coverage": "tests", "unit coverage": "tests", "integration coverage": "tests",
    "e2e coverage": "tests", "regression case": "tests", "regression cases": "tests", "regression spec": "tests",
    "pytest case": "tests", "pytest cases": "tests", "man page": "docs", "api reference": "docs", "user manual": "docs",
    "release note": "changelog", "release notes": "changelog", "news fragment": "changelog",
    "news entry": "changelog", "change log": "changelog", "github actions": "ci", "github action": "ci",
    "github workflow": "ci", "github workflows": "ci", "actions workflow": "ci", "azure pipeline": "ci",
    "azure pipelines": "ci", "gitlab pipeline": "ci", "alembic revision": "migration",
    **{f"{kind} specs".strip(): "tests" for kind in ("", *words("new existing unit request model system regression"))},
    **{f"{job} workflow": "ci" for job in words("release publish lint test nightly build codeql benchmark")},
}  # fmt: skip
_NOT_OURS = words("your no zero online external internal hosted upstream fewer throwaway scratch quick")
SYMBOL_NOUNS = words(
    "function functions method methods class classes flag flags option options constant constants const field fields "
    "parameter parameters param argument arguments arg helper helpers variable variables var property properties "
    "setting settings struct enum interface trait type macro attribute key alias hook decorator subcommand command "
    "switch variant exception annotation component utility accessor getter kwarg callback fixture "
    "dataclass wrapper shim protocol record typedef util member getters setter builder factory"
)
DEPENDENCY_NOUNS = words(
    "dependency dependencies dep deps dev-dependency dev-dependencies devdependency devdependencies crate crates "
    "gem gems package packages library requirement"
)
_IS_THE_FILE = words("file files module page workflow helper helpers utility component guide")
_NOUNS = SYMBOL_NOUNS | DEPENDENCY_NOUNS | _IS_THE_FILE | words("script config header fixture test tests template")
_MODIFIERS = DETERMINERS | words(
    "new old legacy dead obsolete stale private public optional redundant missing existing duplicate"
)
_FILE_EXTENSIONS = (
    CODE_EXTENSIONS | PROSE_EXTENSIONS | words("json yml yaml toml xml ini cfg txt html lock mod gradle csproj pkl")
) - words("1 5 7 8 org")
_AMBIGUOUS_EXTENSIONS = words("d r m t c h pl less lock mod pod")
_VALUES = words("none null nil true false undefined nan self this")
_PATH = Regex(r"[\w@.+-]++(?:/[\w@.+\[\]-]++)*+")
_SYMBOL = Regex(r"(?:--?|[@$#.:])?(?:[A-Za-z_][\w-]*+(?:\.|::|#|->))*+(?P<name>[A-Za-z_][\w-]*+)[!?]?(?:\(.*\)|<.*>)?")
_DECLARATION = Regex(r"(--[A-Za-z][\w-]*+)[= ][<\[A-Z]\S*+|([A-Za-z_]\w{2,}+)\??: [A-Za-z].*")
_CHECKABLE = words("code coverage documents documented comment comments markdown requirements depend depends").union(
    DEPENDENCY_NOUNS, _TOPIC_OF, *(phrase.split()[-1:] for phrase in _PHRASES)
)


class Named(NamedTuple):
    """A name with the noun that says what it is: "the `--force` flag" has the noun "flag"."""

    word: Word
    noun: str


def is_checkable(sentence: Words) -> bool:
    """Whether a sentence speaks of anything that a diff can show. Most do not, and need no closer reading."""
    return any(
        word.key.removesuffix("'s").removesuffix("-only") in _CHECKABLE or is_name(word) or is_version(word)
        for word in sentence
    )


def has_checkable_sentence(description: Document) -> bool:
    shown = (block for block in description.blocks if block.kind != "code")
    return any(is_checkable(sentence) for block in shown for sentence in sentences_of(block))


def topic_of(phrase: Words) -> Topic | None:
    """The topic that a noun phrase has as its head."""
    keys = [key.removesuffix("'s") for key in keys_of(phrase)]
    if not _NOT_OURS.isdisjoint(keys) or not NEGATIONS.isdisjoint(keys):
        return None
    if any(key in DETERMINERS and before not in DETERMINERS for before, key in pairwise(keys)):
        return None  # a verb stands before it: "speeds up the tests"
    if keys and keys[-1] == CODE and phrase[-1].text.isupper():
        keys[-1] = phrase[-1].text.lower()
    for at in reversed(range(len(keys))):
        pair = _PHRASES.get(" ".join(keys[max(at - 1, 0) : at + 1]))
        topic = pair or _TOPIC_OF.get(keys[at])
        owns = phrase[at].key in ("readme's", "changelog's") and keys[-1] in _PARTS["readme"]
        if topic and (owns or all(key in _PARTS[topic] or key in ("update", "updates") for key in keys[at + 1 :])):
            return topic
    return None


def named_in(phrase: Words) -> Named | None:
    """The name that a noun phrase has as its head. In "`None` check" the head is "check", and nothing is named."""
    if any(word.key in _NOT_OURS or word.key in NEGATIONS for word in phrase):
        return None
    places = [at for at, word in enumerate(phrase) if is_name(word)]
    if not places:
        return None
    at = places[0]
    before = [key for key in keys_of(phrase[:at]) if key not in ("called", "named", ",")]
    after = keys_of(phrase[at + 1 :])
    if after:
        return Named(phrase[at], after[-1]) if after[-1] in _NOUNS and len(after) <= 3 and len(places) == 1 else None
    if before and before[-1] in _NOUNS:
        return Named(phrase[at], before[-1])
    return Named(phrase[at], "") if all(map(_is_modifier, before)) else None


def _is_modifier(key: str) -> bool:
    return key in _MODIFIERS or key.endswith(("ed", "al", "ary"))


def is_part_of_file(phrase: Words) -> bool:
    """Whether a noun after a file's name may mean something in it or for it: "a `package.json` script"."""
    return phrase[-1].key not in _IS_THE_FILE and not is_name(phrase[-1])


def is_name(word: Word) -> bool:
    """Code, or plain text that can only be a name."""
    text = word.text
    if word.key == CODE:
        return True
    if text.isalpha():
        return word.key in BARE_NAMES or (text[0].islower() and not text[2:].islower() and len(text) > 6)
    return text.startswith("--") or text.endswith("()") or "_" in text or file_in(word) is not None


def file_in(word: Word) -> str | None:
    """The path that a word spells, if it could be a file of the repository."""
    path = word.text.removeprefix("./").partition(":")[0]
    name = path.rpartition("/")[2].lower()
    extension = extension_of(name)
    if name not in BARE_NAMES and extension not in _FILE_EXTENSIONS and not name.startswith("dockerfile."):
        return None
    if not _PATH.fullmatch(path) or ".." in path or name in PRODUCTS:
        return None
    # `response.json` and `self.lock` could as well be attributes.
    attribute = name.startswith(("self.", "this.", "response.", "res.", "req.", "request."))
    return None if attribute and "/" not in path else path


def may_be_attribute(path: str) -> bool:
    return "/" not in path and extension_of(path) in _AMBIGUOUS_EXTENSIONS


def symbol_in(word: Word) -> str | None:
    """The name as written, if it is one identifier, flag or call, or a declaration such as `limit: int`."""
    if (":" in word.text or "=" in word.text or " " in word.text) and (declared := _DECLARATION.fullmatch(word.text)):
        return declared[1] or declared[2]
    found = _SYMBOL.fullmatch(word.text[:200])
    return (
        word.text[: found.end("name")]
        if found and len(found["name"]) > 2 and word.text.lower() not in _VALUES
        else None
    )
