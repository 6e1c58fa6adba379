"""The voice judge at work: on its own, after `check`, and on the way to a receipt."""

import os
from collections.abc import Callable
from typing import NamedTuple

from prgate.core.errors import PrgateError
from prgate.core.policy import Policy
from prgate.core.report import Report, Skipped
from prgate.core.text import normalise
from prgate.features.check.run import Proposal, check_change
from prgate.features.judge.judgement import Judgement
from prgate.features.judge.prompt import Brief, brief_judge
from prgate.features.judge.receipt import LIFETIME
from prgate.features.judge.run import receipt_table as receipts
from prgate.features.judge.run.receipts import receipt_now, steps_to_receipt
from prgate.features.judge.verdict import Rewrite, apply_rewrites
from prgate.models.question import Question
from prgate.system.files import write_bytes
from prgate.workspace import HouseRules, Workspace
from prgate.workspace.ask import ask_or_fail, find_model, prompt_room
from prgate.workspace.change import Change, change_in_git
from prgate.workspace.description import Description, description_in_file
from prgate.workspace.state import open_state

AGENT = "agent"
StandIn = Callable[[Question[tuple[Rewrite, ...]]], tuple[Rewrite, ...]]
_NOT_ASKED = Report(skipped=(Skipped("the judge", "it is asked once the rules pass"),))
_RULES_NOT_RUN = Report(skipped=(Skipped("the rules", "`prgate check` and `prgate receipt write` run them"),))


class Draft(NamedTuple):
    """A description with its change and the gates' policy. `base` and `head` are as the user gave them."""

    description: Description
    change: Change
    rules: HouseRules
    base: str | None = None
    head: str | None = None

    @property
    def body(self) -> str:
        return self.description.saved.text


def read_subject(workspace: Workspace, path: str, base: str | None, head: str | None) -> Draft:
    description = description_in_file(path)
    change = change_in_git(workspace, base, head)
    return Draft(description, change, workspace.enforced_rules(change.base_commit), base, head)


def brief_for(body: str, change: Change, policy: Policy, room: int | None = None) -> Brief:
    if len(normalise(body)) > policy.max_chars:
        raise PrgateError(f"the description is over the limit of {policy.max_chars:,} characters", "shorten it")
    return brief_judge(body, change.diff, policy.paths, room, change.why_no_diff)


def judge_subject(
    workspace: Workspace, subject: Draft, model: str | None, stand_in: StandIn | None, *, apply: bool = False
) -> Judgement:
    """The judge alone. With `apply`, its rewrites go into the file, and the rules then read the result."""
    description, policy = subject.description, subject.rules.policy
    if apply and not (description.path and os.path.isfile(description.path)):
        raise PrgateError(f"--apply edits a file, and the description is from {description.source}", "save it to one")
    judgement = _judge(workspace, subject.body, subject.change, policy, model, stand_in)
    if apply and judgement.rewrites:
        report = _check(workspace, subject, _apply(description, judgement.rewrites))
        return judgement._replace(report=report.merged(judgement.report), applied=True)
    report = judgement.report.merged(_RULES_NOT_RUN)
    return judgement._replace(report=report._replace(source=description.source, base=subject.change.base))


def with_judge(workspace: Workspace, model: str | None, report: Report, proposal: Proposal) -> Report:
    """For `check --judge`: the rules' report, followed by the judge's rewrites as findings."""
    if report.exempt:
        return report
    if report.blocks:
        return report.merged(_NOT_ASKED)
    judgement = _judge(workspace, proposal.body, proposal.change, proposal.rules.policy, model, None)
    return report.merged(judgement.as_report())


def write_receipt(workspace: Workspace, subject: Draft, stand_in: StandIn | None) -> Judgement:
    """The only way to a receipt: the rules under the hook's profile, then the judge that policy names."""
    policy = subject.rules.policy
    if stand_in and policy.judge not in ("", AGENT):
        raise PrgateError(f"policy names the model '{policy.judge}' as the judge", "leave out --verdict")
    report = _check(workspace, subject, subject.body)
    if report.blocks:
        return Judgement(report.merged(_NOT_ASKED) if policy.judge else report)
    if policy.judge == AGENT and not stand_in:
        steps = steps_to_receipt(workspace, AGENT, subject.description.path or "BODY", subject.base, subject.head)
        raise PrgateError("the judge is the calling agent, and --verdict is missing", "; ".join(steps))
    if policy.judge or stand_in:
        judgement = _judge(workspace, subject.body, subject.change, policy, None, stand_in)
    else:
        judgement = Judgement(Report(skipped=(Skipped("the judge", "policy names none"),)))
    if not judgement.rewrites:
        receipt = receipt_now(subject.body, subject.change.diff, policy, subject.description.path)
        with open_state(workspace).writing() as connection:
            receipts.drop_before(connection, receipt.written_at - LIFETIME)
            receipts.add(connection, receipt._replace(judge=judgement.judge))
    return judgement._replace(report=report.merged(judgement.report), receipt=not judgement.rewrites)


def _judge(
    workspace: Workspace, body: str, change: Change, policy: Policy, model: str | None, stand_in: StandIn | None
) -> Judgement:
    report = Report(chars=len(normalise(body)))
    if stand_in:
        question, skipped = brief_for(body, change, policy)
        return Judgement(report._replace(skipped=skipped), AGENT, stand_in(question))
    name = model or policy.judge
    if name in ("", AGENT):
        raise PrgateError(
            "the judge is the calling agent" if name else "policy names no judge",
            "run `prgate judge BODY --prompt`, answer it in a file, and run `prgate judge BODY --verdict FILE`; "
            "or name a model with --model",
        )
    answer = ask_or_fail(workspace, name, lambda room: brief_for(body, change, policy, room).question)
    skipped = brief_for(body, change, policy, prompt_room(find_model(workspace, answer.model))).skipped
    notes = tuple(f"fell back from {reason}" for reason in answer.passed_over)
    return Judgement(report._replace(skipped=skipped, notes=notes), answer.model, answer.value)


def _check(workspace: Workspace, subject: Draft, body: str) -> Report:
    report = check_change(workspace, body, "", subject.change, subject.rules, subject.rules.policy.hook.profile)
    return report._replace(source=subject.description.source)


def _apply(description: Description, rewrites: tuple[Rewrite, ...]) -> str:
    assert description.path
    # A model can take minutes, and the author may have gone on writing.
    if description_in_file(description.path).saved != description.saved:
        raise PrgateError(f"{description.source} changed while it was judged, and was left alone", "run this again")
    text = apply_rewrites(description.saved.text, rewrites)
    write_bytes(description.path, description.saved.encode(text))
    return text
