"""The review ledger, which only grows, and the pending markers. Callers hold the transaction."""

import json
from collections.abc import Iterator, Mapping, Sequence
from sqlite3 import Connection
from typing import Any

from prgate.features.review.evidence import (
    CriticAnswer,
    Evidence,
    Marker,
    PartAnswer,
    Remark,
    Resolution,
    Reviewed,
    ReviewFinding,
    Silence,
)
from prgate.features.review.findings import with_repeat

_OUTCOME_KINDS = {CriticAnswer: "answer", PartAnswer: "part", Silence: "unavailable"}

# A finding follows its diff, its branch and its commit, so neither a rebase, a new commit nor a new name sheds it.
_FINDING_ROWS = """
WITH reach AS (
    SELECT critic, number FROM review_ledger WHERE diff_id = :diff AND kind IN ('finding', 'repeat', 'carried')
    UNION SELECT critic, number FROM review_ledger
        WHERE branch = :branch AND kind IN ('finding', 'repeat', 'carried') AND blocks >= :blocks
    UNION SELECT critic, number FROM json_each(:history) CROSS JOIN review_ledger
        WHERE commit_id = json_each.value AND kind IN ('finding', 'repeat', 'carried') AND blocks >= :blocks
)
SELECT kind, branch, commit_id, diff_id, critic, number, data
FROM reach CROSS JOIN review_ledger USING (critic, number) ORDER BY id
"""
_LAST_COVERAGE = """
SELECT commit_id, diff_id, data FROM review_ledger WHERE id IN (
    SELECT id FROM review_ledger WHERE branch = :branch AND kind = 'coverage'
    UNION SELECT review_ledger.id FROM json_each(:history) CROSS JOIN review_ledger
        WHERE commit_id = json_each.value AND kind = 'coverage'
) AND +critic = :critic AND json_extract(data, '$.reader') = :reader ORDER BY id DESC LIMIT 1
"""


def read_evidence(db: Connection, reviewed: Reviewed, *, earlier_suggestions: bool = False) -> Evidence:
    """All that the ledger holds about a change. Every look-up is by index, so its cost does not grow."""
    branch = reviewed.branch or None
    diff = reviewed.diff_id or None
    bypass = _latest(db, "bypass", "commit_id", reviewed.commit)
    author = _latest(db, "author", "diff_id", diff) or _latest(db, "author", "branch", branch)
    rounds = db.execute("SELECT count(*) FROM review_ledger WHERE branch = ? AND kind = 'blocked'", [branch])
    return Evidence(
        tuple(
            CriticAnswer(critic, data["lane"], data["model"], data["family"], data["tier"])
            for critic, data in _on_diff(db, "answer", diff)
        ),
        tuple(Silence(critic, data["reason"], data["absent"]) for critic, data in _on_diff(db, "unavailable", diff)),
        _findings(db, reviewed, earlier_suggestions),
        bypass.get("reason", ""),
        author.get("family", ""),
        rounds.fetchone()[0],
    )


def last_pushed_base(db: Connection, branch: str) -> str | None:
    return _latest(db, "pushed", "branch", branch).get("base")


def read_parts(db: Connection, reviewed: Reviewed) -> list[PartAnswer]:
    """The parts of a split diff that critics have answered. They spare a second reading, but are no evidence."""
    return [
        PartAnswer(critic, data["model"], data["family"], data["question"], tuple(data["fixed"]))
        for critic, data in _on_diff(db, "part", reviewed.diff_id)
    ]


def add_outcome(
    db: Connection, reviewed: Reviewed, outcome: CriticAnswer | PartAnswer | Silence, usage: Mapping[str, float]
) -> None:
    data = outcome._asdict() | {"usage": dict(usage)}
    del data["critic"]
    _append(db, _OUTCOME_KINDS[type(outcome)], reviewed, data, outcome.critic)


def add_finding(db: Connection, reviewed: Reviewed, critic: str, remark: Remark) -> ReviewFinding:
    """Records a finding under the next number.

    Numbers run through the whole ledger, so an id still means one finding after it moves to another branch.
    """
    (last,) = db.execute("SELECT max(number) FROM review_ledger WHERE critic = ?", [critic]).fetchone()
    number, diff = (last or 0) + 1, reviewed.diff_id
    _append(db, "finding", reviewed, remark._asdict(), critic, number, blocks=remark.blocks)
    return ReviewFinding(f"{critic}-{number}", critic, diff, remark, (), ((critic, diff, remark),))


def add_repeat(
    db: Connection, reviewed: Reviewed, finding: ReviewFinding, by: str, remark: Remark, *, reopens: bool
) -> ReviewFinding:
    """Records that the critic `by` reported a finding's fault again."""
    finding = with_repeat(finding, by, reviewed.diff_id, remark, reopens=reopens)
    data = remark._asdict() | {"by": by, "reopens": reopens}
    _append(db, "repeat", reviewed, data, finding.critic, _number(finding), blocks=finding.remark.blocks)
    return finding


def add_coverage(db: Connection, reviewed: Reviewed, critic: str, coverage: Mapping[str, object]) -> None:
    _append(db, "coverage", reviewed, coverage, critic)


def coverage_row(
    db: Connection, reviewed: Reviewed, critic: str, reader: str
) -> tuple[str, str, dict[str, Any]] | None:
    """The commit, diff and data of a reader's last answer on this branch or its commits."""
    wanted = {"branch": reviewed.branch or None, "history": json.dumps(reviewed.history)}
    row = db.execute(_LAST_COVERAGE, wanted | {"critic": critic, "reader": reader}).fetchone()
    return (row[0], row[1], json.loads(row[2])) if row else None


def read_carried(db: Connection, reviewed: Reviewed) -> dict[str, list[str]]:
    """For each critic that has answered on this diff, the files that it did not read again."""
    return {critic: data["carried"] for critic, data in _on_diff(db, "coverage", reviewed.diff_id)}


def add_resolution(db: Connection, reviewed: Reviewed, finding: ReviewFinding, resolution: Resolution) -> None:
    _append(db, "verdict", reviewed, resolution._asdict(), finding.critic, _number(finding))


def carry(db: Connection, reviewed: Reviewed, blockers: Sequence[ReviewFinding]) -> None:
    """Ties open blockers to this change too, so that they go wherever its evidence goes."""
    tied = db.execute(
        "SELECT critic, number FROM review_ledger INDEXED BY review_ledger_by_commit"
        " WHERE commit_id = ? AND kind IN ('finding', 'repeat', 'carried') AND branch = ? AND diff_id = ?",
        [reviewed.commit, reviewed.branch, reviewed.diff_id],
    )
    known = {(critic, number) for critic, number in tied}
    for finding in blockers:
        if (finding.critic, _number(finding)) not in known:
            _append(db, "carried", reviewed, {}, finding.critic, _number(finding), blocks=True)


def end_blocked_round(db: Connection, reviewed: Reviewed) -> None:
    """Counts a round that ended blocked. Each diff counts once, however often its review is run."""
    query = "SELECT 1 FROM review_ledger WHERE branch = ? AND kind = 'blocked' AND diff_id = ?"
    if not db.execute(query, [reviewed.branch, reviewed.diff_id]).fetchone():
        _append(db, "blocked", reviewed, {})


def add_event(db: Connection, kind: str, reviewed: Reviewed, **data: str) -> None:
    """Adds a row about the change as a whole: `pushed`, `author`, `bypass` or `cleared`."""
    _append(db, kind, reviewed, data)


def rows(db: Connection, after: int, limit: int) -> list[dict[str, Any]]:
    """The rows that follow the one numbered `after`, as `review ledger` prints them."""
    found = db.execute(
        "SELECT id, at, kind, branch, commit_id, diff_id, critic, number, data FROM review_ledger"
        " WHERE id > ? ORDER BY id LIMIT ?",
        [after, limit],
    )
    return [
        {"row": row, "at": at, "kind": kind, "branch": branch, "commit": commit, "diff": diff}
        | ({"critic": critic} if critic else {})
        | ({"id": f"{critic}-{number}"} if number else {})
        | json.loads(data)
        for row, at, kind, branch, commit, diff, critic, number, data in found
    ]


def read_marker(db: Connection, branch: str) -> Marker | None:
    row = db.execute("SELECT branch, commit_id, base, lane FROM review_markers WHERE branch = ?", [branch]).fetchone()
    return Marker(*row) if row else None


def read_markers(db: Connection) -> list[Marker]:
    return [Marker(*row) for row in db.execute("SELECT branch, commit_id, base, lane FROM review_markers")]


def set_marker(db: Connection, marker: Marker) -> None:
    db.execute("INSERT OR REPLACE INTO review_markers VALUES (?, ?, ?, ?)", marker)


def remove_marker(db: Connection, marker: Marker) -> None:
    """Removes a pending marker. Only the gate may call this."""
    db.execute("DELETE FROM review_markers WHERE branch = ? AND commit_id = ?", [marker.branch, marker.commit])


def _findings(db: Connection, reviewed: Reviewed, earlier_suggestions: bool) -> tuple[ReviewFinding, ...]:
    wanted = {
        "diff": reviewed.diff_id or None,
        "branch": reviewed.branch or None,
        "history": json.dumps(reviewed.history),
        "blocks": int(not earlier_suggestions),
    }
    history = set(reviewed.history)
    found: dict[str, ReviewFinding] = {}
    # Repeats on another line of work, which count here once the finding is carried here as open.
    elsewhere: dict[str, list[tuple[str, dict[str, Any]]]] = {}
    for kind, branch, commit, diff, critic, number, text in db.execute(_FINDING_ROWS, wanted):
        name = f"{critic}-{number}"
        ours = branch == wanted["branch"] or diff == wanted["diff"] or commit in history
        if kind == "finding":
            remark = Remark(**json.loads(text))
            found[name] = ReviewFinding(name, critic, diff, remark, (), ((critic, diff, remark),))
        elif kind == "verdict":
            verdict = Resolution(**json.loads(text))
            if ours or verdict.ruling != "fixed":  # a fix made on another line of work is not in this one
                found[name] = found[name]._replace(resolutions=(*found[name].resolutions, verdict))
        else:
            if kind == "repeat":
                elsewhere.setdefault(name, []).append((diff, json.loads(text)))
            for seen_in, data in elsewhere.pop(name, ()) if ours else ():
                by, reopens = data.pop("by"), data.pop("reopens")
                found[name] = with_repeat(found[name], by, seen_in, Remark(**data), reopens=reopens)
    return tuple(found.values())


def _on_diff(db: Connection, kind: str, diff: str | None) -> Iterator[tuple[str, dict[str, Any]]]:
    found = db.execute(
        "SELECT critic, data FROM review_ledger WHERE diff_id = ? AND kind = ? ORDER BY id", [diff, kind]
    )
    return ((critic, json.loads(data)) for critic, data in found)


def _latest(db: Connection, kind: str, column: str, value: str | None) -> dict[str, str]:
    query = f"SELECT data FROM review_ledger WHERE {column} = ? AND kind = ? ORDER BY id DESC LIMIT 1"
    row = db.execute(query, [value, kind]).fetchone()
    return json.loads(row[0]) if row else {}


def _number(finding: ReviewFinding) -> int:
    return int(finding.id.rpartition("-")[2])


def _append(
    db: Connection,
    kind: str,
    reviewed: Reviewed,
    data: Mapping[str, object],
    critic: str | None = None,
    number: int | None = None,
    *,
    blocks: bool = False,
) -> None:
    db.execute(
        "INSERT INTO review_ledger (kind, branch, commit_id, diff_id, critic, number, blocks, data)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        [kind, reviewed.branch, reviewed.commit, reviewed.diff_id, critic, number, blocks, json.dumps(data)],
    )
