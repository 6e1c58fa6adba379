"""Which files of a repository are instructions under its policy."""

from collections.abc import Iterable

from prgate.core.globs import matches_any
from prgate.core.policy import GuidelinesPolicy
from prgate.facts.kinds import is_instructions

# Of these, Codex reads the first that a folder has.
CODEX_FILES = ("AGENTS.override.md", "AGENTS.md")


def instruction_paths(paths: Iterable[str], policy: GuidelinesPolicy) -> list[str]:
    found = (path for path in paths if is_instructions(path) or (policy.include and matches_any(path, policy.include)))
    return sorted(path for path in found if not matches_any(path, policy.exclude))
