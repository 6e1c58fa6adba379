"""Finds the contributing guide: in a file, in a tree, or in the owner's `.github` repository."""

import os
from collections.abc import Callable

from prgate.core.forge import NotFoundError
from prgate.core.text import decode
from prgate.features.triage.guide.links import Link, links_in
from prgate.features.triage.guide.model import Guide, Page
from prgate.features.triage.guide_reader import read_guide
from prgate.forges.catalog import PLATFORMS
from prgate.forges.interface import Forge
from prgate.git import find_repository
from prgate.system.files import TEXT_LIMIT, Tree, WorkingTree, display_name, read_inside, read_text

_FOLDERS = ("", ".github/", "docs/")
_NAMES = tuple(f"contributing{ending}" for ending in (".md", ".rst", ".adoc", ".txt", ".markdown", ""))
_MOST_LINKS = 12  # each costs a request on a forge
Elsewhere = Callable[[Link], Tree | None]


def guide_in(tree: Tree, elsewhere: Elsewhere | None = None) -> Guide | None:
    """The first guide in the usual places, with the pages that it links to.

    `elsewhere` gives the tree for a link that names a project. Without it, the link's path is tried in this tree.
    """
    root = tree.entries([""])
    for folder in _FOLDERS:
        entries = root if not folder else tree.entries([folder[:-1]]) if folder in root else []
        by_name = {entry.lower(): entry for entry in reversed(entries)}
        for path in filter(None, (by_name.get(folder + name) for name in _NAMES)):
            if guide := guide_at(tree, path, elsewhere):
                return guide
    return None


def guide_at(tree: Tree, path: str, elsewhere: Elsewhere | None = None) -> Guide | None:
    page = _page(tree, path)
    return read_guide([page, *_linked(page, tree, elsewhere)]) if page else None


def guide_in_file(path: str) -> Guide | None:
    text = read_text(path)
    folder = os.path.dirname(os.path.abspath(path))
    repository = find_repository(folder)
    root = repository.root if repository else folder
    placed = Page(os.path.relpath(path, root).replace(os.sep, "/"), text)
    return read_guide([Page(display_name(path), text), *_linked(placed, WorkingTree(root), None)])


def guide_on_forge(forge: Forge, tree: Tree) -> Guide | None:
    """The guide in a project's tree, else its owner's."""

    def elsewhere(link: Link) -> Tree | None:
        path = link.project
        if path.lower() == forge.project.path.lower():
            return tree
        # The token is for this project's business: a link does not send it to read another owner's files.
        is_owners = path.lower().startswith(f"{forge.project.owner.lower()}/")
        return _default_tree(forge.sibling(path)) if is_owners and link.is_ai_policy else None

    return guide_in(tree, elsewhere) or owners_guide(forge)


def owners_guide(forge: Forge) -> Guide | None:
    shared = PLATFORMS[forge.project.host.kind].owner_repository
    path = f"{forge.project.owner}/{shared}"
    tree = _default_tree(forge.sibling(path)) if shared else None
    guide = guide_in(tree) if tree else None
    return read_guide([page._replace(path=f"{path}/{page.path}") for page in guide.pages]) if guide else None


def _default_tree(forge: Forge) -> Tree | None:
    try:
        return forge.tree(forge.tip())
    except NotFoundError:
        return None


def _linked(page: Page, tree: Tree, elsewhere: Elsewhere | None) -> list[Page]:
    """A guide is often a stub that points to the real one, so a linked page on contributing has its links followed."""
    links, pages = links_in(page)[:_MOST_LINKS], {page.path: page}
    for link in links:
        place = elsewhere(link) if link.project and elsewhere else tree
        if place and link.path not in pages and (found := _page(place, link.path)):
            pages[link.path] = found
            if place is tree and "contribut" in link.path.lower():
                links += [further for further in links_in(found) if further not in links][: _MOST_LINKS - len(links)]
    return list(pages.values())[1:]


def _page(tree: Tree, path: str) -> Page | None:
    data = read_inside(tree, path)
    if data is None:
        return None
    TEXT_LIMIT.enforce(len(data), path)
    return Page(path, decode(data, path))
