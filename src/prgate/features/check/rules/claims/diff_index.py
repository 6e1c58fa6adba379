"""A diff's files and words, indexed, since a description may make thousands of claims about thousands of files."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from prgate.changes.facts import DiffFacts, shown_lines
from prgate.changes.kinds import PROSE_EXTENSIONS, extension_of
from prgate.changes.names import Names
from prgate.core.diff import FileChange
from prgate.core.listing import listed
from prgate.core.regex import Regex

_SAME_FORMAT = {"yml": "yaml", "tsx": "ts", "jsx": "js", "mjs": "js", "cjs": "js", "mdx": "md", "rst": "md"}
_NOT_LETTERS = Regex(r"[\W_]+")
_RELAYING_TITLES = ("bump", "upgrad", "updat", "release", "version")
_SUBMODULE = "160000"


class DiffIndex:
    def __init__(self, facts: DiffFacts, title: str) -> None:
        self.title = title
        self.facts = facts
        self.files = facts.diff.files

    @cached_property
    def relays_release(self) -> bool:
        """ "Bump arrow", then "Adds `shift_weeks`": what the description tells of is in the new version."""
        changes_only_versions = len(self.facts.files("manifest", "lock", "changelog")) == len(self.files)
        return changes_only_versions and any(word in self.title.lower() for word in _RELAYING_TITLES)

    @cached_property
    def holdings(self) -> str:
        """For a message: what the diff has in place of what was claimed."""
        return f"only {listed(file.path for file in self.files)}"

    def files_named(self, path: str) -> list[FileChange]:
        """Authors drop leading folders and the ones between, or put the repository's name in front."""
        *folders, name = _folded(path).split("/")
        for wanted in (folders, folders[1:]) if len(folders) > 1 else (folders,):
            fewest = min((self._index.get((folder, name), []) for folder in ("", *wanted)), key=len)
            found = [
                file for known, file in fewest if _in_order(wanted, known) and (wanted is folders or wanted == known)
            ]
            if found:
                return found
        return []

    @cached_property
    def _index(self) -> dict[tuple[str, str], list[tuple[list[str], FileChange]]]:
        """Files by their name and any one of their folders, or "" for none."""
        index: dict[tuple[str, str], list[tuple[list[str], FileChange]]] = {}
        for file in self.files:
            for path in filter(None, (file.path, file.old_path)):
                *folders, name = _folded(path).split("/")
                # A template stands for the file that it makes: `config.yml.j2`, `Dockerfile.dev`.
                # `dial.meta.json` is one of the `meta.json` files, and Markdown shows __init__.py as init.py.
                for key in {name, name.rpartition(".")[0], name.lstrip("."), name.replace("__", ""), *_endings(name)}:
                    for folder in {"", *folders}:
                        index.setdefault((folder, key), []).append((folders, file))
        return index

    @cached_property
    def words(self) -> str:
        """Each distinct word that the hunks show, in lower case."""
        return _distinct_words(line.lower() for line in shown_lines(self.files))

    @cached_property
    def letters(self) -> str:
        """The letters and digits of all that the hunks show, so that a text is found however it is wrapped."""
        return _NOT_LETTERS.sub("", "".join(shown_lines(self.files)).lower())

    @cached_property
    def code_words(self) -> str:
        """As `words`, with prose left out."""
        kinds = self.facts.kinds
        files = (
            f for f in self.files if extension_of(f.path) not in PROSE_EXTENSIONS or "instructions" in kinds[f.path]
        )
        return _distinct_words(line.lower() for line in shown_lines(files))

    @cached_property
    def added_words(self) -> str:
        files = (file for file in self.files if self.facts.kinds[file.path].isdisjoint(("lock", "changelog")))
        return _distinct_words(line for file in files for line in file.added())

    @cached_property
    def all_names(self) -> Names:
        return Names((*shown_lines(self.files), *(file.path for file in self.files)))

    @cached_property
    def path_names(self) -> Names:
        """A module is added with its file, and a submodule is bumped without a line that names it."""
        kinds = self.facts.kinds
        files = (
            f for f in self.files if f.status != "modified" or f.new_mode == _SUBMODULE or "generated" in kinds[f.path]
        )
        return Names(path for file in files for path in (file.path, file.old_path or ""))


@lru_cache(maxsize=1)
def index_of(facts: DiffFacts, title: str) -> DiffIndex:
    return DiffIndex(facts, title)


def _endings(name: str) -> list[str]:
    parts = name.split(".")
    return [".".join(parts[-2:]), "." + ".".join(parts[-2:])] if len(parts) > 2 else []


def _distinct_words(lines: Iterable[str]) -> str:
    return " ".join(dict.fromkeys(word for line in lines for word in line.split()))


def _folded(path: str) -> str:
    """One spelling for those that authors do not tell apart."""
    stem, dot, extension = path.lower().rpartition(".")
    return stem + dot + _SAME_FORMAT.get(extension, extension)


def _in_order(some: Sequence[str], among: Sequence[str]) -> bool:
    remaining = iter(among)
    return all(folder in remaining for folder in some)
