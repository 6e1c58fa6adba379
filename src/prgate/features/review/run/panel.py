"""Asks the critics side by side, and hands over each one's testimony as soon as it is given."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import NamedTuple

from prgate.features.review.citing import after_second_try, second_try
from prgate.features.review.evidence import CODERABBIT, CriticAnswer, PartAnswer, Reviewed, Silence, Testimony
from prgate.features.review.questions import ContextTooSmall, CriticBrief, located, questions_for
from prgate.features.review.quorum import Panel
from prgate.features.review.replies import Review
from prgate.features.review.run import coderabbit
from prgate.features.review.run.briefing import Briefing
from prgate.models.call import Usage
from prgate.models.keys import without_keys
from prgate.models.question import Question
from prgate.system.deadline import Deadline
from prgate.workspace import Workspace
from prgate.workspace.ask import Answer, Failure, ask, fallback_chain, family_of, prompt_room

# Called from any thread with a critic, what it is doing or how it ended, and whether it has ended.
CriticProgress = Callable[[str, str, bool], None]


class Sitting(NamedTuple):
    """One run of the panel. `parts` were answered in earlier runs. `record` is called from any thread."""

    workspace: Workspace
    panel: Panel
    reviewed: Reviewed
    briefing: Briefing
    parts: Sequence[PartAnswer]
    record: Callable[[Testimony], None]
    progress: CriticProgress


class _DiffReading(NamedTuple):
    """One model's pass over the diff. It read all of it when `fault` is ""."""

    review: Review = Review(())
    usage: Usage = Usage()
    fault: str = ""


def convene(sitting: Sitting, critics: Sequence[str]) -> None:
    """Asks the critics, side by side.

    `critics` may hold CodeRabbit. If recording fails, or the user interrupts, every critic is ended first.
    """
    deadline = Deadline(sitting.panel.policy.deadline)
    with ThreadPoolExecutor(max(1, len(critics))) as pool:
        try:
            for heard in as_completed([pool.submit(_hear, sitting, name, deadline) for name in critics]):
                testimony = heard.result()
                sitting.record(testimony)
                outcome = testimony.outcome
                sitting.progress(outcome.critic, "answered" if isinstance(outcome, CriticAnswer) else "no answer", True)
        finally:
            deadline.cancel()


def _hear(sitting: Sitting, name: str, deadline: Deadline) -> Testimony:
    start = time.monotonic()
    try:
        testimony = _hear_coderabbit(sitting, deadline) if name == CODERABBIT else _hear_critic(sitting, name, deadline)
    except OSError as fault:  # a full disk has no room for a program's input or output
        testimony = Testimony(Silence(name, f"it could not be run: {fault.strerror or fault}"))
    return testimony._replace(usage=(*testimony.usage, ("seconds", round(time.monotonic() - start, 2))))


def _hear_critic(sitting: Sitting, name: str, deadline: Deadline) -> Testimony:
    """Asks one critic, then its fallbacks.

    A fallback starts afresh, from its own earlier answer and for its own context, so an answer is always one model's.
    """
    panel = sitting.panel
    usage, faults = Usage(), []
    for model in fallback_chain(panel.models, name):
        settings = panel.models.get(model)
        if not settings or not panel.admits(settings.tier):
            faults.append(f"{model}: {'its tier is not in `tiers`' if settings else 'no such model is defined'}")
            continue
        brief = sitting.briefing.for_model(name, settings)
        reading = _read_diff(sitting, brief, name, model, deadline)
        usage = usage.plus(reading.usage)
        if not reading.fault:
            answer = CriticAnswer(name, sitting.reviewed.lane, model, family_of(settings), settings.tier)
            remarks, fixed = reading.review
            coverage = sitting.briefing.coverage(brief, settings, fixed)
            return Testimony(answer, remarks, fixed, tuple(usage._asdict().items()), coverage)
        faults.append(reading.fault)
        if deadline.ended:
            break
    reason = "; ".join(faults).removeprefix(f"{name}: ")
    return Testimony(Silence(name, reason), usage=tuple(usage._asdict().items()))


def _read_diff(sitting: Sitting, brief: CriticBrief, name: str, model: str, deadline: Deadline) -> _DiffReading:
    """Puts the diff to one model, part by part.

    Each part is recorded as it is answered, so a diff too long for one run is finished by the next.

    Parts go one after another: a local server would queue them, and each would wait out its timeout in the queue.
    """
    settings = sitting.panel.models[model]
    try:
        questions = questions_for(brief, prompt_room(settings), markdown=settings.kind == "command")
    except ContextTooSmall as fault:
        return _DiffReading(fault=f"{model}: {fault}")
    reader = (name, model, family_of(settings))
    answered = {part.question: part for part in sitting.parts if (part.critic, part.model, part.family) == reader}
    is_split = len(questions) > 1
    fixed: list[str] = []
    usage = Usage()
    for number, question in enumerate(questions, 1):
        if question.id in answered:
            fixed += answered[question.id].fixed
            continue
        which = f"part {number} of {len(questions)}" if is_split else "the diff"
        sitting.progress(name, f"reading {which}" + (f" with {model}" if model != name else ""), False)
        outcome = _ask_and_verify(sitting, model, question, deadline)
        usage = usage.plus(outcome.usage)
        if isinstance(outcome, Failure):
            return _DiffReading(usage=usage, fault=outcome.reason + (f" (on {which})" if is_split else ""))
        if not is_split:
            return _DiffReading(outcome.value, usage)
        sitting.record(Testimony(PartAnswer(*reader, question.id, outcome.value.fixed), outcome.value.remarks))
        fixed += outcome.value.fixed
    return _DiffReading(Review((), tuple(fixed)), usage)


def _ask_and_verify(
    sitting: Sitting, model: str, question: Question[Review], deadline: Deadline
) -> Answer[Review] | Failure:
    """A model whose citations do not hold is asked once more. If that fails, its first reply stands."""
    first = ask(sitting.workspace, model, question, deadline, fallback=False)
    if isinstance(first, Failure):
        return first
    prompt, doubted = second_try(question.prompt, first.value, sitting.panel.models[model].context)
    if not doubted:
        return first
    second = ask(sitting.workspace, model, question._replace(prompt=prompt), deadline, fallback=False)
    review = first.value if isinstance(second, Failure) else after_second_try(first.value, doubted, second.value)
    return first._replace(value=review, usage=first.usage.plus(second.usage))


def _hear_coderabbit(sitting: Sitting, deadline: Deadline) -> Testimony:
    if not coderabbit.is_installed():
        return Testimony(Silence(CODERABBIT, "it is not installed, and did not run", absent=True))
    repository, reviewed = sitting.workspace.need_repository("review"), sitting.reviewed
    # It reads whatever is checked out, so that must be the reviewed commit both before and after.
    if repository.resolve("HEAD") != reviewed.commit:
        return Testimony(Silence(CODERABBIT, "it reviews the checked-out commit only, so switch to this one"))
    sitting.progress(CODERABBIT, "reading the diff", False)
    try:
        remarks = coderabbit.review(repository.root, reviewed.base, deadline)
    except coderabbit.Incomplete as fault:
        return Testimony(Silence(CODERABBIT, without_keys(str(fault))[:400]))
    if repository.resolve("HEAD") != reviewed.commit:
        return Testimony(Silence(CODERABBIT, "the checked-out commit changed while it ran"))
    remarks = [remark._replace(issue=without_keys(remark.issue)) for remark in remarks]
    return Testimony(CriticAnswer(CODERABBIT, reviewed.lane), located(remarks, sitting.briefing.bare))
