"""Omissions about checking less: tests, assertions, lint and type checks, and the steps of CI."""

from collections.abc import Iterator, Sequence

from prgate.changes.checks import silenced_checks, weakened_workflows
from prgate.changes.facts import DiffFacts
from prgate.changes.testing import LostTests, deleted_tests, lost_assertions, switched_off_tests
from prgate.features.check.rules.omissions.omission_kind import Notable, omission_kind, together
from prgate.features.check.rules.omissions.told import Told

_SILENCERS = ("ts-ignore", "ts-nocheck", "ts-expect-error", "eslint-disable", "type: ignore", "noqa", "nolint")


def _as_one(lost: Sequence[LostTests]) -> list[Notable]:
    return together((tests.path for tests in lost), sum(tests.number for tests in lost))


def _speaks_of_tests(change: Notable, told: Told) -> bool:
    return told.says("ANY_TEST") or told.names_file(change.paths)


@omission_kind(
    find=lambda facts, told: _as_one(deleted_tests(facts.changed_tests)),
    does="deletes {count} in {paths}",
    unit="test",
    why="because <reason>",
)
def deleted_test(change: Notable, told: Told, facts: DiffFacts) -> bool:
    """More tests are removed than added. Tests go with their code, so a PR that says it removes code has said enough.

    Diff:     test_fees.py: def test_late(): pass => import fees
    Says:     I dropped a test.
    Does not: The tests pass.
    """
    return told.says("GONE") and (_speaks_of_tests(change, told) or facts.mostly_removes)


@omission_kind(
    find=lambda facts, told: _as_one(switched_off_tests(facts.changed_tests)),
    does="skips {count} in {paths}",
    unit="test",
    why="until <condition>",
)
def skipped_test(change: Notable, told: Told, facts: DiffFacts) -> bool:
    """A test gains a skip.

    Diff:     src/test/java/FeeTest.java: @Test => @Disabled\\n@Test
    Says:     FeeTest is disabled.
    Does not: The fee is disabled.
    """
    return told.says("OFF") and _speaks_of_tests(change, told)


def _lost_assertions(facts: DiffFacts, told: Told) -> Iterator[Notable]:
    return (Notable((path,), number=count) for path, count in lost_assertions(facts.changed_tests).items())


@omission_kind(
    find=_lost_assertions,
    does="removes {count} from {paths}",
    unit="assertion",
    why="because <reason>",
    general=True,
)
def lost_assertion(change: Notable, told: Told, facts: DiffFacts) -> bool:
    """A test stays, and an assertion of it is removed or commented out.

    Diff:     test_fees.py: assert fee(9) == 18 => # assert fee(9) == 18
    Says:     I removed an assertion.
    Does not: Added a test for renewals.
    """
    goes_with_code = facts.mostly_removes and told.says("GONE")
    return told.says("LOOSEN", "ANY_TEST") or told.says("ASSERTION") or goes_with_code


def _silenced(facts: DiffFacts, told: Told) -> list[Notable]:
    counts = silenced_checks(facts)
    return together(counts, sum(counts.values()))


@omission_kind(
    find=_silenced, does="switches off {count} in {paths}", unit="lint or type check", why="because <reason>"
)
def silenced_check(change: Notable, told: Told, facts: DiffFacts) -> bool:
    """Several lines, a whole file or a whole rule are no longer linted or type-checked.

    Diff:     src/fees.ts: let fee; => // @ts-nocheck
    Says:     I disabled the type checker.
    Says:     I suppressed the type errors.
    Says:     This adds `@ts-nocheck`.
    Does not: Fixes the type errors.
    """
    return told.says("SILENCE") or any(map(told.names, _SILENCERS))


def _weakened_ci(facts: DiffFacts, told: Told) -> Iterator[Notable]:
    yield from together(file.path for file in weakened_workflows(facts))


@omission_kind(find=_weakened_ci, does="drops CI steps, or lets them fail, in {paths}", why="because <reason>")
def weakened_ci(change: Notable, told: Told, facts: DiffFacts) -> bool:
    """CI loses a step or a trigger, or a step may now fail.

    Diff:     .github/workflows/main.yml: - run: make lint => timeout-minutes: 5
    Says:     I removed the lint step from the workflow.
    Does not: The workflow has a time limit.
    """
    return told.says("LESS") or told.names("continue-on-error")
