"""Changes to how a project is built and published: its version, toolchain, locked packages, licence and policy."""

from prgate.changes.facts import DiffFacts
from prgate.changes.kinds import manifest_format, words
from prgate.core.diff import FileChange
from prgate.core.regex import Regex

_OWN_VERSION = Regex(
    r"""(?:(?: {2}| {4}|\t)"version": ?|(?:__version__|version|ThisBuild / version) ?(?::?=|:) ?| {4}version="""
    r"""|\s*+<Version(?:Prefix)?>)["']?(?P<number>\d+\.\d[\w.+-]*+)"""
)
_VERSION_FILES = words("__init__.py version.py _version.py __version__.py __about__.py gradle.properties lerna.json")
_TOOLCHAIN_FILES = words(
    ".nvmrc .node-version .python-version .ruby-version .java-version .go-version .tool-versions .bazelversion "
    "rust-toolchain rust-toolchain.toml global.json gradle-wrapper.properties .babelrc .swcrc .browserslistrc"
)
_TOOLCHAIN_LINE = Regex(
    r"""(?:go|toolchain) (?:go)?\d|\s*+["<]?(?:packageManager|node|requires-python|python_requires"""
    r"|rust-version|edition"
    r"|TargetFrameworks?|LangVersion|Nullable|TreatWarningsAsErrors|NoWarn|scalaVersion|(?:source|target)Compatibility"
    r"""|jvmTarget|(?:min|target|compile)Sdk(?:Version)?|maven\.compiler\.\w++|java\.version)(?:"?:|>| :?=|=| \d)"""
    r"|\s*+(?:set\(CMAKE_\w{1,4}_STANDARD|cmake_minimum_required)"
)
_BASE_IMAGE = Regex(r"FROM \S+[:@]")
_COMPILER_OPTION = Regex(r'\s*+"(?!(?:include|exclude|files|references|paths?|types|compilerOptions)")[a-zA-Z]++":')
_YEARS = Regex(r"[\d\s,–-]+")


def new_version(file: FileChange) -> str:
    """The version that the project now gives itself in this file, or "" if that does not change."""
    if not (manifest_format(file.path) or file.path.rpartition("/")[2] in _VERSION_FILES):
        return ""
    old, new = (_own_versions(file, side) for side in "-+")
    return new[0] if old and new and old[0] != new[0] else ""


def _own_versions(file: FileChange, side: str) -> list[str]:
    numbers = []
    for hunk in file.hunks:
        table = hunk.heading
        for line in hunk.lines:
            table = line[1:] if line.startswith("[", 1) or "<PackageReference" in line else table
            is_dependency = "dependencies." in table or "<PackageReference" in table
            if line[0] == side and not is_dependency and (found := _OWN_VERSION.match(line, 1)):
                numbers.append(found["number"])
    return numbers


def changed_toolchain_lines(file: FileChange) -> list[str]:
    """The lines, old and new, that choose a compiler, its options, a runtime or a base image, where they differ."""
    name = file.path.rpartition("/")[2].lower()
    if file.status != "modified":
        return []
    if name in _TOOLCHAIN_FILES:
        shape = None
    elif name.startswith(("tsconfig", "jsconfig")) and name.endswith(".json"):
        shape = _COMPILER_OPTION
    elif "dockerfile" in name or name == "containerfile":
        shape = _BASE_IMAGE
    elif manifest_format(file.path):
        shape = _TOOLCHAIN_LINE
    else:
        return []
    old, new = (
        {line.strip().rstrip(",") for line in lines if not shape or shape.match(line)} - {""}
        for lines in (file.removed(), file.added())
    )
    return sorted(old ^ new)


def lone_lock_files(facts: DiffFacts) -> list[FileChange]:
    """Lock files that change although nothing that they are made from does."""
    if not facts.diff.complete or facts.files("manifest"):
        return []
    # `flake.lock` is made from `flake.nix`, and `Chart.lock` from `Chart.yaml`.
    stems = {file.path.rpartition(".")[0] for file in facts.diff.files if "lock" not in facts.kinds[file.path]}
    locks = (file for file in facts.files("lock") if facts.kinds[file.path].isdisjoint(("test", "generated")))
    return [file for file in locks if file.path.rpartition(".")[0] not in stems]


def changes_licence_terms(file: FileChange) -> bool:
    """A new year in the copyright line is no change of licence."""
    added, removed = (_YEARS.sub("", "".join(lines)) for lines in (file.added(), file.removed()))
    return added != removed or not file.has_patch


def changes_policy_table(file: FileChange) -> bool:
    """Whether `[tool.prgate]` in pyproject.toml changes."""
    return file.path == "pyproject.toml" and _differs(file, in_policy=True)


def changes_only_policy_table(file: FileChange) -> bool:
    return changes_policy_table(file) and not _differs(file, in_policy=False)


def _differs(file: FileChange, *, in_policy: bool) -> bool:
    if file.before is not None and file.after is not None:
        sides = [[file.before.split("\n")], [file.after.split("\n")]]
    else:
        sides = [[[line[1:] for line in hunk.lines if line[0] in (" ", side)] for hunk in file.hunks] for side in "-+"]
    return any(_part(old, in_policy) != _part(new, in_policy) for old, new in zip(*sides, strict=True))


def _part(lines: list[str], in_policy: bool) -> list[str]:
    """The lines of prgate's tables, or all the others."""
    kept, inside = [], False
    for line in lines:
        if line.startswith("["):
            inside = line.lstrip("[").startswith("tool.prgate")
        if inside == in_policy and line.strip():
            kept.append(line.strip())
    return kept
