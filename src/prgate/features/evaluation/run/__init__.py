"""Puts a set of labelled questions to a model, or to whoever answers a folder of prompts, and scores the replies."""

import os
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import partial
from typing import Any, NamedTuple

from prgate.core.errors import PrgateError
from prgate.core.user_settings import ModelSettings
from prgate.features.evaluation.run.audit import audit_cases, score_audit
from prgate.features.evaluation.run.critic import critic_questions, score_critic
from prgate.features.evaluation.run.guidelines import guidelines_cases, guidelines_questions, score_guidelines
from prgate.features.evaluation.run.judge import judge_questions, score_judge
from prgate.models.call import Usage
from prgate.models.question import MalformedReply, Question
from prgate.system.deadline import Deadline
from prgate.system.files import read_text, write_bytes
from prgate.workspace import Workspace
from prgate.workspace.ask import Answer, ask, find_model, model_fault, prompt_room


class EvaluatedRole(NamedTuple):
    """What a model is scored as: an auditor, a judge, a critic or a reader of instruction files.

    `questions` gives each case's question by name, for a model or for none. `score` takes the answers by name, with
    None for a missing one.
    """

    name: str
    questions: Callable[[ModelSettings | None], Mapping[str, Question[Any]]]
    score: Callable[[Mapping[str, Any]], Mapping[str, object]]


class Evaluation(NamedTuple):
    """The scores of one run. `unanswered` holds the reason for each case without a valid reply."""

    role: str
    answered_by: str
    cases: int
    figures: Mapping[str, object]
    unanswered: Mapping[str, str]
    usage: Usage | None = None

    def to_json(self) -> dict[str, object]:
        return self._asdict() | {"usage": self.usage and self.usage._asdict()}


ROLES = ("audit", "judge", "critic", "guidelines")


def evaluated_role(name: str, pages: str | None = None, labels: str | None = None) -> EvaluatedRole:
    """`pages` and `labels` are files that take the place of the audit's own cases."""
    if name == "judge":
        return EvaluatedRole(name, lambda model: judge_questions(prompt_room(model) if model else None), score_judge)
    if name == "critic":
        return EvaluatedRole(
            name, lambda model: critic_questions(markdown=not model or model.kind == "command"), score_critic
        )
    if name == "guidelines":
        repositories = guidelines_cases()
        return EvaluatedRole(
            name,
            lambda model: guidelines_questions(repositories, prompt_room(model) if model else None),
            partial(score_guidelines, repositories),
        )
    cases = audit_cases(pages, labels)
    return EvaluatedRole(name, lambda _: {id: case.question for id, case in cases.items()}, partial(score_audit, cases))


def write_prompts(role: EvaluatedRole, folder: str) -> int:
    """One `NAME.txt` for each case, to be answered in `NAME.json`. Gives their number."""
    questions = role.questions(None)
    for name, question in questions.items():
        write_bytes(os.path.join(folder, f"{name}.txt"), question.prompt.encode())
    return len(questions)


def evaluate_replies(role: EvaluatedRole, folder: str) -> Evaluation:
    questions = role.questions(None)
    paths = {name: os.path.join(folder, f"{name}.json") for name in questions}
    if not any(map(os.path.exists, paths.values())):
        raise PrgateError(
            f"{folder} holds no reply to the {role.name} prompts",
            f"run `prgate evaluate {role.name} --write-prompts DIR`, and answer each NAME.txt in NAME.json",
        )
    answers, unanswered = dict.fromkeys(questions), {}
    for name, path in paths.items():
        try:
            answers[name] = questions[name].read(read_text(path))
        except MalformedReply as fault:
            unanswered[name] = f"{path} is malformed: {fault}"
        except PrgateError as fault:
            unanswered[name] = fault.cause
    return Evaluation(role.name, f"the replies in {folder}", len(questions), role.score(answers), unanswered)


def evaluate_model(
    workspace: Workspace, role: EvaluatedRole, model: str, jobs: int, advance: Callable[[int, int], None]
) -> Evaluation:
    """Asks a model every case, and scores it. Fallbacks are not asked, so every figure is this model's own."""
    settings = find_model(workspace, model)
    if fault := model_fault(settings):
        raise PrgateError(f"the model '{model}' cannot answer: {fault}")
    questions = role.questions(settings)
    answers, unanswered, usage = dict.fromkeys(questions), {}, Usage()
    deadline = Deadline()
    with ThreadPoolExecutor(jobs) as pool:
        try:
            asked = {pool.submit(ask, workspace, model, q, deadline, fallback=False): n for n, q in questions.items()}
            for done, future in enumerate(as_completed(asked), 1):
                outcome = future.result()
                usage = usage.plus(outcome.usage)
                if isinstance(outcome, Answer):
                    answers[asked[future]] = outcome.value
                else:
                    unanswered[asked[future]] = outcome.reason
                advance(done, len(asked))
        finally:
            deadline.cancel()  # on Ctrl-C the pool would otherwise work through every case first
    name = f"{model} ({settings.model})" if settings.model else model
    return Evaluation(role.name, name, len(questions), role.score(answers), dict(sorted(unanswered.items())), usage)
