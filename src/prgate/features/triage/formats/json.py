"""One object for a pull request, and an array of them for a queue."""

from prgate.features.triage.formats.comment import triage_comment
from prgate.features.triage.formats.groups import group_key, groups_of
from prgate.features.triage.result import Checklist, Queue, Shortfall, Triage
from prgate.formats.json import dump


def render_one(triage: Triage, notes: tuple[str, ...]) -> str:
    return dump(to_json(triage) | {"notes": list(notes)})


def render_queue(queue: Queue) -> str:
    """An array has no place for a header, so each object says whether its run was partial."""
    partial = {"partial": bool(queue.stopped)}
    return dump([to_json(triage) | partial for group in groups_of(queue) for triage in group.members])


def to_json(triage: Triage) -> dict[str, object]:
    heading = triage.heading
    return {
        "number": heading.number,
        "verdict": triage.verdict,
        "quality": triage.quality,
        **(triage.checklist._asdict() if triage.checklist else dict.fromkeys(Checklist._fields)),
        "existing_labels": list(heading.labels),
        "title": heading.title,
        "author": heading.author or None,
        "url": heading.url or None,
        "group": group_key(triage),
        "turn": triage.state.turn,
        "state": {key: getattr(triage.state, key) for key in ("review", "ci", "conflicts", "waiting_days")},
        "related": None if triage.related is None else [other._asdict() for other in triage.related],
        "change": triage.change,
        "suspect": list(triage.suspect),
        "comment": triage_comment(triage),
        "evidence": [_evidence(entry) for entry in triage.evidence],
        "warnings": [_evidence(entry) for entry in triage.warnings],
        "blocks": [finding.to_json() for finding in triage.blocks],
        "skipped": [entry._asdict() for entry in triage.skipped],
        "answered_by": None if triage.error else triage.answered_by,
        **({"error": triage.error} if triage.error else {}),
    }


def _evidence(entry: Shortfall) -> dict[str, object]:
    return {
        "check": entry.check,
        "step": entry.step or None,
        "fact": entry.fact,
        "fix": entry.fix or None,
        "guide": entry.citation._asdict() if entry.citation else None,
    }
