"""The title and description that `gh pr create --fill` makes of a branch's commits."""

from collections.abc import Sequence
from typing import Literal

FillMode = Literal["fill", "first", "verbose"]


def fill(
    commits: Sequence[tuple[str, str]], branch: str, mode: FillMode = "fill", *, as_glab: bool = False
) -> tuple[str, str]:
    """`commits` holds subjects and bodies, oldest first. glab's list has no bold type and no indents."""
    if commits and (len(commits) == 1 or mode == "first"):
        return commits[0]
    bold, indent = ("", "") if as_glab else ("**", "  ")
    lines = []
    for subject, body in commits:
        lines.append(f"- {bold}{subject}{bold}\n")
        if mode == "verbose" and body:
            lines.append("".join(f"{indent}{line}\n" for line in body.split("\n")) + "\n")
    return branch.replace("-", " ").replace("_", " "), "".join(lines)
