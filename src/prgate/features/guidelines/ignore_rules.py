"""A `.gitignore`, read as git reads it. No row of wildcards makes a match slow, as it does with pathspec."""

import re
from typing import NamedTuple

from prgate.core.regex import Regex

_LONGEST_LINE = 4096  # no path is longer
_PIECE = Regex(r"\\(?P<escaped>.)|\[(?P<not>[!^]?+)(?P<set>\]?+(?:\[:\w++:\]|\\.|[^\]])*+)\]|\*++|.")
_IN_SET = Regex(r"\[:(?P<named>\w+):\]|\\?(?P<first>.)(?:-\\?(?P<last>.))?")
_NAMED_SETS = {
    "alpha": "a-zA-Z", "digit": "0-9", "alnum": "a-zA-Z0-9", "upper": "A-Z", "lower": "a-z", "xdigit": "0-9a-fA-F",
    "space": r"\s", "blank": r" \t",
}  # fmt: skip


class _IgnoreRule(NamedTuple):
    """`names` has a pattern for each name in a path, and None for any number of folders."""

    names: tuple[re.Pattern[str] | None, ...]
    ignores: bool
    only_folders: bool

    def depths(self, names: list[str]) -> set[int]:
        """How many of a path's first names make up something that the rule matches."""
        reached = {0}
        for pattern in self.names:
            if pattern is None:
                reached = set(range(min(reached), len(names) + 1))
            else:
                reached = {at + 1 for at in reached if at < len(names) and pattern.fullmatch(names[at])}
            if not reached:
                break
        return reached


class IgnoreRules:
    def __init__(self, text: str) -> None:
        self._rules = [rule for line in text.splitlines() if (rule := _rule(line))]

    def ignores(self, path: str, *, is_folder: bool) -> bool | None:
        """None when no rule speaks of the path. Nothing comes back from an ignored folder."""
        names = path.rstrip("/").split("/")
        verdicts = {
            depth: rule.ignores
            for rule in self._rules
            for depth in rule.depths(names)
            if depth < len(names) or is_folder or not rule.only_folders
        }
        return True if any(verdicts.values()) else verdicts.get(len(names))


def _rule(line: str) -> _IgnoreRule | None:
    """As git does, this passes over a line that is no pattern."""
    bare = line.rstrip(" ")
    glob = (line[: len(bare) + 1] if bare.endswith("\\") else bare).removeprefix("!")
    if not glob.strip("/") or line.startswith("#") or len(line) > _LONGEST_LINE:
        return None
    parts = glob.removesuffix("/").split("/")
    parts = ["**", *parts] if len(parts) == 1 else parts[not parts[0] :]
    if _is_any_depth(parts[-1]):
        parts.append("*")
    try:
        names = tuple(None if _is_any_depth(part) else _name_pattern(part) for part in parts)
    except (KeyError, ValueError, re.error):
        return None
    return _IgnoreRule(names, not line.startswith("!"), glob.endswith("/"))


def _is_any_depth(part: str) -> bool:
    return len(part) > 1 and not part.strip("*")


def _name_pattern(glob: str) -> re.Pattern[str]:
    runs = [""]
    for piece in _PIECE.finditer(glob):
        if piece[0] in ("[", "\\"):
            raise ValueError(glob)
        if piece[0][0] == "*":
            runs.append("")
        elif piece["set"]:
            runs[-1] += f"[{'^' * len(piece['not'])}{_IN_SET.sub(_set_member, piece['set'])}]"
        else:
            runs[-1] += "." if piece[0] == "?" else re.escape(piece["escaped"] or piece[0])
    # Between two stars the earliest place is as good as any, so the search never goes back.
    middle = "".join(f"(?>.*?{run})" for run in runs[1:-1])
    return re.compile(runs[0] + middle + (f".*{runs[-1]}" if len(runs) > 1 else ""), re.DOTALL)


def _set_member(found: re.Match[str]) -> str:
    if found["named"]:
        return _NAMED_SETS[found["named"]]
    return "-".join(map(re.escape, filter(None, (found["first"], found["last"]))))
