"""What a diff does. Claims, checklists, triage and review all ask here, so they cannot disagree."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from prgate.changes.kinds import FileKind, kinds_of
from prgate.changes.names import Names
from prgate.core.diff import Diff, FileChange
from prgate.core.policy import Paths

if TYPE_CHECKING:
    from prgate.changes.dependencies import Dependencies, Dependency


class DiffFacts:
    """The facts about one diff. Each is worked out when it is first asked for."""

    def __init__(self, diff: Diff, paths: Paths) -> None:
        self.diff = diff
        self.kinds = {file.path: kinds_of(file.path, paths) for file in diff.files}

    def files(self, *kinds: FileKind) -> tuple[FileChange, ...]:
        """The changed files that are of any of these kinds."""
        return tuple(file for file in self.diff.files if not self.kinds[file.path].isdisjoint(kinds))

    def own_files(self, *kinds: FileKind) -> tuple[FileChange, ...]:
        """As `files`, without those that are a test's fixture or vendored: such a manifest is not the project's."""
        return tuple(file for file in self.files(*kinds) if not _is_sample(file.path, self.kinds[file.path]))

    @cached_property
    def is_readable(self) -> bool:
        """Whether every changed line is at hand, so that something may be concluded from what they lack."""
        return self.diff.complete and all(file.has_patch or file.binary for file in self.diff.files)

    @cached_property
    def changed_code(self) -> tuple[FileChange, ...]:
        """Source files in which more changes than comments, docstrings and blank lines."""
        from prgate.changes.comments import changes_code

        return tuple(filter(changes_code, self.files("code")))

    @property
    def changes_code(self) -> bool:
        return bool(self.changed_code)

    @cached_property
    def lines(self) -> int:
        """Additions plus deletions."""
        return sum(line[0] in "+-" for file in self.diff.files for hunk in file.hunks for line in hunk.lines)

    @cached_property
    def changed_tests(self) -> tuple[FileChange, ...]:
        """Test files and fixtures, and source files whose own tests change."""
        from prgate.changes.testing import changes_inline_tests

        return tuple(f for f in self.diff.files if "test" in self.kinds[f.path] or changes_inline_tests(f))

    @property
    def tests_changed(self) -> bool:
        return bool(self.changed_tests)

    @cached_property
    def mostly_removes(self) -> bool:
        """Whether the product's code loses over twice as many lines as it gains."""
        code = self.files("code")
        return sum(len(file.removed()) for file in code) > 2 * sum(len(file.added()) for file in code)

    @cached_property
    def dependencies(self) -> "Dependencies":
        """`.added`, `.bumped` and `.removed`, each a tuple of `Dependency(name, path)`."""
        from prgate.changes.dependencies import compare_manifests

        return compare_manifests(self.own_files("manifest"))

    @cached_property
    def new_dependencies(self) -> "tuple[Dependency, ...]":
        """Those that are new to the whole project, and not only to one of its manifests."""
        return tuple(found for found in self.gained_dependencies if not found.shared)

    @cached_property
    def gained_dependencies(self) -> "tuple[Dependency, ...]":
        """Those that a manifest surely gains."""
        # A hunk may not show that a line is an override. The lock file then shows that the package was there.
        locked = Names(line for file in self.files("lock") for line in file.removed())
        return tuple(
            found
            for found in self.dependencies.added
            if not (found.guessed and found.path.endswith(".json") and locked.has_whole(found.name))
        )

    @cached_property
    def added_names(self) -> Names:
        return Names(line for file in self.diff.files for line in file.added())

    @cached_property
    def removed_names(self) -> Names:
        return Names(line for file in self.diff.files for line in file.removed())


@lru_cache(maxsize=1)
def facts_of(diff: Diff, paths: Paths) -> DiffFacts:
    """A diff's facts, shared by every rule that asks about it. `paths` is `policy.paths`."""
    return DiffFacts(diff, paths)


def shown_lines(files: Iterable[FileChange]) -> Iterator[str]:
    """Every line that the hunks show, changed or not, without its sign."""
    for file in files:
        for hunk in file.hunks:
            yield hunk.heading
            yield from (line[1:] for line in hunk.lines)


def _is_sample(path: str, kinds: frozenset[FileKind]) -> bool:
    if "test" not in kinds:
        return "generated" in kinds
    # A test project's manifest stands at the top of its folder; one that lies deeper is data for a test.
    *above, folder, _ = f"/{path.lower()}".split("/")
    in_data = any(word in path.lower() for word in ("fixture", "testdata", "test-data", "test_data"))
    deeper = "test" not in folder and "e2e" not in folder and "test" in "/".join(above)
    return in_data or deeper or "manifest" not in kinds
