"""Rules that hold what a description says of its tests to the runs that are known."""

from collections.abc import Iterator

from prgate.core.pull_request import PullRequest
from prgate.core.report import Skipped
from prgate.core.rule import BLOCK, Hit, Options, rule
from prgate.features.check.coverage import Settled
from prgate.features.check.rules.runs.weighing import weigh_run_claims

_SAID = {"pass": "that tests pass", "pin": "that a test fails without the change"}


@rule("contradicted-by-run", standard=BLOCK, strict=BLOCK)
def contradicted_by_run(pr: PullRequest, options: Options) -> Iterator[Hit]:
    """A claim about tests that a run of this very code refutes.

    The run is one that `prgate prove` recorded, or the reports given with `--junit`. It blocks when tests are said to
    pass and one of them fails, or a new test is said to fail without the change and passes there. It only warns of a
    count above what the whole suite or the named files have, and of failed checks on the forge.

    Run:
        tests/test_fares.py::test_night fail
        tests/test_zones.py::test_border pass

    Bad:
        Night fares start an hour earlier. All tests pass.

    Good:
        Night fares start an hour earlier. The zone tests pass, and the fare tests still need the new hour.
    """
    for claim, span, bearing in weigh_run_claims(pr):
        if bearing.level == "refuted":
            mend = "mend it and run `prgate prove` again" if claim.kind == "pass" else "make the test depend on it"
            yield Hit(span, f"this says {_SAID[claim.kind]}, but {bearing.reason}", f"{mend}, or say what is so")
        elif bearing.level == "doubted":
            yield Hit(span, bearing.reason, "say what the run shows", only_warns=True)


@rule("unproven-claim", standard=BLOCK, strict=BLOCK)
def unproven_claim(pr: PullRequest, options: Options) -> Iterator[Hit]:
    """A claim about tests that no run bears out, where policy asks for one with `[prove] required = true`.

    It fires where the author can bring a run: by hand, in the agent hook, and with `--junit`. CI has no record of runs.

    Policy:
        [prove]
        required = true

    Run:
        tests/test_zones.py::test_border pass

    Bad:
        Zones now meet at the river. All tests pass.

    Good:
        Zones now meet at the river. The tests in `tests/test_zones.py` pass.
    """
    if not (options.policy.prove.required and pr.runs and pr.runs.can_require):
        return
    for claim, span, bearing in weigh_run_claims(pr):
        if bearing.level == "unproven":
            is_of_changed = claim.kind == "pin" or claim.age in ("new", "changed")
            command = "prgate prove" if is_of_changed else "prgate prove --all"
            fix = (
                "give the report of a whole run" if pr.runs.from_junit else f"commit, run `{command}` and use its line"
            )
            message = f"this says {_SAID[claim.kind]}, and policy asks for a run that shows it: {bearing.reason}"
            yield Hit(span, message, f"{fix}, or take the claim out")


def settled_run_claims(pr: PullRequest) -> Iterator[Settled]:
    holds = {"supported": True, "refuted": False}
    return (Settled(span, False, holds.get(bearing.level)) for _, span, bearing in weigh_run_claims(pr))


def unchecked_run_claims(pr: PullRequest) -> list[Skipped]:
    """One entry for each kind of claim that was left open."""
    left = {
        claim.kind: bearing for claim, _, bearing in weigh_run_claims(pr) if bearing.level in ("unproven", "unknown")
    }
    return [Skipped(f"the claim {_SAID[kind]}", bearing.reason) for kind, bearing in left.items()]


RULES = (contradicted_by_run, unproven_claim)
