"""Omissions about what the project is built from: dependencies, lock files, its version and its toolchain."""

from collections.abc import Iterator

from prgate.changes.facts import DiffFacts
from prgate.changes.kinds import words
from prgate.changes.project_settings import changed_toolchain_lines, lone_lock_files, new_version
from prgate.core.diff import FileChange
from prgate.core.regex import Regex
from prgate.english.lexicon.omissions import OMISSIONS
from prgate.english.patterns import Pattern
from prgate.features.check.rules.omissions.omission_kind import Notable, omission_kind, together
from prgate.features.check.rules.omissions.told import Told, name_parts

# Parts of a package's name that say what sort of thing it is, and not which.
_FILLER = words(
    "api core js ts py python go rs rust node react vue lib sdk client cli plugin types ui dev org com io net github "
    "golang x v2 v3 v4 v5 microsoft system extensions google apache"
)
_EXAMPLES = ("example/", "examples/", "samples/")
_BUILD_SETTING = Pattern(OMISSIONS, "BUILD _? SETTING", "the TypeScript build configuration")
_RUNTIME_VERSION = Pattern(OMISSIONS, "RUNTIME to? VERSION|DIGITS", "Node 22")
_SETTING_WORD = Regex(r"\d++(?:\.\d++)?|[A-Za-z][\w-]{3,}+")
_PLAIN_VALUES = words("true false from node")


def _new_dependencies(facts: DiffFacts, told: Told) -> Iterator[Notable]:
    """Type declarations ship no code, and an example's dependencies are not the project's."""
    for found in facts.new_dependencies if facts.files("manifest") else ():
        if not found.name.startswith("@types/") and not found.path.startswith(_EXAMPLES):
            yield Notable((found.path,), (found.name,))


@omission_kind(find=_new_dependencies, does="adds a dependency on {names} in {paths}", why="for <purpose>")
def dependency(change: Notable, told: Told, facts: DiffFacts) -> bool:
    """A package that is new to the project.

    Diff:     package.json: => {"dependencies": {"@shelf/date-picker": "1.0.0"}}
    Says:     We use the Shelf kit.
    Says:     This adds one dependency.
    Does not: The picker is wider.
    Does not: The effect's dependencies are sorted.
    """
    owner, _, package = change.names[0].replace(":", "/").rpartition("/")
    own, owners = ([part for part in name_parts(name) if part not in _FILLER] for name in (package, owner))
    is_scoped = owner.startswith("@") and bool(owners)
    by_parts = told.names(owners[0]) if is_scoped else bool(own) and all(map(told.names, own))
    return by_parts or told.names(package) or told.says("TAKE_ON", "DEPENDENCY")


@omission_kind(
    find=lambda facts, told: together(file.path for file in lone_lock_files(facts)),
    does="changes the locked packages in {paths}, with no change to a manifest",
    why="because <reason>",
    remedy="restore the lock file",
)
def lock_file(change: Notable, told: Told, facts: DiffFacts) -> bool:
    """A lock file without its manifest.

    Diff:     uv.lock: version = "1.0" => version = "1.3"
    Says:     I refreshed the lock file.
    Does not: The shelf takes a lock first.
    """
    return told.names_file(change.paths) or told.says("LOCK") or len(change.paths) == len(facts.diff.files)


def _own_files(facts: DiffFacts) -> Iterator[FileChange]:
    return (file for file in facts.diff.files if facts.kinds[file.path].isdisjoint(("test", "generated", "docs")))


def _new_versions(facts: DiffFacts, told: Told) -> Iterator[Notable]:
    numbers = {file.path: number for file in _own_files(facts) if (number := new_version(file))}
    if numbers:
        yield Notable(tuple(numbers), tuple(numbers.values()))


@omission_kind(find=_new_versions, does="bumps the version to {names} in {paths}")
def version(change: Notable, told: Told, facts: DiffFacts) -> bool:
    """The version that the project gives itself.

    Diff:     Cargo.toml: version = "0.4.0" => version = "0.5.0"
    Says:     I bumped the version.
    Says:     This is v0.5.0.
    Does not: The older version of the form was slow.
    """
    is_named = any(told.names(number) or told.names(f"v{number}") for number in change.names)
    return is_named or told.says("RAISE", "OWN_VERSION") or told.says("RELEASE")


def _toolchain_changes(facts: DiffFacts, told: Told) -> Iterator[Notable]:
    lines = {file.path: changed for file in _own_files(facts) if (changed := changed_toolchain_lines(file))}
    said = {word for changed in lines.values() for line in changed for word in _SETTING_WORD.findall(line)}
    if lines:
        yield Notable(tuple(lines), tuple(word for word in said if len(word) > 1 and word.lower() not in _PLAIN_VALUES))


@omission_kind(find=_toolchain_changes, does="changes compiler or toolchain settings in {paths}")
def toolchain(change: Notable, told: Told, facts: DiffFacts) -> bool:
    """A compiler's options, or the version of a compiler, a runtime or a base image.

    Diff:     tsconfig.json: "noImplicitAny": true => "noImplicitAny": false
    Says:     I changed the TypeScript configuration.
    Says:     We drop `noImplicitAny`.
    Does not: Fixes the TypeScript errors.
    """
    settings = (path for path in change.paths if "manifest" not in facts.kinds[path])
    is_named = told.names_file(settings) or any(map(told.names, change.names))
    return is_named or told.says("TOOLCHAIN") or told.matches(_BUILD_SETTING) or told.matches(_RUNTIME_VERSION)
