"""Whether a repository's manifests allow a version that an instruction file states."""

import posixpath
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from prgate.changes.dependencies import declared_in_manifest
from prgate.changes.kinds import manifest_format
from prgate.core.regex import Regex
from prgate.features.guidelines.checkout import Checkout, folders_above
from prgate.features.guidelines.references.stated_versions import StatedVersion

Number = tuple[int, ...]

_MOST_MANIFESTS = 200
_BOUND = Regex(r"(>=|<=|===?|~=|~>|!=|[<>^~=])? ?v?(\d{1,6}(?:\.\d{1,6}){0,2})(?:\.[x*])*")
_OTHER_NAMES = {"node.js": "node", "nodejs": "node", "golang": "go", "python3": "python", "jdk": "java",
                "next.js": "next", "vue.js": "vue", "tailwind": "tailwindcss", "angular": "@angular/core",
                "msrv": "rust"}  # fmt: skip
# The formats in which a version is a range that the project's own code must work with.
_LIBRARY_FORMATS = ("npm", "pyproject", "requirements", "cargo", "composer")


class _Setting(NamedTuple):
    """Where a file chooses a tool's version. `operator` is what a bare number means there."""

    tool: str
    file: str
    value: Regex
    operator: str = ""


def _engine(tool: str) -> _Setting:
    return _Setting(tool, "package.json", Regex(rf'"engines"\s*:\s*\{{[^{{}}]{{0,500}}?"{tool}"\s*:\s*"([^"]+)"'))


_BARE = Regex(r"\A\s*(?:v|ruby-)?(\d[\d.]*)\s*\Z")
_SETTINGS = (
    *map(_engine, ("node", "npm", "pnpm", "yarn", "bun")),
    *(
        _Setting(tool, "package.json", Regex(rf'"packageManager"\s*:\s*"{tool}@([\d.]+)'))
        for tool in ("npm", "pnpm", "yarn", "bun")
    ),
    _Setting("node", ".nvmrc", _BARE),
    _Setting("node", ".node-version", _BARE),
    _Setting("python", "pyproject.toml", Regex(r"""(?m)^(?:requires-python|python) *= *["']([^"'\n]+)""")),
    _Setting("python", "setup.cfg", Regex(r"(?m)^python_requires *= *(.+)")),
    _Setting("python", "setup.py", Regex(r"""python_requires *= *["']([^"'\n]+)""")),
    _Setting("python", ".python-version", _BARE),
    _Setting("go", "go.mod", Regex(r"(?m)^go (\d[\d.]*)"), ">="),
    _Setting("rust", "Cargo.toml", Regex(r'(?m)^rust-version *= *"([\d.]+)"'), ">="),
    _Setting("rust", "rust-toolchain.toml", Regex(r'(?m)^channel *= *"([\d.]+)"')),
    _Setting("ruby", ".ruby-version", _BARE),
    _Setting("ruby", "Gemfile", Regex(r"""(?m)^ruby ["']([^"'\n]+)""")),
    _Setting("php", "composer.json", Regex(r'"php"\s*:\s*"([^"]+)"')),
    _Setting("java", "pom.xml", Regex(r"<(?:java\.version|maven\.compiler\.(?:release|source))>(?:1\.)?(\d+)<"), ">="),
    *(
        _Setting("java", file, Regex(r"(?:jvmToolchain|JavaLanguageVersion\.of)\((\d+)\)"))
        for file in ("build.gradle", "build.gradle.kts")
    ),
    *(
        _Setting(_OTHER_NAMES.get(tool, tool), ".tool-versions", Regex(rf"(?m)^{tool} +(\d[\d.]*) *$"))
        for tool in ("nodejs", "python", "golang", "ruby", "rust")
    ),
)
_TOOLS = frozenset(setting.tool for setting in _SETTINGS)


class Demand(NamedTuple):
    """The versions of something that the file at `path` asks for, as it writes them."""

    path: str
    versions: str

    @property
    def is_range(self) -> bool:
        return ">" in self.versions


class VersionLookup:
    """`unread` collects the files that were needed and could not be read."""

    def __init__(self, checkout: Checkout) -> None:
        self._checkout = checkout
        self.unread: set[str] = set()
        self._of_tools: dict[str, list[Demand]] = {}

    def contradiction(self, stated: StatedVersion, path: str) -> Demand | None:
        """The nearest demand above the file at `path`, if no manifest that it may speak of allows the version."""
        name = _OTHER_NAMES.get(stated.name, stated.name)
        demands = self._of_tool(name) if name in _TOOLS else self._of_libraries.get(name, [])
        above, own = list(folders_above(path)), _folder_governed(path)
        near = [one for folder in above for one in demands if posixpath.dirname(one.path) == folder]
        below = [one for one in demands if one.path.startswith(own) and one not in near]
        # A pin says what the maintainers run, and a range what is supported, which is what "or later" is about.
        binding = [one for one in near if one.is_range and stated.is_floor] or near
        if any(_allows(one.versions, stated) for one in (*binding, *below)):
            return None
        return next(iter(binding), None)

    def _of_tool(self, tool: str) -> list[Demand]:
        if tool not in self._of_tools:
            self._of_tools[tool] = [
                Demand(path, setting.operator + found[1].strip())
                for setting in _SETTINGS
                if setting.tool == tool
                for path in _nearest_first(list(self._checkout.ending_in(setting.file)))
                if (found := setting.value.search(self._text(path)))
            ]
        return self._of_tools[tool]

    @cached_property
    def _of_libraries(self) -> dict[str, list[Demand]]:
        found: dict[str, list[Demand]] = {}
        manifests = [path for path in self._checkout.files if manifest_format(path) in _LIBRARY_FORMATS]
        for path in _nearest_first(manifests):
            for declared in declared_in_manifest(path, self._checkout.source(path) or ""):
                is_caret = path.endswith("Cargo.toml") and declared.version[:1].isdigit()
                demand = Demand(path, "^" * is_caret + declared.version.partition(";")[0])
                found.setdefault(declared.name.lower(), []).append(demand)
        return found

    def _text(self, path: str) -> str:
        text = self._checkout.source(path)
        if text is None and path in self._checkout.files:
            self.unread.add(path)
        return text or ""


def _nearest_first(paths: list[str]) -> list[str]:
    return sorted(paths, key=lambda path: (path.count("/"), path))[:_MOST_MANIFESTS]


def _folder_governed(path: str) -> str:
    """With its closing slash. A file in an agent's hidden folder speaks of the folder that holds that one."""
    return f"/{path}".partition("/.")[0].removesuffix(posixpath.basename(path)).removeprefix("/")


def _allows(versions: str, stated: StatedVersion) -> bool:
    """Whatever is no plain range, such as a URL or a tag, allows anything."""
    choices = [choice for choice in versions.split("|") if choice.strip()]
    is_plain = " - " not in versions and not any(map(str.isalpha, _BOUND.sub("", versions)))
    return not is_plain or not choices or any(all(_within(choice, stated)) for choice in choices)


def _within(choice: str, stated: StatedVersion) -> Iterator[bool]:
    """Whether the version keeps each bound. Numbers are compared as far as both go, so 20 meets `>=20.11`."""
    for operator, digits in ((found[1] or "=", found[2]) for found in _BOUND.finditer(choice)):
        bound = tuple(map(int, digits.split(".")))
        ours, theirs = stated.number[: len(bound)], bound[: len(stated.number)]
        if operator.startswith("<"):
            yield ours < theirs or (ours == theirs and (operator == "<=" or any(bound[len(ours) :])))
        elif operator.startswith(">"):
            yield ours >= theirs
        elif operator != "!=":
            fixed = _fixed_part(operator, bound)
            is_in_series = stated.number[: len(fixed)] == fixed[: len(stated.number)]
            # "18 or later" is true of a project that is on 19.
            yield (ours >= theirs and is_in_series) or (stated.is_floor and ours <= theirs)


def _fixed_part(operator: str, bound: Number) -> Number:
    """The numbers that may not rise."""
    if operator == "^":
        return bound[: 1 if bound[0] else 2]
    return bound[:2] if operator == "~" else bound[:-1] if operator in ("~=", "~>") else bound
