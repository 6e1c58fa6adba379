"""A row for each pull request. No cell can be taken for a formula."""

import csv
import io

from prgate.features.triage.formats.blocks import blocks_in_words
from prgate.features.triage.formats.groups import groups_of
from prgate.features.triage.formats.json import to_json
from prgate.features.triage.formats.outline import related_in_words
from prgate.features.triage.result import Checklist, Queue, Triage
from prgate.formats.plain import printable_lines

_COLUMNS = (
    "number", "group", "verdict", "quality", *Checklist._fields, "title", "author", "existing_labels", "url",
    "evidence", "skipped", "answered_by", "error", "partial", "comment", "blocks",
    "turn", "review", "ci", "conflicts", "waiting_days", "change", "related", "suspect",
)  # fmt: skip
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def render_one(triage: Triage, notes: tuple[str, ...]) -> str:
    return render_queue(Queue("", (triage,)))


def render_queue(queue: Queue) -> str:
    out = io.StringIO()
    # Quoting every cell also holds where a spreadsheet splits on semicolons.
    writer = csv.writer(out, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_COLUMNS)
    for triage in (triage for group in groups_of(queue) for triage in group.members):
        row = (
            to_json(triage)
            | triage.state._asdict()
            | {
                "conflicts": {True: "yes", False: "no", None: ""}[triage.state.conflicts],
                "related": " ".join(related_in_words(triage)),
                "suspect": " ".join(triage.suspect),
                "existing_labels": ", ".join(triage.heading.labels),
                "evidence": " ".join(entry.fact for entry in triage.evidence),
                "blocks": " ".join(entry.fact for entry in blocks_in_words(triage)),
                "skipped": "; ".join(f"{entry.check}: {entry.reason}" for entry in triage.skipped),
                "partial": "yes" if queue.stopped else "no",
            }
        )
        writer.writerow([_cell(row.get(column)) for column in _COLUMNS])
    return out.getvalue()


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return "" if value is None else value
    text = printable_lines(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
