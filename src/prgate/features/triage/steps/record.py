"""What a step is made of."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from prgate.features.triage.guide.model import Provision
from prgate.features.triage.guide.remarks import GuideRemark

Read = Callable[[str, GuideRemark], Iterable[Provision]]
RecordKeys = Callable[[Provision], Mapping[str, Any]]


class Step(NamedTuple):
    """`read` is given the step's name and a sentence of a guide.

    What it reads becomes a record of the `kind`, with the `keys` that are worked out from it. `meaning` heads it in
    `--explain`, where steps stand in the order of `rank`.
    """

    name: str
    kind: str
    rank: int
    meaning: str
    read: Read
    keys: RecordKeys


def step(name: str, *, kind: str, rank: int, meaning: str, keys: RecordKeys = lambda _: {}) -> Callable[[Read], Step]:
    """Makes a step of the function that reads it. The `Asks:` and `Does not:` in its docstring are tests."""
    return lambda read: Step(name, kind, rank, meaning, read, keys)
