"""The only way to a receipt: the rules under the hook's profile, then the audit and the judge that policy names."""

from collections.abc import Callable

from prgate.core.errors import PrgateError
from prgate.core.policy import AGENT
from prgate.core.report import Report, Skipped
from prgate.features.judge.audit.prompt import audit_questions
from prgate.features.judge.judgement import Judgement
from prgate.features.judge.one_question import AgentAnswers, one_question
from prgate.features.judge.receipt import LIFETIME
from prgate.features.judge.run import receipt_table
from prgate.features.judge.run.audit import Audited, ask_auditor, by_agent, input_of
from prgate.features.judge.run.draft import Draft, check_as_the_hook_would
from prgate.features.judge.run.receipts import receipt_now, steps_to_receipt
from prgate.features.judge.run.voice import ask_judge, brief_for
from prgate.models.question import Question
from prgate.workspace import Workspace
from prgate.workspace.state import recording

AgentStandIn = Callable[[Question[AgentAnswers]], AgentAnswers]


def question_for_agent(draft: Draft) -> Question[AgentAnswers]:
    """All that the calling agent must answer. Where policy names nobody, it may still be the judge."""
    policy = draft.rules.policy
    if policy.audit == AGENT == policy.judge:
        return one_question(input_of(draft.proposal))
    if policy.audit == AGENT:
        audit = audit_questions(input_of(draft.proposal))[0]
        return Question(audit.prompt, audit.schema, lambda reply: AgentAnswers(audit=audit.read(reply)), audit.bound_to)
    if policy.judge != AGENT and (policy.judge or policy.audit):
        role = f"'{policy.judge}' as the judge" if policy.judge else f"'{policy.audit}' as the auditor"
        raise PrgateError(f"policy names the model {role}", "leave out --prompt and --verdict")
    voice = brief_for(draft.body, draft.change, policy).question
    return Question(voice.prompt, voice.schema, lambda reply: AgentAnswers(rewrites=voice.read(reply)), voice.bound_to)


def by_rules(workspace: Workspace, draft: Draft) -> Report:
    policy = draft.rules.policy
    report = check_as_the_hook_would(workspace, draft, draft.body)
    waiting = [
        name for name, named in (("the audit", policy.audit), ("the judge", policy.judge)) if named and report.blocks
    ]
    return report.merged(Report(skipped=tuple(Skipped(name, "it is asked once the rules pass") for name in waiting)))


def write_receipt(workspace: Workspace, draft: Draft, stand_in: AgentStandIn | None) -> Judgement:
    policy = draft.rules.policy
    report = by_rules(workspace, draft)
    if report.blocks:
        return Judgement(report)
    if AGENT in (policy.audit, policy.judge) and not stand_in:
        steps = steps_to_receipt(policy, draft.description.path or "BODY", draft.base, draft.head)
        raise PrgateError("policy asks the calling agent, and --verdict is missing", "; ".join(steps))
    answers = stand_in(question_for_agent(draft)) if stand_in else AgentAnswers()
    audited = _audited(workspace, draft, answers)
    if audited:
        report = report.merged(audited.report(policy, policy.hook.profile, report))
    judgement = _judged(workspace, draft, answers, report)._replace(auditor=audited.auditor if audited else "")
    judgement = judgement._replace(report=report.merged(judgement.report))
    if judgement.verdict == "pass":
        _record(workspace, draft, judgement.judge)
    return judgement._replace(receipt=judgement.verdict == "pass")


def _audited(workspace: Workspace, draft: Draft, answers: AgentAnswers) -> Audited | None:
    if not answers.audit:
        return ask_auditor(workspace, draft.proposal, None) if draft.rules.policy.audit else None
    audited = by_agent(input_of(draft.proposal), answers.audit)
    if faults := audited.audit.bad_citations:
        raise PrgateError(
            f"the reply cites what the diff does not show ({'; '.join(faults)})",
            'copy each citation exactly from one line of the diff, or answer "unknown", and give the reply again',
        )
    return audited


def _judged(workspace: Workspace, draft: Draft, answers: AgentAnswers, so_far: Report) -> Judgement:
    policy = draft.rules.policy
    if answers.rewrites is not None:
        unseen = () if answers.audit else brief_for(draft.body, draft.change, policy).skipped
        return Judgement(Report(skipped=unseen), AGENT, answers.rewrites)
    if policy.judge and not so_far.blocks:
        return ask_judge(workspace, draft.proposal, None)
    why = "it is asked once the audit passes" if policy.judge else "policy names none"
    return Judgement(Report(skipped=(Skipped("the judge", why),)))


def _record(workspace: Workspace, draft: Draft, judge: str) -> None:
    receipt = receipt_now(draft.body, draft.change.diff, draft.rules.policy, draft.description.path)
    repository = workspace.repository
    branch = repository.current_branch() if repository and draft.head in (None, "HEAD") else draft.head
    with recording(workspace) as connection:
        receipt_table.drop_before(connection, receipt.written_at - LIFETIME)
        receipt_table.add(connection, receipt._replace(judge=judge))
        if branch:
            receipt_table.add_branch(connection, branch.removeprefix("refs/heads/").removeprefix("origin/"))
