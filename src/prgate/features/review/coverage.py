"""What one answer vouches for. The gate has no need of it, so the hooks do not load it."""

from typing import NamedTuple


class Coverage(NamedTuple):
    """The files that a critic `read`, and those `carried` over from its answer on the diff `carried_from`.

    `reader` stands for the model, its family and the lane. `settled` are the blockers that it knew to be fixed.
    """

    reader: str
    merge_base: str
    read: tuple[str, ...]
    carried: tuple[str, ...] = ()
    carried_from: str = ""
    settled: tuple[str, ...] = ()
