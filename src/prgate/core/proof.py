"""What is known of tests that were run: by `prgate prove`, by a CI job, or as a forge's checks."""

from typing import Literal

from prgate.core.record import Record

Outcome = Literal["pass", "fail", "error", "skip", "flaky", "unknown", "not-run"]
"""Of one test. `error` is a test or a file that did not load, compile or get set up. `flaky` both failed and passed."""

OnHead = Literal["pass", "fail", "unknown"]
OnBase = Literal["fails", "errors", "passes", "unknown", "not-run"]


class Case(Record):
    """One test in a runner's report. `file` is "" where the report does not tell, and `name` is "" for a whole file."""

    file: str
    name: str
    outcome: Outcome
    message: str = ""


class ProvedTest(Record):
    """One test, with the change and without it."""

    file: str
    name: str
    head: Outcome
    base: Outcome = "not-run"

    @property
    def label(self) -> str:
        return "::".join(filter(None, (self.file, self.name)))


class Proof(Record):
    """One run of `prgate prove`, or a CI job's reports.

    `command` is as it is shown, with no absolute path. `whole` says that the whole suite was run. `left_out` holds the
    changed test files that were not run in full.
    """

    head: OnHead
    base: OnBase
    tests: tuple[ProvedTest, ...] = ()
    command: str = ""
    whole: bool = False
    left_out: tuple[str, ...] = ()

    def having(self, outcome: Outcome) -> list[ProvedTest]:
        """The tests with this outcome on the head."""
        return [test for test in self.tests if test.head == outcome]

    @property
    def pinning(self) -> list[ProvedTest]:
        """The tests that pass with the change and fail without it."""
        return [test for test in self.tests if test.base == "fail"]


class KnownRuns(Record):
    """What a description's claims about tests are held to.

    `proofs` are those of this head, oldest first, and `why_none` says what to do when they settle nothing.
    `can_require` is False where the author had no way to bring a run, so `[prove] required` does not apply.
    """

    proofs: tuple[Proof, ...] = ()
    why_none: str = "no run of the tests is at hand"
    can_require: bool = False
    from_junit: bool = False
    failed_checks: tuple[str, ...] = ()
