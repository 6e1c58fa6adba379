"""The title and description that `gh pr create --fill` makes of a branch's commits."""

from collections.abc import Sequence
from typing import Literal

FillMode = Literal["fill", "first", "verbose"]


def fill(commits: Sequence[tuple[str, str]], branch: str, mode: FillMode = "fill") -> tuple[str, str]:
    """`commits` holds subjects and bodies, oldest first."""
    if commits and (len(commits) == 1 or mode == "first"):
        return commits[0]
    lines = []
    for subject, body in commits:
        lines.append(f"- **{subject}**\n")
        if mode == "verbose" and body:
            lines.append("".join(f"  {line}\n" for line in body.split("\n")) + "\n")
    return branch.replace("-", " ").replace("_", " "), "".join(lines)
