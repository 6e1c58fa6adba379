"""The runs that settle each side: the head with its rerun, and the base with its rerun or its canary."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from prgate.features.prove.division import Division
from prgate.features.prove.run.rig import Rig
from prgate.features.prove.verdicts import (
    BaseVerdict,
    HeadVerdict,
    Key,
    Trial,
    judge_base,
    judge_head,
    unmoved_files,
)
from prgate.formats.plain import counted

_CANARY = "a canary, with the changed source broken on purpose"


class Sides(NamedTuple):
    """`copies` holds each changed package that is also installed as a copy, with its changed source."""

    rig: Rig
    division: Division
    merge_base: str
    copies: Mapping[str, Sequence[str]]

    def on_head(self, *, whole: bool) -> HeadVerdict:
        if stale := self.rig.carried.stale_build(self.division.source):
            return HeadVerdict("unknown", stale)
        files = () if whole else self.division.tests
        first = self.rig.run(f"the head, {counted(len(files), 'changed test file') if files else 'all tests'}", files)
        rerun = Trial()
        if failed := {file for file, _ in first.having("fail")}:
            again = sorted(failed) if all(map(self.rig.is_committed, failed)) else files
            rerun = self.rig.run("the head again, to see whether the failures repeat", again)
        verdict = judge_head(first, rerun)
        if verdict.result != "unknown" and (doubt := self._doubt_of_head(verdict, files)):
            return HeadVerdict("unknown", doubt)
        return verdict

    def _doubt_of_head(self, verdict: HeadVerdict, files: Sequence[str]) -> str:
        """Where other code than the clone's may have run, a canary has to show that it did not."""
        suspects = {f"node_modules holds a copy of {name}": paths for name, paths in self.copies.items()}
        python = [path for path in self.division.source if path.endswith(".py")]
        if python and self.rig.is_unwitnessed:
            suspects["the command starts a Python that prgate could not point at the commit"] = python
        for suspicion, paths in suspects.items():
            self.rig.lay_out_canary(paths)
            unmoved = unmoved_files(verdict.outcomes, self.rig.run(_CANARY, files, quietly=True))
            failing = {file for (file, _), outcome in verdict.outcomes.items() if outcome == "fail"}
            deciding = failing or {file for (file, _), outcome in verdict.outcomes.items() if outcome == "pass"}
            if deciding <= set(unmoved):
                return f"{suspicion}, and the tests did not load the changed source"
        return ""

    def on_base(self, head: HeadVerdict, *, can_select: bool) -> BaseVerdict:
        division = self.division
        if head.result != "pass":
            return BaseVerdict("not-run", "the head did not pass")
        if not (division.source and division.tests):
            return BaseVerdict("not-run", f"the change has no {'source' if division.tests else 'test'}")
        passed = {key for key, outcome in head.outcomes.items() if outcome == "pass"}
        changed = set(division.tests)
        # A report that names no files cannot be narrowed to the changed ones.
        watched = {key for key in passed if key[0] in changed or not (can_select or key[0])}
        if not watched:
            return BaseVerdict("unknown", "none of the changed tests ran on the head")
        self._lay_out_base((*division.source, *division.others))
        first = self.rig.run("the changed tests, without the change", division.tests)
        if first.having("fail") or (first.files_in_error and division.others):
            return self._repeated(watched, first)
        verdict = judge_base(watched, first)
        if verdict.result == "passes" and (doubt := self._doubt_of_base(verdict)):
            return BaseVerdict("unknown", doubt, dict.fromkeys(watched, "unknown"))
        return verdict

    def _repeated(self, watched: set[Key], first: Trial) -> BaseVerdict:
        """The second run has the head's data and documents, so a failure in both is owed to the source."""
        others, tests = self.division.others, self.division.tests
        if others:
            self._lay_out_base(self.division.source)
        failing = {file for file, _ in first.having("fail")}
        files = sorted(failing) if not others and failing <= set(tests) else tests
        second = self.rig.run("without the change again, to see whether the failures repeat", files)
        if others and second.having("fail") and second.having("fail").isdisjoint(first.having("fail")):
            first, second = second, self.rig.run("without the change a third time", tests)
        elif others and not (second.void or second.having("fail") or second.files_in_error):
            return BaseVerdict(
                "unknown",
                f"the tests fail only when {others[0]}{' or the like' * (len(others) > 1)} goes back too, "
                "which may be their own input, or they are flaky",
                dict.fromkeys(watched, "unknown"),
            )
        spared = set(tests) - set(files)
        settled = [case for case in first.cases if case.file in spared]
        return judge_base(watched, Trial([*settled, *second.cases], second.code, second.void), first)

    def _doubt_of_base(self, verdict: BaseVerdict) -> str:
        if self.division.kept:
            return f"the tests pass, but {self.division.kept}"
        if self.copies:
            return f"the tests pass, but node_modules holds a copy of {next(iter(self.copies))}"
        self.rig.lay_out_canary(self.division.source, self.merge_base, self.division.others)
        canary = self.rig.run(_CANARY, self.division.tests, quietly=True)
        if canary.void:
            return f"the tests pass, but the canary did not run: {canary.void}"
        if unmoved := unmoved_files(verdict.outcomes, canary):
            return f"{unmoved[0] or 'the suite'} passes even with the changed source broken, so it does not load that"
        return ""

    def _lay_out_base(self, paths: Sequence[str]) -> None:
        self.rig.lay_out(self.merge_base, paths, self.division.grafts)
