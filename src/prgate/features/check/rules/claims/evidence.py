"""Step 5: what the diff holds instead, when it shows that a claim is false. Any doubt goes to the author."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from prgate.changes.comments import changes_code, is_cosmetic
from prgate.changes.facts import DiffFacts, shown_lines
from prgate.changes.kinds import CODE_EXTENSIONS, PROSE_EXTENSIONS, FileKind, extension_of, kinds_of, words
from prgate.changes.names import Names
from prgate.core.diff import FileChange
from prgate.core.regex import Regex
from prgate.features.check.rules.claims.claim import Claim
from prgate.features.check.rules.claims.topics import DOCLIKE, TESTLIKE, WITNESSES, has_word, is_unread
from prgate.features.check.rules.claims.wording import listed

_NAME_PARTS = Regex(r"[\w-]+")
_TEST_TOOLING = TESTLIKE | words("scripts script tools ci hack build xtask")
_FITTING = {
    "add": ("added", "copied", "renamed", "unknown"),
    "remove": ("deleted", "renamed", "unknown"),
    "rename": ("renamed", "deleted", "unknown"),
}
_DOES = {"added": "adds", "modified": "only modifies", "deleted": "deletes", "renamed": "renames", "copied": "adds"}
_SAME_FORMAT = {"yml": "yaml", "tsx": "ts", "jsx": "js", "mjs": "js", "cjs": "js", "mdx": "md", "rst": "md"}
_PINNING = words("dep deps dependencies versions")
_SUBMODULE = "160000"


class Evidence:
    """Answers and indexes are kept, since a description may make thousands of claims about thousands of files."""

    def __init__(self, facts: DiffFacts) -> None:
        self.facts = facts
        self.files = facts.diff.files
        self._answers: dict[Claim, str | None] = {}

    def against(self, claim: Claim) -> str | None:
        """The rest of "but the diff ..."; None if it bears the claim out, or cannot tell."""
        if claim not in self._answers:
            self._answers[claim] = self._weigh(claim)
        return self._answers[claim]

    @cached_property
    def changes_only_versions(self) -> bool:
        """Whether this is the diff of a release, or of a dependency's bump."""
        return len(self.facts.files("manifest", "lock", "changelog")) == len(self.files)

    def _weigh(self, claim: Claim) -> str | None:
        if claim.about in ("only", "no-code"):
            return self._beyond_scope(claim)
        if claim.about in ("no-new-dependency", "same-dependencies"):
            return self._dependency_changes(claim)
        if not self.facts.diff.complete:
            return None
        if witness := WITNESSES.get(claim.about):
            borne_out = any(witness.bears_out(self.facts, file, claim) for file in self.files)
            return None if borne_out else f"{witness.lack}, {self._holdings}"
        return {"file": self._file, "symbol": self._symbol, "dependency": self._dependency}[claim.about](claim)

    def _file(self, claim: Claim) -> str | None:
        found = self._named(claim.name)
        if found and claim.to and not self._named(claim.to) and claim.to.lower() not in self._code_words:
            return f"has no {claim.to}, {self._holdings}"
        if found:
            fitting = _FITTING.get(claim.action)
            fits = claim.loose or not fitting or any(file.status in fitting for file in found)
            return None if fits else f"{_DOES[found[0].status]} {found[0].path}"
        if "changelog" in kinds_of(claim.name) and claim.action == "change" and self.facts.files("changelog"):
            return None  # a fragment is the way to change it
        return None if self._refers_to_file(claim) else f"has no such file, {self._holdings}"

    def _refers_to_file(self, claim: Claim) -> bool:
        """A file that the hunks name may be one that the code writes, or one that an earlier change took away."""
        name = claim.name.rpartition("/")[2].lower()
        if name in self._code_words or ((claim.loose or claim.action in ("remove", "rename")) and name in self._words):
            return True
        stem = name.rpartition(".")[0] or name
        if claim.to:  # imports follow a module's new name
            new_stem = claim.to.rpartition("/")[2].rpartition(".")[0]
            return stem in self.facts.removed_names and new_stem in self.facts.added_names
        may_be_listed = claim.loose and claim.action != "change"  # perhaps without its extension
        return may_be_listed and (not self.facts.is_readable or stem in self._code_words)

    def _named(self, path: str) -> list[FileChange]:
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

    def _symbol(self, claim: Claim) -> str | None:
        if not self.facts.is_readable:
            return None
        if claim.action == "rename":
            # The old name may stay as an alias, and a rename that is only mentioned may be another's.
            wanted = [(claim.to, "adds"), (claim.name, "shows")]
        else:
            wanted = [(claim.name, "adds" if claim.action == "add" else "removes")]
        for name, does in wanted:
            if name and not any(
                self._holds(spelling, "shows" if claim.loose else does) for spelling in _spellings(name)
            ):
                return f"{does} no line with `{name}`"
        return None

    def _holds(self, name: str, does: str) -> bool:
        if does == "shows":
            return name in self._all_names
        return (
            name in (self.facts.added_names if does == "adds" else self.facts.removed_names) or name in self._path_names
        )

    def _dependency(self, claim: Claim) -> str | None:
        declared = self._declared_names
        name = _short_name(claim.name)
        if not declared or name in declared[claim.action] or name in self._path_names:
            return None
        if claim.to and claim.to in self._added_words:
            return None  # the version is there, under another name for the package
        vague = claim.loose or (claim.action == "bump" and not claim.to)
        if vague and (name in self._all_names or not self.facts.is_readable):
            return None
        return (
            f"does not {claim.action} it in {self._manifests}"
            if self._manifests
            else f"changes no manifest or lock file, {self._holdings}"
        )

    def _beyond_scope(self, claim: Claim) -> str | None:
        tests_allowed = claim.about == "no-code" or "tests" in claim.name
        tests = {file.path for file in self.facts.changed_tests}
        outside = [
            file.path
            for file in self.facts.files("code", "test")
            if not (tests_allowed and (file.path in tests or has_word(file.path, _TEST_TOOLING)))
            and extension_of(file.path) in CODE_EXTENSIONS
            and not (has_word(file.path, DOCLIKE) or _is_tooling(file.path))
            and file.has_patch
            and changes_code(file)
            and not is_cosmetic(file)
        ]
        return f"changes code in {listed(outside)}" if outside else None

    def _dependency_changes(self, claim: Claim) -> str | None:
        if new := self.facts.new_dependencies:
            return f"adds {listed(f'`{found.name}`' for found in new if found.path == new[0].path)} to {new[0].path}"
        changes = self.facts.dependencies
        others = [found for found in (*changes.bumped, *changes.removed) if not found.guessed]
        return (
            f"changes `{others[0].name}` in {others[0].path}" if others and claim.about == "same-dependencies" else None
        )

    @cached_property
    def _holdings(self) -> str:
        return f"only {listed(file.path for file in self.files)}"

    @cached_property
    def _manifests(self) -> str:
        return listed(file.path for file in self.facts.files("manifest", "lock"))

    @cached_property
    def _index(self) -> dict[tuple[str, str], list[tuple[list[str], FileChange]]]:
        """Files by their name and any one of their folders, or "" for none."""
        index: dict[tuple[str, str], list[tuple[list[str], FileChange]]] = {}
        for file in self.files:
            for path in filter(None, (file.path, file.old_path)):
                *folders, name = _folded(path).split("/")
                # A template stands for the file that it makes: `config.yml.j2`, `Dockerfile.dev`.
                for key in {name, name.rpartition(".")[0], name.lstrip(".")}:
                    for folder in {"", *folders}:
                        index.setdefault((folder, key), []).append((folders, file))
        return index

    @cached_property
    def _words(self) -> str:
        return _distinct_words(line.lower() for line in shown_lines(self.files))

    @cached_property
    def _code_words(self) -> str:
        """As `_words`, with prose left out."""
        kinds = self.facts.kinds
        files = (
            f for f in self.files if extension_of(f.path) not in PROSE_EXTENSIONS or "instructions" in kinds[f.path]
        )
        return _distinct_words(line.lower() for line in shown_lines(files))

    @cached_property
    def _added_words(self) -> str:
        files = (file for file in self.files if self.facts.kinds[file.path].isdisjoint(("lock", "changelog")))
        return _distinct_words(line for file in files for line in file.added())

    @cached_property
    def _all_names(self) -> Names:
        return Names((*shown_lines(self.files), *(file.path for file in self.files)))

    @cached_property
    def _path_names(self) -> Names:
        """A module is added with its file, and a submodule is bumped without a line that names it."""
        kinds = self.facts.kinds
        files = (
            f for f in self.files if f.status != "modified" or f.new_mode == _SUBMODULE or "generated" in kinds[f.path]
        )
        return Names(path for file in files for path in (file.path, file.old_path or ""))

    @cached_property
    def _declared_names(self) -> dict[str, Names]:
        """By action, the names in whatever can pin a package or a tool. Empty if any of that is not at hand."""
        kinds = self.facts.kinds
        files = [file for file in self.files if _can_pin(file.path, kinds[file.path])]
        if any(is_unread(file) or (file.binary and "lock" in kinds[file.path]) for file in files):
            return {}
        return {
            "add": Names(line for file in files for line in file.added()),
            "remove": Names(line for file in files for line in file.removed()),
            "bump": Names(shown_lines(files)),
        }


@lru_cache(maxsize=1)
def evidence_of(facts: DiffFacts) -> Evidence:
    return Evidence(facts)


def _distinct_words(lines: Iterable[str]) -> str:
    return " ".join(dict.fromkeys(word for line in lines for word in line.split()))


def _can_pin(path: str, kinds: frozenset[FileKind]) -> bool:
    extension = extension_of(path)
    if not kinds.isdisjoint(("manifest", "lock", "ci")) or extension in ("sh", "ps1", "tf"):
        return True
    if extension in CODE_EXTENSIONS:
        return has_word(path, _PINNING)
    return extension not in PROSE_EXTENSIONS and "changelog" not in kinds


def _is_tooling(path: str) -> bool:
    """`vite.config.ts` and `.eslintrc.js` are settings, though written in code."""
    name = path.rpartition("/")[2]
    return name.startswith((".", "noxfile.", "sidebars.")) or ".config." in name


def _folded(path: str) -> str:
    """One spelling for those that authors do not tell apart."""
    stem, dot, extension = path.lower().rpartition(".")
    return stem + dot + _SAME_FORMAT.get(extension, extension)


def _in_order(some: Sequence[str], among: Sequence[str]) -> bool:
    remaining = iter(among)
    return all(folder in remaining for folder in some)


def _spellings(name: str) -> set[str]:
    """`Config.retries` is declared as `retries`, `--no-cache` as `cache`, and `APP_LOG_LEVEL` as `log_level`."""
    last = _NAME_PARTS.findall(name)[-1]
    spellings = {last, last.removeprefix("--no-")}
    if last.isupper() and len(unprefixed := last.partition("_")[2]) > 3 and last.count("_") > 1:
        spellings.add(unprefixed)
    for accessor in ("get", "set", "is", "with"):
        if last.startswith(accessor) and last.removeprefix(accessor)[:1].isupper():
            spellings.add(last.removeprefix(accessor))
    return spellings


def _short_name(package: str) -> str:
    """The last part, but for a Go module's major version."""
    parts = [part for part in package.replace(":", "/").split("/") if part and not part.lstrip("v").isdigit()]
    return parts[-1] if parts else package
