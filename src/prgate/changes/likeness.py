"""Whether a changed file is anything like a test, documentation, a changelog, a migration or CI.

These tests are wider than `kinds`: to accuse an author, a file must be nothing like what was claimed.
"""

from prgate.changes.comments import changes_doc_comments
from prgate.changes.facts import DiffFacts, shown_lines
from prgate.changes.kinds import CODE_EXTENSIONS, PROSE_EXTENSIONS, extension_of, words
from prgate.changes.names import squashed
from prgate.changes.testing import changes_inline_tests
from prgate.core.diff import FileChange
from prgate.core.regex import Regex

TESTLIKE = words(
    "test tests testing testutil testutils spec specs e2e fuzz bench benches benchmarks smoke mock mocks t regress "
    "regression acceptance conformance golden snapshots selftest selftests pytests doctests testcase testcases mdtest "
    "integration fixture baselines scenarios stories evals qa slt txtar"
)
DOCLIKE = words("doc docs example examples sample samples demo demos website site tutorial tutorials snippets")
_DESCRIPTIVE = DOCLIKE | words(
    "readme help openapi swagger man guide guides manual handbook md mdoc rd rmd qmd ipynb tex typ dox scd ronn"
)
_CI_LIKE = words("ci workflow workflows pipeline pipelines jenkins prow kokoro evergreen codecov goreleaser")
_CI_VENDORS = ("githubaction", "gitlabci", "circleci", "jenkins", "travis", "buildkite", "azurepipeline")
_CHANGELOG_LIKE = words("change changes release releases relnotes news history")
_NOTE_EXTENSIONS = PROSE_EXTENSIONS | words("txt json html")
_SCHEMA_CHANGES = ("migrat", "alter table", "create table", "schemaversion", "userversion", "downrevision")
_DECLARES_TESTS = Regex(r"""\s*+["']?(?:tests?|test_cases|testcases|self_?test)\b["']? ?[{=:\[(]""")
_OPENS_TEST = Regex(
    r"\s*+(?:(?:async )?fn test_|mod \w+_tests? \{|\(deftest |let%(?:expect_)?test|\w+_test_?\(\) ->|\(module\+ test)"
)
_GIT_SETTINGS = (".gitattributes", ".gitignore")
_PATH_WORDS = Regex(r"[A-Z]?[a-z0-9]+|[A-Z]+")


def path_words(path: str) -> list[str]:
    """In lower case: `src/FareTable.cs` gives src, fare, table and cs."""
    return [word.lower() for word in _PATH_WORDS.findall(path)]


def has_word(path: str, known: frozenset[str]) -> bool:
    return not known.isdisjoint(path_words(path))


def is_unread(file: FileChange) -> bool:
    return not file.has_patch and not file.binary


def _only_configures(facts: DiffFacts, file: FileChange) -> bool:
    """Whether the file tells prgate or git how to read others. Its lines name tests and changelogs, and are neither."""
    if "policy" in facts.kinds[file.path] or file.path.endswith(_GIT_SETTINGS):
        return True
    if file.path != "pyproject.toml":
        return False
    from prgate.changes.project_settings import changes_only_policy_table

    return changes_only_policy_table(file)


def is_like_test(facts: DiffFacts, file: FileChange) -> bool:
    kinds, extension = facts.kinds[file.path], extension_of(file.path)
    if "test" in kinds or changes_inline_tests(file) or (is_unread(file) and extension in ("rs", "zig", "d")):
        return True
    if "ci" in kinds or "manifest" in kinds or _only_configures(facts, file):
        return False
    if extension in PROSE_EXTENSIONS:
        return "mdtest" in file.path
    declares = _OPENS_TEST if extension in CODE_EXTENSIONS else _DECLARES_TESTS
    return has_word(file.path, TESTLIKE) or any(map(declares.match, shown_lines([file])))


def is_like_docs(facts: DiffFacts, file: FileChange) -> bool:
    kinds = facts.kinds[file.path]
    if "changelog" in kinds or _only_configures(facts, file):
        return False
    if "docs" in kinds or has_word(file.path, _DESCRIPTIVE):
        return True
    return kinds.isdisjoint(("lock", "ci", "test")) and (is_unread(file) or changes_doc_comments(file))


def is_like_readme(facts: DiffFacts, file: FileChange) -> bool:
    return "readme" in file.path.lower() or _automates(facts, file, "readme")


def is_like_changelog(facts: DiffFacts, file: FileChange) -> bool:
    names = ("changelog", "releasenote", "changeset")
    named = any(name in squashed(file.path) for name in names)
    named = named or (has_word(file.path, _CHANGELOG_LIKE) and extension_of(file.path) in _NOTE_EXTENSIONS)
    return named or "changelog" in facts.kinds[file.path] or _automates(facts, file, *names)


def is_like_migration(facts: DiffFacts, file: FileChange) -> bool:
    if "migration" in facts.kinds[file.path] or "migrat" in file.path.lower() or file.path.endswith(".sql"):
        return True
    return _automates(facts, file, *_SCHEMA_CHANGES)


def is_like_ci(facts: DiffFacts, file: FileChange) -> bool:
    kinds = facts.kinds[file.path]
    if "ci" in kinds or file.path.endswith(("action.yml", "action.yaml", "tox.ini", "noxfile.py")):
        return True
    is_forge_setting = file.path.startswith((".github/", ".gitlab/")) and "TEMPLATE" not in file.path
    if "docs" not in kinds and (is_forge_setting or has_word(file.path, _CI_LIKE)):
        return True
    return _automates(facts, file, *_CI_VENDORS)


def _automates(facts: DiffFacts, file: FileChange, *things: str) -> bool:
    """Code that handles changelogs makes "updates the changelog" a thing that the program may do."""
    may_automate = facts.kinds[file.path].isdisjoint(("docs", "test", "lock")) and not _only_configures(facts, file)
    return may_automate and changed_lines_mention(file, *things)


def changed_lines_mention(file: FileChange, *things: str) -> bool:
    text = squashed("\n".join(file.added() + file.removed()))
    return any(thing in text for thing in things)
