"""Whether a path that an instruction file names is in the repository."""

import posixpath
from itertools import islice
from typing import Literal

from prgate.changes.kinds import words
from prgate.english.stems import parts_of
from prgate.features.guidelines.checkout import Checkout, folders_above, joined
from prgate.features.guidelines.references.may_be_absent import is_worded_placeholder
from prgate.features.guidelines.references.reader import FileReference

Presence = Literal["found", "missing", "absent by design", "unknown"]
"""`unknown` is for a name that is not there, but may never have been a path of this repository."""

_MOST_NAMESAKES = 3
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
_HIDDEN_SETTINGS = words(
    """.agents .buildkite .cargo .changeset .circleci .claude .codex .config .cursor .devcontainer .gemini .githooks
    .github .gitlab .husky .storybook .vscode .windsurf"""
)
_BRANCH_PREFIXES = words("bugfix chore feat feature fix hotfix refactor release")
_OUTPUT_FOLDERS = words(
    """.cache .git .next .tox .venv __generated__ __pycache__ _build build coverage dist generated htmlcov logs
    node_modules out output target tmp vendor venv zig-out"""
)


def find_path(reference: FileReference, path: str, checkout: Checkout) -> Presence:
    """`path` is the instruction file. Its names may count from its own folder, any above, or a package's."""
    presence = _find(reference, path, checkout)
    if presence != "missing":
        return presence
    others = (_find(reference._replace(name=other), path, checkout) for other in reference.others)
    return next((other for other in others if other != "missing"), presence)


def _find(reference: FileReference, path: str, checkout: Checkout) -> Presence:
    name = reference.name.lstrip("/")
    bases = [posixpath.join(base, reference.folder) for base in folders_above(path)]
    places = _places(reference, path)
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
    if reference.may_be_made_up or is_worded_placeholder(tail) or is_foreign(reference.owner, path, checkout):
        return "unknown"
    if first.startswith(".") and first not in _HIDDEN_SETTINGS and "/" in name and not anchored and first != "..":
        return "unknown"  # a tool's working folder
    return "missing" if _is_surely_a_path(reference, tail, extension, anchored) else "unknown"


def files_meant(reference: FileReference, path: str, checkout: Checkout) -> list[str]:
    """The files that a name may stand for: those at its places, else the few whose paths end in it."""
    if reference.task:
        return []
    found = [place for place in _places(reference, path) if place in checkout.files]
    ending = list(islice(checkout.ending_in(posixpath.normpath(reference.name)), _MOST_NAMESAKES + 1))
    return found or [place for place in ending if place in checkout.files and len(ending) <= _MOST_NAMESAKES]


def _places(reference: FileReference, path: str) -> list[str]:
    name = posixpath.join(reference.folder, reference.name.lstrip("/"))
    return [place for base in folders_above(path) if (place := joined(base, name)) is not None]


def likely_successor(name: str, path: str, checkout: Checkout) -> str | None:
    """The file that a missing path has probably become: it has another extension, or is in another folder."""
    stem, extension = posixpath.splitext(name)
    for base in folders_above(path) if extension else ():
        if (place := joined(base, stem)) and (found := checkout.with_extension(place)):
            return found
    namesakes = checkout.ending_in(posixpath.basename(name.rstrip("/")))
    only = next(namesakes, None)
    return None if next(namesakes, None) else only


def is_foreign(owner: str, path: str, checkout: Checkout) -> bool:
    """Whether a project's name is neither a folder here nor the title of this file or the README."""
    if not owner or any(checkout.ending_in(owner)) or any(checkout.ending_in(owner.lower())):
        return False
    name = parts_of(owner)
    titles = (_title("README.md", checkout)[: len(name)], _title("AGENTS.md", checkout), _title(path, checkout))
    return name not in titles


def _title(page: str, checkout: Checkout) -> list[str]:
    return parts_of((checkout.source(page) or "").lstrip().partition("\n")[0])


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
