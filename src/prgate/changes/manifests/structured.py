"""Manifests made of tables and lists: which of those hold dependencies, format by format."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from prgate.changes.kinds import words
from prgate.changes.manifests.excerpt import Declared, ManifestText
from prgate.changes.manifests.outline import UNSEEN, KeyedValue, ini_entries, json_entries, toml_entries, yaml_entries
from prgate.core.regex import Regex

REQUIREMENT = Regex(r"(?P<name>[A-Za-z][\w.-]*+)\s*+(?:\[[^\]]*+\])?\s*+(?P<version>[<>=!~@;(].*)?$")
_VERSION = r"(?:[\^~]|[<>=]=? ?)?\d+(?:\.[\dx*]+)"
_OWN = ("workspace:", "file:", "link:", "path=", "sdk=")
_NOT_PACKAGES = words(
    "python php node npm pnpm yarn bun vscode version edition rust-version resolver sdk flutter channel msrv "
    "requires-python target-version python_version minversion required-version line-length include-group"
)
# `license.workspace = true` has the shape of a dependency.
_INHERITED = words("authors description documentation homepage keywords categories license lints readme repository")


class DependencyTables(NamedTuple):
    """Where one format keeps its dependencies. Each pattern is matched against an entry's keys, joined by spaces.

    In `tables`, the key after the match is a package. In `lists`, each value is a requirement. `strays` is matched
    against `keys=value` for what stands under an unseen table, and names the package if the shape is telling.
    """

    entries: Callable[[ManifestText], Iterator[KeyedValue]]
    tables: Regex | None = None
    lists: Regex | None = None
    strays: Regex | None = None


LAYOUTS = {
    "cargo": DependencyTables(
        toml_entries,
        tables=Regex(r"(?:workspace |target .+? )?(?:dev[-_]|build[-_])?dependencies "),
        strays=Regex(rf"(?P<name>[\w-]+)(?:=(?:{_VERSION}|\d+$)| (?:version|git|path)=| workspace=true)"),
    ),
    "pyproject": DependencyTables(
        toml_entries,
        tables=Regex(r"tool (?:poetry|pixi) (?:(?:group|feature) \S+ )?(?:dev-|pypi-)?dependencies "),
        lists=Regex(
            r"(?:project|\?|tool (?:uv|hatch envs \S+)) (?:dev-|extra-)?dependencies|(?:build-system|\?) requires"
            r"|(?:project optional-dependencies|dependency-groups|tool pdm dev-dependencies) \S+"
            r"|\? (?:dev|tests?|testing|docs?|lint|typing|all)"
        ),
        strays=Regex(
            r"(?!(?:\S*constraint|override)\S*=)[\w-]*=(?P<name>[A-Za-z][\w.-]*+)(?:\[[^\]]*\])? ?(?:[<>=~]=|[<>]) ?\d"
            r"|(?P<key>[\w.-]+)(?:=[\^~>]=?\d| version=)"
        ),
    ),
    "pipfile": DependencyTables(
        toml_entries, tables=Regex(r"(?:dev-)?packages "), strays=Regex(r"(?P<name>[\w.-]+)(?:=[*=~>]| version=)")
    ),
    "catalog": DependencyTables(
        toml_entries,
        tables=Regex(r"libraries "),
        strays=Regex(r"(?P<name>[\w-]+)(?: (?:module|group)=|=[\w.-]+:[\w.-]+)"),
    ),
    "npm": DependencyTables(
        json_entries,
        tables=Regex(r"(?:\? )?(?:dev|peer|optional)?[dD]ependencies "),
        strays=Regex(rf"(?P<name>(?:@[\w.-]+/)?[a-z][a-z0-9._-]*)=(?:{_VERSION}|[\^~]\d|workspace:|catalog:|npm:)"),
    ),
    "deno": DependencyTables(
        json_entries, tables=Regex(r"(?:\? )?imports "), strays=Regex(r"(?P<name>[\w@/.-]+)=(?:npm|jsr):")
    ),
    "composer": DependencyTables(
        json_entries,
        tables=Regex(r"(?:\? )?require(?:-dev)? "),
        strays=Regex(rf"(?P<name>[\w.-]+/[\w.-]+)=(?:{_VERSION}|[\^~]\d|\*|dev-)"),
    ),
    "vcpkg": DependencyTables(
        json_entries,
        lists=Regex(r"(?:\S+ )*dependencies(?: name)?"),
        strays=Regex(r"=(?P<name>[a-z][a-z0-9-]*)$"),
    ),
    "pub": DependencyTables(
        yaml_entries, tables=Regex(r"(?:dev_)?dependencies "), strays=Regex(r"(?P<name>[a-z0-9_]+)=\^\d")
    ),
    "conda": DependencyTables(yaml_entries, lists=Regex(r"dependencies(?: pip)?")),
    "setup.cfg": DependencyTables(
        ini_entries,
        lists=Regex(r"(?:options|\?) (?:install_requires|setup_requires|tests_require)|options extras_require \S+"),
        strays=Regex(r"[\w?-]*=(?P<name>[A-Za-z][\w.-]*+) ?[<>=~]= ?\d"),
    ),
}  # fmt: skip


def declared_in(layout: DependencyTables, excerpt: ManifestText) -> Iterator[Declared]:
    for keys, value in layout.entries(excerpt):
        found = _declared(layout, keys, value)
        if found and found.name.lower() not in _NOT_PACKAGES and not found.name.startswith("ext-"):
            yield found


def _declared(layout: DependencyTables, keys: tuple[str, ...], value: str) -> Declared | None:
    place = " ".join(keys)
    if layout.tables and (table := layout.tables.match(place)):
        name, _, setting = place[table.end() :].partition(" ")
        return _with_setting(name, setting, value)
    if layout.lists and layout.lists.fullmatch(place):
        requirement = REQUIREMENT.match(value)
        return Declared(requirement["name"], requirement["version"] or "") if requirement else None
    if layout.strays and keys[:1] == (UNSEEN,) and (stray := layout.strays.match(f"{place[2:]}={value}")):
        name = stray["name"] or stray["key"]
        if not (keys[-1] == "workspace" and name in _INHERITED):
            return _with_setting(name, " ".join(keys[2:]), value)._replace(guessed=True)
    return None


def _with_setting(name: str, setting: str, value: str) -> Declared:
    spelt = f"{setting}={value}" if setting else value
    return Declared(name, value if setting in ("", "version") else spelt, direct=not spelt.startswith(_OWN))
