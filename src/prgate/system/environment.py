"""The environment that other programs are started with."""

import os

# A hook inherits these, and they would point a git run elsewhere at the hook's own repository.
_REPOSITORY_VARIABLES = (
    "GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_IMPLICIT_WORK_TREE",
    "GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_GRAFT_FILE", "GIT_SHALLOW_FILE", "GIT_DIFF_OPTS",
)  # fmt: skip


def child_environment() -> dict[str, str]:
    """The environment for a program that must not mistake our repository for its own."""
    return {name: value for name, value in os.environ.items() if name not in _REPOSITORY_VARIABLES}
