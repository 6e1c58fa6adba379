"""What the runs show. Whatever they leave open is `unknown`, with the reason."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from prgate.core.proof import Case, OnBase, OnHead, Outcome
from prgate.formats.plain import counted

Key = tuple[str, str]  # a test's file and name
Outcomes = Mapping[Key, Outcome]
_NONE: Outcomes = {}


class Trial:
    """One run of some tests. `code` is the first exit code that was not 0, and `void` says why none of it counts."""

    def __init__(self, cases: Sequence[Case] = (), code: int = 0, void: str = "") -> None:
        self.cases = () if void else cases
        self.code = code
        self.void = void
        self.outcomes: Outcomes = {(case.file, case.name): case.outcome for case in self.cases}
        self.files_in_error = {case.file for case in self.cases if case.outcome == "error"}

    def having(self, outcome: Outcome) -> set[Key]:
        return {key for key, found in self.outcomes.items() if found == outcome}


class HeadVerdict(NamedTuple):
    result: OnHead
    reason: str = ""
    outcomes: Outcomes = _NONE


class BaseVerdict(NamedTuple):
    result: OnBase
    reason: str = ""
    outcomes: Outcomes = _NONE


def judge_head(first: Trial, rerun: Trial) -> HeadVerdict:
    """`rerun` is of the files that had a failure."""
    if first.void:
        return HeadVerdict("unknown", first.void)
    outcomes = {**first.outcomes, **{key: _confirmed(key, rerun) for key in first.having("fail")}}
    found = list(outcomes.values())
    if "fail" in found:
        return HeadVerdict("fail", "", outcomes)
    if "flaky" in found:
        reason = f"{counted(found.count('flaky'), 'test')} failed, and then passed"
    elif "unknown" in found:
        reason = f"a test failed, and could not be run again: {rerun.void or 'the second run lacks it'}"
    elif error := next((case for case in first.cases if case.outcome == "error"), None):
        reason = f"{_not_loaded(error)}; the scratch clone may lack something that the checkout has"
    elif not first.cases:
        reason = f"the runner reported no test, and exited with code {first.code}"
    elif "pass" not in found:
        reason = "every test was skipped"
    elif first.code:
        reason = f"no test failed, yet the runner exited with code {first.code}"
    else:
        return HeadVerdict("pass", "", outcomes)
    return HeadVerdict("unknown", reason, outcomes)


def judge_base(watched: set[Key], last: Trial, before: Trial | None = None) -> BaseVerdict:
    """`watched` are the changed tests, which passed on the head. `before` is the run that `last` repeats.

    `passes` still needs its canary.
    """
    if last.void:
        return BaseVerdict("unknown", last.void)
    outcomes = {key: _on_base(key, last, before) for key in watched}
    found = set(outcomes.values())
    if "fail" in found:
        return BaseVerdict("fails", "", outcomes)
    if "flaky" in found:
        return BaseVerdict("unknown", "a test failed in only one of two runs", outcomes)
    error = next((case for case in last.cases if case.outcome == "error"), None)
    if error and "error" in found and not last.having("fail"):
        return BaseVerdict("errors", _not_loaded(error), outcomes)
    if found != {"pass"}:
        return BaseVerdict("unknown", "some of the changed tests were skipped or not found there", outcomes)
    if last.code or last.having("fail"):
        return BaseVerdict("unknown", f"they passed, yet the runner exited with code {last.code}", outcomes)
    return BaseVerdict("passes", "", outcomes)


def unmoved_files(before: Outcomes, canary: Trial) -> list[str]:
    """The files whose tests all end as they did, although the changed source was made a syntax error."""
    ran = {key: outcome for key, outcome in before.items() if outcome in ("pass", "fail")}
    after = canary.outcomes
    moved = {file for (file, name), outcome in ran.items() if after.get((file, name)) != outcome}
    return sorted({file for file, _ in ran} - (set() if canary.void else moved))


def _confirmed(key: Key, rerun: Trial) -> Outcome:
    again = rerun.outcomes.get(key)
    return "fail" if again == "fail" else "flaky" if again in ("pass", "flaky") else "unknown"


def _on_base(key: Key, last: Trial, before: Trial | None) -> Outcome:
    outcome = last.outcomes.get(key)
    earlier = before.outcomes.get(key) if before else outcome
    if "fail" in (outcome, earlier) and outcome != earlier:
        return "flaky" if outcome in ("pass", "fail") else "unknown"
    if outcome in (None, "skip"):
        return "error" if {key[0], ""} & last.files_in_error else outcome or "unknown"
    return outcome or "unknown"


def _not_loaded(error: Case) -> str:
    what = "::".join(filter(None, (error.file, error.name))) or "the tests"
    said = error.message.partition("\n")[0]
    return f"{what} did not load or start" + (f" ({said})" if said else "")
