"""Claims with a number in them: so many tests, files or lines, or a version."""

from collections.abc import Iterator

from prgate.core.regex import Regex
from prgate.english.lexicon.grammar import NUMBER_VALUES
from prgate.english.patterns import Pattern
from prgate.english.tokens import Token, Tokens, keys_of
from prgate.features.check.rules.claims.claim import UNKNOWN, Claim, Standing, doubted
from prgate.features.check.rules.claims.claim_kind import claim_kind
from prgate.features.check.rules.claims.diff_index import DiffIndex
from prgate.features.check.rules.claims.names import WORDS
from prgate.features.check.rules.claims.placed_sentence import PlacedSentence

_CORRECT_NUMBER = "count again, and correct or drop the number"
_TESTS = Pattern(WORDS, "^ count:NUMBER .. COUNTED_TESTS $", "6 new unit tests")
_FILES = Pattern(WORDS, "count:NUMBER _? _? files", "13 source files")
_FILES_FOR = Pattern(WORDS, "name:FILE_OR_TYPE files for|to count:NUMBER", "meta.json files for 13 dials")
_LINES = Pattern(WORDS, "size:SO_MANY_LINES change|fix|pr|patch|diff", "a one-line fix")
_TEST_CASE = Regex(
    r"(?i)\b(?:def test|fn |func Test|(?:it|test|specify|scenario)\b[.\w]*[ (]|void |task |fun |@test)|\[(?:fact|test)"
)
_MOST_TIMES_OVER = 5  # a comment and an import may come with each line
_TABLE_OF_CASES = ("parametri", "each", "for ", "theory", "inlinedata", "testcase", "rstest", "[]struct", "#[case")


def _number(token: Token) -> int:
    key = token.key.partition("-")[0].replace(",", "")
    return int(key[:9]) if key.isdecimal() else NUMBER_VALUES.get(key, 1)


def _read_tests(placed: PlacedSentence) -> Iterator[tuple[Claim, Tokens]]:
    for own in placed.edits:
        found = _TESTS.match(own.edit.thing)
        if found and own.edit.verb == "ADD" and not (own.edit.is_place or own.may_be_history):
            yield Claim("add", str(_number(found.part("count")[0]))), own.edit.words


@claim_kind(read=_read_tests, says="{name} tests are added", fix=_CORRECT_NUMBER)
def number_of_tests(claim: Claim, diff: DiffIndex) -> Standing:
    """At least that many tests are declared on added lines, unless a table of cases may make up the rest.

    Says:       Added 2 unit tests.
    Does not:   Ran 2 unit tests.
    True of:    tests/test_loans.py: def test_one(): ...
    True of:    tests/test_holds.py: def test_two(): ...
    Refuted by: tests/test_loans.py: def test_one(): ...
    """
    lines = [line for file in diff.facts.changed_tests for line in file.added()]
    declared = sum(bool(_TEST_CASE.search(line)) for line in lines)
    has_table = any(sign in line.lower() for line in lines for sign in _TABLE_OF_CASES)
    if not diff.facts.is_readable or not declared or has_table or declared >= int(claim.name):
        return UNKNOWN
    return doubted(f"adds {declared}")


def _read_files(placed: PlacedSentence) -> Iterator[tuple[Claim, Tokens]]:
    for report in placed.reports:
        found = _FILES_FOR.search(report) or _FILES.search(report)
        if found and report[0].key in WORDS["EDIT"]:
            name = "".join(token.text for token in found.part("name"))
            yield Claim(name=str(_number(found.part("count")[0])), to=f"{name} " if name else ""), found.tokens


@claim_kind(read=_read_files, says="{name} {to}files change", fix=_CORRECT_NUMBER)
def number_of_files(claim: Claim, diff: DiffIndex) -> Standing:
    """The diff has at least that many files, or that many of the name that is given.

    Says:     Updated the header in 2 files.
    Does not: Reads 2 files at a time.
    True of:  library/loans.py
    True of:  library/holds.py
    """
    count = sum(file.path.lower().endswith(claim.to.strip().lower()) for file in diff.files)
    return UNKNOWN if count >= int(claim.name) else doubted(f"has {count}")


def _read_size(placed: PlacedSentence) -> Iterator[tuple[Claim, Tokens]]:
    tokens = placed.sentence.tokens
    found = None if placed.context.background or placed.context.part else _LINES.search(tokens)
    if found and "this" in keys_of(tokens[: found.start]) and placed.sentence.force_on(found.tokens[0]) == "asserted":
        yield Claim(name=str(_number(found.part("size")[0]))), found.tokens


@claim_kind(read=_read_size, says="this is a {name}-line change", fix=_CORRECT_NUMBER)
def number_of_lines(claim: Claim, diff: DiffIndex) -> Standing:
    r"""The lines that change outside tests, docs and lock files are not many times that number.

    Says:       This is a one-line fix.
    Does not:   A one-line fix was not enough.
    True of:    library/loans.py
    Refuted by: library/loans.py: a\na\na\na\na\na
    """
    files = [
        file for file in diff.files if diff.facts.kinds[file.path].isdisjoint(("test", "docs", "changelog", "lock"))
    ]
    changed = sum(max(len(file.added()), len(file.removed())) for file in files)
    return doubted(f"changes {changed:,}", seen=True) if changed > _MOST_TIMES_OVER * int(claim.name) else UNKNOWN
