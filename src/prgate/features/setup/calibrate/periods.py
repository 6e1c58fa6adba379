"""Dates, and the weeks, months or years into which a history is cut."""

from collections.abc import Collection
from datetime import UTC, date, datetime, timedelta
from typing import Literal, NamedTuple

Unit = Literal["week", "month", "year"]

_MOST_WEEKS, _MOST_MONTHS = 26, 60


class Calendar(NamedTuple):
    """The first day of each period from the oldest pull request to the newest, those without any included."""

    unit: Unit = "week"
    starts: tuple[date, ...] = ()

    def start_of(self, day: date) -> date:
        if self.unit == "week":
            return day - timedelta(days=day.weekday())
        return day.replace(month=1 if self.unit == "year" else day.month, day=1)


def calendar_of(days: Collection[date]) -> Calendar:
    if not days:
        return Calendar()
    first, last = min(days), max(days)
    span = (last - first).days
    calendar = Calendar("week" if span <= 7 * _MOST_WEEKS else "month" if span <= 30 * _MOST_MONTHS else "year")
    step = 365 if calendar.unit == "year" else 7  # no period is shorter
    visited = [*(first + timedelta(days=offset) for offset in range(0, span, step)), last]
    return calendar._replace(starts=tuple(dict.fromkeys(map(calendar.start_of, visited))))


def day_of(stamp: str) -> date | None:
    """The day in UTC of an ISO 8601 date or time. None for any other text."""
    try:
        moment = datetime.fromisoformat(stamp)
        return (moment.astimezone(UTC) if moment.tzinfo else moment).date()
    except (ValueError, OverflowError):
        return None
