"""Whether a path that an instruction file names is in the repository."""

import posixpath
from typing import Literal

from prgate.changes.kinds import words
from prgate.features.guidelines.checkout import Checkout, folders_above, joined
from prgate.features.guidelines.references.reader import FileReference

Presence = Literal["found", "missing", "absent by design", "unknown"]
"""`unknown` is for a name that is not there, but may never have been a path of this repository."""

_PAGES_AND_SCRIPTS = frozenset(("md", "mdc", "mdx", "rst", "sh", "bash", "ps1"))
_EXTENSIONS = _PAGES_AND_SCRIPTS | words(
    """adoc bat bazel bzl c cc cfg cjs clj cmake conf cpp cs csproj css csv dart erl ex example exs gif go gradle
    graphql h hcl hpp hs html ini ipynb java jl jpg js json json5 jsonc jsonl jsx kt kts lock lua m mjs mk ml mts nix
    pdf php pl png prisma properties proto py pyi r rb rs scala scss sql svelte svg swift tf tmpl toml ts tsx txt vue
    xml yaml yml zig"""
)
_SOURCE_FOLDERS = frozenset(("src", "lib", "app", "apps", "packages", "crates", "pkg", "cmd", "services", "scripts"))
_USUAL_FOLDERS = _SOURCE_FOLDERS | words(
    """.github assets backend config configs db deploy doc docs examples frontend infra internal migrations
    references server spec templates test tests tools web"""
)
_BRANCH_PREFIXES = words("bugfix chore feat feature fix hotfix refactor release")
_OUTPUT_FOLDERS = words(
    """.cache .git .next .tox .venv __generated__ __pycache__ _build build coverage dist generated htmlcov logs
    node_modules out output target tmp vendor venv zig-out"""
)


def find_path(reference: FileReference, path: str, checkout: Checkout) -> Presence:
    """`path` is the instruction file. Its names may count from its own folder, any above, or a package's."""
    name = reference.name.lstrip("/")
    bases = [posixpath.join(base, reference.folder) for base in folders_above(path)]
    places = [place for base in bases if (place := joined(base, name)) is not None]
    tail = posixpath.normpath(name)
    # `../util.h` in a code span is often an import, relative to some source file.
    ending = tail if reference.kind == "link" else tail.replace("../", "")
    if any(map(checkout.has, places)) or any(checkout.ending_in(ending)):
        return "found"
    extension = _extension(name)
    if not extension and not name.endswith("/") and any(map(checkout.with_extension, places)):
        return "found"  # a module, named as it is imported
    if not places or _is_output(tail, checkout) or any(map(checkout.cannot_list, places)):
        return "absent by design"
    if reference.folder and not any(joined(base, ".") in checkout.folders for base in bases):
        return "unknown"
    if tail in _BRANCH_PREFIXES or (tail in _SOURCE_FOLDERS and _is_skill_for_others(path)):
        return "unknown"
    first = tail.partition("/")[0]
    anchored = "/" in tail and any(joined(base, first) in checkout.folders for base in bases)
    return "missing" if _is_surely_a_path(reference, tail, extension, anchored) else "unknown"


def likely_successor(name: str, path: str, checkout: Checkout) -> str | None:
    """The file that a missing path has probably become: it has another extension, or is in another folder."""
    stem, extension = posixpath.splitext(name)
    for base in folders_above(path) if extension else ():
        if (place := joined(base, stem)) and (found := checkout.with_extension(place)):
            return found
    namesakes = checkout.ending_in(posixpath.basename(name.rstrip("/")))
    only = next(namesakes, None)
    return None if next(namesakes, None) else only


def _is_skill_for_others(path: str) -> bool:
    """Outside the hidden folders that agents load from, a skill is a product, and speaks of its users' projects."""
    return path.endswith("SKILL.md") and "/." not in f"/{path}"


def _extension(name: str) -> str:
    extension = posixpath.splitext(name)[1][1:].lower()
    return extension if extension in _EXTENSIONS else ""


def _is_output(path: str, checkout: Checkout) -> bool:
    """Under a folder that builds usually fill, or with the name of a file that each developer keeps for themselves."""
    names = path.split("/")
    if ".local." in names[-1] or names[-1].startswith(".env") or ".generated." in names[-1]:
        return not names[-1].endswith(".example")
    return any(name in _OUTPUT_FOLDERS and not checkout.has("/".join(names[: at + 1])) for at, name in enumerate(names))


def _is_surely_a_path(reference: FileReference, path: str, extension: str, anchored: bool) -> bool:
    """Branches, packages, routes and media types are written as paths are. `anchored`: its first folder exists."""
    first, is_folder = path.partition("/")[0], reference.name.endswith("/")
    if "/" in path and "." in first.strip(".") and not anchored:
        return False  # a host
    if reference.kind == "link":
        return bool(extension) or (not reference.name.startswith("/") and (is_folder or anchored))
    if reference.kind == "import":
        return bool(extension) and (anchored or "/" not in path or extension in _PAGES_AND_SCRIPTS)
    if reference.kind == "word":
        return bool(extension) and (anchored or (reference.pointed and extension in _PAGES_AND_SCRIPTS))
    if "/" not in path:
        if is_folder:
            return reference.pointed or path in _USUAL_FOLDERS
        return reference.pointed and (extension in _PAGES_AND_SCRIPTS or extension == "py")
    if extension or is_folder:
        return anchored or first in _USUAL_FOLDERS or reference.pointed or extension in _PAGES_AND_SCRIPTS
    is_dotted = "." in posixpath.basename(path)
    return anchored and not is_dotted and (first in _SOURCE_FOLDERS or path.count("/") > 1 or reference.pointed)
