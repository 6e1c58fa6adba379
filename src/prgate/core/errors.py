"""The one error that users see."""

from collections.abc import Iterable


class PrgateError(Exception):
    """prgate could not check. The message is one line: the cause, then the remedy."""

    def __init__(self, cause: str, remedy: str = "") -> None:
        super().__init__(f"{cause}; {remedy}" if remedy else cause)
        self.cause = cause
        self.remedy = remedy


class NotCachedError(PrgateError):
    """A hook needs a shared policy that was never fetched here."""


def suggest(name: str, valid: Iterable[str]) -> str:
    """The remedy for an unknown name: the nearest valid one."""
    from difflib import get_close_matches

    nearest = get_close_matches(name, list(valid), n=1, cutoff=0)
    return f"the nearest valid name is '{nearest[0]}'" if nearest else "remove it"
