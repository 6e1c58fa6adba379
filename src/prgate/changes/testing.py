"""Test code inside source files, and the tests and assertions that a diff deletes or switches off."""

from collections import Counter
from collections.abc import Iterator, Sequence

from prgate.changes.kinds import CODE_EXTENSIONS, extension_of
from prgate.core.diff import FileChange, Hunk
from prgate.core.record import Record
from prgate.core.regex import Regex

_C_TESTS = Regex(r"\s*+(?:TEST(?:_[FP]|_CASE)?|SCENARIO|BOOST_AUTO_TEST_CASE)\(")
_VITEST = Regex(r".{0,40}import\.meta\.vitest")
_OPENS_TESTS = {
    "rs": Regex(
        r"\s*+(?:#\[(?:cfg\((?:all\()?test\b|(?:\w++::)?(?:test|rstest|test_case)\b)|(?:pub )?mod tests?\b"
        r"|//[/!] (?:```(?:rust|no_run|should_panic)?$|assert))| {8,}+(?:insta::)?assert(?:_\w++)?!"
    ),
    "py": Regex(r"\s*+(?:>>> |def test_\w*+\((?:self)?\)|class \w++\((?:unittest\.)?TestCase\))"),
    "ex": Regex(r"\s*+iex> "),
    "zig": Regex(r'test ["{]'),
    "d": Regex(r"\s*+unittest\b"),
    "js": _VITEST, "ts": _VITEST, "cc": _C_TESTS, "cpp": _C_TESTS,
}  # fmt: skip
_TEST = Regex(
    r"\s*+(?:(?:async )?(?:def|func|(?:public )?function|(?:public )?void|fun) (?P<name>[tT]est\w*+)"
    r"|[xf]?(?:it|test|specify|scenario|testWidgets)(?:\.\w++)?[( ]\s*+[\"'`](?P<title>[^\"'`]*+)"
    r"|(?:TEST(?:_[FP]|_CASE)?|BOOST_AUTO_TEST_CASE)\((?P<macro>[^)]*+)|@test \"(?P<bats>[^\"]*+)"
    r"|@(?:Parameterized)?Test\b|#\[(?:\w++::)?(?:test|rstest)\b|\[(?:Fact|Theory|Test|TestMethod)\b)"
)
_SWITCH = Regex(
    r"\s*+(?:(?:@|pytestmark = )(?:pytest\.mark\.(?:skip|xfail)|(?:unittest\.)?(?:skip|expectedFailure))\b"
    r"|(?:it|test|describe|suite|context)\.(?:skip|only|fixme)\b|x(?:it|test|describe|context)[( ]|f(?:it|describe)\("
    r"|@(?:Disabled|Ignore)\b|@Test\((?:enabled ?= ?false|\.disabled)|#\[ignore\b|\[Ignore\b|\[(?:Fact|Theory)\(Skip\b"
    r"|TEST(?:_[FP])?\([\w ,]{0,120}DISABLED_|@Skip\b|skip: (?:true|[\"']))"
)
_SKIP_CALL = Regex(
    r"\s*+(?:[tb]\.Skip(?:f|Now)?\(|pytest\.skip\(|self\.skipTest\(|\$this->markTest(?:Skipped|Incomplete)\("
    r"|GTEST_SKIP\(|throw XCTSkip\(|this\.skip\(|(?:skip|pending)(?:$|[ (][\"']))"
)
_SKIP_IF = Regex(r"\s*+(?:@(?:pytest\.mark\.skipif|(?:unittest\.)?skip(?:If|Unless)|Disabled(?:On|If))|\[ActiveIssue)")
_ASSERTION = Regex(
    r"\s*+(?![#/*])(?:await |try )?(?:(?:self\.|\$this->|[\w.]{1,40}\.)?(?:assert|refute)|expect(?:\.soft)?[( {]"
    r"|require\.(?!NoError)|(?:\w{1,20})?Assert|(?:EXPECT|ASSERT)_|(?:REQUIRE|CHECK)\w{0,12}\(|t\.(?:Error|Fatal)|Expect\("
    r"|(?:pytest\.|self\.)?fail\(|if ?\(.{1,120}\) throw "
    r"|.{1,120}(?:\.Should\(\)|\.should[.(]| (?:should|must)(?:Be|Equal|Contain)))"
)
_NAME_WORD = Regex(r"[A-Za-z][a-z]{2,}")
_STEM = 5
_IN_ANY_NAME = frozenset(("test", "shoul", "when", "with", "the", "not", "have"))
_SEVERAL = 2
_COMMENT_SIGNS = "#/* \t"
_CONDITIONS = ("if ", "if(", "else", "} else", "elif ", "except", "unless ", "case ", "guard ", "} catch", "default:")


class LostTests(Record):
    """Tests that one file no longer runs. `number` is 0 for a deleted file whose tests could not be counted."""

    path: str
    number: int


def changes_inline_tests(file: FileChange) -> bool:
    """Whether a source file's changes touch tests that live in it: a Rust test module, a doctest."""
    opener = _OPENS_TESTS.get(extension_of(file.path))
    return opener is not None and any(_touches(hunk, opener) for hunk in file.hunks)


def _touches(hunk: Hunk, opener: Regex) -> bool:
    inside = hunk.heading.startswith(("mod test", "pub mod test"))
    # A Rust raw string may hold sample code, whose braces close nothing.
    braces_count = not any('#"' in line or '"#' in line for line in hunk.lines)
    closer = "}"
    for line in hunk.lines:
        opens = bool(opener.match(line, 1))
        if line[0] in "+-" and (inside or opens) and line[1:].strip():
            return True
        # A doctest or a test-only import ends at once; the other openers start a run of test code.
        inside = inside or (opens and not line[1:].lstrip().startswith((">>>", "//", "iex>", "#[cfg")))
        if opens and line[1:].lstrip().startswith(("mod ", "pub mod ")):
            closer = line[1 : len(line) - len(line[1:].lstrip())] + "}"
            inside = not line.rstrip().endswith((";", "}"))
        elif braces_count and line[1:].rstrip() == closer:
            inside = False
    return False


def deleted_tests(files: Sequence[FileChange]) -> tuple[LostTests, ...]:
    """The tests that a diff deletes.

    A renamed or moved test is not lost. So either more are removed than added, or several make way for tests whose
    names have nothing in common with theirs.
    """
    if not all(file.has_patch or file.binary for file in files):
        return ()
    gained = Counter(name for file in files for name in _tests_in(file.added()))
    lost = {file.path: Counter(_tests_in(file.removed())) for file in files}
    if sum(names.total() for names in lost.values()) <= gained.total():
        rewritten = any(file.added() for file in files)
        if not rewritten:
            return tuple(LostTests(file.path, 0) for file in files if _is_lost_suite(file))
        new_words = {word for name in gained for word in _telling_words(name)}
        counts = {path: sum(_is_unlike(name, new_words) for name in names) for path, names in lost.items()}
        return tuple(LostTests(path, count) for path, count in counts.items() if count >= _SEVERAL)
    counts = {file.path: (lost[file.path] - Counter(_tests_in(file.added()))).total() for file in files}
    return tuple(LostTests(path, count) for path, count in counts.items() if count)


def _telling_words(name: str) -> set[str]:
    return {word.lower()[:_STEM] for word in _NAME_WORD.findall(name)} - _IN_ANY_NAME


def _is_unlike(name: str, words: set[str]) -> bool:
    own = _telling_words(name)
    return bool(own) and own.isdisjoint(words)


def _is_lost_suite(file: FileChange) -> bool:
    name = file.path.rpartition("/")[2].lower()
    return file.status == "deleted" and extension_of(name) in CODE_EXTENSIONS and ("test" in name or "spec" in name)


def _tests_in(lines: list[str]) -> Iterator[str]:
    return (found[found.lastgroup] if found.lastgroup else "" for line in lines if (found := _TEST.match(line)))


def switched_off_tests(files: Sequence[FileChange]) -> tuple[LostTests, ...]:
    """Tests that gain a skip. A new file's skips take nothing away, nor does a new test's condition."""
    old = (file for file in files if file.status != "added")
    counts = {file.path: _switches(file, "+") - _switches(file, "-") + _new_conditions(file) for file in old}
    return tuple(LostTests(path, count) for path, count in counts.items() if count > 0)


def _switches(file: FileChange, side: str) -> int:
    count = 0
    for hunk in file.hunks:
        previous = ""
        for line in hunk.lines:
            if line[0] == side:
                conditional = previous.startswith(_CONDITIONS) or " if " in line or " unless " in line
                count += bool(_SWITCH.match(line, 1) or (_SKIP_CALL.match(line, 1) and not conditional))
            if line[0] in (" ", side) and line[1:].strip():
                previous = line[1:].lstrip()
    return count


def _new_conditions(file: FileChange) -> int:
    """How many tests that were there gain a decorator which skips them in some cases."""
    count = 0
    for hunk in file.hunks:
        gained = 0
        for line in hunk.lines:
            if line[0] in "+-" and _SKIP_IF.match(line, 1):
                gained += 1 if line[0] == "+" else -1
            elif _TEST.match(line, 1) or line[1:].startswith("class "):
                count, gained = count + (gained > 0 and line[0] == " "), 0
    return count


def lost_assertions(files: Sequence[FileChange]) -> dict[str, int]:
    """By file, how many assertions are commented out, or deleted with none in their place, in tests that stay.

    An assertion that moves elsewhere in the diff is not lost.
    """
    kept = {line.strip() for file in files for line in file.added()}
    lost = {}
    for file in files:
        if file.status in ("added", "deleted") or not file.has_patch or extension_of(file.path) not in CODE_EXTENSIONS:
            continue
        sides = [(_in_staying_tests(hunk, "-"), _in_staying_tests(hunk, "+")) for hunk in file.hunks]
        comments = {line.strip(_COMMENT_SIGNS) for line in file.added() if line.lstrip().startswith(("#", "/"))}
        commented = [line for gone, _ in sides for line in gone if line in comments and line not in kept]
        unreplaced = [line for gone, come in sides if not come for line in gone if line not in kept]
        fewer = sum(len(gone) - len(come) for gone, come in sides)
        if count := max(len(commented), min(len(unreplaced), fewer)):
            lost[file.path] = count
    return lost


def _in_staying_tests(hunk: Hunk, side: str) -> list[str]:
    """The assertions on one side's changed lines, less those of a test that is itself added or deleted."""
    # A test whose first line changes on both sides of a hunk is most likely one test, renamed.
    opened = Counter(line[0] for line in hunk.lines if _TEST.match(line, 1))
    found, stays = [], True
    for line in hunk.lines:
        if line[0] in (" ", side) and _TEST.match(line, 1):
            stays = line[0] == " " or opened["+"] == opened["-"]
        elif line[0] == side and stays and _ASSERTION.match(line, 1):
            found.append(line[1:].strip())
    return found


def adds_assertion(file: FileChange) -> bool:
    return any(map(_ASSERTION.match, file.added()))


def adds_test(file: FileChange) -> bool:
    return any(map(_TEST.match, file.added()))
