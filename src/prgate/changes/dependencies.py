"""Which dependencies a diff adds, bumps and removes."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from prgate.changes.kinds import manifest_format
from prgate.changes.manifests import scripted, structured
from prgate.changes.manifests.excerpt import Declared, ManifestText
from prgate.core.diff import FileChange

_FROM_WORKSPACE = ("workspace=true", "catalog:")


class Dependency(NamedTuple):
    """A package that a manifest names.

    `path` is the manifest. `guessed` means that the hunk did not show which table the line stands in.

    `shared` means that it is taken from the workspace's own table, so the project had it already.
    """

    name: str
    path: str
    guessed: bool = False
    shared: bool = False


class Dependencies(NamedTuple):
    """What a diff does to dependencies.

    `added` holds direct third-party dependencies of any group: no bump, move, indirect one or own module.
    """

    added: tuple[Dependency, ...] = ()
    bumped: tuple[Dependency, ...] = ()
    removed: tuple[Dependency, ...] = ()


class _Declarations(NamedTuple):
    dependency: Dependency
    versions: set[str]
    indirect: set[bool]


def compare_manifests(files: Sequence[FileChange]) -> Dependencies:
    """The dependencies that change.

    All manifests are compared as one, so that a dependency that moves between two is no change.
    """
    old, new = _declared(files, "-"), _declared(files, "+")
    return Dependencies(
        added=tuple(e.dependency for key, e in new.items() if key not in old and True not in e.indirect),
        bumped=tuple(e.dependency for key, e in new.items() if key in old and e.versions != old[key].versions),
        removed=tuple(e.dependency for key, e in old.items() if key not in new and True not in e.indirect),
    )


def _declared(files: Iterable[FileChange], side: str) -> dict[str, _Declarations]:
    entries: dict[str, _Declarations] = {}
    for file in files:
        for found in _read(file, side):
            key = found.name.lower().rpartition(":")[2].replace("_", "-").replace(".", "-")
            dependency = Dependency(found.name, file.path, found.guessed, found.version in _FROM_WORKSPACE)
            if key not in entries or (entries[key].dependency.shared and found.version[:1].isdigit()):
                entries[key] = entries.get(key, _Declarations(dependency, set(), set()))._replace(dependency=dependency)
            entry = entries[key]
            entry.versions.add(found.version)
            entry.indirect.add(not found.direct or _is_sibling(found, file.path))
    return entries


def _is_sibling(found: Declared, path: str) -> bool:
    """Whether a crate belongs to the same workspace.

    A workspace's crates share a prefix: `acme-core` in `crates/acme-cli` is the project's own.
    """
    folder = path.rpartition("/")[0].rpartition("/")[2]
    return found.version == "workspace=true" and found.name.partition("-")[0] == folder.partition("-")[0]


def declared_in_manifest(path: str, text: str) -> Iterator[Declared]:
    """The dependencies in the whole text of a manifest."""
    return _read(FileChange(path, "modified", before=text, after=text), "+")


def _read(file: FileChange, side: str) -> Iterator[Declared]:
    format = manifest_format(file.path)
    if not format:
        return
    layout = structured.LAYOUTS.get(format)
    for excerpt in _excerpts(file, side):
        yield from structured.declared_in(layout, excerpt) if layout else scripted.declared_in(format, excerpt)


def _excerpts(file: FileChange, side: str) -> Iterator[ManifestText]:
    if file.before is not None and file.after is not None:
        yield ManifestText((file.after if side == "+" else file.before).replace("\r", ""))
        return
    whole = file.has_patch and file.status in ("added", "deleted")
    for hunk in file.hunks:
        lines = (line[1:].removeprefix("\ufeff").rstrip("\r") for line in hunk.lines if line[0] in (" ", side))
        yield ManifestText("\n".join(lines), hunk.heading, max(hunk.old_start, hunk.new_start) <= 1, whole)
