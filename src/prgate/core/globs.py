"""The path patterns that policy uses."""

from collections.abc import Iterable


def matches_any(path: str, globs: Iterable[str]) -> bool:
    """Whether a path fits one of the globs.

    Globs are anchored at the root. `*` stays in one folder, `**` crosses any number, `dir/` means `dir/**`.
    """
    return any(_matches(path.split("/"), _segments(glob)) for glob in globs)


def _segments(glob: str) -> list[str]:
    glob = glob.removeprefix("./").removeprefix("/")
    return (glob + "**" if glob.endswith("/") else glob).split("/")


def _matches(names: list[str], segments: list[str]) -> bool:
    from fnmatch import fnmatchcase

    consumed = {0}
    for segment in segments:
        if segment == "**":
            consumed = set(range(min(consumed), len(names) + 1))
        else:
            consumed = {n + 1 for n in consumed if n < len(names) and fnmatchcase(names[n], segment)}
        if not consumed:
            return False
    return len(names) in consumed
