"""The audit at work: through a model, part by part, or through the calling agent."""

from collections.abc import Callable
from typing import NamedTuple

from prgate.changes.citations import Citations
from prgate.core.edits import apply_edits
from prgate.core.errors import PrgateError
from prgate.core.policy import AGENT, Policy, Profile
from prgate.core.report import Report, Skipped
from prgate.features.check.run import Proposal, submission
from prgate.features.judge.audit.findings import audit_report
from prgate.features.judge.audit.mending import mending_edits
from prgate.features.judge.audit.prompt import CLAIM_RULES, AuditInput, audit_input, audit_questions
from prgate.features.judge.audit.reply import AuditReply
from prgate.features.judge.audit.verified import Audit, verify
from prgate.features.judge.run.draft import save
from prgate.formats.plain import counted
from prgate.models.question import MalformedReply, Question, retry_prompt
from prgate.workspace import Workspace
from prgate.workspace.ask import Answer, Failure, ask, fallback_chain, find_model, prompt_room
from prgate.workspace.description import Description

AuditStandIn = Callable[[Question[AuditReply]], AuditReply]


class Audited(NamedTuple):
    """`auditor` is who answered, and `passed_over` why each model before it did not."""

    given: AuditInput
    audit: Audit
    auditor: str
    passed_over: tuple[str, ...] = ()

    def report(self, policy: Policy, profile: Profile, by_rules: Report | None = None) -> Report:
        """The audit's own report. `by_rules` is what the rules found, if they ran."""
        found = by_rules.findings if by_rules else ()
        refuted = {0 if finding.place else finding.line for finding in found if finding.rule in CLAIM_RULES}
        pr = self.given.pr
        report = audit_report(self.audit, pr.description, pr.title, policy, profile, refuted)
        return report.noting(*(f"fell back from {reason}" for reason in self.passed_over))


def input_of(proposal: Proposal) -> AuditInput:
    return audit_input(submission(*proposal), proposal.rules.policy)


def by_agent(given: AuditInput, reply: AuditReply) -> Audited:
    return Audited(given, verify([reply], given.statements, Citations(given.diff)), AGENT)


def ask_auditor(
    workspace: Workspace, proposal: Proposal, model: str | None, stand_in: AuditStandIn | None = None
) -> Audited:
    """The calling agent, else `model`, else policy's auditor. One model answers for every part of the diff."""
    given = input_of(proposal)
    if stand_in:
        return by_agent(given, stand_in(audit_questions(given)[0]))
    name = model or proposal.rules.policy.audit
    if name in ("", AGENT):
        raise PrgateError(
            "the auditor is the calling agent" if name else "policy names no auditor",
            "run `prgate audit BODY --prompt`, and give the answer to `prgate audit BODY --verdict -`; "
            "or name a model with --model",
        )
    find_model(workspace, name)
    citations, reasons = Citations(given.diff), list[str]()
    for candidate in fallback_chain(workspace.user_settings.models, name):
        try:
            questions = audit_questions(given, prompt_room(find_model(workspace, candidate)))
            replies = [_reply(workspace, candidate, question, given, citations) for question in questions]
        except PrgateError as fault:
            reasons.append(fault.cause if fault.cause.startswith(f"{candidate}: ") else f"{candidate}: {fault.cause}")
        else:
            return Audited(given, verify(replies, given.statements, citations), candidate, tuple(reasons))
    raise PrgateError(f"no model answered ({'; '.join(reasons)})", "try again, or see `prgate doctor`")


def _reply(
    workspace: Workspace, model: str, question: Question[AuditReply], given: AuditInput, citations: Citations
) -> AuditReply:
    """A model whose citations do not hold is asked once more. If that fails, its first reply stands."""
    first: Answer[AuditReply] | Failure = ask(workspace, model, question, fallback=False)
    if isinstance(first, Failure):
        raise PrgateError(first.reason)
    faults = verify([first.value], given.statements, citations).bad_citations
    if not faults:
        return first.value
    refusal = MalformedReply(f"some citations do not hold. {'; '.join(faults)}")
    second: Answer[AuditReply] | Failure = ask(
        workspace, model, question._replace(prompt=retry_prompt(question.prompt, refusal)), fallback=False
    )
    return first.value if isinstance(second, Failure) else second.value


def with_audit(workspace: Workspace, model: str | None, report: Report, proposal: Proposal) -> Report:
    """For `check --audit`: the rules' report, followed by the audit's."""
    policy = proposal.rules.policy
    if proposal.change.diff is None:
        return report.merged(Report(skipped=(Skipped("the audit", proposal.change.why_no_diff),)))
    if any(finding.rule in ("empty-body", "oversized-input") for finding in report.blocks):
        return report.merged(Report(skipped=(Skipped("the audit", "there is no description that it could read"),)))
    profile: Profile = "strict" if report.profile == "strict" else "standard"
    return report.merged(ask_auditor(workspace, proposal, model).report(policy, profile, report))


def mend(description: Description, audited: Audited) -> str:
    """Makes the auditor's edits in the file, and says so."""
    edits = mending_edits(audited.audit, audited.given.pr.description)
    if not edits:
        return "--apply found nothing to edit in the file"
    save(description, apply_edits(description.saved.text, edits))
    return f"--apply made {counted(len(edits), 'edit')}; this result is about the text before them"
