"""The calibration report."""

from collections.abc import Sequence
from textwrap import fill, shorten

from prgate.features.setup.calibrate.rates import FEWEST_PULLS, Calibration, RuleRecord, Share
from prgate.formats.plain import counted, paint, printable

_WIDTH = 100
_OFF = "A rule that is off blocked nothing here. Its row shows what it would say under the strict profile."


def as_text(result: Calibration, *, colour: bool = False) -> str:
    replayed, *caveats = circumstances(result)
    blocked = f"Today's policy would have blocked {result.blocked.part} ({percent(result.blocked)})."
    sections = [
        ("", [replayed, blocked, *caveats]),
        ("", _by_repository(result)),
        ("", _table(result)),
        ("", [_OFF] * any(record.level == "off" for record in result.rules)),
        ("Examples", [line for record in result.rules if record.level != "off" for line in _examples(record)]),
        ("Never fired", fill(", ".join(result.never_fired), _WIDTH, break_on_hyphens=False).splitlines()),
        ("Proposed for prgate.toml", proposals(result)),
    ]
    return "\n".join(
        (paint(title, "bold", colour) + "\n" if title else "")
        + "".join(f"{'  ' * bool(title)}{printable(line)}\n" for line in lines)
        for title, lines in sections
        if lines
    )


def circumstances(result: Calibration) -> list[str]:
    """What was replayed, and then what was not."""
    pulls = counted(result.blocked.whole, "pull request")
    return [
        f"Replayed {pulls} from {result.source}; {result.by_agents} show signs of an agent.",
        *(f"Left out {count}: {reason}." for reason, count in result.left_out.items()),
        *(f"Not checked in {count}: {rule}." for rule, count in result.unchecked.items()),
        *(f"Not read: {cause}" for cause in result.unread),
    ]


def as_json(result: Calibration) -> dict[str, object]:
    return {
        "source": result.source,
        "pull_requests": result.blocked.whole,
        "blocked": result.blocked.part,
        "by_agents": result.by_agents,
        "labelled": result.labelled,
        "rules": [_record_json(record) for record in result.rules],
        "never_fired": list(result.never_fired),
        "left_out": dict(result.left_out),
        "unread": list(result.unread),
        "unchecked": dict(result.unchecked),
        "repositories": [
            {"name": one.name, "pull_requests": one.blocked.whole, "blocked": one.blocked.part}
            for one in result.repositories
        ],
        "period": result.calendar.unit,
        "periods": [
            {"start": start.isoformat(), "pull_requests": share.whole, "blocked": share.part}
            for start, share in zip(result.calendar.starts, result.blocked_over_time, strict=True)
        ],
    }


def _record_json(record: RuleRecord) -> dict[str, object]:
    return {
        "rule": record.rule,
        "severity": record.level,
        "fired": record.fired.part,
        "rate": record.fired.rate,
        "fired_by_period": [share.part for share in record.over_time],
        "agent_rate": record.agents.rate,
        "other_rate": record.others.rate,
        "precision": record.precision.rate,
        "recall": record.recall.rate,
        "examples": [{"id": name} | finding.to_json() for name, finding in record.examples],
        "proposal": record.proposal and {"severity": record.proposal.level, "reason": record.proposal.reason},
    }


def _table(result: Calibration) -> list[str]:
    columns = 8 if result.labelled else 6
    rows: list[tuple[str, ...]] = [("rule", "now", "fired", "of all", "of agents'", "of others", "precision", "recall")]
    for r in result.rules:
        shares = map(percent, (r.fired, r.agents, r.others, r.precision, r.recall))
        rows.append((r.rule, r.level, str(r.fired.part), *shares))
    return _aligned([row[:columns] for row in rows], left=(0, 1)) if result.rules else []


def _by_repository(result: Calibration) -> list[str]:
    rows = [
        (one.name, str(one.blocked.whole), str(one.blocked.part), percent(one.blocked), one.commonest_block)
        for one in result.repositories
    ]
    header = ("repository", "replayed", "blocked", "of all", "most often by")
    return _aligned([header, *rows], left=(0, 4)) if rows[1:] else []


def _aligned(rows: Sequence[Sequence[str]], left: Sequence[int]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    cells = [[f"{row[n]:{'<' if n in left else '>'}{width}}" for n, width in enumerate(widths)] for row in rows]
    return ["  ".join(row).rstrip() for row in cells]


def _examples(record: RuleRecord) -> list[str]:
    return [
        record.rule,
        *(f"  {name}: {shorten(finding.message, 2 * _WIDTH, placeholder=' ...')}" for name, finding in record.examples),
    ]


def proposals(result: Calibration) -> list[str]:
    lines = [f'"{r.rule}" = "{r.proposal.level}"  # {r.proposal.reason}' for r in result.rules if r.proposal]
    if lines:
        return ["[rules]", *lines]
    if result.blocked.whole < FEWEST_PULLS:
        return [f"Nothing: fewer than {FEWEST_PULLS} pull requests say too little."]
    return ["Nothing: these pull requests give no reason to change a severity."]


def percent(share: Share) -> str:
    return "-" if share.rate is None else "<1%" if 0 < share.rate < 0.01 else f"{share.rate:.0%}"
