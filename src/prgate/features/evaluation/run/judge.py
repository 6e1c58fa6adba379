"""The labelled descriptions that ship with prgate, and how a judge's answers to them are scored."""

import tomllib
from collections import Counter
from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import NamedTuple

from prgate.core.diff import Diff, FileChange, Hunk
from prgate.core.policy import Paths
from prgate.features.judge.faults import FAULTS
from prgate.features.judge.prompt import brief_judge
from prgate.features.judge.verdict import Rewrite
from prgate.models.question import Question

_OUTCOMES = ("caught", "denied-elsewhere", "missed", "passed", "wrongly-denied")


class JudgeCase(NamedTuple):
    """A labelled description.

    A faulty case has its `fault`, on the line that holds `at`. A clean one only comes `near` a fault.
    """

    body: str
    diff: Diff
    fault: str = ""
    at: str = ""
    near: str = ""

    def is_found_by(self, rewrite: Rewrite) -> bool:
        return self.at in rewrite.was if self.at else not rewrite.was or rewrite.fault == "omission"


def judge_cases() -> dict[str, JudgeCase]:
    """The cases by their prompts' ids, so that neither a name nor the order gives a label away."""
    folder = files("prgate.features.evaluation") / "cases"
    rows = [
        row
        for name in ("faulty", "clean")
        for row in tomllib.loads((folder / f"judge-{name}.toml").read_text("utf-8"))["case"]
    ]
    cases = [JudgeCase(**row | {"diff": _diff(row["diff"])}) for row in rows]
    return dict(sorted((_question(case).id, case) for case in cases))


def judge_questions(room: int | None = None) -> dict[str, Question[tuple[Rewrite, ...]]]:
    return {name: _question(case, room) for name, case in judge_cases().items()}


def score_judge(answers: Mapping[str, Sequence[Rewrite] | None]) -> dict[str, object]:
    """Scores a judge's answers.

    A case with no answer is neither caught nor passed. A denial is a catch only if it rewrites the faulty line.
    """
    cases = judge_cases()
    outcomes = {name: _outcome(case, answers.get(name)) for name, case in cases.items()}
    told = Counter(outcomes.values())
    by_fault = Counter((case.fault or case.near, outcomes[name]) for name, case in cases.items())
    return {
        "faulty": sum(bool(case.fault) for case in cases.values()),
        "clean": sum(not case.fault for case in cases.values()),
        **{outcome.replace("-", "_"): told[outcome] for outcome in (*_OUTCOMES, "unanswered")},
        "by_fault": {
            fault: {outcome.replace("-", "_"): by_fault[fault, outcome] for outcome in _OUTCOMES} for fault in FAULTS
        },
        "cases": [{"id": name, "fault": case.fault or None, "outcome": outcomes[name]} for name, case in cases.items()],
    }


def _outcome(case: JudgeCase, rewrites: Sequence[Rewrite] | None) -> str:
    if rewrites is None:
        return "unanswered"
    if not case.fault:
        return "wrongly-denied" if rewrites else "passed"
    return "caught" if any(map(case.is_found_by, rewrites)) else "denied-elsewhere" if rewrites else "missed"


def _question(case: JudgeCase, room: int | None = None) -> Question[tuple[Rewrite, ...]]:
    return brief_judge(case.body, case.diff, Paths(), room).question


def _diff(text: str) -> Diff:
    parts = [part.splitlines() for part in text.split("=== ")[1:]]
    return Diff([FileChange(path, "modified", (Hunk(1, 1, "", tuple(lines)),)) for path, *lines in parts])
