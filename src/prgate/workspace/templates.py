"""Finds pull request templates wherever GitHub, GitLab, Gitea or Forgejo look."""

from collections.abc import Sequence
from typing import get_args

from prgate.core.platform_names import ForgeKind
from prgate.core.text import decode
from prgate.system.files import TEXT_LIMIT, Tree

# Each forge looks in a folder of its own name.
_FOLDERS = ("docs/", *(f".{kind}/" for kind in get_args(ForgeKind)))
_STEM = "pull_request_template"
_COLLECTIONS = (f"{_STEM}/", "merge_request_templates/")
_EXTENSIONS = ("", "md", "markdown", "txt", "rst")


def template_paths(tree: Tree, root: Sequence[str]) -> list[str]:
    """The path of every template in a tree. `root` is the listing of its root."""
    entries = [*tree.entries([entry[:-1] for entry in root if entry in _FOLDERS]), *root]
    collections = [entry[:-1] for entry in entries if _name(entry) in _COLLECTIONS]
    single = [entry for entry in entries if _is_template(_name(entry))]
    return single + [entry for entry in tree.entries(collections) if _name(entry).endswith((".md", ".txt"))]


def read_templates(tree: Tree, root: Sequence[str]) -> tuple[str, ...]:
    texts = []
    for path in template_paths(tree, root):
        if (data := tree.read(path)) is not None:
            TEXT_LIMIT.enforce(len(data), path)
            texts.append(decode(data, path))
    return tuple(texts)


def _name(entry: str) -> str:
    return entry[entry.rfind("/", 0, -1) + 1 :].lower()


def _is_template(name: str) -> bool:
    stem, _, extension = name.partition(".")
    return stem.replace("-", "_") == _STEM and extension in _EXTENSIONS
