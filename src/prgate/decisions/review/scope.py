"""What a diff asks of a review: its lane, whether it is protected, and which files need no reading."""

from prgate.core.diff import Diff, FileChange
from prgate.core.globs import matches_any
from prgate.core.policy import Policy
from prgate.core.review import Lane
from prgate.facts.kinds import PROSE_EXTENSIONS, extension_of, kinds_of, words

_READ_NOT_RUN = PROSE_EXTENSIONS | words("txt png jpg jpeg gif webp svg")
_READ_BY_TOOLS = ("constraints", "runtime.txt", "robots.txt")
_HOOKS = (
    "**/.githooks/", "**/.husky/", "**/.lefthook/", "**/.pre-commit-config.y*ml", "lefthook*", ".lefthook*",
    ".config/lefthook*", "**/.claude/settings*.json", "**/.claude/hooks/", "**/.codex/hooks*", "**/.codex/hooks/",
    "**/.codex/config.toml", "**/.cursor/hooks*", "**/.cursor/hooks/", "**/.gemini/settings.json", "**/.gemini/hooks/",
    ".github/hooks/", ".coderabbit.y*ml",
)  # fmt: skip
_PLAIN_MODES = ("", "100644")


def lane_of(diff: Diff, policy: Policy) -> Lane:
    documentation = diff.files and all(
        file.new_mode in _PLAIN_MODES and all(_is_documentation(path, policy) for path in _paths(file))
        for file in diff.files
    )
    return "docs-audit" if documentation else "full"


def is_protected(file: FileChange, policy: Policy) -> bool:
    """A file that is moved out of a protected place counts too."""
    globs = (*_HOOKS, *(policy.review.protected if policy.review else ()))
    return any(kinds_of(path) & {"policy", "ci"} or matches_any(path, globs) for path in _paths(file))


def left_out(diff: Diff, policy: Policy) -> dict[str, str]:
    """The files whose content no critic is shown, each with its kind. A diff of nothing else is shown whole."""
    binaries = {file.path: "binary" for file in diff.files if file.binary}
    bulk = {
        file.path: kind
        for file in diff.files
        for kind in ("generated", "lock")
        if all(kind in kinds_of(path) for path in _paths(file)) and not is_protected(file, policy)
    }
    unread = bulk | binaries
    return binaries if all(file.path in unread for file in diff.files) else unread


def _is_documentation(path: str, policy: Policy) -> bool:
    kinds = kinds_of(path, policy.paths)
    name, extension = path.rpartition("/")[2], extension_of(path)
    # Without an extension the name must speak for itself: README does, and docs/Makefile does not.
    is_prose = extension in _READ_NOT_RUN if extension else bool(kinds_of(name))
    return (
        is_prose and not name.startswith(_READ_BY_TOOLS) and bool(kinds) and kinds <= {"docs", "changelog", "licence"}
    )


def _paths(file: FileChange) -> tuple[str, ...]:
    return (file.path, file.old_path) if file.old_path else (file.path,)
