"""Holds each claim about tests to the runs that are known."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from prgate.core.document import Span
from prgate.core.proof import KnownRuns, Proof, ProvedTest
from prgate.core.pull_request import PullRequest
from prgate.core.record import Record
from prgate.features.check.rules.runs.claim import RunClaim
from prgate.features.check.rules.runs.reading import read_run_claims
from prgate.features.check.rules.runs.scope import ChangedTests, paths_selected, tests_meant
from prgate.formats.plain import counted


class Bearing(Record):
    """How the runs bear on a claim. One more run could settle what is `unproven`, and none what is `unknown`."""

    level: Literal["supported", "refuted", "doubted", "unproven", "unknown"]
    reason: str = ""


@lru_cache(maxsize=1)
def weigh_run_claims(pr: PullRequest) -> list[tuple[RunClaim, Span, Bearing]]:
    claims, runs, changed = read_run_claims(pr.description), pr.runs or KnownRuns(), ChangedTests(pr.diff)
    weigh = {"pass": _weigh_passing, "pin": _weigh_pinning}
    bearings = {claim: weigh[claim.kind](claim, runs, changed) for claim in {claim for claim, _ in claims}}
    return [(claim, span, bearings[claim]) for claim, span in claims]


def _weigh_passing(claim: RunClaim, runs: KnownRuns, changed: ChangedTests) -> Bearing:
    if claim.is_limited:
        return Bearing("unknown", "it names a place or a condition that a run here cannot show")
    meant = [tests_meant(claim, proof, changed) for proof in runs.proofs]
    failing = [(at, test) for at, tests in enumerate(meant) for test in _unanswered(tests, runs.proofs[at:])]
    for at, test in failing:
        if _denies_failures(claim, meant[at]):
            more = len({one.label for _, one in failing}) - 1
            source = "the JUnit report" if runs.from_junit else f"the run of `{runs.proofs[at].command}`"
            return Bearing("refuted", f"{test.label} fails in {source}" + f", with {more:,} more" * bool(more))
    settled = [(proof, tests) for proof, tests in zip(runs.proofs, meant, strict=True) if proof.head != "unknown"]
    passed = [sum(test.head == "pass" for test in tests) for proof, tests in settled if proof.whole and tests]
    if claim.number and passed and claim.number > max(passed) and not claim.names and claim.age == "any":
        return Bearing("doubted", f"the whole suite has {counted(max(passed), 'passing test')}, not {claim.number:,}")
    counts = [sum(test.head == "pass" for test in tests) for proof, tests in settled if _ran_whole(claim, proof, tests)]
    if claim.number and counts and claim.number > max(counts):
        return Bearing("doubted", f"that command has {counted(max(counts), 'passing test')}, not {claim.number:,}")
    if runs.failed_checks and claim.is_all:
        return Bearing("doubted", f"the forge shows failed checks on this commit: {', '.join(runs.failed_checks)}")
    if not failing and any(_bears_out(claim, proof, tests) for proof, tests in settled):
        return Bearing("supported")
    if not claim.is_all or any(proof.whole and proof.head == "pass" for proof in runs.proofs):
        return Bearing("unknown", "the runs at hand do not show which tests are meant" if settled else runs.why_none)
    return Bearing("unproven", _why_unproven(runs))


def _unanswered(tests: Sequence[ProvedTest], proofs: Sequence[Proof]) -> list[ProvedTest]:
    """The first run's failures that no later one, at least as wide, has seen pass."""
    first, *later = proofs
    wide = (proof for proof in later if proof.whole or not first.whole)
    passed = {(test.file, test.name) for proof in wide for test in proof.having("pass")}
    return [test for test in tests if test.head == "fail" and (test.file, test.name) not in passed]


def _denies_failures(claim: RunClaim, meant: Sequence[ProvedTest]) -> bool:
    """ "All 12 tests pass" may be said of one file, in a run where more than 12 do."""
    could_be_others = claim.number is not None and claim.number <= sum(test.head == "pass" for test in meant)
    return claim.is_all and not claim.is_vague and not could_be_others


def _bears_out(claim: RunClaim, proof: Proof, tests: Sequence[ProvedTest]) -> bool:
    passed = sum(test.head == "pass" for test in tests)
    if not passed or any(test.head not in ("pass", "skip") for test in tests) or (claim.number or 0) > passed:
        return False
    if proof.whole:
        return True
    paths = paths_selected(claim, proof) or claim.names
    ran = {test.file for test in tests}
    is_by_file = bool(paths) and all(any(file.endswith(path.partition("::")[0]) for file in ran) for path in paths)
    is_of_changed = claim.age in ("new", "changed") and (claim.number == passed or not proof.left_out)
    is_this_run = claim.number == passed and (bool(claim.command) or not claim.is_all)
    return is_by_file or is_of_changed or is_this_run


def _ran_whole(claim: RunClaim, proof: Proof, tests: Sequence[ProvedTest]) -> bool:
    """Whether the claim's command names only files, each of which was run."""
    paths = paths_selected(claim, proof) or ()
    return bool(paths) and set(paths) <= {test.file for test in tests} and not claim.names and claim.age == "any"


def _why_unproven(runs: KnownRuns) -> str:
    if not runs.proofs:
        return runs.why_none
    if runs.proofs[-1].head == "pass":
        return "the run on record is not of the whole suite, which `prgate prove --all` runs"
    return "the JUnit report shows no clear pass" if runs.from_junit else "the run on record shows no clear pass"


def _weigh_pinning(claim: RunClaim, runs: KnownRuns, changed: ChangedTests) -> Bearing:
    if runs.from_junit:
        return Bearing("unknown", "a JUnit report does not tell how tests fare without the change")
    compared = [proof for proof in runs.proofs if proof.base != "not-run"]
    meant = [(proof, [t for t in tests_meant(claim, proof, changed) if t.base != "not-run"]) for proof in compared]
    pinning = max((sum(test.base == "fail" for test in tests) for _, tests in meant), default=0)
    if pinning:
        is_enough = pinning >= (claim.number or 1)
        return (
            Bearing("supported")
            if is_enough
            else Bearing("unknown", f"the run shows this for only {counted(pinning, 'test')}")
        )
    if claim.age != "new" and not _is_one(claim):
        return Bearing("unknown", "it may be about tests that did not change, which are not run without the change")
    for proof, tests in meant:
        if proof.base == "passes" and tests and not proof.left_out:
            others = f" and {counted(len(tests) - 1, 'other test')} pass" if len(tests) > 1 else " passes"
            return Bearing("refuted", f"{tests[0].label}{others} without the change too, with `{proof.command}`")
    if compared and compared[-1].base == "errors":
        return Bearing("unproven", "without the change the tests do not even load, which shows little")
    return Bearing("unproven", "the run on record does not show it" if runs.proofs else runs.why_none)


def _is_one(claim: RunClaim) -> bool:
    """Whether it names a test or a file, and not a topic that unchanged tests may share."""
    return any("test" in name.lower() for name in claim.names)
