"""The repository's other files, as far as a reader may be shown them and a citation can be checked in them."""

from collections.abc import Container, Iterator
from functools import cached_property

from prgate.changes.kinds import CODE_EXTENSIONS, extension_of, is_instructions, kinds_of, manifest_format, words
from prgate.core.regex import Regex
from prgate.core.text import normalise
from prgate.features.guidelines.checkout import Checkout

_MOST_SEARCHED = 64_000_000  # characters
_SETTINGS = words("toml json jsonc yaml yml ini cfg conf mk cmake gradle xml prisma graphql properties nix")
_BUILD_FILES = words(
    "makefile gnumakefile justfile dockerfile rakefile procfile .nvmrc .node-version .python-version .ruby-version "
    ".tool-versions .editorconfig .flake8 .prettierrc .eslintrc .gitignore codeowners"
)
# The prompt leaves the machine, so a file that may hold a key stays out even when git does not ignore it.
_SECRET_PLACE = Regex(r"(?i)(?:^|/)[._]?(?:secret|credential|password)s?[./]|local_settings|\.local\.")
_SECRET_SETTINGS = Regex(r"(?i)secret|credential|password|passwd|service[-_]?account|token|^\.env|^auth\.json")


def is_setting(path: str) -> bool:
    name = path.rpartition("/")[2].lower()
    return name in _BUILD_FILES or extension_of(name) in _SETTINGS or bool(manifest_format(path))


class Sources:
    """Code and settings. `reviewed` are the files under review, which are no evidence for themselves."""

    def __init__(self, checkout: Checkout, reviewed: Container[str]) -> None:
        self.checkout = checkout
        self._reviewed = reviewed

    def may_show(self, path: str) -> bool:
        name = path.rpartition("/")[2]
        extension = extension_of(name)
        is_text = extension in CODE_EXTENSIONS or (
            (is_setting(path) or extension in ("md", "mdx", "rst") or path.startswith(("bin/", "scripts/")))
            and not _SECRET_SETTINGS.search(name)
        )
        if _SECRET_PLACE.search(path):
            return False
        is_own = path in self.checkout.files and path not in self.checkout.links and path not in self._reviewed
        return is_text and is_own and "ISSUE_TEMPLATE/" not in path and not kinds_of(path) & {"lock", "generated"}

    @cached_property
    def texts(self) -> dict[str, str]:
        """By path, the product's code first, for as many files as can be searched."""
        found, size = {}, 0
        for path in self._paths:
            if size > _MOST_SEARCHED:
                break
            if (text := self.checkout.source(path)) is not None:
                found[path] = "" if "\0" in text else normalise(text)
                size += len(text)
        return found

    @property
    def is_complete(self) -> bool:
        """Whether the search covers all the code and settings."""
        return len(self.texts) == len(self._paths)

    def holding(self, name: str) -> Iterator[str]:
        """The paths that have the name in them, and the code and settings that do. Letter case does not count."""
        wanted = name.casefold()
        yield from (path for path in sorted(self.checkout.files) if wanted in path.casefold())
        yield from (path for path, text in self.texts.items() if not is_page(path) and wanted in text.casefold())

    @cached_property
    def _paths(self) -> list[str]:
        shown = (path for path in self.checkout.files if self.may_show(path) and not is_instructions(path))
        return sorted(shown, key=lambda path: ("code" not in kinds_of(path), path.count("/"), path))


def is_page(path: str) -> bool:
    """A page can be as stale as the instructions, so it shows nothing about the code."""
    return extension_of(path) in ("md", "mdx", "rst")
