"""What a diff asks of a review: its lane, whether it is protected, and which files need no reading."""

from prgate.agents.catalog import AGENTS
from prgate.changes.instruction_files import instruction_paths
from prgate.changes.kinds import PROSE_EXTENSIONS, extension_of, kinds_of, words
from prgate.core.diff import Diff, FileChange
from prgate.core.globs import matches_any
from prgate.core.policy import Policy
from prgate.features.review.evidence import Lane

_READ_NOT_RUN = PROSE_EXTENSIONS | words("txt png jpg jpeg gif webp svg")
# A manual page's or Org's ending is also that of `libssl.so.1` and `example.org`.
_PROSE_ONLY_AMONG_DOCS = words("1 5 7 8 org pod")
_READ_BY_TOOLS = ("constraints", "runtime.txt", "robots.txt")
_GIT_HOOKS = (
    "**/.githooks/", "**/.husky/", "**/.lefthook/", "**/.pre-commit-config.y*ml", "lefthook*", ".lefthook*",
    ".config/lefthook*", "**/githooks/", "**/git-hooks/", "**/.git-hooks/", "**/.hooks/",
    "**/pre-push", "**/pre-push.sh", "**/pre-commit", "**/pre-commit.sh",
)  # fmt: skip
_AGENT_HOOKS = tuple(glob for agent in AGENTS.values() for glob in (f"**/{agent.settings}", *agent.protected))
_ALWAYS_PROTECTED = (*_GIT_HOOKS, *_AGENT_HOOKS, ".coderabbit.y*ml")
_PLAIN_MODES = ("", "100644")
_MOST_DOUBTFUL_LINES = 1000


def lane_of(diff: Diff, policy: Policy) -> Lane:
    documentation = diff.files and all(
        file.new_mode in _PLAIN_MODES and all(_is_documentation(path, policy) for path in _paths(file))
        for file in diff.files
    )
    return "docs-audit" if documentation else "full"


def is_protected(file: FileChange, policy: Policy) -> bool:
    """Whether a file is a policy, a hook, CI or on the team's list. One that is moved out of there counts too."""
    globs = (*_ALWAYS_PROTECTED, *(policy.review.protected if policy.review else ()))
    return any(kinds_of(path) & {"policy", "ci"} or matches_any(path, globs) for path in _paths(file))


def left_out(diff: Diff, policy: Policy) -> dict[str, str]:
    """The files whose content no critic is shown, each with its kind. A diff of nothing else is shown whole."""
    binaries = {file.path: "binary" for file in diff.files if file.binary or (file.git_binary and not file.has_patch)}
    bulk = {file.path: kind for file in diff.files if (kind := _bulk_kind(file)) and not is_protected(file, policy)}
    # A folder's name is only a guess: `app/vendor/` may be the team's own code, and `third_party/` may be patched.
    doubtful = [file for file in diff.files if file.path in bulk and not _is_bulk_by_name(file)]
    if sum(len(hunk.lines) for file in doubtful for hunk in file.hunks) <= _MOST_DOUBTFUL_LINES:
        for file in doubtful:
            bulk.pop(file.path, None)
    unread = bulk | binaries
    return binaries if all(file.path in unread for file in diff.files) else unread


def _bulk_kind(file: FileChange) -> str:
    """`lock`, `generated` or "". A file that was moved there from among the source is still source."""
    kinds = frozenset.intersection(*map(kinds_of, _paths(file)))
    return next((kind for kind in ("lock", "generated") if kind in kinds), "")


def _is_bulk_by_name(file: FileChange) -> bool:
    return bool(kinds_of(file.path.rpartition("/")[2]) & {"lock", "generated"})


def _is_documentation(path: str, policy: Policy) -> bool:
    name, extension = path.rpartition("/")[2], extension_of(path)
    if name.startswith(_READ_BY_TOOLS) or instruction_paths([path], policy.guidelines):
        return False
    kinds = kinds_of(path.rpartition(".")[0] if extension in _PROSE_ONLY_AMONG_DOCS else path, policy.paths)
    # Without an extension the name must speak for itself: README does, and docs/Makefile does not.
    is_prose = extension in _READ_NOT_RUN if extension else bool(kinds_of(name))
    return is_prose and bool(kinds) and kinds <= {"docs", "changelog", "licence"}


def _paths(file: FileChange) -> tuple[str, ...]:
    return (file.path, file.old_path) if file.old_path else (file.path,)
