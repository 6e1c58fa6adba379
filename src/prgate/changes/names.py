"""The names in some lines of a diff."""

from collections.abc import Iterable

from prgate.core.regex import Regex

_NAME = Regex(r"\w+")


def squashed(name: str) -> str:
    """A name without case or separators, so that `--dry-run`, `dry_run` and `DryRun` are one."""
    return name.lower().replace("_", "").replace("-", "")


class Names:
    def __init__(self, lines: Iterable[str]) -> None:
        # A dict, since a set grows in steps of four and so can take twice the memory.
        self._names = dict.fromkeys(name for line in lines for name in _NAME.findall(squashed(line)))
        self._joined = " ".join(self._names)

    def has_whole(self, name: str) -> bool:
        return all(part in self._names for part in _NAME.findall(squashed(name)))

    def __contains__(self, name: str) -> bool:
        """Whether the name stands here, alone or inside a longer one (`timeout` in `getTimeout`)."""
        return all(part in self._names or part in self._joined for part in _NAME.findall(squashed(name)))
