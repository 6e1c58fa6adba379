"""A repository's files at one point, listed once and indexed for the questions that references ask."""

import posixpath
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from prgate.changes.instruction_files import instruction_paths
from prgate.core.errors import PrgateError
from prgate.core.globs import matches_any
from prgate.core.policy import GuidelinesPolicy

if TYPE_CHECKING:
    from prgate.features.guidelines.ignore_rules import IgnoreRules


def folders_above(path: str) -> Iterator[str]:
    """The folders that hold a path, nearest first. The last is the root, ""."""
    while path:
        path = path.rpartition("/")[0]
        yield path


def joined(folder: str, path: str) -> str | None:
    """The path from the root ("" for the root itself), or None when it leaves the repository."""
    whole = posixpath.normpath(posixpath.join(folder, path))
    return None if whole == ".." or whole.startswith(("../", "/")) else "" if whole == "." else whole


class Checkout:
    """`read` gives a file's text, or None when it is not at hand. It is asked once a file.

    `links` are symbolic links, whose text is their target. What lies under them or under `submodules` is not listed.
    """

    def __init__(
        self,
        files: Iterable[str],
        read: Callable[[str], str | None],
        links: Iterable[str] = (),
        submodules: Iterable[str] = (),
    ) -> None:
        self.files = frozenset(files)
        self.links = frozenset(links)
        self._unlisted = self.links | frozenset(submodules)
        self._read = read
        self._texts: dict[str, str | None] = {}
        self._ignore_rules: dict[str, IgnoreRules | None] = {}

    def with_texts(self, texts: Mapping[str, str]) -> "Checkout":
        """The same, with further files."""
        if not texts:
            return self
        links = self.links - texts.keys()
        return Checkout(
            [*self.files, *texts],
            lambda path: texts[path] if path in texts else self._own_text(path),
            links,
            self._unlisted,
        )

    def text(self, path: str) -> str | None:
        """A link is followed only to another file of the repository."""
        real = self.real_path(path)
        return None if real is None else self._own_text(real)

    def source(self, path: str) -> str | None:
        """As `text`, for a file that is only evidence: one that is too large or unreadable is None, and no error."""
        try:
            return self.text(path)
        except PrgateError:
            return None

    def real_path(self, path: str) -> str | None:
        passed = set()
        while path in self.links and path not in passed:
            passed.add(path)
            path = joined(posixpath.dirname(path), self._own_text(path) or "") or ""
        return path if path in self.files and path not in self.links else None

    def instruction_files(self, policy: GuidelinesPolicy, also: Iterable[str] = ()) -> list[str]:
        """A link stands for its target, so that each text is read once."""
        real = {self.real_path(path) for path in instruction_paths(self.files, policy)}
        return sorted({*also, *(path for path in real if path and not matches_any(path, policy.exclude))})

    @cached_property
    def folders(self) -> frozenset[str]:
        found = {""}
        for path in self.files:
            for folder in folders_above(path):
                if folder in found:
                    break
                found.add(folder)
        return frozenset(found)

    def has(self, path: str) -> bool:
        return path in self.files or path in self.folders

    def ending_in(self, tail: str) -> Iterator[str]:
        """The files and folders whose last names are `tail`."""
        key = f"/{tail}"[::-1]
        for at in range(bisect_left(self._backwards, key), len(self._backwards)):
            if not self._backwards[at].startswith(key):
                return
            yield self._backwards[at][-2::-1]

    def with_extension(self, stem: str) -> str | None:
        """A file that is `stem` and an extension."""
        at = bisect_left(self._sorted, f"{stem}.")
        return next((path for path in self._sorted[at : at + 1] if path.startswith(f"{stem}.")), None)

    def cannot_list(self, path: str) -> bool:
        """Whether the path may well exist though it is not listed: git ignores it, or it is in a submodule."""
        return any(folder in self._unlisted for folder in folders_above(path)) or self.ignores(path)

    def ignores(self, path: str) -> bool:
        for folder in folders_above(path):
            if rules := self._rules_of(folder):
                inner = path.removeprefix(f"{folder}/") if folder else path
                # Nothing says whether a path that is absent would be a file or a folder.
                verdicts = {rules.ignores(inner, is_folder=is_folder) for is_folder in (False, True)} - {None}
                if verdicts:
                    return True in verdicts
        return False

    def _own_text(self, path: str) -> str | None:
        if path not in self._texts:
            self._texts[path] = self._read(path)
        return self._texts[path]

    def _rules_of(self, folder: str) -> "IgnoreRules | None":
        from prgate.features.guidelines.ignore_rules import IgnoreRules

        if folder not in self._ignore_rules:
            text = self.text(posixpath.join(folder, ".gitignore"))
            self._ignore_rules[folder] = IgnoreRules(text) if text else None
        return self._ignore_rules[folder]

    @cached_property
    def _backwards(self) -> list[str]:
        return sorted(f"/{path}"[::-1] for path in self.files | self.folders)

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted(self.files)
