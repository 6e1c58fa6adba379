"""A review's result, as text and as JSON."""

from collections.abc import Iterator

from prgate.features.review.evidence import SELF, Remark, ReviewFinding
from prgate.features.review.findings import can_be_fixed, is_open, open_blockers, standing, state_of
from prgate.features.review.quorum import answers_needed, self_is_enough
from prgate.features.review.result import Attendance, Result, attendance, coderabbit_attendance
from prgate.formats.plain import counted, paint, printable, printable_lines

_VERDICT_STYLES = {"clean": "green", "blocked": "red", "not-reviewed": "red"}
_SEVERITY_STYLES = {"critical": "red", "important": "yellow", "suggestion": "blue"}
_MOST_LISTED = 10
_STOP = "This branch has been blocked in {} rounds. Stop, and ask a person how to go on."


def to_json(result: Result, *, flags: str = "", open_only: bool = False) -> dict[str, object]:
    reviewed, rabbit = result.reviewed, coderabbit_attendance(result)
    return {
        "verdict": result.decision.verdict,
        "reasons": list(result.decision.reasons),
        "pending": result.pending,
        "branch": reviewed.branch or None,
        "commit": reviewed.commit,
        "base": reviewed.base or None,
        "diff": reviewed.diff_id or None,
        "lane": reviewed.lane,
        "protected": reviewed.protected,
        "marker": result.marker._asdict() if result.marker else None,
        "responded": result.responded,
        "quorum": answers_needed(result.panel.policy, reviewed),
        "critics": [each._asdict() for each in attendance(result)],
        "coderabbit": rabbit._asdict() if rabbit else None,
        "findings": [finding_json(each, reviewed.diff_id) for each in _findings(result, open_only)],
        "left_out": [{"path": path, "kind": kind} for path, kind in result.left_out.items()],
        "blocked_rounds": result.evidence.blocked_rounds,
        "next": list(next_steps(result, flags)),
    }


def finding_json(finding: ReviewFinding, diff_id: str) -> dict[str, object]:
    remark, verdict = finding.remark, standing(finding, diff_id)
    return {
        "id": finding.id,
        "critic": finding.critic,
        "critics": finding.critics,
        **{key: getattr(remark, key) for key in ("severity", "file", "line", "issue", "in_diff")},
        "quote": remark.quote or None,
        "unverified": remark.unverified or None,
        "also": [{"critic": critic, "line": each.line, "issue": each.issue} for critic, each in _other_words(finding)],
        "state": state_of(finding, diff_id),
        "reason": verdict.reason if verdict else None,
        "ticket": (verdict.ticket or None) if verdict else None,
    }


def _other_words(finding: ReviewFinding) -> list[tuple[str, Remark]]:
    """How else the fault was last reported. Two faults could have been taken for one, so no wording is hidden."""
    latest = [(critic, remark) for critic, diff_id, remark in finding.reports if diff_id == finding.latest_diff]
    lead = finding.remark
    return [(critic, each) for critic, each in latest if (each.issue, each.line) != (lead.issue, lead.line)]


def unreadable_json(reason: str) -> dict[str, object]:
    """The JSON for a ledger that cannot be read, which counts as not reviewed."""
    nothing: dict[str, object] = {"lane": None, "responded": 0, "critics": [], "findings": []}
    return {"verdict": "not-reviewed", "reasons": [reason], "pending": True, **nothing}


def render(result: Result, *, flags: str = "", colour: bool = False, open_only: bool = False) -> str:
    reviewed, verdict = result.reviewed, result.decision.verdict
    findings = _findings(result, open_only)
    against = f" against {reviewed.base}" if reviewed.base else ""
    title = f"{reviewed.branch or 'detached'} at {reviewed.commit[:10]}{against}"
    scope = f"{reviewed.lane} lane, protected" if reviewed.protected else f"{reviewed.lane} lane"
    rabbit = coderabbit_attendance(result)
    headline = paint(verdict.replace("-", " "), _VERDICT_STYLES.get(verdict, "yellow"), colour)
    blocks = [
        [
            paint(printable(title), "bold", colour) + f" ({scope})",
            *_roll([*attendance(result), *([rabbit] if rabbit else [])]),
            *_left_out(result),
        ],
        *(list(_finding(each, reviewed.diff_id, colour)) for each in findings),
        [
            f"{headline}: {_tally(result)}",
            *(f"  {printable(reason)}" for reason in result.decision.reasons),
            f"  {_pending(result)}",
        ],
        [printable(step) for step in next_steps(result, flags)],
    ]
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def next_steps(result: Result, flags: str = "") -> Iterator[str]:
    """The commands to run next.

    `flags` are the user's --base and --head, without which the next command would be about another diff.
    """
    verdict = result.decision.verdict
    if result.needs_a_person:
        yield _STOP.format(result.evidence.blocked_rounds)
    elif verdict == "blocked":
        yield from _steps_past_blockers(result, flags)
    elif verdict == "not-reviewed" and result.reviewed.diff_id:
        if absent := [each.name for each in attendance(result) if each.status == "absent"]:
            yield f"To seat {', '.join(absent)}, define each under [models] in your own prgate/config.toml."
        if self_is_enough(result.panel, result.reviewed) and not result.responded:
            yield f"To review it yourself: {_self_review(flags)}."
        elif result.panel.seated or result.panel.policy.coderabbit:
            yield f"Run `prgate review{flags}`: it asks only those that have not answered."
    elif verdict == "mismatch":
        yield f"The review is kept. Run `prgate review clear{flags}` once that is settled."
    elif result.decision.passes and result.marker:
        yield f"Run `prgate review clear{flags}` to finish."


def _steps_past_blockers(result: Result, flags: str) -> Iterator[str]:
    diff_id = result.reviewed.diff_id
    blockers = open_blockers(result.evidence.findings, diff_id)
    by_self = self_is_enough(result.panel, result.reviewed)
    if by_self and diff_id and not result.responded:
        yield f"Nobody has reviewed this diff. To do so, and close what it fixes: {_self_review(flags)}."
    again = _self_review(flags) if by_self else f"run `prgate review{flags}`"
    yield f"Check each finding against the code. If it is right: commit a fix, push, and {again}."
    resolve = f"--reason TEXT{flags}`, then `prgate review clear{flags}`."
    if earlier := [each.id for each in blockers if can_be_fixed(each, diff_id)]:
        yield f"If a commit has fixed it already: `prgate review resolve {earlier[0]} --fixed {resolve}"
    yield f"If it is wrong: `prgate review resolve {blockers[0].id} --disproved {resolve}"


def _self_review(flags: str) -> str:
    return f"answer `prgate review --prompt{flags}`, then run `prgate review --verdict FILE{flags}`"


def _findings(result: Result, open_only: bool) -> list[ReviewFinding]:
    diff_id = result.reviewed.diff_id
    shown = [each for each in result.evidence.findings if is_open(each, diff_id) or not open_only]
    return sorted(shown, key=lambda each: (not is_open(each, diff_id), not each.remark.blocks))


def _roll(sources: list[Attendance]) -> Iterator[str]:
    width = max(len(each.name) for each in sources)
    for each in sources:
        through = [each.model if each.model != each.name else "", each.family and f"family {each.family}"]
        through.append(f"{counted(len(each.carried), 'file')} covered by its earlier answer" if each.carried else "")
        detail = each.reason or ", ".join(filter(None, through))
        yield printable(f"  {each.name:<{width}}  {each.status.replace('-', ' ')}{f': {detail}' if detail else ''}")


def _left_out(result: Result) -> Iterator[str]:
    named = [f"{path} ({kind})" for path, kind in result.left_out.items()]
    if named:
        more = f" and {len(named) - _MOST_LISTED} more (see --json)" if len(named) > _MOST_LISTED else ""
        yield printable(f"  not shown to critics: {', '.join(named[:_MOST_LISTED])}{more}")


def _finding(finding: ReviewFinding, diff_id: str, colour: bool) -> Iterator[str]:
    remark, verdict = finding.remark, standing(finding, diff_id)
    place = f"{remark.file}:{remark.line}" if remark.line else remark.file or "(no file)"
    notes = [] if remark.in_diff else ["place not in the diff"]
    if remark.unverified:
        notes = [f"unverified: {remark.unverified}", *notes]
    if not finding.was_seen_in(diff_id):
        notes.append("from an earlier diff")
    if len(finding.critics) > 1:
        notes.append(printable(f"reported by {', '.join(finding.critics)}"))
    severity = paint(remark.severity, _SEVERITY_STYLES[remark.severity] if is_open(finding, diff_id) else "dim", colour)
    yield f"{printable(place)}: {severity} [{printable(finding.id)}]" + (f" ({'; '.join(notes)})" if notes else "")
    yield from (f"    {line}" for line in printable_lines(remark.issue).split("\n"))
    for critic, other in _other_words(finding):
        yield printable(f"  also {critic}{f', at line {other.line}' if other.line else ''}: {other.issue}")
    if verdict:
        yield printable(f"  {verdict.ruling}{f' to {verdict.ticket}' if verdict.ticket else ''}: {verdict.reason}")


def _tally(result: Result) -> str:
    """The count of findings, given only where a critic answered: "0 found" would otherwise read as good news."""
    panel = [each for each in attendance(result) if each.status != "not-counted"]
    text = f"{result.responded} of {counted(len(panel), 'critic')} answered"
    if [each.name for each in panel if each.status == "answered"] == [SELF]:
        text += " (self-review)"
    still_open = [each for each in result.evidence.findings if is_open(each, result.reviewed.diff_id)]
    if not still_open:
        return f"{text}, no finding is open" if result.decision.verdict == "clean" else text
    blocking = sum(each.remark.blocks for each in still_open)
    counts = ((blocking, "blocking finding"), (len(still_open) - blocking, "suggestion"))
    return f"{text}, {' and '.join(counted(count, noun) for count, noun in counts if count)} open"


def _pending(result: Result) -> str:
    if result.marker:
        return f"review is pending since the push of {result.marker.commit[:10]}"
    return "review is pending" if result.pending else "review is not pending"
