"""The voice judge at work: on its own, and after `check`."""

from collections.abc import Callable

from prgate.core.errors import PrgateError
from prgate.core.policy import AGENT, Policy
from prgate.core.report import Report, Skipped
from prgate.core.text import normalise
from prgate.features.check.run import Proposal
from prgate.features.judge.judgement import Judgement
from prgate.features.judge.prompt import Brief, brief_judge
from prgate.features.judge.run.draft import Draft, check_as_the_hook_would, need_file, save
from prgate.features.judge.verdict import Rewrite, apply_rewrites
from prgate.models.question import Question
from prgate.workspace import Workspace
from prgate.workspace.ask import ask_or_fail, find_model, prompt_room
from prgate.workspace.change import Change

StandIn = Callable[[Question[tuple[Rewrite, ...]]], tuple[Rewrite, ...]]
_NOT_ASKED = Report(skipped=(Skipped("the judge", "it is asked once the rules pass"),))
_RULES_NOT_RUN = Report(skipped=(Skipped("the rules", "`prgate check` and `prgate receipt write` run them"),))


def brief_for(body: str, change: Change, policy: Policy, room: int | None = None) -> Brief:
    if len(normalise(body)) > policy.max_chars:
        raise PrgateError(f"the description is over the limit of {policy.max_chars:,} characters", "shorten it")
    return brief_judge(body, change.diff, policy.paths, room, change.why_no_diff)


def judge_draft(
    workspace: Workspace, draft: Draft, model: str | None, stand_in: StandIn | None, *, apply: bool = False
) -> Judgement:
    """The judge alone. With `apply`, its rewrites go into the file, and the rules then read the result."""
    if apply:
        need_file(draft.description)
    judgement = ask_judge(workspace, draft.proposal, model, stand_in)
    if apply and judgement.rewrites:
        save(draft.description, text := apply_rewrites(draft.body, judgement.rewrites))
        report = check_as_the_hook_would(workspace, draft, text)
        return judgement._replace(report=report.merged(judgement.report), applied=True)
    report = judgement.report.merged(_RULES_NOT_RUN)
    return judgement._replace(report=report._replace(source=draft.description.source, base=draft.change.base))


def with_judge(workspace: Workspace, model: str | None, report: Report, proposal: Proposal) -> Report:
    """For `check --judge`: the rules' report, followed by the judge's rewrites as findings."""
    if report.exempt:
        return report
    if report.blocks:
        return report.merged(_NOT_ASKED)
    judged = ask_judge(workspace, proposal, model).as_report()
    if proposal.rules.policy.mode == "advise":
        judged = judged._replace(findings=tuple(finding._replace(severity="warn") for finding in judged.findings))
    return report.merged(judged)


def ask_judge(
    workspace: Workspace, proposal: Proposal, model: str | None, stand_in: StandIn | None = None
) -> Judgement:
    body, change, policy = proposal.body, proposal.change, proposal.rules.policy
    report = Report(chars=len(normalise(body)))
    if stand_in:
        question, skipped = brief_for(body, change, policy)
        return Judgement(report._replace(skipped=skipped), AGENT, stand_in(question))
    name = model or policy.judge
    if name in ("", AGENT):
        raise PrgateError(
            "the judge is the calling agent" if name else "policy names no judge",
            "run `prgate judge BODY --prompt`, and give the answer to `prgate judge BODY --verdict -`; "
            "or name a model with --model",
        )
    answer = ask_or_fail(workspace, name, lambda room: brief_for(body, change, policy, room).question)
    skipped = brief_for(body, change, policy, prompt_room(find_model(workspace, answer.model))).skipped
    notes = tuple(f"fell back from {reason}" for reason in answer.passed_over)
    return Judgement(report._replace(skipped=skipped, notes=notes), answer.model, answer.value)
