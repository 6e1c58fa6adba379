"""Manifests that are programs or markup, in which each dependency is a statement of a known shape."""

from collections.abc import Callable, Iterator

from prgate.changes.manifests.excerpt import Declared, ManifestText
from prgate.changes.manifests.structured import REQUIREMENT
from prgate.core.regex import Regex

_STATEMENTS = {
    "requirements": Regex(
        r"(?m)^(?P<name>[A-Za-z][\w.-]*+)(?:\[[^\]\n]*+\])?[ \t]*+(?P<version>[<>=!~@;][^#\n]*+)?(?:#.*)?$"
    ),
    "gradle": Regex(
        r"(?m)^[ \t]*+(?:\w*(?:[iI]mplementation|[aA]pi|[cC]ompile(?:Only)?|[rR]untime(?:Only)?|Processor)|kapt|ksp"
        r"|classpath)[ (]++(?:(?:enforcedP|p)latform\()?"
        r"""(?:["'](?P<name>[\w.-]++:[\w.-]++):?(?P<version>[^"'\n]*+)|libs\.(?P<alias>[\w.]++)"""
        r"""|group ?[:=] ?["'][\w.-]++["'], ?name ?[:=] ?["'](?P<artifact>[\w.-]++))"""
    ),
    "sbt": Regex(r'"[\w.-]++" *+%{1,3} *+"(?P<name>[\w.-]++)" *+% *+"?(?P<version>[\w.-]*)'),
    "ruby": Regex(
        r"(?m)^[ \t]*+(?:gem|pod|\w++\.(?:add_(?:runtime_|development_)?)?dependency)[ (]++"
        r"""["'](?P<name>[\w./-]++)["'](?P<version>[^#\n]*+)"""
    ),
    "nuget": Regex(
        r"""<(?:(?:Global)?PackageReference|PackageVersion|package)\s[^<>]*?\b(?:Include|id)=["'](?P<name>[\w.-]++)"""
        r"""["'](?P<version>[^<>]*+(?:>\s*+<Version>[^<>]*+)?)"""
    ),
    "swift": Regex(
        r'\.package\(\s*+(?:name: *+"[^"\n]*+",\s*+)?(?:url|id): *+"[^"\n]{0,200}/(?P<name>[\w.-]+?)(?:\.git)?/?"'
        r"(?P<version>[^\n]{0,100})"
    ),
    "conan.py": Regex(
        r"""(?m)(?:requires(?:\(| = [(\[]?)|^[ \t]*+|["'], ?)"""
        r"""["'](?P<name>[a-z][\w.+-]*+)/(?P<version>[\d\[][^"'\n]*+)"""
    ),
    "conan.txt": Regex(r"(?m)^(?P<name>[a-z][\w.+-]*+)/(?P<version>[\d\[][^\s:]*+)(?!:)"),
    "cmake": Regex(
        r"(?im)^[ \t]*+(?:find_package|FetchContent_Declare|ExternalProject_Add|CPMAddPackage)\s*+\(\s*+"
        r'(?:NAME\s++|"\w++:[\w.-]++/)?(?P<name>\w[\w.-]*+)(?P<version>[^)\n]*+)'
    ),
    "mix": Regex(r'\{:(?P<name>\w++), *+"(?P<version>[^"\n]*+)'),
    "bazel": Regex(r'bazel_dep\(\s*+name = "(?P<name>[\w.-]++)"(?P<version>[^)\n]{0,100})'),
}
_COMMENT_LINE = Regex(r"(?m)^[ \t]*+(?:#|//).*|<!--(?s:.*?)(?:-->|\Z)")
_GO_REQUIREMENT = Regex(r"\s*+(?:require\s++)?(?P<name>[\w.~-]++/[^\s]++)\s++(?P<version>v\d\S*+)\s*+(?://.*)?$")
_GO_MAJOR = Regex(r"[/.]v\d+$")
_TAG = Regex(r"<(/?)([\w.-]++)[^<>]*+>([^<]*+)")
_MAVEN_HOLDERS = ("dependency", "plugin", "exclusion", "parent", "extension", "path", "artifactItem")
_SETUP_TOKEN = Regex(r"""\b(\w++)\s*+=(?!=)|"([^"\n]*+)"(?!:)|'([^'\n]*+)'(?!:)|"[^"\n]*+"|'[^'\n]*+'""")


def declared_in(format: str, excerpt: ManifestText) -> Iterator[Declared]:
    if reader := _READERS.get(format):
        yield from reader(excerpt)
        return
    for statement in _STATEMENTS[format].finditer(_COMMENT_LINE.sub("", excerpt.text)):
        parts = statement.groupdict("")
        name = parts["name"] or parts.get("alias") or parts["artifact"]
        yield Declared(name, parts["version"].strip(" ,/"), direct="path:" not in parts["version"])


def _go(excerpt: ManifestText) -> Iterator[Declared]:
    lines = excerpt.text.split("\n")
    own = {line.removeprefix("replace").split()[0] for line in lines if " => ." in line.strip()}
    block = excerpt.heading
    for line in lines:
        if line[:1].isalpha():
            block = line
        if not block.startswith(("replace", "exclude", "retract")) and (found := _GO_REQUIREMENT.match(line)):
            direct = "// indirect" not in line and found["name"] not in own and "-00010101" not in line
            yield Declared(_GO_MAJOR.sub("", found["name"]), found["version"], direct)


def _maven(excerpt: ManifestText) -> Iterator[Declared]:
    """An artifact belongs to the innermost holder; where that opened out of sight, to the one that closes next."""
    holders: list[tuple[str, dict[str, str]]] = [("", {})]
    for tag in _TAG.finditer(_COMMENT_LINE.sub("", excerpt.text)):
        closes, name, text = tag.groups()
        if name not in _MAVEN_HOLDERS:
            if not closes:
                holders[-1][1].setdefault(name, text.strip())
        elif not closes:
            holders.append((name, {}))
        else:
            yield from _artifact(name, holders.pop()[1])
            holders = holders or [("", {})]
    for holder in holders:
        yield from _artifact(*holder)


def _artifact(holder: str, fields: dict[str, str]) -> Iterator[Declared]:
    if holder == "dependency" and fields.get("artifactId"):
        version = fields.get("version", "")
        yield Declared(fields["artifactId"], version, "${project." not in version + fields.get("groupId", ""))


def _setup_py(excerpt: ManifestText) -> Iterator[Declared]:
    argument = ""
    for token in _SETUP_TOKEN.finditer(_COMMENT_LINE.sub("", excerpt.text)):
        argument = (token[1] or argument).lower()
        found = REQUIREMENT.match(token[2] or token[3] or "")
        if not found or found["name"].endswith((".txt", ".in")):
            continue
        if "require" in argument or (not argument and found["version"]):
            yield Declared(found["name"], found["version"] or "", guessed=not argument)


_READERS: dict[str, Callable[[ManifestText], Iterator[Declared]]] = {"go": _go, "maven": _maven, "setup.py": _setup_py}
