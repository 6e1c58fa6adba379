"""One line of what `prgate doctor` says."""

from typing import Literal, NamedTuple


class Diagnosis(NamedTuple):
    """One thing that `doctor` found.

    Only a `fault` stops something that is set up from working. What is `unchecked` was not tried.
    """

    subject: str
    state: Literal["ok", "off", "note", "unchecked", "fault"]
    detail: str
    remedy: str = ""
