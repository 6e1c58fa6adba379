"""Scores a critic on small diffs, most with one planted bug, under the very prompts that a review sends."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import msgspec

from prgate.core.patch import read_diff
from prgate.core.policy import Policy
from prgate.features.review.context.gathering import gather
from prgate.features.review.questions import CriticBrief, questions_for
from prgate.features.review.replies import Review
from prgate.features.review.scope import lane_of
from prgate.features.review.source import Source
from prgate.models.question import Question

_SLACK = 1  # lines by which a citation may miss


class Bug(msgspec.Struct):
    """The bug that was planted in a case. `lines` are those of the cause and of the harm, on the new side."""

    file: str
    lines: list[int]
    what: str


class CriticCase(msgspec.Struct):
    """`files` is the reviewed commit. A case without it is a diff alone, as under `context = false`."""

    name: str
    bug: Bug | None
    diff: str
    description: str = ""
    files: dict[str, str] = {}


@cache
def critic_cases() -> dict[str, CriticCase]:
    """The cases, named and ordered by a hash of the diff so that neither gives the label away."""
    data = files("prgate.features.evaluation").joinpath("cases/critic.jsonl").read_bytes()
    cases = msgspec.json.Decoder(CriticCase).decode_lines(data)
    return dict(sorted((read_diff(case.diff).content_id[:10], case) for case in cases))


def critic_questions(*, markdown: bool = True) -> dict[str, Question[Review]]:
    """Each case's question. With `markdown` a reply in that form is taken too, as from a `command` model."""
    questions = {}
    for name, case in critic_cases().items():
        diff = read_diff(case.diff)
        context = gather(Source(case.files.keys, case.files.get), diff.files, case.description)
        brief = CriticBrief(diff.files, lane_of(diff, Policy()), diff.content_id, context=context)
        (questions[name],) = questions_for(brief, markdown=markdown)
    return questions


def score_critic(answers: Mapping[str, Review | None]) -> dict[str, object]:
    """Scores a critic's answers. A case without one is neither caught nor passed."""
    cases = critic_cases()
    outcomes = {name: _outcome(case, answers.get(name)) for name, case in cases.items()}
    told = list(outcomes.values())
    return {
        "planted": sum(case.bug is not None for case in cases.values()),
        "clean": sum(case.bug is None for case in cases.values()),
        **{
            kind.replace("-", "_"): told.count(kind)
            for kind in ("caught", "blocked-elsewhere", "missed", "passed", "wrongly-blocked", "unanswered")
        },
        "cases": [{"id": name, "name": cases[name].name, "outcome": outcome} for name, outcome in outcomes.items()],
    }


def _outcome(case: CriticCase, review: Review | None) -> str:
    if review is None:
        return "unanswered"
    blockers = [remark for remark in review.remarks if remark.blocks]
    if not (bug := case.bug):
        return "wrongly-blocked" if blockers else "passed"
    cited = [remark.line for remark in blockers if remark.file == bug.file and remark.line]
    if any(abs(line - planted) <= _SLACK for line in cited for planted in bug.lines):
        return "caught"
    return "blocked-elsewhere" if blockers else "missed"
