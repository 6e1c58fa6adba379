"""`prgate review` and its subcommands: evidence goes into the ledger, and the gate decides from there."""

from collections.abc import Mapping, Sequence
from functools import partial
from sqlite3 import Connection

from prgate.core.errors import PrgateError
from prgate.core.forge import ForgeError
from prgate.features.review.evidence import (
    CODERABBIT,
    SELF,
    CriticAnswer,
    Evidence,
    Resolution,
    ReviewFinding,
    Testimony,
)
from prgate.features.review.gate import Position, decide
from prgate.features.review.mismatch import ci_mismatch, head_mismatch
from prgate.features.review.questions import questions_for
from prgate.features.review.quorum import check_author, check_reachable, coderabbit_answered, critics_to_ask
from prgate.features.review.replies import Review
from prgate.features.review.result import Result
from prgate.features.review.run import ledger
from prgate.features.review.run.briefing import Briefing
from prgate.features.review.run.marker import is_left_behind, read_result, record_push, run_gate
from prgate.features.review.run.panel import CriticProgress, Sitting, convene
from prgate.features.review.run.record import record_bypass, record_testimony, record_verdict
from prgate.features.review.run.target import Target
from prgate.features.review.scope import left_out
from prgate.models.question import Question
from prgate.store.database import StoreError
from prgate.workspace.ask import family_of
from prgate.workspace.forge import open_pull_of_branch


def review(
    target: Target, progress: CriticProgress, author_family: str = "", own: Review | None = None, *, full: bool = False
) -> Result:
    """Ask whoever has not answered yet, then run the gate. With the calling agent's `own` review, no model is asked.

    With `full`, a critic whose answer rests on an earlier one is asked too, and all read the whole diff.
    """
    panel, reviewed = target.panel, target.reviewed
    # A write comes first, so that a ledger that cannot take the answers is found before they are paid for.
    with target.state.writing() as db:
        evidence = _with_author(db, target, author_family)
        check_reachable(panel, reviewed)
        check_author(panel, evidence)
        if own:
            record_testimony(db, reviewed, Testimony(CriticAnswer(SELF, reviewed.lane), own.remarks, own.fixed))
        parts, carried = ledger.read_parts(db, reviewed), ledger.read_carried(db, reviewed)
    families = {name: family_of(panel.models[name]) for name in panel.seated}
    critics = [] if own else critics_to_ask(panel, reviewed, evidence, families)
    critics += [name for name in panel.seated if full and not own and carried.get(name) and name not in critics]
    if panel.policy.coderabbit and not coderabbit_answered(evidence):
        critics.append(CODERABBIT)
    briefing = Briefing(target, evidence, full=full)
    if reviewed.diff_id:
        convene(
            Sitting(target.workspace, panel, reviewed, briefing, parts, partial(_record, target), progress), critics
        )
    return _with_reach(target, _gate(target, ends_a_round=True), briefing.bare.left_out)


def own_question(target: Target) -> Question[Review]:
    """The question for the calling agent, which answers as the critic `self`.

    It is about the whole diff, since nothing shows that the same model answered before.
    """
    if not target.reviewed.diff_id:
        raise PrgateError(f"there is nothing to review: {target.reviewed.why_no_diff}")
    with target.state.reading() as db:
        evidence = ledger.read_evidence(db, target.reviewed, earlier_suggestions=True)
    (question,) = questions_for(Briefing(target, evidence).whole())
    return question


def status(target: Target) -> Result:
    """What the ledger says. The forge is not asked, and nothing is written."""
    with target.state.reading() as db:
        result = read_result(db, target.panel, target.reviewed, target.reviewed.commit)
    return _with_reach(target, result, left_out(target.readable_diff(), target.policy))


def clear(target: Target, author_family: str = "", *, dry_run: bool = False) -> Result:
    if author_family:
        check_author(target.panel, Evidence(author_family=author_family))
    if dry_run:
        return _rehearse_gate(target, author_family)
    with target.state.writing() as db:
        _with_author(db, target, author_family)
    return _with_reach(target, _gate(target), left_out(target.readable_diff(), target.policy))


def _rehearse_gate(target: Target, author_family: str) -> Result:
    result = status(target)
    evidence = result.evidence._replace(author_family=author_family or result.evidence.author_family)
    position = Position(target.tip(), result.marker, _mismatch(target))
    return result._replace(decision=decide(target.panel, target.reviewed, evidence, position), evidence=evidence)


def resolve(target: Target, ids: Sequence[str], resolution: Resolution) -> tuple[list[ReviewFinding], Result]:
    """Records one verdict on each of the findings, or on none if any is refused."""
    with target.state.writing() as db:
        findings = [record_verdict(db, target.reviewed, id, resolution) for id in dict.fromkeys(ids)]
        return findings, read_result(db, target.panel, target.reviewed, target.reviewed.commit)


def bypass(target: Target, reason: str) -> Result:
    by = target.repository.config("user.email") or target.repository.config("user.name")
    was_pushed_unseen = target.marker and is_left_behind(target.repository, target.marker, target.reviewed.commit)
    with target.state.writing() as db:
        record_bypass(db, target.reviewed, reason, by)
        if was_pushed_unseen and ledger.read_marker(db, target.reviewed.branch) == target.marker:
            return record_push(db, target.panel, target.reviewed)
        return run_gate(db, target.panel, target.reviewed, target.tip)


def _gate(target: Target, *, ends_a_round: bool = False) -> Result:
    """Runs the gate. The forge is asked outside the transaction, and only when nothing else stands in the way."""
    panel, reviewed = target.panel, target.reviewed
    with target.state.reading() as db:
        hopeful = read_result(db, panel, reviewed, target.tip()).decision.verdict == "clean"
    # Evidence can arrive between the two transactions, and a comparison that was not made must not pass then.
    mismatch = _mismatch(target) if hopeful else "the evidence changed during the run; run `prgate review clear`"
    with target.state.writing() as db:
        result = run_gate(db, panel, reviewed, target.tip, mismatch)
        if not (ends_a_round and result.decision.verdict == "blocked" and reviewed.diff_id):
            return result
        ledger.end_blocked_round(db, reviewed)
        return result._replace(evidence=ledger.read_evidence(db, reviewed))


def _mismatch(target: Target) -> str:
    """How the branch's open PR differs from what was reviewed, or "".

    The branch is looked up by name alone, so one named `42` is not PR 42.
    """
    branch = target.reviewed.branch
    try:
        found = open_pull_of_branch(target.workspace, branch) if branch else None
        if not found:
            return ""
        label = found.forge.project.label(found.pull.number)
        moved = head_mismatch(label, found.pull, target.reviewed.commit)
        return moved or ci_mismatch(label, found.forge.ci_state(found.pull))
    except ForgeError as fault:
        return f"the branch's PR and its CI cannot be read: {fault}"


def _with_author(db: Connection, target: Target, family: str) -> Evidence:
    """The evidence with `--author-family` recorded, since the hooks run the gate without that flag."""
    evidence = ledger.read_evidence(db, target.reviewed, earlier_suggestions=True)
    if not family or family == evidence.author_family:
        return evidence
    ledger.add_event(db, "author", target.reviewed, family=family)
    return evidence._replace(author_family=family)


def _with_reach(target: Target, result: Result, unread: Mapping[str, str]) -> Result:
    """The result with the files that no critic is shown, and those that each did not read again."""
    with target.state.reading() as db:
        return result._replace(left_out=unread, carried=ledger.read_carried(db, target.reviewed))


def _record(target: Target, testimony: Testimony) -> None:
    try:
        with target.state.writing() as db:
            record_testimony(db, target.reviewed, testimony)
    except StoreError as fault:
        critic = testimony.outcome.critic
        blockers = [f"{each.file}:{each.line or 1}: {each.issue[:300]}" for each in testimony.remarks if each.blocks]
        lost = f", which had the blocking findings [{' | '.join(blockers[:10])}]" if blockers else ""
        raise StoreError(f"{fault.cause}, so {critic} must be asked again for its reply{lost}", fault.remedy) from None
