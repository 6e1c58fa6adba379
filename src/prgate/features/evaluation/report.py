"""An evaluation's figures on a terminal: a line for each number, and a table for each group of them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from prgate.formats.plain import counted, printable

_MOST_REASONS = 5


def render(result: Mapping[str, Any]) -> str:
    """An evaluation's JSON as text."""
    unanswered = result["unanswered"]
    lines = [
        f"{result['role']}: {result['answered_by']}",
        f"{result['cases'] - len(unanswered)} of {counted(result['cases'], 'case')} answered",
        "",
        *_figures({**result["figures"], **(result["usage"] or {})}),
    ]
    reasons = Counter(unanswered.values()).most_common()
    lines += [f"no answer to {counted(count, 'case')}: {reason}" for reason, count in reasons[:_MOST_REASONS]]
    if len(reasons) > _MOST_REASONS:
        lines.append(f"and {len(reasons) - _MOST_REASONS} more reasons; --json lists them all")
    return "\n".join(map(printable, lines)).rstrip() + "\n"


def _figures(figures: Mapping[str, Any]) -> Iterator[str]:
    """The numbers in a result. Lists, which go case by case, are left to the JSON."""
    counts = {key: value for key, value in figures.items() if isinstance(value, int)}
    width = max(map(len, counts))
    yield from (f"{_label(key):<{width}}  {value:>7,}" for key, value in counts.items())
    for key, rows in figures.items():
        if isinstance(rows, dict):
            first = max(map(len, [key, *rows]))
            yield ""
            yield "  ".join([_label(key).ljust(first), *map(_label, next(iter(rows.values())))])
            for name, row in rows.items():
                yield "  ".join([name.ljust(first), *(str(count).rjust(len(column)) for column, count in row.items())])
    yield ""


def _label(key: str) -> str:
    return key.replace("_", " ")
