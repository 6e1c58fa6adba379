"""The words in which a description says how its tests came out."""

from prgate.english.lexicon import Lexicon
from prgate.english.lexicon.claims import CLAIMS
from prgate.english.tokens import CODE, Token

RUNNER_WORDS = ("pytest", "unittest", "jest", "vitest", "rspec", "phpunit", "mocha", "ctest", "--test")
_TASK_RUNNERS = "go cargo npm pnpm yarn bun deno make just mvn gradlew gradle dotnet mix".split()  # noqa: SIM905


def is_test_command(token: Token) -> bool:
    """`pytest -q` or `npm run test`, in backticks or as a runner's bare name."""
    words = [word.rpartition("/")[2] for word in token.text.split()]
    if token.key != CODE:
        return token.key in RUNNER_WORDS
    is_task = bool(words) and words[0] in _TASK_RUNNERS and any(word.partition(":")[0] == "test" for word in words[1:4])
    return is_task or any(word in RUNNER_WORDS for word in words[:4])


RUNS = Lexicon(
    {
        "COMMAND": is_test_command,
        "SUITE": "test suite(s), test case(s), test file(s), test(s), spec(s), suite(s), testcase(s), unittests",
        "PASS": "pass+, green, succeed+",
        "FAIL": "fail+",
        "RAN": "ran, reran, tested with, tested via, verified with, verified via, checked with, validated with",
        "LINKING": "are, is, were, have, has, do, does, been, now, still, all, both, also, currently, correctly, "
        "continue+ to, remain+, stay+, run and, ran and, run, ran",
        "ENTIRE": "all, every, full, whole, entire, complete",
        "PLAIN": "ENTIRE, the, a, an, of, our, my, its, project, 's, automated, local, total, and, both",
        "NEW": "new, newly, added, regression, this, these",
        "OLD": "existing, pre-existing, current, old, previous, original",
        "EDITED": "changed, updated, modified",
        # Some of the tests, with no way to tell which.
        "VAGUE": "unit, relevant, related, affected, targeted, focused, impacted, applicable, necessary",
        "NOT_ALL": "some, most, many, few, several, other, remaining, only, no, none, rest, half, same, those, any, "
        "nearly, almost, such",
        "FOUND": "verified, confirmed, checked, ensured, validated, verify, confirm, ensure, make sure, made sure",
        "THE_CHANGE": "change(s), fix(s), patch, pr, commit, branch, implementation, refactor, update(s)",
        "THE_BASE": "main, master, trunk, develop, the base, base, the old code, the previous code, the original code, "
        "the unfixed code, the unpatched code, the old implementation, the previous implementation",
        "OURS": "this, these, the, my, our",
        "NO_LIMIT": "locally, with it, "
        "now, again, successfully, cleanly, too, still, unchanged, unmodified, as expected, "
        "as well, as before, here, for me, on my machine, without modification(s), without changes, without errors, "
        "without issues, without failures, without regressions, with no regressions, with no failures, with no errors",
        "GOES_ON": "SIGN, and, including, so, which, confirming, ensuring",
        # After these, "pass" hands something over.
        "HANDS_OVER": "to, into, through, along, over, around, by, as, because, even, trivially, vacuously",
        "EXCEPT": "except, excluding, apart from, aside from, other than, but, save, besides, flaky, unrelated, "
        "although, though, despite, yet",
        "FAILURE": "FAIL, failure(s), broken",
        "OF_ALL": "SUITE, GENERAL_LABEL, testing, result(s), verification, validation, status, locally, local, "
        "after, plan",
        "EXCUSE": "pre-existing, preexisting, unrelated, known, flaky, already, environment, sandbox, network, "
        "also, too",
        "BEFORE": "before, previously, originally, used to, despite, although, even though, silently, incorrectly, "
        "wrongly, no longer",
    },
    extends=CLAIMS,
)
