"""Step 5: what the diff holds instead, when it shows that a claim is false. Any doubt goes to the author."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from prgate.core.diff import FileChange
from prgate.core.regex import Regex
from prgate.facts.account import Account
from prgate.facts.comments import changes_code, changes_comments, changes_doc_comments
from prgate.facts.kinds import CODE_EXTENSIONS, PROSE_EXTENSIONS, extension_of, words
from prgate.facts.names import Names, squashed
from prgate.rules.claims.claim import Claim

_PATH_WORDS = Regex(r"[A-Z]?[a-z0-9]+|[A-Z]+")
_NAME_PARTS = Regex(r"[\w-]+")
_TESTLIKE = words("test tests testing testutil testutils spec specs e2e fuzz bench benches benchmarks smoke mock mocks")
_SAMPLES = words("example examples sample samples demo demos website site tutorial tutorials snippets")
_TOOLING = words("scripts script tools ci hack build xtask")
_DECLARES_TESTS = Regex(r"""\s*+["']?(?:tests?|test_cases|testcases|self_?test)\b["']? ?[{=:\[(]""")
_FITS = {"add": ("added", "copied", "renamed"), "remove": ("deleted",), "rename": ("renamed", "deleted")}
_LISTED = 3


class Evidence:
    """Answers are kept, since a description may make thousands of claims about thousands of files."""

    def __init__(self, account: Account) -> None:
        self.account = account
        self.files = account.diff.files
        self._answers: dict[Claim, str | None] = {}

    def against(self, claim: Claim) -> str | None:
        """What the diff holds instead; None if it bears the claim out, or cannot tell."""
        if claim not in self._answers:
            self._answers[claim] = self._weigh(claim)
        return self._answers[claim]

    def _weigh(self, claim: Claim) -> str | None:
        if claim.about in ("only", "no-code"):
            return self._beyond_scope(claim)
        if claim.about in ("no-new-dependency", "same-dependencies"):
            return self._dependency_changes(claim)
        if not self.account.diff.complete:
            return None
        weigh = {"file": self._file, "symbol": self._symbol, "dependency": self._dependency}.get(claim.about)
        return weigh(claim) if weigh else self._topic(claim)

    def _topic(self, claim: Claim) -> str | None:
        shown, lack = {
            "tests": (self._shows_tests, "no test changes"),
            "docs": (self._shows_docs, "no documentation or doc comment changes"),
            "readme": (self._shows_readme, "no README changes"),
            "changelog": (self._shows_changelog, "no changelog or fragment changes"),
            "migration": (self._shows_migration, "no migration is added or changed"),
            "ci": (self._shows_ci, "no CI file changes"),
        }[claim.about]
        return None if any(shown(file, claim) for file in self.files) else f"{lack}; {self._holdings}"

    def _shows_tests(self, file: FileChange, claim: Claim) -> bool:
        kinds = self.account.kinds[file.path]
        if file.path in self._test_paths or (_is_unread(file) and extension_of(file.path) in ("rs", "zig", "d")):
            return True
        if "ci" in kinds or "manifest" in kinds:
            # Enabling a suite in CI, or taking one out, is often put as adding or removing tests.
            return (claim.loose or claim.action != "add" or "code" not in self._all_kinds) and _mentions(file, "test")
        if extension_of(file.path) in PROSE_EXTENSIONS:
            return False
        lines = (line for hunk in file.hunks for line in (f" {hunk.heading}", *hunk.lines))
        return _has_word(file.path, _TESTLIKE) or (not kinds and any(_DECLARES_TESTS.match(line, 1) for line in lines))

    def _shows_docs(self, file: FileChange, claim: Claim) -> bool:
        kinds = self.account.kinds[file.path]
        if "changelog" in kinds or "test" in kinds:
            return claim.loose and "changelog" in kinds
        if "docs" in kinds or _has_word(file.path, _SAMPLES | words("doc docs readme help openapi swagger man")):
            return True
        if "lock" in kinds or "ci" in kinds:
            return claim.loose and changes_comments(file)
        # A file that is not at hand may hold doc comments.
        return _is_unread(file) or changes_doc_comments(file) or (claim.loose and changes_comments(file))

    def _shows_readme(self, file: FileChange, claim: Claim) -> bool:
        return "readme" in file.path.lower() or self._automates(file, "readme")

    def _shows_changelog(self, file: FileChange, claim: Claim) -> bool:
        named = any(name in squashed(file.path) for name in ("changelog", "releasenote"))
        return (
            named or "changelog" in self.account.kinds[file.path] or self._automates(file, "changelog", "releasenote")
        )

    def _shows_migration(self, file: FileChange, claim: Claim) -> bool:
        if "migration" in self.account.kinds[file.path] or "migrat" in file.path.lower() or file.path.endswith(".sql"):
            return True
        return self._automates(file, "migrat", "alter table", "create table", "schemaversion", "userversion")

    def _shows_ci(self, file: FileChange, claim: Claim) -> bool:
        kinds = self.account.kinds[file.path]
        if "ci" in kinds or file.path.endswith(("action.yml", "action.yaml", "tox.ini", "noxfile.py")):
            return True
        return "docs" not in kinds and _has_word(file.path, words("ci workflow workflows pipeline pipelines jenkins"))

    def _automates(self, file: FileChange, *things: str) -> bool:
        """Code that handles changelogs makes "updates the changelog" a thing that the program may do."""
        return self.account.kinds[file.path].isdisjoint(("docs", "test", "lock")) and _mentions(file, *things)

    def _file(self, claim: Claim) -> str | None:
        found = self._named(claim.name)
        if claim.action == "rename" and claim.to and found and not self._named(claim.to):
            return None if claim.to in self._text else f"it has no {claim.to}; {self._holdings}"
        if any(_fits(file, claim) for file in found) or (claim.loose and found):
            return None
        if found:
            return f"{found[0].path} is {found[0].status} there"
        if claim.name.rpartition("/")[2].lower() in self._text or (claim.loose and not self.account.is_readable):
            return None
        if (
            claim.loose
            and claim.action != "change"
            and claim.name.rpartition("/")[2].partition(".")[0].lower() in self._text
        ):
            return None
        namesakes = self._by_name.get(claim.name.rpartition("/")[2].lower())
        return (
            f"it has {namesakes[0][1].path}, not that path" if namesakes else f"it has no such file; {self._holdings}"
        )

    def _named(self, path: str) -> list[FileChange]:
        """Authors drop leading folders, and sometimes the ones between."""
        *folders, name = path.lower().split("/")
        return [
            file
            for known, file in self._by_name.get(name, ())
            if _in_order(folders, known) or (_in_order(known, folders) and known)
        ]

    def _symbol(self, claim: Claim) -> str | None:
        if not self.account.is_readable:
            return None
        account = self.account
        sides = {
            "add": [(claim.name, account.added_names, "added")],
            "remove": [(claim.name, account.removed_names, "removed")],
        }
        renamed = [(claim.name, self._all_names, "changed"), (claim.to, account.added_names, "added")]
        for name, names, side in sides.get(claim.action, renamed):
            places = (self._all_names,) if claim.loose else (names, self._path_names)
            if name and not any(spelling in place for spelling in _spellings(name) for place in places):
                return f"no {side} line holds `{name}`"
        return None

    def _dependency(self, claim: Claim) -> str | None:
        declaring = self._declaring
        if any(_is_unread(file) or file.path.endswith(".lockb") for file in declaring):
            return None
        name = _short_name(claim.name)
        if name in self._path_names or name in self._declared_names[claim.action]:
            return None
        if claim.to and claim.to in self._added_text:
            return None
        if (claim.loose or (claim.action == "bump" and not claim.to)) and (
            name in self._all_names or not self.account.is_readable
        ):
            return None
        manifests = self.account.files("manifest", "lock")
        if not manifests:
            return f"no manifest or lock file changes; {self._holdings}"
        return f"the changes to {listed(file.path for file in manifests)} do not {claim.action} `{claim.name}`"

    def _beyond_scope(self, claim: Claim) -> str | None:
        tests_allowed = claim.about == "no-code" or "tests" in claim.name
        outside = []
        for file in self.files:
            kinds = self.account.kinds[file.path]
            if tests_allowed and (file.path in self._test_paths or _has_word(file.path, _TESTLIKE | _TOOLING)):
                continue
            is_code = "code" in kinds or ("test" in kinds and extension_of(file.path) in CODE_EXTENSIONS)
            if (
                is_code
                and not _has_word(file.path, _SAMPLES | {"doc", "docs"})
                and file.has_patch
                and changes_code(file)
            ):
                outside.append(file.path)
        return f"it changes code in {listed(outside)}" if outside else None

    def _dependency_changes(self, claim: Claim) -> str | None:
        changes = self.account.dependencies
        if new := self.account.new_dependencies:
            return f"{new[0].path} gains {listed(f'`{found.name}`' for found in new if found.path == new[0].path)}"
        others = [found for found in (*changes.bumped, *changes.removed) if not found.guessed]
        return f"{others[0].path} changes `{others[0].name}`" if others and claim.about == "same-dependencies" else None

    @cached_property
    def _holdings(self) -> str:
        return f"it changes {listed(file.path for file in self.files)}"

    @cached_property
    def _test_paths(self) -> set[str]:
        return {file.path for file in self.account.changed_tests}

    @cached_property
    def _all_kinds(self) -> set[str]:
        return {kind for kinds in self.account.kinds.values() for kind in kinds}

    @cached_property
    def _by_name(self) -> dict[str, list[tuple[list[str], FileChange]]]:
        index: dict[str, list[tuple[list[str], FileChange]]] = {}
        for file in self.files:
            for path in filter(None, (file.path, file.old_path)):
                *folders, name = path.lower().split("/")
                # A template stands for the file that it makes: `config.yml.j2`, `Dockerfile.dev`.
                for key in {name, name.rpartition(".")[0], name.lstrip(".")}:
                    index.setdefault(key, []).append((folders, file))
        return index

    @cached_property
    def _text(self) -> str:
        """The distinct words of the hunks outside prose: a file that code names may be one that it writes."""
        files = (
            file
            for file in self.files
            if extension_of(file.path) not in PROSE_EXTENSIONS or "instructions" in self.account.kinds[file.path]
        )
        return " ".join({word for line in _shown(files) for word in line.lower().split()})

    @cached_property
    def _added_text(self) -> str:
        files = (file for file in self.files if self.account.kinds[file.path].isdisjoint(("lock", "changelog")))
        return " ".join({word for file in files for line in file.added() for word in line.split()})

    @cached_property
    def _all_names(self) -> Names:
        return Names((*_shown(self.files), *(file.path for file in self.files)))

    @cached_property
    def _path_names(self) -> Names:
        return Names(
            path
            for file in self.files
            if file.status != "modified" or "160000" in file.new_mode
            for path in (file.path, file.old_path or "")
        )

    @cached_property
    def _declaring(self) -> list[FileChange]:
        """Manifests and lock files, and whatever else can pin a tool: CI, images, build scripts."""
        kinds = self.account.kinds
        return [
            file
            for file in self.files
            if not kinds[file.path].isdisjoint(("manifest", "lock", "ci"))
            or (not kinds[file.path] and not file.binary)
            or extension_of(file.path) in ("sh", "ps1", "tf")
        ]

    @cached_property
    def _declared_names(self) -> dict[str, Names]:
        files = self._declaring
        return {
            "add": Names(line for file in files for line in file.added()),
            "remove": Names(line for file in files for line in file.removed()),
            "bump": Names(_shown(files)),
        }


@lru_cache(maxsize=1)
def evidence_of(account: Account) -> Evidence:
    return Evidence(account)


def listed(names: Iterable[str]) -> str:
    """The first few, and how many more."""
    every = list(names)
    shown = ", ".join(every[:_LISTED])
    return f"{shown} and {len(every) - _LISTED:,} more" if len(every) > _LISTED else shown


def _is_unread(file: FileChange) -> bool:
    return not file.has_patch and not file.binary


def _shown(files: Iterable[FileChange]) -> Iterable[str]:
    return (
        line for file in files for hunk in file.hunks for line in (hunk.heading, *(line[1:] for line in hunk.lines))
    )


def _mentions(file: FileChange, *things: str) -> bool:
    text = squashed("\n".join(file.added() + file.removed()))
    return any(thing in text for thing in things)


def _has_word(path: str, known: frozenset[str]) -> bool:
    return any(word.lower() in known for word in _PATH_WORDS.findall(path))


def _in_order(some: Sequence[str], among: Sequence[str]) -> bool:
    remaining = iter(among)
    return all(folder in remaining for folder in some)


def _fits(file: FileChange, claim: Claim) -> bool:
    if claim.action not in _FITS or file.status == "unknown" or file.status in _FITS[claim.action]:
        return True
    return claim.action == "remove" and file.status == "renamed"


def _spellings(name: str) -> list[str]:
    """`Config.retries` is declared as `retries`, `--no-cache` as `cache`, and `APP_LOG_LEVEL` as `log_level`."""
    last = _NAME_PARTS.findall(name)[-1]
    spellings = [last, last.removeprefix("--no-")]
    if last.isupper() and last.count("_") > 1:
        spellings.append(last.partition("_")[2])
    if last.startswith(("get", "set")) and last[3:4].isupper():
        spellings.append(last[3:])
    return spellings


def _short_name(package: str) -> str:
    parts = [
        part for part in package.replace(":", "/").split("/") if part and not (part[0] == "v" and part[1:].isdigit())
    ]
    return parts[-1] if parts else package
