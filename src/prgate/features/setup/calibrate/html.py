"""The calibration as one page, which draws each rule's rate over time. It has no script, and loads nothing."""

from collections.abc import Sequence
from datetime import date
from importlib.resources import files
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined

from prgate.features.setup.calibrate import report
from prgate.features.setup.calibrate.periods import Calendar
from prgate.features.setup.calibrate.rates import Calibration, Share
from prgate.formats.plain import printable_lines

_TOPS = (5, 10, 25, 50, 100)  # percent
_FEW = 5  # a period with fewer pull requests is drawn pale, since one of them swings its rate
_NAMES = {"week": "%d %b %Y", "month": "%b %Y", "year": "%Y"}


class Bar(NamedTuple):
    """`height` is in percent of the chart's, and None for a period with no pull request."""

    label: str
    height: float | None
    is_thin: bool


class Chart(NamedTuple):
    top: int
    bars: tuple[Bar, ...]
    first: str
    last: str


def as_html(result: Calibration) -> str:
    environment = Environment(
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable_lines(value) if type(value) is str else value,
    )
    return environment.from_string(_resource("page.html")).render(
        result=result,
        report=report,
        chart_of=lambda shares: _chart(shares, result.calendar),
        few=_FEW,
        style=_resource("page.css"),
    )


def _chart(shares: Sequence[Share], calendar: Calendar) -> Chart:
    top = next(top for top in _TOPS if all(100 * part <= top * whole for part, whole in shares))

    def name(start: date) -> str:
        return start.strftime(_NAMES[calendar.unit]).lstrip("0")

    def bar(start: date, share: Share) -> Bar:
        period = f"Week of {name(start)}" if calendar.unit == "week" else name(start)
        if share.rate is None:
            return Bar(f"{period}: no pull requests", None, is_thin=True)
        said = f"{period}: {share.part} of {share.whole} ({report.percent(share)})"
        return Bar(said, round(100 * 100 * share.rate / top, 1), share.whole < _FEW)

    bars = tuple(map(bar, calendar.starts, shares))
    return Chart(top, bars, name(calendar.starts[0]), name(calendar.starts[-1]) if bars[1:] else "")


def _resource(name: str) -> str:
    return (files("prgate.features.setup.calibrate") / "page" / name).read_text("utf-8")
