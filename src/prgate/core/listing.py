"""Names in a message."""

from collections.abc import Iterable

_MOST_SHOWN = 3


def listed(names: Iterable[str]) -> str:
    """The first few, and how many more."""
    every = list(names)
    shown = ", ".join(every[:_MOST_SHOWN])
    return f"{shown} and {len(every) - _MOST_SHOWN:,} more" if len(every) > _MOST_SHOWN else shown
