"""Test code inside source files, and tests that a diff deletes or switches off."""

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

    It is empty unless more are removed than added, since a renamed or moved test is not lost.
    """
    if not all(file.has_patch or file.binary for file in files):
        return ()
    gained = Counter(name for file in files for name in _tests_in(file.added()))
    lost = {file.path: Counter(_tests_in(file.removed())) for file in files}
    if sum(names.total() for names in lost.values()) <= gained.total():
        rewritten = any(file.added() for file in files)
        return () if rewritten else tuple(LostTests(file.path, 0) for file in files if _is_lost_suite(file))
    counts = {file.path: (lost[file.path] - Counter(_tests_in(file.added()))).total() for file in files}
    return tuple(LostTests(path, count) for path, count in counts.items() if count)


def _is_lost_suite(file: FileChange) -> bool:
    name = file.path.rpartition("/")[2].lower()
    return file.status == "deleted" and extension_of(name) in CODE_EXTENSIONS and ("test" in name or "spec" in name)


def _tests_in(lines: list[str]) -> Iterator[str]:
    return (found[found.lastgroup] if found.lastgroup else "" for line in lines if (found := _TEST.match(line)))


def switched_off_tests(files: Sequence[FileChange]) -> tuple[LostTests, ...]:
    """Tests that gain an unconditional skip. A new file's skips take nothing away."""
    counts = {file.path: _switches(file, "+") - _switches(file, "-") for file in files if file.status != "added"}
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
