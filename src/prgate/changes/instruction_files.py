"""Which files of a repository are instructions under its policy."""

from collections.abc import Iterable

from prgate.changes.kinds import PROSE_EXTENSIONS, extension_of, is_instructions
from prgate.core.diff import Diff, FileChange
from prgate.core.globs import matches_any
from prgate.core.policy import GuidelinesPolicy, Policy

# Of these, Codex reads the first that a folder has.
CODEX_FILES = ("AGENTS.override.md", "AGENTS.md")


def instruction_paths(paths: Iterable[str], policy: GuidelinesPolicy) -> list[str]:
    found = (path for path in paths if is_instructions(path) or (policy.include and _is_included(path, policy)))
    return sorted(path for path in found if not matches_any(path, policy.exclude))


def _is_included(path: str, policy: GuidelinesPolicy) -> bool:
    """Whether the policy's `include` takes the file in. Pictures and scripts in a folder of runbooks stay out."""
    extension = extension_of(path)
    return (extension in PROSE_EXTENSIONS or extension in ("", "txt", "mdc")) and matches_any(path, policy.include)


def edited_files(diff: Diff, policy: Policy) -> list[FileChange]:
    paths = set(instruction_paths((file.path for file in diff.files), policy.guidelines))
    return [file for file in diff.files if file.path in paths and file.status != "deleted"]
